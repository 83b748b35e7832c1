"""`crf_ner`: an entity recognizer for any labels and any language."""
