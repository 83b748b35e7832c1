"""For `spacy train --code`. These functions need torch, so they are no entry points of the base install."""

from fr_trajet.training import network, pretrained

__all__ = ["network", "pretrained"]
