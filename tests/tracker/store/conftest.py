import shutil

import pytest

import tracker
from tests.helpers import SAMPLES
from tests.tracker.store.hands import TWO_DAYS


@pytest.fixture(scope="session")
def demo(tmp_path_factory):
    """The store's tests import it again and again, so they have only a part of it."""
    with tracker.open(tmp_path_factory.mktemp("two_days") / "db") as filled:
        filled.configure({"time_zone": "UTC"})
        filled.import_paths(*TWO_DAYS)
        yield filled


@pytest.fixture(scope="session")
def _six(tmp_path_factory):
    with tracker.open(tmp_path_factory.mktemp("six") / "db") as db:
        db.import_paths(SAMPLES / "pokerstars/scenarios_cash.txt")
    return db.path


@pytest.fixture
def six(_six, tmp_path):
    """A database of six cash hands."""
    with tracker.open(shutil.copytree(_six, tmp_path / "six")) as db:
        yield db
