"""Tell the words that only sound like a condition: the people at the far end, another day's train, the hotel."""

from ...text.patterns import either, pattern
from .line import WordLine
from .news import is_taken_along

_SMALL = either("""mon ma mes ton ta tes son sa ses notre nos votre vos leur leurs le la les un une des du de ce cet
    cette ces quelques plusieurs nouveau nouvelle petit petite vieux gros""")
_TAKES_DE = either("""besoin pas plus beaucoup peu plein trop moins assez accompagne accompagnee muni munie equipe
    equipee transport place paire dispose disposer beneficie beneficier profiter titulaire pres loin cote a ai avons il
    faut faudrait avec et ou ya veux voudrais aimerais prevoir sommes serons est sera situation porteur porteuse aide
    tarif train billet trajet compagnie heure heures minute minutes""")
_ERRAND = r"""(?:voir|revoir|chercher|recuper\w+|achet\w+|vend\w+|adopt\w+|livr\w+|depos\w+|garder?|essay\w+
    |repar\w+|perdu|oublie|rate|loupe|manque|vole|rejoin\w+|retrouv\w+|rencontr\w+|visit\w+|form(?:er|e|ons)
    |recevoir|recoi[st]|accueill(?:e|ons|era)|expos\w+|remplac\w+|aider|soigner|presenter|remerci\w+|anim\w+|lou(?:er|e)|chez|apres
    |rassembl\w+|reuni[rt]\w*|vien\w+ de avoir|a eu|attend|(?:societe|entreprise|club) compte|emploi\w+
    |(?:anniversaire|mariage|bapteme|naissance|enterrement|spectacle|fete|soiree|conference|repas|public|salle) de
    |devant|(?:ai|avons|a) (?:une? )?(?:reunion|rendez vous|rdv|entretien) avec
    |visite a|bonjour a|merci a|merci pour|bises? a|fai(?:re|s|t)(?= d[ue] )|jou\w+|sortie|descente|sortant)"""
_CONTEXTS = {
    "errand": rf" {_ERRAND} (?:(?:{_SMALL}|\d+) ){{0,3}}$",
    # "Le salon du vélo"
    "complement": rf" (?!{_TAKES_DE} )[a-z]{{3,}} (?:de|du|des) (?:(?!m)(?:{_SMALL}|\d+) ){{0,2}}$",
    "yours": r" (?:votre|vos|ton|ta|tes) (?:\w+ )?$",
    "mishap": r"""(?:est |sont |a ete |etant |etait )?(?:tombee? )?(?:en panne|annulee?|supprimee?|au garage|en greve
        |en retard|malade|morte?|(?:me|nous) (?:debarque|depose)|: (?:non|0|aucune?|neant)|(?:vont|va|allez) bien
        |avai(?:t|ent)) """,
    "elsewhere": r""" (?:hotel|chambre|gite|hebergement|logement|restaurant|parking|facture|facturation
        |bon de commande|note de frais|piece jointe|ci joint) """,
    "asking": r""" (?:[_#]|fau\w+|veu[xt]|voul\w+|voudr\w+|besoin|souhait\w+|prefer\w+|aimer\w+|merci de|possible
        |prevo\w+|svp|stp|plait|pren\w+|pri[st]|reserve[rz]|billet|place|train|trajet|voyag\w+|gare|bord|avec|sans|pas
        |ai|aur\w+|avons|suis|sommes|ser\w+|c est|pens\w+|evit\w+|si|peu[xt]|pouv\w+|pourr\w+|doi[st]
        |vous avez|je vous|accept\w+|avez vous
        |propos\w+) """,
    "other_business": rf" (?:vous|{_ERRAND}) ",
}
_LONGEST_SENTENCE = 40


def is_idle(line: WordLine, phrase: range) -> bool:
    """Whether the words around a phrase make it no part of the journey."""
    if is_taken_along(line, phrase):
        return False
    before = line.before(phrase.start, 6)
    names = ("errand", "yours") if line.terms[phrase.start].span else ("errand", "yours", "complement")
    if any(pattern(_CONTEXTS[name]).search(before) for name in names):
        return True
    return has_failed(line, phrase)


def is_incidental(line: WordLine, phrase: range) -> bool:
    """Whether words that the model left alone are idle, or about the hotel or the paperwork."""
    return is_idle(line, phrase) or _is_off_the_subject(line, phrase)


def has_failed(line: WordLine, phrase: range) -> bool:
    """As in "les TER sont en grève"."""
    return bool(pattern(_CONTEXTS["mishap"]).match(line.after(phrase.stop)))


def _is_off_the_subject(line: WordLine, phrase: range) -> bool:
    """Whether the phrase's clause is about the hotel or the paperwork."""
    before, after = _around(line, phrase, ".,")
    return bool(pattern(_CONTEXTS["elsewhere"]).search(f"{before}{after}"))


def is_an_aside(line: WordLine, phrase: range) -> bool:
    """Whether its sentence is about the reader or an errand, and neither names the journey nor asks for anything."""
    rest = "".join(_around(line, phrase, "."))
    return bool(pattern(_CONTEXTS["other_business"]).search(rest)) and not pattern(_CONTEXTS["asking"]).search(rest)


def _around(line: WordLine, phrase: range, stops: str) -> tuple[str, str]:
    before, after = line.before(phrase.start, _LONGEST_SENTENCE), line.after(phrase.stop, _LONGEST_SENTENCE)
    for stop in stops:
        before, after = before.rpartition(stop)[2], after.partition(stop)[0]
    return before, after
