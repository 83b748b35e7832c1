"""From a message to edits. The model gives the spans, and a lexicon reads the words that they leave."""

from .reader import read_reply

__all__ = ["read_reply"]
