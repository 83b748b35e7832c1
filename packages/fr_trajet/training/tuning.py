"""Teach the embedded model a user's own examples, without its forgetting the rest."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from random import Random

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import fix_random_seed
from thinc.api import Adam, warmup_linear
from tqdm import trange

from ..components.trip_tagger import TripTagger
from ..corpus.augmentations import augment
from ..corpus.conversion import training_doc
from ..corpus.labelled import Labelled, read_labelled
from ..corpus.names import Places
from ..corpus.sentences import Segment, Sentence
from ..errors import TrajetError
from ..evaluation import Scores, score
from ..gazetteer import Gazetteer
from ..labels import PLACE_LABELS
from ..tagging.onnx_network import OnnxShim
from .architecture import wrap_network
from .assembly import graph_of
from .calibration import calibrate
from .export import import_network

DATA = Path(__file__).parent / "data"
REHEARSAL, OUR_DEV = DATA / "rehearsal.jsonl.gz", DATA / "dev.jsonl.gz"
MIN_EXAMPLES, HELD_OUT_SHARE = 10, 0.2
RATE = 4e-4
# Of each batch. The general sentences keep what the model knew.
OWN_SENTENCES, GENERAL_SENTENCES = 24, 168
# The model should learn the wording and not its towns, though a name may be jargon too.
OTHER_TOWN_SHARE = 0.5
# A loss on our sentences below this is noise.
TOLERATED_LOSS = 0.005


@dataclass(frozen=True)
class Change:
    before: Scores
    after: Scores

    @property
    def gain(self) -> float:
        """The share of sentences that became right, less that of those that now mislead."""
        before, after = self.before.overall, self.after.overall
        right = after.all_fields.hits - before.all_fields.hits
        return (right - max(after.misled.hits - before.misled.hits, 0)) / before.all_fields.total


@dataclass(frozen=True)
class Tuned:
    held_out: Change
    ours: Change

    @property
    def is_worse(self) -> bool:
        return self.held_out.gain < 0 or self.ours.gain < -TOLERATED_LOSS


def tune(nlp: Language, examples: Sequence[Labelled], steps: int, seed: int = 0) -> Tuned:
    """Change the weights and the calibration of `nlp`, and score it before and after."""
    tagger = next((pipe for _, pipe in nlp.pipeline if isinstance(pipe, TripTagger)), None)
    if tagger is None or not isinstance(shim := tagger.model.shims[0], OnnxShim):
        raise TrajetError("Only fr_trajet, or a pipeline tuned from it, can be tuned.")
    fix_random_seed(seed)
    learnt, held_out = _split(nlp, examples, Random(seed))
    network = import_network(shim.to_bytes(), dropout=0.0, word_noise=0.04)
    ours = read_labelled(OUR_DEV)
    before = score(nlp, held_out), score(nlp, ours)

    student = TripTagger(
        nlp.vocab, wrap_network(network), "student", nlp=nlp, label_smoothing=tagger.label_smoothing, scorer=None
    )
    student.initialize(list, pretrained=lambda model: tagger.featurizer)
    general = [training_doc(nlp, each) for each in read_labelled(REHEARSAL)]
    random, own = Random(seed), _variations(nlp, learnt, Random(seed))
    optimizer = Adam(warmup_linear(RATE, steps // 10, steps), beta2=0.98, L2=0.0)  # type: ignore[arg-type]
    for _ in trange(steps, desc="Tuning", unit=" steps", disable=None, leave=False):
        docs = [*islice(own, OWN_SENTENCES), *random.choices(general, k=GENERAL_SENTENCES)]
        student.update([Example(doc, doc) for doc in docs], sgd=optimizer)
        optimizer.step_schedules()
    shim.from_bytes(graph_of(student, [*general[:1_000], *islice(own, 200)]))

    fitted = calibrate(nlp, [*ours, *held_out])
    # The first threshold was also chosen on real French, which is not shipped.
    floor = nlp.get_pipe_config("trip_builder")["min_confidence"]
    replace(fitted, min_confidence=max(fitted.min_confidence, floor)).apply(nlp)
    return Tuned(Change(before[0], score(nlp, held_out)), Change(before[1], score(nlp, ours)))


def _split(nlp: Language, examples: Sequence[Labelled], random: Random) -> tuple[list[Labelled], list[Labelled]]:
    """Of two examples with one text, the later corrects the earlier."""
    distinct = list({each.text: each for each in examples if each.text.strip()}.values())
    if len(distinct) < MIN_EXAMPLES:
        raise TrajetError(f"Tuning needs at least {MIN_EXAMPLES} different examples, and there are {len(distinct)}.")
    for each in distinct:
        training_doc(nlp, each)
    random.shuffle(distinct)
    cut = round(len(distinct) * HELD_OUT_SHARE)
    return distinct[cut:], distinct[:cut]


def _variations(nlp: Language, examples: Sequence[Labelled], random: Random) -> Iterator[Doc]:
    """The examples without end, with other towns and as people mistype them."""
    places = Places(Gazetteer.default(), "train", random)

    def varied(segment: Segment) -> Segment:
        if segment.label in PLACE_LABELS and random.random() < OTHER_TOWN_SHARE:
            return Segment(places.draw(random.choice(["city", "town", "station"])), segment.label)
        return segment

    while True:
        example = random.choice(examples)
        segments, _ = augment(list(map(varied, example.segments())), random, clean_share=0.4)
        sentence = Sentence.from_segments(segments, example.intent or "NOT_TRIP")
        if sentence.is_aligned():
            yield training_doc(nlp, Labelled(**vars(sentence)))
