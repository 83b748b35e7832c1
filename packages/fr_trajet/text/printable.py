"""Make users' text safe to show."""

import json
import re

# What moves the cursor, recolours, reorders or breaks a line. Tabs and line feeds only lay text out.
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """Spell out control characters as JSON does, so that text is safe on a terminal and JSON keeps its value."""
    return _CONTROL.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


def in_ascii(text: str) -> str:
    """Spell out all that is not ASCII as JSON does, so that JSON keeps its value in any encoding."""
    return re.sub("[^\x00-\x7f]+", lambda match: json.dumps(match[0])[1:-1], text)
