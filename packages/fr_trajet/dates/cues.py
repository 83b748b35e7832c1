"""What the words around a time phrase say about it."""

import re
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from ..text.french import RETURN_WORDS
from .patterns import EVENT, THE
from .words import TOKEN, plain

Mode = Literal["depart", "arrive"]

_LINE_END = re.compile(r"(?<![.,;:!?\s])[ \t]*+\r?\n")
REACH = 100  # Characters to look at on each side of a phrase

_LEAVE = r"(?:re)?par(?:tir|tirai[st]?|tons|tez|tent|tant|te|s|t)|departs?|quitt\w+|decoll\w+|voyager"
_BACK = "|".join(sorted(RETURN_WORDS))
_COMING_BACK = r"(?:(?:je|on|nous|un|le|en|pour)\ )*(?:retour|reven\w+|revien\w+)\ (?:prevu\ |pour\ |plutot\ |[:,]\ )*$"
_MY = r"(?:mon|notre|son|leur|ton|votre)"
_EVENT, _THE = (pattern.replace(" ", r"\ ") for pattern in (EVENT, THE))
# A flight or a boat is what one travels to catch only when the words say so: "un vol Paris Nice" is the journey.
_CRAFT = r"(?:vol|avion|ferry|bateau|eurostar|croisiere)"
_CONNECTION = rf"(?:{_MY}|(?:ai|a|avons|ont)\ une?|(?:pour\ prendre|attraper|avoir)\ (?:une?|le|l)|pour\ le)\ {_CRAFT}"
_PARTICIPLE = (
    r"(?!(?:une|[dlmsc]es)\b)(?:\w{2,}ee?s?|pris|vu|eu|recu|perdu|fait|ecrit|dit|venue?s?|partie?s?|vecu|appris|su|lu)"
)
_CORRECTIONS = frozenset({"non", "pardon", "plutot", "enfin", "finalement", "oups", "euh", "trompe", "trompee"})
_REFUSALS = frozenset({"pas", "sauf", "ni", "hormis", "plutot", "lieu", "impossible"})
_PATTERNS = {
    # Of these, the last one before the phrase counts. The first group holds lookalikes.
    "verbs": rf"""\b(?:
        (?P<nothing>(?:au\ depart|en\ partant|(?:gare|ville)\ d(?:e\ depart|\ arrivee))(?=\ d|\ :|\ est)
            |arriv\w+\ (?:pas|plus)\ a|peut\ etre|part\ dieu|(?:ma|sa|la|quelque|a)\ part|aller\ (?:et\ |/\ )?retour
            |(?:ai|a|avons)\ (?:envie|hate|besoin)|au\ cours|en\ cours)
        |(?P<past>(?:j\ ai|(?:on|il|elle|m|y|qui|nous)\ a|avons|avez|ont)\ (?:deja\ |bien\ |pas\ )?{_PARTICIPLE}
            |a\ ete|(?:suis|sommes|est|sont)\ (?:arrive|alle|venu|parti|rentre|revenu|passe)e?s?
            |est\ (?:annule|supprime|complet)
            |(?:votre|notre|mon|ton)\ (?:e\ )?(?:mail|message|courrie[rl]|appel)(?=\ (?:d[eu]?\ )?$)
            |(?:suis|est)\ nee?|nee?(?=\ $)|etai(?:s|t|ent)|etions|depuis(?=\ $))
        |(?P<free>fini[st]?|finir|finissons|termine\w*|sors|sort|libre|dispo\w*|atterri\w*|debarque\w*
            |(?:apres|(?:fin|sortie|sors|sort|issue|sortant)\ d\w*)\ (?:{_THE}\ )?(?:{_EVENT}|{_CRAFT})
            |{_MY}\ {_CRAFT}\ (?:\w+\ ){{0,2}}(?:arrive\w*|se\ pose)|{_MY}\ {_CRAFT}\ (?:depuis|en\ provenance))
        |(?P<event>{_CONNECTION}(?:\ (?:\w+\ ){{0,2}}(?:part|decolle)\w*)?|{_EVENT}(?!\ de\ la\ gare)
            |(?:dejeuner|diner|repas)(?=\ (?:a|d\ affaires|de\ famille|est|prevu|chez)\ )
            |commence\w*|debute\w*|se\ (?:tient|tiendra|deroule\w*)|convoque\w*)
        |(?P<arrive>arriv\w+|(?:etre|sois|soit|soyons|serai)\ (?:tous\ |toutes\ )?(?:a|au|aux|sur|en|la|chez
                |rendue?s?|rentree?s?|revenue?s?|presente?s?|de\ retour)
            |y\ (?:etre|sois|soit|soyons)|attendue?s?
            |m\ (?:amene|depose)\w*)
        |(?P<depart>{_LEAVE})
        |(?P<go>aller|vais|allons|prendre|prends|rendre|rejoindre|veux|voudrais|cherche|faut|dois|besoin|souhaite\w*)
        |(?P<train>trains?|tgv|ter|billets?|trajets?)
    )\b""",
    "back": rf"(?<!aller\ )(?<!aller\ /\ )(?<!aller\ et\ )(?<!sans\ )(?<!pas\ de\ )\b(?:{_BACK})\b"
    r"(?!\ :\ (?:non|aucun|pas|neant|;))",
    "other_matter": r"""\b(?:repond\w+|reponse|rappel(?:er|ez)|recontact\w+|joindre|joignable|absente?|confirm(?:er|ez))
            \ (?:moi\ |nous\ |svp\ |souhaitee\ |:\ )*$
        |\bdate\ d\w*\ (?:la\ )?(?:demande|naissance|commande|emission|envoi)\ (?::\ )?$
        |(?:^|[.;]\ )(?:fait\ a\ \w+\ (?:,\ )?|(?:envoye|emis|etabli)e?\ (?::\ )?)$""",
    "other_clause": r"(?:[,.;?!]|\b(?:et|mais|donc|puis))\ "
    r"(?!(?:(?:c|il|elle|qui|ca)\ (?:est|a\ lieu|sera)\ |prevue?\ )?$)",
    # "Je pars en formation à 8h" and "je rentre de mon stage à 18h" give the hour of leaving.
    "left_for": rf"\b(?:{_LEAVE}|{_BACK})\ (?:en|de|du|des|d)\ (?:{_THE}\ |une?\ )?$",
    "sure_back": rf"(?:\bet|\bpuis|\bavec|\w\ [,.;])\ {_COMING_BACK}",
    "opens_back": _COMING_BACK,
    "out": rf"\b(?:aller(?!\ (?:et\ |/\ )?retour)|vais|allons|{_LEAVE})\b",
    "round_trip": r"\baller\ (?:et\ |/\ )?retour|\ba\ /\ r\b|\bar\b",
    "refusal": r"(?:(?<!pourquoi\ )\bpas|sauf|\bni|hormis|plutot\ que?|au\ lieu(?:\ de?)?"
    r"|(?:\bpas|impossible\ d\w?)\ (?:\w+\ )?(?:partir|arriver|voyager|rentrer|revenir|dispo\w*|libre|possible)"
    r"(?:\ (?:de?|a|du|au)(?:\ \w+){1,2})?|(?:peux|pars|veux)\ pas)\ $",
    "bygone": r"\b(?:appel|telephon|contact|envoy|rat|manqu|loup|pay|essay|voyag|annul|supprim|arriv|rentr|pass)ee?s?\b"
    r"|\b(?:ecrit|recu|perdu|nee?|etai[st]|etions|depuis|complet|mail|message|courrie[rl]|appel|(?:re)?venue?s?)\b"
    r"|\b(?:reserve|achete|commande|demande)\ (?:(?:mon|mes|le|les)\ billets?\ |du\ )?$",
    "label": r"\bdepart\b.*\barrivee\ (?::\ )?(?!a\ |au\ |prevue|souhaitee)\w",
    "clause_end": r"[,.;?!]|\b(?:et|mais|car|donc|parce|puis)\b",
    # A bar marks where the phrase starts, and another where it ends.
    "idiom": r"(?:^|[,.;!?]\ |\bet\ |merci\ |passez?\ une?\ )(?:tres\ )?(?:bon(?:ne)?|excellente?|joyeux|joyeuses)\ "
    r"\|(?:dimanche|week\ ?end|we|soiree|journee|nuit|apres\ midi|fin\ de\ \w+|noel|paques)\ \|(?:[,.;!]|a\ |$)"
    r"|(?:merci|journee|soiree)\ (?:[,.!]\ |et\ )?\|a\ \w+\ \|(?:[.!;]|\ *$)"
    r"|\b(?:rue|avenue|place|boulevard|bd|quai)\ (?:\|du\ |du\ \|)\d+\ [a-z]{3,}",
    "for_leg": r"(?:pour|a|au)\ (?:l\ |le\ )?(aller|retour)\ ",
}


class Cues(NamedTuple):
    verb: str | None
    """The kind of the last verb: "arrive", "depart", "event", "go", "free" or "past"."""
    back: bool
    sure_back: bool
    """Speaks of a return even when it is the only time given: "avec retour dimanche"."""
    opens_back: bool
    """The same words with nothing before them, which only a reply can mean so."""
    out: bool
    round_trip: bool
    correction: bool
    refusal: bool
    bygone: bool
    """Surely about the past: "j'ai appelé lundi", unlike "j'ai réservé un hôtel lundi"."""
    label: bool
    """The word "arrivée" only heads a place, as in a form."""
    other_matter: bool
    """The time of something else: "merci de répondre avant lundi", "date de naissance :"."""
    words: tuple[str, ...]


class Sequel(NamedTuple):
    """What the rest of a phrase's clause says."""

    verb: str | None = None
    leg: str | None = None
    """Named as in "lundi pour l'aller"."""
    is_close: bool = False
    """The verb is said of the phrase: "à 9h je dois être", unlike "à 9h pour une réunion"."""
    is_whole: bool = False
    """The clause ends before the next phrase."""


@cache
def _patterns() -> dict[str, re.Pattern[str]]:
    return {name: re.compile(pattern, re.VERBOSE) for name, pattern in _PATTERNS.items()}


def _line(text: str) -> str:
    letters = _LINE_END.sub(" ; ", plain(text)) if "\n" in text else plain(text)
    return " ".join([*TOKEN.findall(letters.replace("-", " ")), ""])


@lru_cache(maxsize=1024)
def cues_before(text: str, follows_phrase: bool = False) -> Cues:
    line, patterns = _line(text), _patterns()
    if follows_phrase and (marked := patterns["for_leg"].match(line)):  # "jeudi pour l'aller" ends that phrase.
        line = line[marked.end() :] if line[marked.end() :] else line
    words = tuple(line.split())
    verb = None
    # In a form, each line speaks for itself.
    field = line.rfind("; ") + 1 if words[-1:] == (":",) else 0
    for match in patterns["verbs"].finditer(line, field):
        kind = match.lastgroup
        if kind == "past" and patterns["clause_end"].search(line, match.end()):
            verb = None  # Its clause is over.
        elif kind == "event" and patterns["left_for"].search(line, 0, match.start()):
            pass
        elif kind == "event" and patterns["other_clause"].search(line, match.end()):
            verb = None if verb == "event" else verb
        elif kind == "train":  # "Pour le match il me faut un train à 18h" gives the train's hour.
            verb = "go" if verb == "event" else verb
        elif kind != "nothing" and not (kind == "go" and verb == "arrive" and match[0] != "aller"):
            verb = kind
    back = "re" in line and bool(patterns["back"].search(line))
    return Cues(
        verb=verb,
        back=back,
        sure_back=back and bool(patterns["sure_back"].search(line)),
        opens_back=back and bool(patterns["opens_back"].match(line)),
        out=verb is not None and bool(patterns["out"].search(line)),
        round_trip=("retour" in line or "ar " in line or "/" in line) and bool(patterns["round_trip"].search(line)),
        correction=not _CORRECTIONS.isdisjoint(words) or "en fait " in line or "veux dire " in line,
        refusal=not _REFUSALS.isdisjoint(words) and bool(patterns["refusal"].search(line)),
        bygone=verb == "past" and bool(patterns["bygone"].search(line)),
        label=verb == "arrive" and bool(patterns["label"].search(line)),
        other_matter=bool(patterns["other_matter"].search(line)),
        words=words,
    )


def is_idiom(text: str, start: int, end: int) -> bool:
    """Whether the phrase is no time at all: "bon dimanche !", "merci, à demain", "rue du 8 Mai"."""
    parts = text[max(start - 20, 0) : start], text[start:end], text[end : end + 10]
    return bool(_patterns()["idiom"].search("|".join(map(_line, parts))))


@lru_cache(maxsize=1024)
def cues_after(text: str) -> Sequel:
    if len(text) < 3:
        return Sequel()
    line, patterns = _line(text), _patterns()
    marked = patterns["for_leg"].match(line)
    clause, *rest = patterns["clause_end"].split(line.removeprefix(", "), maxsplit=1)
    matches = (match for match in patterns["verbs"].finditer(clause) if match.lastgroup not in ("nothing", "train"))
    match = next((match for match in matches if match.lastgroup != "go"), None)
    verb = match and match.lastgroup
    if match and verb in ("event", "arrive") and not {"pour", "afin"}.isdisjoint(clause[: match.start()].split()):
        verb = None  # "À 8h pour une réunion" is the hour of the train.
    is_close = verb == "arrive" and not line.startswith(", ")
    return Sequel(verb, marked and marked[1], is_close, bool(rest))


@lru_cache(maxsize=1024)
def speaks_of_return(name: str) -> bool:
    line, patterns = _line(name), _patterns()
    return bool(patterns["round_trip"].search(line) or patterns["back"].search(line))
