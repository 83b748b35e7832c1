"""The errors that bad input causes. The command prints them without a traceback."""


class TrajetError(ValueError):
    """Input that Trajet cannot use. The message names the cause."""
