"""Measure speed and memory. Inference imports nothing from here."""
