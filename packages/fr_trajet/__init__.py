"""Trajet reads French travel requests."""
