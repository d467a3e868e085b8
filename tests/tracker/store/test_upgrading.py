import shutil
import sqlite3

import pytest

import tracker
from parsers.game import ledger
from tests.helpers import CASH, ROOT, SAMPLES, count, hands_text, run, write
from tracker import definitions
from tracker.importing import pool, rebuilding, worker
from tracker.store import catalog


def make_outdated(db):
    with catalog.connect(db.path, write=True) as raw:
        raw.execute("UPDATE state SET derivation = '1'")


@pytest.fixture
def old(tmp_path):
    return shutil.copytree(ROOT / "tests/fixtures/format_1", tmp_path / "old")


def test_format_1_is_upgraded_once_on_first_use(old):
    first, second = (run(old, "sql", "SELECT count(*) FROM decisions") for _ in range(2))
    assert ("Upgrading" in first.err, "23 hands" in first.err, second.err, second.out) == (
        True,
        True,
        "",
        first.out,
    )


def test_a_stopped_upgrade_changes_nothing_that_the_old_release_reads(old, monkeypatch):
    before = {path: path.read_bytes() for path in old.glob("data/*/*")}
    monkeypatch.setattr(rebuilding.heroes, "settle", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        tracker.open(old).upgrade()
    assert {path: path.read_bytes() for path in old.glob("data/*/*")} == before
    assert sqlite3.connect(old / catalog.FILE_NAME).execute("PRAGMA user_version").fetchone() == (1,)


def test_a_stopped_upgrade_goes_on_where_it_was(db, tmp_path, monkeypatch):
    for seed in range(3):
        db.import_paths(write(tmp_path / f"{seed}.txt", hands_text(5, seed)))
    make_outdated(db)
    monkeypatch.setattr(pool, "_JOB_SIZES", (9_000, 9_000))
    real, jobs = worker.run, []

    def counted(task, pieces):
        jobs.append(len(pieces := list(pieces)))
        return real(task, pieces) if len(jobs) != 2 else 1 / 0

    monkeypatch.setattr(worker, "run", counted)
    with pytest.raises(ZeroDivisionError):
        db.upgrade()
    assert (count(db), db.check()["faults"]) == (15, [])
    assert sum(jobs[2:]) == 12  # two batches' hands, and a mark at the end of each


def test_keys_survive_a_parser_that_gives_others(db, tmp_path, monkeypatch):
    db.import_paths(path := write(tmp_path / "a.txt", CASH))
    db.tag("7000000004", "review")
    keys, real = db.sql("SELECT hand_key FROM hands ORDER BY ALL"), ledger.hand_key
    monkeypatch.setattr(ledger, "hand_key", lambda *parts: real(*parts) ^ 1 << 40)
    make_outdated(db)
    assert db.sql("SELECT hand_key FROM hands ORDER BY ALL").equals(keys)
    assert (db.import_paths(path).duplicates, count(db), len(db.hands(tag="review"))) == (6, 6, 1)


def test_a_hand_that_can_no_longer_be_read_is_named(db, tmp_path, monkeypatch):
    db.import_paths(write(tmp_path / "a.txt", CASH))
    monkeypatch.setattr("parsers.game.limits.FIELD_CHARACTERS", 9)
    make_outdated(db)
    said = run(db, "sessions").err
    assert ("left out of results: 6 hands" in said, "a.txt:1:" in said, count(db, "rejected")) == (
        True,
        True,
        6,
    )


def test_a_stat_or_a_column_needs_only_its_own_file(db, tmp_path, monkeypatch):
    db.import_paths(write(tmp_path / "a.txt", CASH))
    real, stat = (
        definitions.sql,
        definitions.Stat("flop_check", "Check", "street = 'flop'", "action = 'check'"),
    )
    added = "SELECT\n    p.order AS acts_at,\n    h.hand_key,"
    with monkeypatch.context() as patched:
        patched.setattr(definitions, "sql", lambda name: real(name).replace("SELECT\n    h.hand_key,", added))
        patched.setitem(definitions.stats(), stat.name, stat)
        patched.setattr(definitions, "derivation", definitions.derivation.__wrapped__)
        assert db.sql("SELECT max(acts_at), count(flop_check) > 0 FROM player_hands").row(0) == (5, True)


def test_a_later_derivation_is_refused(demo_copy):
    with catalog.connect(demo_copy.path, write=True) as raw:
        raw.execute("UPDATE state SET derivation = '99.0'")
    assert "newer" in run(demo_copy.path, "stats").err


def test_what_was_deleted_stays_so_under_a_parser_that_gives_other_keys(six, monkeypatch):
    six.delete(where="hand_id = '7000000001'")
    real = ledger.hand_key
    monkeypatch.setattr(ledger, "hand_key", lambda *parts: real(*parts) ^ 1 << 40)
    make_outdated(six)
    assert (six.import_paths(SAMPLES / "pokerstars/scenarios_cash.txt").deleted, count(six)) == (1, 5)
