import shutil

import pytest

import tracker
from tests.helpers import SAMPLES, hands_text, write


@pytest.fixture(scope="session")
def small(tmp_path_factory):
    """One evening of cash games, and a tournament. Tests that change it take `small_copy`."""
    folder = tmp_path_factory.mktemp("small")
    with tracker.open(folder / "db") as filled:
        filled.configure({"time_zone": "UTC"})
        tournament = (SAMPLES / "pokerstars").glob("demo_20250902_[st]*")
        filled.import_paths(write(folder / "cash.txt", hands_text(110)), *tournament)
        yield filled


@pytest.fixture
def small_copy(small, tmp_path):
    folder = shutil.copytree(small.path, tmp_path / "copy", ignore=shutil.ignore_patterns("*.lock"))
    with tracker.open(folder) as copy:
        yield copy
