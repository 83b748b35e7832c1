"""Whether the words around a phrase want it, refuse it or leave it open."""

import re

from ...text.patterns import either, pattern
from .line import WordLine
from .statements import Stance

# They may stand between a negation and what it bears on.
_BETWEEN = either("""de du des le la les un une en a au par dans avec mon ma mes notre nos son sa ses ce train trajet
    billet place tout surtout non-plus prendre prends voyager partir faire chercher passer etre avoir emmener reserver
    que soit ca me moi nous je veux besoin envie question plus vraiment si il faut pour sont autant possible""")
STANCE_WORDS = {
    "waived_before": rf""" (?:(?:pas|plus|sans) (?:(?:de|etre) )?(?:forcement|specialement|necessairement|besoin
        |obligatoirement|la peine|obligee?|indispensable|absolument|particulierement|imperativement|a tout prix
        |contre|grave)|inutile|peu importe|(?<!le )(?<!la )(?<!de )(?<!moi )meme(?= en| avec| une?| si)|tant pis
        |tiens pas|exige pas|(?:fiche|fous|moque) (?:de|du|des)|a la rigueur|au pire|a defaut|sinon|rien contre
        |avec ou sans)(?: {_BETWEEN}){{0,5}} $""",
    "refused_before": rf""" (?:pas|sans|ni|sauf|hors|hormis|excepte|aucune?|jamais|0(?: %)?|no|evit\w+|exclu\w*
        (?<!exclusivement)|refuse\w*|deteste\w*|horreur|marre|peur|plutot que|au lieu|a la place|oublie[rsz]?
        |enleve\w*|retire\w*|supprime[rsz]?|(?<!vous )(?<!te )laisse\w*|boycott\w+
        |banni\w*|proscri\w+|epargne\w*(?: moi| nous)?
        |(?:ai|a|avons|veux|prends|emmene) plus|plus(?= (?:de|jamais) )|autre (?:chose )?que)
        (?: {_BETWEEN}){{0,5}} $""",
    # Within the span, a negated verb reaches further: "je ne veux plus entendre parler de Ouigo".
    "refused_within": r""" (?:ne (?:\w+ ){1,2}(?:pas|plus|jamais)|evit\w+|sans \w+er)
        (?: (?!et |mais |sauf |que )\w+){0,5} $""",
    # "Vous n'auriez pas un direct ?" asks for one.
    "asked_before": rf""" (?:(?:pourquoi|y a|ya|y aurait|(?:y a t|y aurait|existe t) il|auriez|aurais|existe
        |(?:auriez|avez) vous|vous (?:ne )?avez) pas|(?:pas|sans) oublier|oublie[sz]? pas
        |(?:pas|jamais) sans)(?: {_BETWEEN}){{0,3}} $""",
    "waived_after": r"""(?:classe |train )?(?:, |: )?(?:ou (?:pas|non)(?= [,._#]| peu)
        |(?:ce |ca )?(?:ne )?(?:est )?pas (?:obligatoire|necessaire|indispensable|forcement(?= [,.])|un probleme|grave)
        |(?:ca )?(?:ne )?(?:me|nous) (?:gene|derange)\w* pas|(?:ca )?m est egal|(?:je )?m en (?:fiche|fous|moque)
        |peu (?:m )?importe(?= [,.])|(?:est |sont )?(?:accepte|tolere|autorise)e?s?(?= [,._#])
        |ne (?:a|ont) (?:pas|aucune) (?:de )?importance|facultatif|si besoin|si? il (?:le )?faut|indifferent\w*) """,
    "refused_after": r"""(?:classe |train )?(?:(?:, )?(?:je|on) (?:ne )?en veu[xt] (?:pas|plus)|exclue?s?|interdite?s?
        |a (?:eviter|exclure|proscrire)|s abstenir|(?:a |est )?(?:expiree?|perimee?)|: (?:non|0|aucune?|neant)
        |reste\w* (?:a|au|chez)
        |(?:, )?(?:non merci|(?:c est )?hors de question|(?:plus )?jamais(?= [,.])|surtout pas(?= [,.]))
        |ne (?:(?:me|nous|m) )?(?:vien|part|voyage|convien|va|vont|interess|plai|tente|reussi)\w* (?:pas|plus)
        |(?:, )?(?:est|sont|c est) (?:trop(?: \w+)?|hors (?:de )?(?:mon |notre )?\w+|exclue?s?|a proscrire|pas pour \w+)
        |(?:, )?(?:je|on) (?:deteste|ne aime pas|ne supporte pas)(?= [,.])) """,
}
_STANCES: tuple[Stance, ...] = ("waived", "refused")


def _pattern(name: str) -> re.Pattern[str]:
    return pattern(STANCE_WORDS[name])


def stance_of(line: WordLine, phrase: range, floor: int) -> tuple[Stance, range]:
    """The stance, and the phrase with the words that tell it. Those before `floor` belong to another phrase."""
    before, after = line.between(floor, phrase.start), line.after(phrase.stop)
    for stance in _STANCES:
        if cue := _pattern(f"{stance}_after").match(after):
            return stance, range(phrase.start, phrase.stop + cue[0].count(" "))
    # A bare ", cars ok" allows them, whereas "en car ok" agrees to one.
    if after.startswith("ok ") and before.endswith((", ", "_ ", "# ")):
        return "waived", range(phrase.start, phrase.stop + 1)
    for stance in _STANCES:
        if (cue := _pattern(f"{stance}_before").search(before)) and not _pattern("asked_before").search(before):
            return stance, range(phrase.start - cue[0].count(" ") + 1, phrase.stop)
    cue = _pattern("refused_within").search(before)
    start = phrase.start - cue[0].count(" ") + 1 if cue else phrase.start
    if cue and line.terms[start + 1].span and line.terms[start + 1].span is line.terms[phrase.start].span:
        return "refused", range(start, phrase.stop)
    return "wanted", phrase
