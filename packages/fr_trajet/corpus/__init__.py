"""Generate labelled sentences, and read and write them. Inference imports nothing from here."""
