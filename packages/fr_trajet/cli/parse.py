"""`trajet parse`."""

from ..extensions import result_of
from .display import describe, show, show_json
from .options import DEFAULT_MODEL, AsJson, Model, Now, Sentence, load_pipeline, read, sentence_of


def parse(sentence: Sentence, as_json: AsJson = False, model: Model = DEFAULT_MODEL, now: Now = None) -> None:
    """Read one request: its intent, places and time."""
    text = sentence_of(sentence)
    result = result_of(read(load_pipeline(model), text, now))
    if as_json:
        show_json(result.to_dict())
    else:
        show(describe(result))
