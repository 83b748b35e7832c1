"""Build the gazetteer from its public sources. Needs the `train` extra."""
