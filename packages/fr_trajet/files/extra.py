"""Import a module that needs one of the package's extras."""

from importlib import import_module
from typing import Any

from ..errors import TrajetError


def library(name: str, purpose: str, extra: str = "files") -> Any:
    try:
        return import_module(name)
    except ModuleNotFoundError as error:
        lacking = (error.name or name).partition(".")[0]
        raise TrajetError(f"{purpose} needs {lacking}: pip install 'fr_trajet[{extra}]'") from None
