"""Import the libraries of the `files` extra."""

from importlib import import_module
from typing import Any

from ..errors import TrajetError


def library(name: str, purpose: str) -> Any:
    try:
        return import_module(name)
    except ModuleNotFoundError:
        raise TrajetError(f"{purpose} needs {name.partition('.')[0]}: pip install 'fr_trajet[files]'") from None
