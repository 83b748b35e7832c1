"""Why words give no single time to travel, and what to ask about each cause."""

from enum import Enum


class Problem(Enum):
    UNREADABLE = "Je n'ai pas compris « {text} ». Quand voulez-vous {verb} ?"
    IMPOSSIBLE = "La date « {text} » n'existe pas. Quel jour voulez-vous {verb} ?"
    MISMATCH = "Dans « {text} », le jour et la date ne correspondent pas. Quel jour voulez-vous {verb} ?"
    SEVERAL = "Vous avez indiqué « {text} ». Quand voulez-vous {verb} ?"
    GONE = "« {text} », c'est déjà passé. Quand voulez-vous {verb} ?"
    WHICH_DAY = "« {text} » : quel jour voulez-vous {verb} ?"
    WHICH_HOUR = "« {text} » : à quelle heure voulez-vous {verb} ?"
    SKIPPED = "« {text} » n'existe pas, à cause du changement d'heure. À quelle heure voulez-vous {verb} ?"
    BACKWARDS = "Le retour (« {text} ») tombe avant l'aller. Quand voulez-vous {verb} ?"
    MOVED = "Le retour (« {text} ») dépendait de l'ancien départ. Quand voulez-vous {verb} ?"
    WAITING = "Quand voulez-vous {verb} ?"


class UnclearError(Exception):
    def __init__(self, problem: Problem) -> None:
        self.problem = problem
