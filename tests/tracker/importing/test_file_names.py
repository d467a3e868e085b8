"""What a file's name tells is kept, whatever a copy of the file is called and whichever comes first."""

import pytest

import tracker
from tests.helpers import CASH, SAMPLES, count, write

NAMED = {
    "bovada buy-in": (
        "bovada/scenarios_tournament.txt",
        "HH20250220 - 1 - MTT - Oak - $10-$1 - HOLDEM - NL.txt",
    ),
    "wpn play money": ("wpn/scenarios_cash.txt", "HH20250220 TN-Oak GAMETYPE-Hold'em CUR-PLAY.txt"),
    "wpn summary's buy-in": ("wpn/summary.ots", "TS20250220 T1 NL Hold'em $10 + $1.ots"),
    "winamax summary's play money": ("winamax/summary.txt", "20250220_Oak(1)_play_holdem_summary.txt"),
}


def facts(db):
    return [db.sql(f"FROM {table} ORDER BY ALL").rows() for table in ("tournaments", "player_hands")]


@pytest.mark.parametrize("case", NAMED)
@pytest.mark.slow
def test_a_copy_under_another_name_changes_nothing(db, tmp_path, case):
    sample, name = NAMED[case]
    named, copy = (
        write(tmp_path / each, (SAMPLES / sample).read_text("utf-8")) for each in (name, "copy.txt")
    )
    db.import_paths(named)
    known = facts(db)
    db.import_paths(copy)
    assert facts(db) == known
    with tracker.open(tmp_path / "other") as other:
        other.import_paths(copy)
        assert facts(other) != known
        other.import_paths(named)
        assert facts(other) == known
        other.rebuild()
        assert facts(other) == known


@pytest.mark.parametrize("order", [1, -1])
def test_the_zone_in_a_downloads_name_outlasts_a_copy(db, tmp_path, order):
    text = (SAMPLES / "ggpoker/scenarios_cash.txt").read_text("utf-8")
    first = min(line.rpartition(" - ")[2] for line in text.splitlines() if line.startswith("Poker Hand"))
    day, hour, minute = first[:10].replace("/", ""), int(first[11:13]) - 2, first[14:16]
    for name in [f"GG{day}-{hour:02}{minute} - Oak.txt", "copy.txt"][::order]:
        db.import_paths(write(tmp_path / name, text))
    db.rebuild()
    assert db.sql("SELECT strftime(min(played_at), '%H:%M') FROM hands").item() == f"{hour:02}:{minute}"


@pytest.mark.parametrize("order", [1, -1])
def test_a_copy_that_lost_a_letter_does_not_rename_the_player(db, tmp_path, order):
    for number, name in enumerate(["Jürgen", "J?rgen"][::order]):
        db.import_paths(write(tmp_path / f"{number}.txt", CASH.replace("Hero", name)))
    assert db.sql("SELECT DISTINCT hero, other_heroes FROM hands").rows() == [("Jürgen", None)]


def test_a_deleted_summary_stays_deleted_under_another_name(db, tmp_path):
    sample, name = NAMED["wpn summary's buy-in"]
    text = (SAMPLES / sample).read_text("utf-8")
    db.import_paths(write(tmp_path / name, text))
    db.delete(site="wpn")
    db.import_paths(write(tmp_path / "copy.txt", text))
    assert count(db, "tournaments") == 0
