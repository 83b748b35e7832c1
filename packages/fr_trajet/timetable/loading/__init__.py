"""Find the feeds, keep them up to date, and keep their compiled form."""
