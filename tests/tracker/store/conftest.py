import shutil

import pytest

import tracker
from tests.helpers import SAMPLES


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
