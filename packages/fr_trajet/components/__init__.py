"""The spaCy components. Their factories are found through entry points."""
