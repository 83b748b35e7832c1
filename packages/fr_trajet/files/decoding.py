"""Turn bytes into text."""

import math
import re
from pathlib import Path

from charset_normalizer import from_bytes

from ..errors import TrajetError
from .streams import Incoming

ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_MOJIBAKE = re.compile("Ã[\xa0-\xbf‰]|â€|ðŸ")


def decode(data: bytes) -> str:
    # The first encoding that fits. The library's own favourite may be Windows-1252 for an emoji in UTF-8.
    matches = from_bytes(data, cp_isolation=ENCODINGS, threshold=math.inf, preemptive_behaviour=False)
    match = min(matches, key=lambda match: ENCODINGS.index(match.encoding), default=None)
    if match is None:
        raise TrajetError("This is not text in UTF-8, UTF-16 or Windows-1252.")
    if match.encoding == "cp1252" and _MOJIBAKE.search(str(match)):
        raise TrajetError("The text mixes UTF-8 with another encoding.")
    return str(match)


def read_text(path: Path) -> str:
    """The text of a file, packed with gzip or not."""
    try:
        with path.open("rb") as file:
            return decode(b"".join(Incoming(file)))
    except OSError as error:
        raise TrajetError(f"{path}: {error.strerror}") from None
    except TrajetError as error:
        raise TrajetError(f"{path}: {error}") from None
