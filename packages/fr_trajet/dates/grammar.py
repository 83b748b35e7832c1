"""All the rules. At each word, the first that matches wins."""

import re
from functools import cache
from itertools import pairwise

from .day_rules import DAY_RULES
from .hour_rules import HOUR_RULES
from .rules import Groups, TimeRule

RULES = [TimeRule(*rule) for rule in (*HOUR_RULES, *DAY_RULES)]


def first_rule(line: str, position: int) -> tuple[TimeRule, str, Groups] | None:
    """The rule that wins there, the words that it takes, and its groups. In `line`, a space follows every word."""
    pattern, rules = _compiled()
    if (match := pattern.match(line, position)) is None:
        return None
    rule, groups = rules[match.lastindex or 0]
    return rule, match[0], match.groups()[groups]


@cache
def _compiled() -> tuple[re.Pattern[str], dict[int, tuple[TimeRule, slice]]]:
    """One pattern for all. An empty group ends each rule, and its number leads to the rule and to its own groups."""
    pattern = re.compile("|".join(f"(?:{rule.pattern}) (?P<rule{i}>)" for i, rule in enumerate(RULES)))
    ends = pairwise([0, *pattern.groupindex.values()])
    return pattern, {end: (rule, slice(start, end - 1)) for rule, (start, end) in zip(RULES, ends, strict=True)}
