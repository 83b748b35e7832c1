"""Put what was found in a text together into trips, and decide what to ask. Nothing here knows of spaCy."""
