"""The right value of each phrase, alone and in a sentence."""

import re
import unicodedata
from datetime import datetime

import pytest

from fr_trajet.dates import missed_dates, read_times

from .tables import NOW, summary, table, untag

PHRASES = table("""
aujourd'hui = 10/02
ajd = 10/02
demain = 11/02
2main = 11/02
2m1 = 11/02
dem1 = 11/02
demian = 11/02
après-demain = 12/02
vendedi = 13/02
mardi = 17/02
ce mardi = 10/02
vendredi prochain = 13/02
jeudi en huit = 19/02
jeudi de la semaine prochaine = 19/02
mardi dans deux semaines = 24/02
demain mercredi = 11/02
le 3 mars = 03/03
le 1er avril = 01/04
le premier mai = 01/05
le vingt et un mars = 21/03
le dix-sept sept = 17/09
le 3 sept. = 03/09
le trois mars deux mille vingt-sept = 03/03/27
le 3 janv. = 03/01/27
mar. 3 mars = 03/03
ven 13/02 = 13/02
vendredi 13 = 13/02
le 5 = 05/03
le 31 = 31/03
le 5 du mois prochain = 05/03
le 03/04 = 03/04
03.04.26 = 03/04
03-04-2026 = 03/04
2026-04-03 = 03/04
2026-04-03T08:15 = 03/04 08:15
le premier lundi de mars = 02/03
le dernier week-end de mars = 28/03-29/03
à 18h = 10/02 18:00
à 8h = 11/02 08:00
9h30 = 10/02 09:30
18 h 05 = 10/02 18:05
18:45 = 10/02 18:45
à 18.45 = 10/02 18:45
à dix-huit heures trente = 10/02 18:30
à huit heures et demie du soir = 10/02 20:30
à onze heures moins le quart = 10/02 10:45
midi moins dix = 10/02 11:50
à une heure de l'après-midi = 10/02 13:00
à minuit = 11/02 00:00
demain à 0h30 = 11/02 00:30
samedi soir à 1h = 15/02 01:00
demain à 2h du matin = 11/02 02:00
8h le 3 mars = 03/03 08:00
8h 3 mars = 03/03 08:00
le 3 mars 18h = 03/03 18:00
demain vers 8h = 11/02 07:30-08:30
demain 8h environ = 11/02 07:30-08:30
demain avant 9h = 11/02 00:00-09:00
avant 9h = 11/02 00:00-09:00
avant minuit = 10/02
après 17h = 10/02 17:00-23:59
demain pas avant 10h = 11/02 10:00-23:59
demain à 10h au plus tard = 11/02 00:00-10:00
demain entre 8h et 10h = 11/02 08:00-10:00
demain de 8 à 10h = 11/02 08:00-10:00
demain 8h-10h = 11/02 08:00-10:00
entre midi et deux = 10/02 12:00-14:00
entre 22h et 2h = 10/02 22:00-11/02 02:00
ce soir entre 7h et 9h = 10/02 19:00-21:00
demain après 8h et avant 10h = 11/02 08:00-10:00
demain matin = 11/02 06:00-12:00
demain très tôt = 11/02 05:00-09:00
demain matin à la première heure = 11/02 05:00-08:00
cet aprem = 10/02 12:00-18:00
demain après-midi = 11/02 12:00-18:00
jeudi en fin d'après-midi = 12/02 16:00-19:00
jeudi après-midi en fin de journée = 12/02 17:00-18:00
ce soir = 10/02 18:00-23:59
tard ce soir = 10/02 21:00-23:59
tôt demain matin = 11/02 05:00-09:00
cette nuit = 10/02 22:00-11/02 06:00
dans la nuit de vendredi à samedi = 13/02 22:00-14/02 06:00
demain dans la journée = 11/02
maintenant = 10/02 09:30
dès que possible = 10/02 09:30
demain le plus tôt possible = 11/02
dans 20 minutes = 10/02 09:50
dans une demi-heure = 10/02 10:00
dans deux heures et demie = 10/02 12:00
dans trois jours = 13/02
dans 2 semaines = 24/02
dans un mois = 10/03
ce week-end = 14/02-15/02
le week-end prochain = 14/02-15/02
cette semaine = 10/02-15/02
la semaine prochaine = 16/02-22/02
en début de semaine prochaine = 16/02-17/02
en fin de semaine = 12/02-15/02
la semaine du 9 mars = 09/03-15/03
le mois prochain = 01/03-31/03
fin mars = 21/03-31/03
à la fin du mois = 21/02-28/02
mi-avril = 11/04-20/04
en juin = 01/06-30/06
avant vendredi = 10/02-12/02
d'ici vendredi = 10/02-13/02
vendredi au plus tard = 10/02-13/02
à partir de lundi = 16/02
après le 3 mars = 04/03
entre le 3 et le 7 mars = 03/03-07/03
à Noël = 25/12
la veille de Noël = 24/12
deux jours avant Noël = 23/12
le jour de l'an = 01/01/27
à Pâques = 05/04
le lundi de Pâques = 06/04
le week-end de Pâques = 04/04-05/04
le pont de l'Ascension = 14/05-17/05
le jeudi de l'Ascension = 14/05
avant la fin du mois = 10/02-28/02
demain avant la nuit = 11/02 00:00-20:00
d'ici une heure = 10/02 09:30-10:30
à 8h 2main = 11/02 08:00
le week-end du 7 et 8 mars = 07/03-08/03
le 15 à 18h = 15/02 18:00
le 15 à 8h30 = 15/02 08:30
le 15 à midi = 15/02 12:00
le 15 - 18h = 15/02 18:00
le 15 18h = 15/02 18:00
le 15 vers 18h = 15/02 17:30-18:30
le 15 de 8h à 10h = 15/02 08:00-10:00
le quinze à dix-huit heures = 15/02 18:00
à 18h le 15 = 15/02 18:00
du 15 à 8h au 17 à 18h = 15/02 08:00 > 17/02 18:00
demain 8-10h = 11/02 08:00-10:00
demain en huit = 18/02
jeudi de grand matin = 12/02 05:00-08:00
sur le coup de 15h = 10/02 14:30-15:30
du 3 au 7 = 03/03 > 07/03
du 3 au 7 avril = 03/04 > 07/04
3-7 avril = 03/04 > 07/04
du 28 au 2 mai = 28/04 > 02/05
du 28 décembre au 3 janvier = 28/12 > 03/01/27
du samedi au samedi = 14/02 > 21/02
de demain à lundi = 11/02 > 16/02
du vendredi soir au dimanche soir = 13/02 18:00-23:59 > 15/02 18:00-23:59
à partir du 3 = 03/03
autour du 15 = 15/02
jusqu'au 20 = 10/02-20/02
à partir de 17 = 10/02 17:00-23:59
à dix-huit trente = 10/02 18:30
vers dix-sept quarante-cinq = 10/02 17:15-18:15
demain à 8 = 11/02 08:00
demain à 4 du matin = 11/02 04:00
demain à 4 = ?
03/2026 = 01/03-31/03
les 2 prochaines semaines = 10/02-24/02
dans les trois prochains jours = 10/02-13/02
un peu plus tôt dans la soirée = 10/02 18:00-21:00
un peu avant 18h = 10/02 00:00-18:00
dans les deux heures = 10/02 09:30-11:30
dans moins d'une heure = 10/02 09:30-10:30
dans les 8h = 11/02 07:30-08:30
d'ici 10 jours = 10/02-20/02
sous 48h = 10/02 09:30-12/02 09:30
sous huitaine = 10/02-18/02
ds 2h = 10/02 11:30
2main mat1 = 11/02 06:00-12:00
jeudi 10:15 = 12/02 10:15
mardi 17 : 18h = 17/02 18:00
la première quinzaine de mars = 01/03-15/03
la 2e quinzaine du mois = 16/02-28/02
la dernière semaine de février = 22/02-28/02
la 1ère semaine de mars = 01/03-07/03
le 2e samedi de mars = 14/03
jeudi semaine 12 = 19/03
mardi gras = 17/02
le dernier jour du mois = 28/02
les premiers jours de mars = 01/03-05/03
le dernier vendredi du mois = 27/02
dans 3/4 d'heure = 10/02 10:15
dans les 12 heures qui viennent = 10/02 09:30-21:30
demain, 3h max = 11/02
en 2h max demain = 11/02
cet été, en juillet = 01/07-31/07
la semaine du congrès = ?
terminal 2 demain = 11/02
demain 8h 2 adultes = 11/02 08:00
le 26 janvier prochain = 26/01/27
samedi pour les vacances = 14/02
après le boulot vers 18h = 10/02 17:30-18:30
le 26 janvier = ?
le 9/02 = ?
4 = ?
en 1ère = ?
dans 2-3 jours = ?
le premier samedi des vacances = ?
du 7 au 3 avril = 07/04 > ?
le 31 avril = ?
le 30 février = ?
le 29 février = ?
le 12/13 = ?
le 32 = ?
à 25h = ?
à 8h75 = ?
lundi 3 mars = ?
demain jeudi = ?
lundi ou mardi = ?
demain à 8h ou 9h = ?
demain matin à 18h = ?
hier = ?
lundi dernier = ?
ce matin à 7h = ?
le 3 mars 2025 = ?
le 3 Brumaire = ?
pendant les vacances de février = ?
tous les lundis = ?
le lendemain = ?
à la saint-glinglin = ?
la semaine prochaine à 8h = ?
le 29 mars à 2h30 = ?
""")

SENTENCES = table("""
Je dois arriver à Lyon [demain avant 9h] = 11/02 00:00-09:00 arrive
[Demain] il faut que je sois à Lille [à 14h] = 11/02 14:00 arrive
[À 14h] je dois être à Lille = 10/02 14:00 arrive
J'ai rendez-vous à Metz [jeudi à 10h] = 12/02 10:00 arrive
J'ai rdv [jeudi à 10h], je veux partir [à 7h] = 12/02 07:00
Partir [demain après 8h] et arriver [avant midi] = 11/02 08:00-12:00 arrive
Partir [demain soir] pour arriver [avant 8h] = 11/02 18:00-23:59
Départ Caen, arrivée Dijon, [demain 8h] = 11/02 08:00
Arriver à Lyon au départ de Paris [avant 18h] = 10/02 00:00-18:00 arrive
Je n'arrive pas à trouver un train [demain] = 11/02
Pour Lyon Part-Dieu, peut-être à Perrache [demain] = 11/02
Ma réunion finit [à 17h], un train pour Caen = 10/02 17:00-23:59
Je ne peux pas partir [avant 15h] = 10/02 15:00-23:59
Je rentre à Lille [demain] = 11/02
[Demain] je rentre à Lille [à 8h] = 11/02 08:00
Je rentre à Lille [demain], départ [à 8h] = 11/02 08:00
Je rentre à Lille [vendredi] et je reviens [dimanche] = 13/02 > 15/02
Un aller-retour pour Nice [demain] = 11/02
Un aller-retour pour Nice [jeudi] et [samedi] = 12/02 > 14/02
Caen Dijon [demain 8h], retour [à 18h] = 11/02 08:00 > 11/02 18:00
Caen Dijon [demain], retour [le soir même] = 11/02 > 11/02 18:00-23:59
Caen Dijon [le 3 mars], retour [le lendemain] = 03/03 > 04/03
Caen Dijon [le 3 mars], retour [dimanche] = 03/03 > 08/03
Caen Dijon [le 3 mars], retour [trois jours plus tard] = 03/03 > 06/03
Caen Dijon [le 5 mars], retour [le 1er mars] = 05/03 > ?
Caen Dijon [vendredi], retour [demain] = 13/02 > ?
Caen Dijon [le 31 avril], retour [le lendemain] = ? > ?
Caen Dijon avec retour [dimanche] = > 15/02
Caen Dijon [jeudi] jusqu'à [dimanche] = 12/02 > 15/02
Retour [dimanche], départ [vendredi] = 13/02 > 15/02
[Jeudi] pour l'aller et [samedi] pour le retour = 12/02 > 14/02
Caen Dijon [jeudi, retour samedi] = 12/02 > 14/02
Caen Dijon du [3] au [7 avril] = 03/04 > 07/04
Caen Dijon avant [18h] = 10/02 00:00-18:00
Caen Dijon après-[demain] = 12/02
Caen Dijon [demain] matin = 11/02 06:00-12:00
Caen Dijon [demain] à 8h = 11/02 08:00
Caen Dijon [le 3] avril = 03/04
Caen Dijon [demain] [à 8h]30 = 11/02 08:30
Caen Dijon entre [14h] et [16h] = 10/02 14:00-16:00
Caen Dijon dans [3 jours] = 13/02
Caen [Dijon demain] = 11/02
Caen Dijon [jeudi] 2 adultes = 12/02
[Jeudi] un train pour Dijon = 12/02
[Demain] vers Dijon = 11/02
Pour Lyon 2 [demain] = 11/02
Pour la gare du Midi [demain] = 11/02
Caen Dijon [demain] en 3h = 11/02
J'ai réservé [hier], je vais à Dijon = none
[Hier] j'ai raté mon train, je veux partir [demain] = 11/02
J'ai appelé [lundi], je pars [jeudi] = 12/02
J'ai pensé à Lyon [lundi] = 16/02
Mon train de [8h] est annulé, un autre pour Lyon [cet aprem] ? = 10/02 12:00-18:00
Suite à votre mail du [3 février], je vais à Lyon [jeudi] = 12/02
[Aujourd'hui] je cherche un billet pour [vendredi] = 13/02
J'ai un entretien [jeudi à 9h], je veux arriver [la veille au soir] = 11/02 18:00-23:59 arrive
Je pars [jeudi] et je dois être rentré [dimanche avant 20h] = 12/02 > 15/02 00:00-20:00 arrive
J'atterris [à 15h] et je vais à Tours = 10/02 15:00-23:59
Né [en 1990], je vais à Dijon = none
Je suis née [le 3 mars] et je vais à Dijon = none
J'ai réservé un hôtel à Dijon pour [samedi] = 14/02
Caen Dijon [lundi], non, [jeudi] = 12/02
Caen Dijon [lundi à 8h], pardon, [jeudi] = 12/02 08:00
Caen Dijon [le 3 avril], enfin [le 4] = 04/04
Caen Dijon [jeudi] plutôt que [lundi] = 12/02
Caen Dijon pas [lundi] mais [jeudi] = 12/02
Caen Dijon [la semaine prochaine] sauf [lundi] = ?
Caen Dijon [lundi] ou [jeudi] = ?
Caen Dijon [lundi] et [jeudi] = ?
[Demain] à Nice ou à Cannes [à 8h] = 11/02 08:00
Caen Dijon [demain 2] adultes = 11/02
[Demain le premier] train = 11/02
1) Caen Dijon [demain vers 7h] 2) un hôtel = 11/02 06:30-07:30
Caen Dijon [le 3 mars]. Merci de répondre [avant vendredi] = 03/03
Caen Dijon [du 3 au 7 mars], un train [le matin] = 03/03 06:00-12:00 > 07/03
""")

EVENTS = table("""
Comment aller à Lens pour le match de [21h] = 10/02 21:00 arrive
Mon avion décolle [demain à 14h], un train pour Roissy = 11/02 14:00 arrive
Je suis en réunion [jusqu'à 17h], un train pour Caen = 10/02 17:00-23:59
Je reste à Lyon [jusqu'à jeudi], puis je vais à Caen = 12/02
Le match est [samedi], je pars [la veille du match] = 13/02
Caen Dijon, j'ai un cours [demain à 9h] = 11/02 09:00 arrive
Je rends visite à ma mère [demain à 9h] = 11/02 09:00
Un conseil : Paris Lyon [demain à 9h] = 11/02 09:00
Un vol Paris Nice [à 14h] = 10/02 14:00
Mon vol arrive [à 15h], un train pour Tours = 10/02 15:00-23:59
Lens Lille après le match de [21h] = 10/02 21:00-23:59
Lens Lille [après le match] de [21h] = 10/02 21:00-23:59
J'ai une réunion à Lyon, je voudrais un train [demain à 8h] = 11/02 08:00
Pour une réunion, Paris Lyon [demain 8h] = 11/02 08:00
Paris Lyon [demain 8h] pour une réunion = 11/02 08:00
Paris Lyon [demain] pour une réunion [à 11h] = 11/02 11:00 arrive
[Jeudi à 10h] j'ai une réunion à Lyon, retour [à 18h] = 12/02 10:00 arrive > 12/02 18:00
Atelier à Lyon [jeudi de 10h à 12h] = 12/02 10:00 arrive
Je pars en formation à Lyon [jeudi à 8h] = 12/02 08:00
Formation [du 10 au 12 mars], arrivée [la veille au soir] = 09/03 18:00-23:59 arrive > 12/03
Formation [du 10 au 12 mars], départ [la veille], retour [le lendemain matin] = 09/03 > 13/03 06:00-12:00
Formation [du 10 au 12 mars], départ [le 9], retour [le 13] = 09/03 > 13/03
Formation [du 10 au 12 mars], retour [le dernier jour après 17h] = 10/03 > 12/03 17:00-23:59
Formation [du 10 au 12 mars], elle commence [à 9h] et finit [à 17h] = 10/03 09:00 arrive > 12/03 17:00-23:59
Salon [les 10 et 11 mars], départ [la veille] = 09/03 > 11/03
Je veux arriver [la veille], le mariage est [le 13 juin à 15h] = 12/06 arrive
Mariage [samedi], partir [la veille] et rentrer [le lendemain] = 13/02 > 15/02
Mariage [le samedi 13 juin], je pars [le vendredi] et je rentre [le dimanche] = 12/06 > 14/06
Réunion [jeudi à 9h], départ [la veille], retour [à 18h] = 11/02 > 12/02 18:00
Réunion [jeudi à 14h], je pars [le matin même] = 12/02 06:00-12:00
Mon vol est [à 14h], je veux être à Roissy [2h avant] = 10/02 12:00 arrive
Rdv [jeudi à 10h], je dois arriver [avant 9h30] = 12/02 00:00-09:30 arrive
""")

OUT_AND_BACK = "12/03 08:00 > 14/03 18:00"
FORMS = [
    ("Date de départ : [12/03/2026]\nHeure : [8h]\nRetour : [14/03/2026]\nHeure : [18h]", OUT_AND_BACK),
    ("Date de départ : [12/03/2026] / Heure : [8h] / Retour : [14/03] / Heure : [18h]", OUT_AND_BACK),
    ("Départ : [12/03]\r\nRetour : [14/03]\r\nHeure de départ : [8h]\r\nHeure de retour : [18h]", OUT_AND_BACK),
    ("ALLER\nDate : [12/03]\nHeure de départ : [8h]\n\nRETOUR\nDate : [14/03]\nHeure de départ : [18h]", OUT_AND_BACK),
    ("Date de la demande : [10/02/2026]\nDate : [12/03]\nHeure d'arrivée souhaitée : [10h]", "12/03 10:00 arrive"),
    ("Motif : réunion\nArrivée : Paris\nDate : [12/03]\nRetour : non\nHeure : [8h]", "12/03 08:00"),
]


@pytest.mark.parametrize(
    ("marked", "expected"), [(f"Caen Dijon [{p}] svp", e) for p, e in PHRASES] + SENTENCES + EVENTS + FORMS
)
def test_right_value_however_it_is_typed(marked, expected):
    decomposed = unicodedata.normalize("NFD", marked)
    variants = [marked, decomposed, re.sub("[\u0300-\u036f]", "", decomposed)]
    variants.append(marked.replace("'", "’").replace(" ", "\u00a0"))
    if "[Dijon" not in marked:
        variants += marked.upper(), marked.lower()
    for variant in variants:
        assert summary(read_times(*untag(variant), NOW)) == expected, variant


@pytest.mark.parametrize(
    ("now", "phrase", "start", "end"),
    [
        ("2026-03-28T12:00", "demain", "2026-03-29T00:00+01:00", "2026-03-29T23:59+02:00"),
        ("2026-03-28T12:00", "à 8h", "2026-03-29T08:00+02:00", "2026-03-29T08:00+02:00"),
        ("2026-03-28T12:00", "demain vers 2h", "2026-03-29T01:30+01:00", "2026-03-29T03:00+02:00"),
        ("2026-03-29T01:30", "dans 1h", "2026-03-29T03:30+02:00", "2026-03-29T03:30+02:00"),
        ("2026-10-25T02:30", "dans 1h", "2026-10-25T02:30+01:00", "2026-10-25T02:30+01:00"),
        ("2026-10-25T02:10+01:00", "à 2h30", "2026-10-25T02:30+01:00", "2026-10-25T02:30+01:00"),
        ("2026-10-25T02:45+02:00", "à 2h30", "2026-10-25T02:30+01:00", "2026-10-25T02:30+01:00"),
        ("2026-02-10T00:20", "à minuit et demi", "2026-02-10T00:30+01:00", "2026-02-10T00:30+01:00"),
        ("2026-02-10T00:40", "à minuit et demi", "2026-02-11T00:30+01:00", "2026-02-11T00:30+01:00"),
        ("2026-10-24T12:00", "cette nuit", "2026-10-24T22:00+02:00", "2026-10-25T06:00+01:00"),
        ("2026-02-10T01:00", "cette nuit à 3h", "2026-02-10T03:00+01:00", "2026-02-10T03:00+01:00"),
        ("2026-12-31T23:30+00:00", "demain", "2027-01-02T00:00+01:00", "2027-01-02T23:59+01:00"),
        ("2026-02-15T10:00", "ce week-end", "2026-02-15T00:00+01:00", "2026-02-15T23:59+01:00"),
    ],
)
def test_clock_changes_and_edges_of_days(now, phrase, start, end):
    when = read_times(phrase, [(0, len(phrase))], datetime.fromisoformat(now)).when
    assert [bound.isoformat(timespec="minutes") for bound in (when.start, when.end)] == [start, end]


def test_text_and_question_quote_the_request():
    assert read_times(*untag("Le train de [18h12] pour Caen"), NOW).when.text == "18h12"
    (doubt,) = read_times(*untag("Caen Dijon [le 31 avril]"), NOW).doubts
    assert doubt.question == "La date « le 31 avril » n'existe pas. Quel jour voulez-vous partir ?"


@pytest.mark.parametrize(
    ("marked", "expected"),
    table("""
    un train dmn pour [Brest] = 11/02
    je prends le 18h04 de [Paris] = 10/02 18:04
    [rennes 9h45] = 10/02 09:45
    pour [Lyon] mercerdi soir = 11/02 18:00-23:59
    pour [Lyon] le 22 à 6 h = 22/02 06:00
    de [Mer] à [Cinq-Mars-la-Pile] = none
    voir la mer à [Bruxelles-Midi] pour 2 à 19.90 € = none
    pour [Lyon] à dix-huit trente = 10/02 18:30
    pour [Lyon] le 15 au soir = 15/02 18:00-23:59
    pour [Lyon] la première quinzaine de mars = 01/03-15/03
    à [Lyon] pour la fête du travail = 01/05
    à [Lyon] pour le réveillon = ?
    à [Lyon] pour la fête des mères = ?
    à [Lyon] aux vacances de Pâques = ?
    à [Lyon] au printemps = ?
    à [Lyon] demain après les cours = ?
    à [Lyon] à la sortie du bureau = ?
    à [Lyon] samedi pour le déjeuner = ?
    à [Lyon] au coucher du soleil = ?
    je pars en vacances à [Lyon] pour le travail = none
    merci pour le dîner, bon dimanche à [Lyon] = none
    pour [Lyon] en moins de 2h, avec 1h de marge = none
    """),
)
def test_times_that_the_tagger_missed(marked, expected):
    text, names = untag(marked)
    assert summary(read_times(text, missed_dates(text, [(*name, "LOC") for name in names]), NOW)) == expected


@pytest.mark.parametrize(
    ("marked", "expected"),
    table("""
    à Bruxelles-Midi [demain] = 11/02
    [demain] Cinq-Mars-la-Pile Tours = 11/02
    Paris Lyon pour [2] [lundi] = 16/02
    Bon [dimanche] ! Un train pour Lyon = none
    c'est bon [samedi] ? = 14/02
    Lyon [jeudi, bon week-end] ! = 12/02
    Lyon, merci, [à demain] = none
    j'habite rue du [8 mai] = none
    """),
)
def test_words_that_only_look_like_times(marked, expected):
    assert summary(read_times(*untag(marked), NOW)) == expected
