"""The words of a span that no phrase took. If they ask for anything, they are `unread`."""

import re
from collections.abc import Container, Iterator
from itertools import groupby

from .line import WordLine
from .phrases import PET
from .statements import Statement

# Words that ask for nothing by themselves.
_SMALL_TALK = """. , : / % _ @ # a au aux de du des le la les un une en et ou ni mais donc que qui y c ce ca cet
    cette se s t m me te je tu il elle on nous vous ils elles moi lui eux mon ma mes ton ta son sa ses notre nos
    votre vos leur leurs pour par avec dans sur dont ainsi aussi egalement meme tout toute tous toutes tres bien
    plus pas ne non oui si est sont suis sommes sera serai serons seront serait soit etre etant ai avons ont avoir
    faut veux veut voulons voudrais aimerais souhaite prefere preferais preferons prends prend prenons prendre pars
    part partons partir voyage voyager voyageons voyagent aller faire emmene emmener emmenons embarquer amene
    accompagne accompagnee accompagner compagnie train billet place ticket trajet itineraire option solution route
    tarif prix classe depart possible preference idealement seulement uniquement exclusivement obligatoirement
    imperativement absolument surtout vraiment plutot finalement enfin euh pardon svp stp merci plait juste rien
    total chacun chacune ensemble titulaire detenteur detentrice beneficie possede muni munie accessible adapte
    adaptee acces espace emplacement bord petit petite gros grosse grand grande vieux personne voyageur passager
    disponible dispo existe 100 mode version type journee matin soir arriver arrivee payer besoin envie cherche
    reserver compris inclus ajoute ajouter rajoute obligatoire poss only via eventuellement roule rouler reservation va
    avais transporte viens vient ira irons serions tiens exige accepte convient plaisir ideal ideale imperatif
    necessaire chaque fois deplace utilise liaison voie offre formule changeant g ok affaire wagon temps matinee
    aucun aucune sncf hein quoi suffit acceptee acceptes acceptees admis autorise autorises
    simple normal classique standard pro professionnel deplacement urgence urgent demonte plie compose composee
    puisque precis precise particulier particuliere"""
FILLERS = frozenset(_SMALL_TALK.split())
_LEADS = FILLERS - {"et", ","}
_CONJUGATED = re.compile(r"(?: (?:je|on|nous|ne|m a) \w+|\w{2}(?:[ei]r(?:a|ai|ais|ait|ons)|ez)) $")
_INDIFFERENT = re.compile(
    r" (?:importe|importance|fiche|fous|egal|indifferente?|forcement|pas besoin|pas un probleme) "
)


def leftovers(line: WordLine, taken: Container[int]) -> Iterator[tuple[range, Statement]]:
    """Each run of words in a span that no phrase took, if it says anything."""

    left = [
        (index, term.span)
        for index, term in enumerate(line.terms)
        if term.span and index not in taken and term.form not in ",."
    ]
    # Along a run, the index grows as the rank does.
    for (_, span), run in groupby(enumerate(left), lambda ranked: (ranked[1][0] - ranked[0], ranked[1][1])):
        indices = [index for _, (index, _) in run]
        said = [index for index in indices if not _is_filler(line, index)]
        if not said or is_indifferent(line, range(indices[0], indices[-1] + 1)):
            continue
        start, end = line.offsets(range(indices[0], indices[-1] + 1))
        if end < span.end and line.terms[indices[-1] + 1].span is not span:
            end = span.end
        elif end < span.end:
            end = line.terms[said[-1]].end
        if line.terms[indices[0] - 1].span is not span:
            start = min(start, span.start)
        elif line.terms[indices[0]].form in ("et", "mais", "ou"):
            start = line.terms[indices[1]].start
        yield range(indices[0], indices[-1] + 1), Statement("unread", None, start, end)


def is_indifferent(line: WordLine, words: range) -> bool:
    return bool(_INDIFFERENT.search(f" {line.words(words)}"))


def _is_filler(line: WordLine, index: int) -> bool:
    """So are a conjugated verb, a pet's name, and the number of "2 vélos", since no field counts them."""
    term = line.terms[index]
    if term.form in FILLERS or _CONJUGATED.search(line.before(index + 1, 2)):
        return True
    if term.form == "sans":
        return line.terms[index - 1].form == "pas"
    if term.form.isdigit():
        is_of_all = line.terms[index - 1].form == "les" and line.terms[index + 1].span is not term.span
        return is_of_all or bool(re.match(rf"(?:\w+ )?(?:velo|{PET}|fauteuil|carte) ", line.after(index + 1, 3)))
    return line.source[term.start].isupper() and bool(re.fullmatch(PET, line.terms[index - 1].form))


def with_small_words(line: WordLine, phrase: range, taken: Container[int]) -> range:
    """The phrase with the small words that open its span: "avec mes enfants"."""
    start, span = phrase.start, line.terms[phrase.start].span
    while span and start - 1 not in taken and line.terms[start - 1].span is span:
        if line.terms[start - 1].form not in _LEADS:
            break
        start -= 1
    return range(start, phrase.stop)
