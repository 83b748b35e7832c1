"""Read GTFS feeds and compile them into a `Schedule`. Imported only when the cache has no compiled copy."""
