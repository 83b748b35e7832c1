"""All the rules. At each word, the first that matches wins."""

import re
from functools import cache

from .day_rules import DAY_RULES
from .hour_rules import HOUR_RULES
from .rules import TimeRule

RULES = [TimeRule(*rule) for rule in (*HOUR_RULES, *DAY_RULES)]


@cache
def compiled_rules() -> list[tuple[re.Pattern[str], TimeRule]]:
    """They match a string in which a space follows every word."""
    return [(re.compile(f"(?:{rule.pattern}) "), rule) for rule in RULES]
