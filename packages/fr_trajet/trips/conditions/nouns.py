"""The nouns for people, as `WordLine` spells them. A hyphen stands for a space."""

CHILDREN = """enfant bebe nourrisson ado adolescent adolescente mineur mineure eleve collegien lyceen ecolier garcon
    fillette bambin jumeau jumelle triple petit-enfant petit petite loulou marmot nouveau-ne scout bout-de-chou"""
# Children if they are brought along, and not said to be of age.
OFFSPRING = """fils fille petit-fils petite-fille neveu niece filleul filleule beau-fils belle-fille petit-frere
    petite-soeur"""
ADULTS = "adulte senior retraite retraitee majeur grand"
PAIRS = "parent beau-parent grand-parent couple"
RELATIVES = """femme mari epoux epouse conjoint conjointe compagne compagnon copain copine cheri cherie fiance fiancee
    amoureux amoureuse moitie mec meuf ex partenaire mere pere maman papa reum daron daronne frere soeur demi-frere
    demi-soeur frangin frangine reuf reus oncle tante tata tonton cousin cousine grand-mere grand-pere mamie mamy papi
    papy belle-mere beau-pere beau-frere belle-soeur gendre parrain marraine ami amie pote camarade coloc colocataire
    voisin voisine nounou correspondant invite homme dame gars"""
ROLES = """collegue collaborateur collaboratrice associe associee binome patron patronne chef cheffe boss directeur
    directrice president presidente responsable manager assistant assistante secretaire stagiaire apprenti alternant
    client cliente fournisseur visiteur salarie employe cadre agent ouvrier technicien ingenieur consultant commercial
    commerciaux intervenant formateur expert chercheur doctorant candidat candidate etudiant etudiante jeune
    accompagnateur accompagnatrice accompagnant accompagnante animateur animatrice encadrant educateur surveillant
    professeur prof enseignant enseignante moniteur coach entraineur joueur joueuse supporter touriste randonneur
    marcheur coureur skieur cycliste pelerin musicien choriste chanteur danseur comedien artiste membre benevole elu
    militaire auxiliaire aidant soignant medecin infirmier infirmiere avocat avocate interprete guide journaliste
    photographe"""
KIN = f"{CHILDREN} {OFFSPRING} {PAIRS} {RELATIVES} {ROLES}"
SEATS = "personne voyageur voyageuse passager passagere participant place billet ticket siege"
CROWDS = "groupe famille equipe classe bande delegation troupe chorale club tribu"
# A number before one of these counts no people.
THINGS = """ans an mois euro e % h heure min minute jour semaine nuit kg km fois velo chien chat animal animaux
    fauteuil valise bagage sac poussette ski guitare instrument colis trottinette materiel planche carton affaire canne
    bequille deambulateur cage housse remorque changement carte abonnement reduction tarif prix trajet train voyage
    emplacement reservation assistance mobilite gros grosse"""
