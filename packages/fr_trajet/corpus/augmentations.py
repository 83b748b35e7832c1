"""Eight ways in which typing and speech depart from good French. Each edits inside segments, so labels stay aligned."""

import re
from collections.abc import Callable
from random import Random

from ..text.folding import strip_accents
from .sentences import Segment
from .weighted import Weighted

Augmentation = Callable[[list[Segment], Random], list[Segment]]

_KEYBOARD = ("azertyuiop", "qsdfghjklm", "wxcvbn")
_NEIGHBOURS = {key: row[max(i - 1, 0) : i] + row[i + 1 : i + 2] for row in _KEYBOARD for i, key in enumerate(row)}
_BY_EAR = [
    (re.compile(pattern), spelling)
    for pattern, spelling in [
        ("eaux?|au", "o"), ("qu", "k"), ("ph", "f"), ("ai[st]?", "é"), (r"e[rz]\b", "é"), (r"é\b", "er"),
        (r"(?<=\w\w)[stxe]\b", ""), (r"(\w)\1", r"\1"), ("en", "an"), ("an", "en"), ("y", "i"), ("c(?=[ei])", "ss"),
        ("oi", "oa"), (r"(?<=\w)ou", "u"),
    ]
]  # fmt: skip
_WORD = re.compile(r"[^\W\d_]{2,}")
# Slips are this much rarer in a word of two letters, and on a first letter.
_RARER = 0.3
_MARKS = re.compile(r" ?[,.;:!?]+(?: +|$)")
_SPOKEN_WORD = re.compile(r"(?<!\S)([^\W\d_]+) ")
_FILLERS = ["euh"] * 8 + ["heu", "euh euh", "hum", "ben", "bah", "enfin", "donc", "alors", "en fait", "voilà", "hein"]
_FALSE_STARTS = [""] * 8 + ["euh ", "euh ", "alors euh ", "bon ben ", "oui alors ", "je je ", "c'est euh "]
_ENDINGS = ["", "", "", " ?", "?", ".", " !", "!!", "...", " ??", " :)", " 🙂", " 🚆"]


def _each(segments: list[Segment], edit: Callable[[str], str]) -> list[Segment]:
    return [Segment(edit(text), label) for text, label in segments]


def lower_case(segments: list[Segment], random: Random) -> list[Segment]:
    return _each(segments, str.lower)


def no_accents(segments: list[Segment], random: Random) -> list[Segment]:
    return _each(segments, lambda text: strip_accents(text).replace("œ", "oe"))


def typos(segments: list[Segment], random: Random) -> list[Segment]:
    rate = random.choice([0.05, 0.1, 0.2, 0.45])

    def edit(text: str, rate: float) -> str:
        def slip(word: re.Match[str]) -> str:
            return _mistyped(word[0], random) if random.random() < rate * (len(word[0]) > 2 or _RARER) else word[0]

        return _WORD.sub(slip, text)

    # Names are misspelt more often than other words.
    return [Segment(edit(text, rate + 0.15 * bool(label)), label) for text, label in segments]


def _mistyped(word: str, random: Random) -> str:
    i = random.randrange(random.random() > _RARER, len(word))
    head, letter, tail = word[:i], word[i], word[i + 1 :]
    if random.random() < 0.3 and (rules := [rule for rule in _BY_EAR if rule[0].search(word)]):
        pattern, spelling = random.choice(rules)
        return pattern.sub(spelling, word, count=1)
    near = random.choice(_NEIGHBOURS.get(letter, "aeiou"))
    slips = [tail, tail, letter * 2 + tail, near + tail, letter + near + tail, tail[:1] + letter + tail[1:]]
    return head + random.choice(slips)


def punctuation(segments: list[Segment], random: Random) -> list[Segment]:
    def edit(text: str) -> str:
        if strip_all:
            return _MARKS.sub(" ", text)
        return re.sub(
            "(?<=\\w) ", lambda _: random.choices([" ", ", ", "  ", "... ", " - "], [60, 2, 1, 1, 0.3])[0], text
        )

    strip_all = random.random() < 0.6
    edited = [segment if segment.label else Segment(edit(segment.text)) for segment in segments]
    if edited[-1].label is None:
        edited[-1] = Segment(edited[-1].text.rstrip(" .?!"))
    return [*edited, Segment(random.choice(_ENDINGS))]


def random_case(segments: list[Segment], random: Random) -> list[Segment]:
    def any_case(text: str) -> str:
        return re.sub(r"\w+", lambda word: random.choice([str.lower, str.lower, str.upper, str.title])(word[0]), text)

    def jumbled(text: str) -> str:
        return "".join(random.choice([letter.lower(), letter.upper()]) for letter in text)

    if random.random() < 0.35:
        edit = random.choice([str.upper, str.capitalize, str.lower, any_case])
        return [Segment(edit(text) if label and random.random() < 0.7 else text, label) for text, label in segments]
    return _each(segments, random.choices([str.upper, str.title, any_case, jumbled], [4, 1.5, 3, 0.5])[0])


def dropped_marks(segments: list[Segment], random: Random) -> list[Segment]:
    apostrophe = random.choice([" ", " ", "", "'"])
    edited: list[Segment] = []
    for text, label in segments:
        text = re.sub(r"(?<=[^\W\d])-(?=[^\W\d])", " ", text)
        text = re.sub(r"(?<=\w)['’]", apostrophe, text)
        if label and edited and (glued := re.search(r"\w+$", edited[-1].text)) and not edited[-1].label:
            # "d'Épinal" has become the one word "dÉpinal".
            edited[-1], text = Segment(edited[-1].text[: glued.start()]), glued[0] + text
        edited.append(Segment(text, label))
    return edited


def hesitations(segments: list[Segment], random: Random) -> list[Segment]:
    """Speech as it is transcribed: fillers, repeats and false starts outside the spans, and seldom a mark."""
    rate, unpunctuated = random.choice([0.08, 0.15, 0.3]), random.random() < 0.7

    def hesitate(match: re.Match[str]) -> str:
        if random.random() > rate:
            return match[0]
        word, filler = match[1], random.choice(_FILLERS)
        forms = [f"{word} {filler} ", f"{word} {filler} ", f"{word} {word} ", f"{word} {filler} {word} "]
        return random.choice([*forms, f"{word[: len(word) // 2]}- {word} "] if len(word) > 4 else forms)

    def edit(text: str) -> str:
        text = _SPOKEN_WORD.sub(hesitate, _MARKS.sub(" ", text) if unpunctuated else text)
        return f" {random.choice(_FILLERS)}{text}" if text[:1] == " " and random.random() < rate else text

    spoken = [Segment(random.choice(_FALSE_STARTS))]
    spoken += [segment if segment.label else Segment(edit(segment.text)) for segment in segments]
    return lower_case(spoken, random) if random.random() < 0.4 else spoken


def combination(segments: list[Segment], random: Random) -> list[Segment]:
    shares = {typos: 0.35, punctuation: 0.55, dropped_marks: 0.6, no_accents: 0.65, lower_case: 0.8, random_case: 0.08}
    for augmentation, share in shares.items():
        if random.random() < share:
            segments = augmentation(segments, random)
    return segments


SHARES: dict[Augmentation, float] = {
    lower_case: 0.09,
    no_accents: 0.03,
    typos: 0.08,
    punctuation: 0.07,
    random_case: 0.06,
    dropped_marks: 0.04,
    hesitations: 0.04,
    combination: 0.26,
}
_AUGMENTATIONS = Weighted[Augmentation | None](dict([*SHARES.items(), (None, 1 - sum(SHARES.values()))]))


def augment(segments: list[Segment], random: Random, clean_share: float = 0.0) -> tuple[list[Segment], str]:
    """Apply one augmentation or none, and name it. `clean_share` of the sentences are spared outright."""
    chosen = _AUGMENTATIONS.draw(random)
    if chosen is None or random.random() < clean_share:
        return segments, "none"
    return chosen(segments, random), chosen.__name__
