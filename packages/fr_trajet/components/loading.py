"""Load the pipeline that a command or a Ray worker is told to use."""

import os
from pathlib import Path
from typing import Any

import spacy
from spacy.language import Language

from ..errors import TrajetError

DEFAULT_MODEL = "fr_trajet"
EMBEDDED_PIPELINE = Path(__file__).parents[1] / "embedded"


def load(**overrides: Any) -> Language:
    """What `spacy.load("fr_trajet")` calls."""
    return spacy.util.load_model_from_path(EMBEDDED_PIPELINE, **overrides)


def is_trained(source: str | Path) -> bool:
    """Whether it is an installed pipeline, or the folder of one."""
    return bool(source) and (spacy.util.is_package(str(source)) or (Path(source) / "config.cfg").is_file())


def load_pipeline(model: str = DEFAULT_MODEL) -> Language:
    if model == DEFAULT_MODEL:
        return load()
    source = os.path.expanduser(model)  # noqa: PTH111
    if not is_trained(source):
        hint = " Build it with `spacy project run all`, then install its wheel." if model == "fr_trajet_trf" else ""
        raise TrajetError(f"The model {model!r} is neither an installed pipeline nor the folder of one.{hint}")
    try:
        nlp = spacy.load(source)
    except Exception as error:  # A pipeline runs its own code as it loads.
        raise TrajetError(f"Cannot load the model {model!r}: {str(error).strip()}") from None
    if "trip_builder" not in nlp.pipe_factories.values():
        raise TrajetError(f"The model {model!r} has no trip_builder pipe, so it cannot read travel requests.")
    return nlp
