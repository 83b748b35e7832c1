"""What a trip's wishes ask of the router, and which of them a journey fails."""

from collections.abc import Iterator

from ...results import Brand, Wishes
from ..brands import BITS, bits_of, ride_bits
from ..journeys import Journey
from ..routing.query import Brands
from .nights import takes_night_train

BRAND_NAMES: dict[Brand, str] = {
    "tgv": "TGV",
    "inoui": "TGV INOUI",
    "ouigo": "OUIGO",
    "ter": "TER",
    "intercites": "Intercités",
    "coach": "car",
}
_OTHER_MODES = {"plane": "les vols", "car": "les trajets en voiture", "boat": "les bateaux"}


def brands_of(wishes: Wishes) -> Brands:
    no_coach = ("coach",) if wishes.mode == "train" else ()
    return Brands(bits_of(_only(wishes)), bits_of([*wishes.exclude, *no_coach]))


def unmet(journey: Journey, wishes: Wishes) -> Iterator[str]:
    """In French."""
    if (most := wishes.max_changes) is not None and journey.changes > most:
        wanted = f"trajet avec au plus {most} correspondance{'s' * (most > 1)}" if most else "train direct"
        yield f"Je n'ai pas trouvé de {wanted} à ce moment-là."
    rides = [ride_bits(ride.mode, ride.brand or "") for ride in journey.rides]
    if not all(map(Brands(only=brands_of(wishes).only).allow, rides)):
        names = " ou en ".join(BRAND_NAMES[brand] for brand in _only(wishes))
        yield f"Je n'ai pas trouvé de trajet entièrement en {names} à ce moment-là."
    if taken := [BRAND_NAMES[brand] for brand in wishes.exclude if any(bits & BITS[brand] for bits in rides)]:
        yield f"Je n'ai pas trouvé de trajet sans {' ni '.join(taken)} à ce moment-là."
    elif wishes.mode == "train" and any(ride.mode != "train" for ride in journey.rides):
        yield "Ce trajet ne se fait pas entièrement en train."
    if wishes.night and not takes_night_train(journey):
        yield "Je n'ai pas trouvé de train de nuit à ce moment-là."
    if wishes.pick == "cheapest":
        yield "Je ne connais pas les prix : ce trajet n'est peut-être pas le moins cher."
    if wishes.mode in _OTHER_MODES and all(ride.mode != wishes.mode for ride in journey.rides):
        yield f"Je ne connais pas {_OTHER_MODES[wishes.mode]} : voici le trajet en train."


def _only(wishes: Wishes) -> tuple[Brand, ...]:
    return wishes.only or (("coach",) if wishes.mode == "coach" else ())
