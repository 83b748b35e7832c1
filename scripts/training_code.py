"""For `spacy train --code`. Only training needs these functions, so they are no entry points."""

from fr_trajet.training import architecture, optimizer, pretrained

__all__ = ["architecture", "optimizer", "pretrained"]
