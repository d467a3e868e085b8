"""Prizes that the user gives must fit in the pool."""

import pytest

from tests.helpers import SAMPLES
from tracker.errors import UsageError
from tracker.risk import prizes
from tracker.settings import Settings

PLAYED = {"tournament_id": "7", "format": "sit_and_go", "entrants": 6, "buy_in": 10}


@pytest.mark.parametrize(
    ("given", "paid"),
    [("39 21", [39, 21]), ("65,35", [39, 21]), ("$65 $35", None), ("390 210", None)],
)
def test_prizes_above_the_pool_are_never_used(given, paid):
    assert prizes.of(PLAYED | {"prize_pool": None, "prizes": None}, Settings(prizes={"7": given})) == paid


def test_prizes_above_the_pool_are_refused(db):
    db.import_paths(*(SAMPLES / "winamax").glob("*summary*"))
    number, pool = db.sql("SELECT tournament_id, prize_pool FROM tournaments WHERE prize_pool > 0").row(0)
    prizes.check(db.path, Settings(prizes={number: f"€{pool:f}"}), number)
    with pytest.raises(UsageError, match="more than the prize pool"):
        prizes.check(db.path, Settings(prizes={number: f"€{pool + 1:f}"}), number)
