"""Ten ways in which typing and speech depart from good French. Each edits inside segments, so labels stay aligned."""

import re
from collections.abc import Callable
from random import Random

from ..labels import PLACE_LABELS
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
_TEXTED = {
    "à": "a", "aller": "alé alle aler alé", "aujourd'hui": "ojd ajd ojourdui", "avec": "avk avek ac",
    "beaucoup": "bcp bocou", "besoin": "bezoin bzoin", "bien": "bi1 bien", "billet": "biyé bilé biyet",
    "bonjour": "bjr bonjour bonjur", "c'est": "c cé sé", "ça": "sa", "cherche": "cherch chèrch",
    "combien": "cb cmb konbien combi1", "comment": "koman comen komen cmt", "dans": "ds dan", "de": "2 de de d",
    "demain": "2m1 dem1 2main dmin", "depuis": "dpui depui 2pui dps", "est": "é e", "et": "é et", "faire": "fer fèr",
    "faut": "fo", "heure": "eur h", "j'ai": "g jé", "j'aimerais": "jémré jemerai", "je": "j je", "mais": "mé",
    "matin": "mat1", "merci": "mrc mersi", "moi": "mwa moa", "partir": "partir partire", "pas": "pa",
    "peux": "pe peu", "pour": "pr pour pou", "prochain": "proch1 prochin", "quand": "kan qd", "que": "ke k",
    "quel": "kel", "quelle": "kel", "qui": "ki", "quoi": "koi kwa", "soir": "swar soar", "suis": "sui",
    "train": "tr1 trin tren", "trajet": "trajé tragé", "trop": "tro", "un": "1 un in", "vais": "vé", "vers": "ver vèr",
    "veux": "ve veu", "voudrais": "voudré vodré", "vous": "vs vou",
}  # fmt: skip
_WHOLE_WORD = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)?")
_SPACE_BETWEEN_WORDS = re.compile(r"(?<=[^\W\d_]) (?=[^\W\d_])")
_LONG_WORD = re.compile(r"[^\W\d_]{6,}")
_LAST_PREPOSITION = re.compile(r"(?<!\S)(de|à|vers|pour|depuis) $")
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


def by_ear(segments: list[Segment], random: Random) -> list[Segment]:
    """Nearly every word as it sounds or as it is texted, which leaves little that looks like French."""
    rate = random.choice([0.5, 0.75, 0.95])

    def respelt(match: re.Match[str]) -> str:
        word = match[0]
        if random.random() > rate:
            return word
        return random.choice(_TEXTED[word].split()) if word in _TEXTED else _as_heard(_as_heard(word, random), random)

    def still_readable(match: re.Match[str]) -> str:
        return _as_heard(match[0], random) if random.random() < rate / 2 else match[0]

    written = [
        Segment(_WHOLE_WORD.sub(still_readable if label else respelt, text.lower()), label) for text, label in segments
    ]
    written = dropped_marks(written, random) if random.random() < 0.6 else written
    return no_accents(written, random) if random.random() < 0.4 else written


def _as_heard(word: str, random: Random) -> str:
    rules = [rule for rule in _BY_EAR if rule[0].search(word)]
    if len(word) < 4 or not rules:
        return word
    pattern, spelling = random.choice(rules)
    return pattern.sub(spelling, word, count=1)


def misplaced_spaces(segments: list[Segment], random: Random) -> list[Segment]:
    """Words run together or cut in two. A preposition that runs into a place joins its span: "àLyon"."""

    def cut(word: re.Match[str]) -> str:
        at = random.randint(2, len(word[0]) - 2)
        return f"{word[0][:at]} {word[0][at:]}" if random.random() < 0.12 else word[0]

    edited: list[Segment] = []
    for text, label in segments:
        text = _SPACE_BETWEEN_WORDS.sub(lambda _: "" if random.random() < 0.2 else " ", _LONG_WORD.sub(cut, text))
        before = _LAST_PREPOSITION.search(edited[-1].text) if edited and not edited[-1].label else None
        if before and label in PLACE_LABELS and random.random() < 0.2:
            edited[-1], text = Segment(edited[-1].text[: before.start()]), before[1] + text
        edited.append(Segment(text, label))
    return lower_case(edited, random) if random.random() < 0.4 else edited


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
    lower_case: 0.085,
    no_accents: 0.03,
    typos: 0.08,
    punctuation: 0.07,
    random_case: 0.055,
    dropped_marks: 0.04,
    hesitations: 0.04,
    by_ear: 0.03,
    misplaced_spaces: 0.015,
    combination: 0.24,
}
_AUGMENTATIONS = Weighted[Augmentation | None](dict([*SHARES.items(), (None, 1 - sum(SHARES.values()))]))


def augment(segments: list[Segment], random: Random, clean_share: float = 0.0) -> tuple[list[Segment], str]:
    """Apply one augmentation or none, and name it. `clean_share` of the sentences are spared outright."""
    chosen = _AUGMENTATIONS.draw(random)
    if chosen is None or random.random() < clean_share:
        return segments, "none"
    return chosen(segments, random), chosen.__name__
