"""`trajet parse`."""

from ..components.extensions import dated_doc, result_of
from ..components.loading import DEFAULT_MODEL, load_pipeline
from .display import describe, show, show_json
from .options import AsJson, Model, Now, Sentence, sentence_of


def parse(sentence: Sentence, as_json: AsJson = False, model: Model = DEFAULT_MODEL, now: Now = None) -> None:
    """Read one request: its intent, places and time."""
    text, nlp = sentence_of(sentence), load_pipeline(model)
    result = result_of(nlp(dated_doc(nlp, text, now)))
    if as_json:
        show_json(result.to_dict())
    else:
        show(describe(result))
