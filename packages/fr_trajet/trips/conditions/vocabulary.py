"""Words that tell of a traveller or a condition, though no field holds them. A hyphen stands for a space."""

from .nouns import CHILDREN

MOBILITY = """handicap handicape handicapee invalide invalidite mobilite-reduite malvoyant malvoyante non-voyant
    non-voyante aveugle malentendant malentendante sourd sourde autiste enceinte bequille canne deambulateur platre
    platree rampe ascenseur escalier plain-pied oxygene assistance accompagnement acces-plus du-mal-a-marcher marche-mal
    ne-marche-plus ne-marche-pas cmi marche-difficilement paraplegique tetraplegique opere operee blesse blessee entorse
    deplace-difficilement vois-mal
    claustrophobe peur-de-le-avion peur-en-avion allergique mal-des-transports"""
LUGGAGE = """bagage valise malle sac-a-dos sacoche poussette landau nacelle cosy siege-auto trottinette gyroroue
    suis-charge suis-chargee brompton encombrant encombrante volumineux volumineuse remorque skis"""
# Luggage if someone has one, and else a pastime
GEAR = """ski snowboard surf planche kayak paddle luge parapente guitare violon violoncelle contrebasse harpe accordeon
    instrument sac carton glaciere materiel"""
COMFORT = """wifi wi-fi une-prise des-prise prise-electrique prise-de-courant brancher recharger climatisation clim
    climatise fenetre couloir hublot assis assise debout cote-a-cote face-a-face vis-a-vis a-le-etage en-haut en-bas
    salle-haute salle-basse tablette toilette wc nurserie a-langer fumeur au-calme silence silencieux confort
    confortable cabine compartiment allonge allongee restauration repas-a-bord voiture-bar wagon-bar wagon-restaurant
    pour-les-jambe en-carre un-carre de-jour sans-arret panoramique vitre un-lit internet-a-bord charger-mon
    charge-mon"""
FARES = """remboursable echangeable modifiable annulable flexible flex assurance-annulation promo en-promotion reduc
    reduction reduit qualite-prix surclassement surclasser surclassez prems cheque-vacance bon-de-achat bon-voyage-sncf
    conge-annuel petit-budget budget-serre budget-limite fauche fauchee gratuit gratuitement demi-tarif plein-tarif
    abonne abonnee chomeur chomeuse demandeur-de-emploi plafond meme-preferences preferences-habituelles boursier
    boursiere pas-beaucoup-de-sous pas-de-sous pas-beaucoup-de-argent peu-de-moyens"""
MEANS = """eurostar thalys lyria trenitalia frecciarossa renfe rer transilien en-metro en-tram en-tramway en-navette
    express a-pied a-cheval a-moto en-moto scooter en-stop autostop camping-car en-van en-camion helicoptere peniche
    telepherique omnibus polluant ecologique ecolo carbone co2 battement de-la-marge"""
TELLING = f"{MOBILITY} {LUGGAGE} {COMFORT} {FARES} {MEANS}"
# Those who may pay another fare
STATUSES = f"{CHILDREN} etudiant etudiante apprenti apprentie militaire senior retraite retraitee lyceenne"
# They are mended wherever they stand, since no other word sounds like them or, if they are long, comes near them.
DISTINCTIVE = """fauteuil roulant velo nuit direct couchette correspondance changement adulte enfant bebe chien ouigo
    inoui intercites avantage abonnement poussette bagage valise bequille handicape fenetre couloir trottinette
    remboursable echangeable deambulateur covoiturage wifi classe"""
