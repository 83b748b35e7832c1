"""The spaCy components. Their factories are in `fr_trajet_factories`."""
