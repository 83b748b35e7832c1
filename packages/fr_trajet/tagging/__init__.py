"""From a text to the input of the network, and from its scores to spans. Nothing here needs torch."""
