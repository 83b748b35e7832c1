"""The shape of a request: its pauses, and the small words between its spans."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from enum import IntEnum
from functools import cache

from ...text.folding import strip_accents
from ...text.french import RETURN_WORDS
from ...text.passages import Stretch, is_within
from ...text.patterns import pattern
from ..conditions.nouns import KIN
from ..marks import Marking


class Pause(IntEnum):
    NONE = 0
    COMMA = 1
    CLAUSE = 2
    SENTENCE = 3
    LINE = 4
    PARAGRAPH = 5
    ITEM = 6
    """Before "2." or "Voyage 2"."""


REACH = 200
"""No word bears on a span more characters away than this."""
_SIGNS = {"PER": "@", "DATE": "#", "WISH": "%"}
_SAME_LENGTH = {code: plain for code in range(0xC0, 0x17F) if len(plain := strip_accents(chr(code))) == 1}
_SAME_LENGTH |= dict.fromkeys(map(ord, "’‘ʼ´`"), "'") | dict.fromkeys(map(ord, "\xa0\u202f\r\t@#_%"), " ")  # noqa: RUF001
_TITLE = re.compile(r"\b(?:m|mr|mme|dr|monsieur|madame)\.? (?=@)", re.IGNORECASE)
_ORDINAL = r"(?:premier|premiere|1er|deuxieme|second|seconde|2e|2eme|troisieme|3e|quatrieme|dernier)"
_JOURNEY = r"(?:voyage|trajet|demande|billet|etape|deplacement|mission|voyageur|passager)"
_ITEM = rf"(?:\d\d? ?[.)°/-](?= )|{_JOURNEY} (?:n° ?)?\d\d?\b|{_ORDINAL} {_JOURNEY} ?:)"
_NEXT = r"puis|ensuite|par ailleurs|d'autre part|pareil|idem|de meme|(?:la )?meme chose|enfin|quant a"
_PAUSES = (
    (Pause.ITEM, rf"(?:\n\s*|(?<=[.;:,]) +|(?<= )(?=\d[)°]))(?={_ITEM})"),
    (Pause.PARAGRAPH, r"\n *\n\s*"),
    (Pause.LINE, r"\n *"),
    (Pause.SENTENCE, r"(?<!^\d)(?<!\n\d)(?<![.;:] \d)[.!?…]+ +(?![ \n])|; *(?![ \n])"),
    (Pause.CLAUSE, rf", +(?=(?:et|mais|tandis)\b)|(?<!\bet)(?<!\bfais) (?=(?:et )?(?:{_NEXT})\b)"),
    (Pause.COMMA, r"[,:] +(?![ \n])| (?=(?:et|mais|\+) (?!@)|[/|] )|(?<!@) (?=et @)"),
)
_KIN = "|".join(f"{KIN} equipe".replace("-", ".").replace("oe", "(?:oe|œ)").split())
_NOT_TRAVELLING = "".join(
    rf"(?<!\b{word} )"
    for word in "chez voir avec de rejoindre retrouver recuperer chercher bonjour salut merci a".split()  # noqa: SIM905
)
_WORDS: dict[str, str] = {
    # How a journey follows the one before
    "back": rf"""(?<!aller.)(?<!allers.)(?<!aller / )(?<!sans )
        \b(?:{"|".join(sorted(RETURN_WORDS))}|regagn\w+|ramen\w+|remont\w+|redescend\w+)\b""",
    "whence": r"[ ,]*d'ou\b",
    "onward": r"""\b(?:puis\b(?!.je)|ensuite|enchain\w+|de la\b(?! \w)|continu\w+|poursui\w+|pouss(?:e|er|ons)\b
        |fil(?:e|er|ons|ent)\b|apres (?:quoi|ca|cela)|et apres|avant d[e']|enfin|(?:fini|termin)\w+ (?:a|par)
        |etape suivante|prolong\w+)""",
    "earlier": r"""\bapres (?:etre|avoir|m'etre|un|une|mon|le|la|_)|\bd'abord\b|\bauparavant\b|\bavant (?:ca|cela)\b
        |\bmais avant\b""",
    "before": r"\bavant (?:d[e']|_)",
    "verbless": r"(?:[ ,#]|\b(?:puis|et|ensuite|enfin|a|au|aux)\b)*+_",
    "through": r"\b(?:par|via) +$",
    "ditto": r"""\b(?:pareil|idem|de meme|rebelote|(?:la )?meme (?:chose|trajet|billet|voyage|demande|train|reservation)
        |(?:le|la|les) memes?(?= +(?:#|pour|mais|au depart|depuis|vers))|un autre(?= (?:pour )?#| pour @)
        |ainsi que(?= pour (?:@|mon |ma |mes ))|et(?= #+ pour (?:@|mon |ma |mes )| pour @+,? #))\b
        (?<!est pareil)(?! (?:pour le|au) retour| que| qu')""",
    # What may stand between "pareil" and the traveller or the date that it is for
    "ditto_link": r"""(?:[ ,:%]|\b(?:pour|mais|et|aussi|egalement|svp|stp|cette fois|avec|au nom de|de|du)\b)*+
        (?:[#@\d]|(?:mon|ma|mes|notre|nos|moi|une?|deux|trois)\b)""",
    "each_time": r"\bchaque fois\b|\b(?:toujours|tous|toutes) (?:au depart|depuis|de _)",
    "or": r"[ ,]*(?:ou|ou bien|ou alors|voire|sinon|soit|/)\b[a-z' ]{0,25}$",
    "rival": r"""\b(?:ou(?! (?:je|j'|nous|on|il|elle|se|l'on)\b)(?<!d'ou)|sinon|a defaut|non|pardon|plutot|finalement
        |au lieu|annul\w+|remplac\w+|initialement|en fait)\b|, soit\b""",
    "dismissed": r"\bdeja\b|\bne \w+ (?:pas|plus)\b(?! (?:partir|arriver|de changement))|\bannul|\bpas (?:le|de|un) _",
    "compared": r"\b(?:compar\w+|hesit\w+|lequel|annul\w+|remplac\w+|au lieu)\b|% +entre\b",
    # Whose journey it is
    "we": r"\b(?:nous|on|ils|elles)\b",
    "traveller": rf"""(?=@|\b\w)(?:{_NOT_TRAVELLING}(?:(?<!@)@+|\b(?:mon|ma|mes|notre|nos|son|sa|ses) (?:{_KIN})s?\b)
        |(?:(?<=billet de )|(?<=billets de )|(?<=nom de )|(?<=\bet de ))@+
        |(?:(?<=[,:;] )|(?<=\bet ))(?:lui|elle|eux|une?|celle|celui) (?:de|depuis|au depart de|a|vers|pour) _+
        |(?<![-\w])(?<!chez )(?<!avec )moi\b
        |\b(?:l'un|l'autre|les autres|le (?:premier|second|troisieme))e?\b(?! (?:trajet|jour|train|billet|voyage))
        |(?<!avec )\b(?:\d+|une?|deux|trois|quatre|cinq|six) (?:autres? )?(?:personne|{_KIN})s?\b)""",
    # Which journeys a condition is for
    "all": r"""\b(?:toujours|tou[st] (?:le|les|du|mes|nos|ces)\b|tous\b|toutes\b|chaque (?:trajet|fois|billet)|partout
        |ensemble d|comme au retour|(?:les|ces) (?:deux|trois|\d) (?:trajets|voyages|billets|sens|cas|fois))""",
    "first": r"\b(?:(?:a|pour) l'aller|(?:le|du) premier(?: trajet| voyage|\b(?! \w)))",
    "last": r"""\b(?:(?:au|pour le) retour|(?:le|du|ce) (?:dernier|second|deuxieme)(?: trajet| voyage|\b(?! \w))
        |celui.ci|celui.la|ce trajet)""",
    # In the words of a date
    "counted": r"lendemain|suivant|apr[eè]s|plus tard|veille|m[eê]me|soir|matin|\d",
    "weekday": r"\b(?:lundi|mardi|mercredi|jeudi|vendredi|samedi|dimanche)\b(?! (?:\d\d?\b(?! ?[h:])|suivant|d.apr))",
    # The layout of a message
    "listed": rf"\s*(?:[-*•–] |{_ITEM}|[^\n:.,_#]{{1,30}}: *[^\s])",
    "numbering": rf"(?:^|(?<=\s)){_ITEM}|\ble {_ORDINAL}\b|\barrivee ?: *(?=_)",
    "subject": r"\s*(?:objet|sujet) ?:.*",
}


def link_words(name: str) -> re.Pattern[str]:
    return pattern(_WORDS[name], re.IGNORECASE)


@cache
def _pauses() -> re.Pattern[str]:
    """None starts at a letter, and saying so spares trying each there."""
    return re.compile(f"(?![a-z])(?:{'|'.join(f'({source})' for _, source in _PAUSES)})", re.IGNORECASE)


class Layout:
    """`text` has the offsets of the request and no accents. A place is a run of "_", and other spans have `_SIGNS`."""

    def __init__(self, source: str, marks: Sequence[Marking], request: Sequence[Stretch]) -> None:
        self.source, self.marks = source, marks
        self._starts = [mark.start for mark in marks]
        plain, letters = source.translate(_SAME_LENGTH), [" "] * len(source)
        for start, end in request:
            letters[start:end] = plain[start:end]
            letters[end : end + 1] = "\n" * (end < len(source))
        for mark in marks:
            if mark.label != "PARTY":
                letters[mark.start : mark.end] = _SIGNS.get(mark.label, "_") * (mark.end - mark.start)
        self.text = _TITLE.sub(lambda title: "@" * len(title[0]), "".join(letters))
        parties = [(mark.start, mark.end) for mark in marks if mark.label == "PARTY"]
        found = [match for match in _pauses().finditer(self.text) if not is_within(match.start(), parties)]
        self._pauses = [(match.end(), _PAUSES[(match.lastindex or 0) - 1][0]) for match in found]

    def pauses(self, start: int, end: int) -> list[tuple[int, Pause]]:
        """Where each piece of text starts after `start` and up to `end`, and the pause before it."""
        first, last = (bisect_right(self._pauses, (offset, Pause.ITEM)) for offset in (start, end))
        return self._pauses[first:last]

    def pause(self, start: int, end: int) -> Pause:
        return max([pause for _, pause in self.pauses(start, end)], default=Pause.NONE)

    def opening(self, offset: int, pause: Pause, floor: int = 0) -> int:
        """The start of the piece that holds `offset`, when the text is cut at such pauses."""
        return next((at for at, each in reversed(self.pauses(floor, offset)) if each >= pause), floor)

    def closing(self, offset: int, pause: Pause, ceiling: int) -> int:
        return next((at for at, each in self.pauses(offset, ceiling) if each >= pause), ceiling)

    def between(self, start: int, end: int, *labels: str) -> list[Marking]:
        marks = self.marks[bisect_left(self._starts, start) : bisect_left(self._starts, end)]
        return [mark for mark in marks if not labels or mark.label in labels]

    def says(self, name: str, start: int, end: int) -> bool:
        return bool(link_words(name).search(self.text, start, end))

    def opens_with(self, name: str, start: int, end: int) -> bool:
        return bool(link_words(name).match(self.text, start, end))

    def travellers(self, start: int, end: int) -> frozenset[str]:
        found = link_words("traveller").finditer(self.text, start, end)
        return frozenset(self.source[slice(*match.span())].casefold() for match in found)
