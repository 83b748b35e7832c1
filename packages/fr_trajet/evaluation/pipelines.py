"""Load the pipelines to compare."""

from collections.abc import Callable, Sequence
from pathlib import Path

import spacy
from spacy.language import Language

from .. import baseline as baseline
from ..components.loading import is_trained
from ..errors import TrajetError


def load_for_scoring(source: str | Path) -> Language:
    """An installed package or a folder. A model straight from `spacy train` gets the pipes that follow it."""
    if not is_trained(source):
        raise TrajetError(f"{str(source)!r} is neither an installed pipeline nor a folder with a config.cfg.")
    nlp = spacy.load(str(source))
    for name in ("station_resolver", "trip_builder"):
        if name not in nlp.component_names:
            nlp.add_pipe(name)
    return nlp


def load_trained(specs: Sequence[str], notify: Callable[[str], None] = print) -> dict[str, Language]:
    """Each spec is NAME=SOURCE, or a source alone. One that is not trained is left out, with a notice."""
    pipelines = {}
    for spec in specs:
        name, _, source = spec.partition("=")
        if name in pipelines:
            raise TrajetError(f"Two pipelines are named {name!r}.")
        if is_trained(source or name):
            pipelines[name] = load_for_scoring(source or name)
        else:
            notify(f"Left out {name}: there is no trained pipeline at {source or name}.")
    if not pipelines:
        raise TrajetError("None of the pipelines has been trained.")
    return pipelines
