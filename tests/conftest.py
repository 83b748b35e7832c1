from pathlib import Path

import pytest
import spacy
from hypothesis import settings

from fr_trajet import Timetable

ROOT = Path(__file__).parent.parent

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    """The workflow takes as long as all the rest, so it starts first."""
    items.sort(key=lambda item: item.path.name != "test_workflow.py")


@pytest.fixture(scope="session")
def nlp():
    return spacy.load("fr_trajet")


@pytest.fixture(scope="session")
def command_nlp():
    """For the command to load, once. It makes changes to its pipeline, which `nlp` must not get."""
    return spacy.load("fr_trajet")


@pytest.fixture(scope="session")
def shared():
    folder = ROOT.parent / "shared"
    if not folder.is_dir():
        pytest.skip("needs the outside data in ../shared")
    return folder


@pytest.fixture(scope="session")
def sncf(shared):
    return Timetable.load([shared / "gtfs" / f"{name}_2025-01-22.zip" for name in ("ter", "tgv", "intercites")])


@pytest.fixture(scope="session")
def tiny_encoder(tmp_path_factory):
    pytest.importorskip("spacy_transformers", reason="needs the train extra")
    from .tiny_encoder import save_tiny_encoder

    return save_tiny_encoder(tmp_path_factory.mktemp("tiny_encoder"))


@pytest.fixture(scope="session", autouse=True)
def offline(tmp_path_factory):
    """No test uses the real cache, nor a publisher's address."""
    from fr_trajet.timetable.loading.publishers import PUBLISHERS

    folder = tmp_path_factory.mktemp("cache")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TRAJET_CACHE_DIR", str(folder))
        patch.setenv("TRAJET_GTFS_URL", (folder / "absent.zip").as_uri())
        for name in PUBLISHERS:
            patch.setitem(PUBLISHERS, name, (folder / "absent.zip").as_uri())
        yield


@pytest.fixture
def two_journeys():
    return (
        "Je veux aller de Caen à Dijon pour 2 personnes, en première classe, sans Ouigo ni TER, côté fenêtre. "
        "Et il me faut aussi un billet de Metz à Nancy."
    )
