"""Train and export the models. Needs the `train` extra; inference imports nothing from here."""
