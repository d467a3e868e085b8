"""A number that somebody has copied keeps its meaning."""

import re
import shutil

import tracker
from tests.helpers import CASH, ROOT, run, write
from tracker.store import annotations, catalog

HAND = CASH.split("\n\n\n\n")[1] + "\n\n\n\n"


def play(db, tmp_path, *times):
    """A hand at each of these times, in days and minutes, with those for its id."""
    text = "".join(
        re.sub(r"\d{4}/\d\d/\d\d \d+:\d\d", f"2024/01/{day:02} 12:{minute:02}", HAND).replace(
            "#7000000002", f"#{day}{minute:02}"
        )
        for day, minute in times
    )
    db.import_paths(write(tmp_path / f"{times[0]}.txt", text))


def sessions(db):
    return db.sql("SELECT session_id, hands FROM sessions ORDER BY started_at, hands").rows()


def test_sessions_keep_their_numbers(db, tmp_path):
    play(db, tmp_path, (5, 10), (5, 50), (7, 10), (7, 11), (7, 12), (9, 10))
    assert sessions(db) == [(1, 1), (2, 1), (3, 3), (4, 1)]
    play(db, tmp_path, (2, 10), (5, 30), (7, 5))  # an earlier one, a hand that joins two, an earlier start
    assert sessions(db) == [(5, 1), (1, 3), (3, 4), (4, 1)]
    db.delete(where="hand_id IN ('210', '705', '710')")
    play(db, tmp_path, (11, 10))
    assert sessions(db) == [(1, 3), (3, 2), (4, 1), (6, 1)]
    db.undelete()
    db.configure({"session_gap": 15})
    numbered = [(5, 1), (1, 1), (7, 1), (2, 1), (3, 4), (4, 1), (6, 1)]
    assert sessions(db) == numbered
    for name in (catalog.FILE_NAME, "cache.sqlite"):
        (db.path / name).unlink()
    db.check(repair=True)
    assert sessions(db) == numbered


def test_an_older_release_s_numbers_hold_though_earlier_hands_come_first(tmp_path):
    plain, added = (
        tracker.open(shutil.copytree(ROOT / "tests/fixtures/format_2", tmp_path / n)) for n in "ab"
    )
    play(added, tmp_path, (2, 10))
    assert sessions(added) == [(max(sessions(plain))[0] + 1, 1), *sessions(plain)]
    added.empty_bin()
    assert annotations.next_deletion(added.path) == 2


def test_entries_and_deletions_never_share_or_reuse_a_number(six, tmp_path):
    folder = six.path
    assert [annotations.add_record(folder, "money", size) for size in (10, 20)] == [1, 2]
    six.backup(tmp_path / "b.zip")
    assert annotations.delete_record(folder, "money", "2", "entry 2") == 1
    assert annotations.add_record(folder, "money", 30) == 3
    six.delete(where="hand_id = '7000000001'")
    assert six.bin()["deletion"].to_list() == [2, 1]
    assert run(six, "undelete", "1").out == "Brought back entry 2.\n"
    assert annotations.records(folder, "money") == {"1": 10, "2": 20, "3": 30}
    assert annotations.delete_record(folder, "money", "1", "entry 1") == 3
    assert (six.empty_bin(), run(six, "undelete", "3").status) == (1, 1)
    six.restore(tmp_path / "b.zip", replace=True)
    assert annotations.records(folder, "money") == {"1": 10, "2": 20}
    assert (annotations.add_record(folder, "money", 40), annotations.next_deletion(folder)) == (4, 4)
