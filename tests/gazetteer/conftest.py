import re

import pytest

from fr_trajet.gazetteer import Gazetteer, Mention, Resolver

LABELS = {"D": "DEPARTURE", "A": "ARRIVAL", "V": "VIA", "": "LOC"}


@pytest.fixture(scope="session")
def resolver():
    return Resolver(Gazetteer.default())


@pytest.fixture(scope="session")
def entries(resolver):
    return list(resolver.gazetteer)


@pytest.fixture(scope="session")
def read(resolver):
    """Resolve the names that a text marks with brackets, as in "de [D:Paris] à [A:Lyon]"."""

    def read(marked):
        text, mentions = "", []
        for before, label, name in re.findall(r"([^\[]*)(?:\[(?:(\w):)?([^\]]+)\])?", marked):
            text += before + name
            if name:
                mentions.append(Mention(len(text) - len(name), len(text), LABELS[label]))
        return resolver(text, mentions)

    return read
