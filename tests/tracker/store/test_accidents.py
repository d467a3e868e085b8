import os

import pytest
from filelock import FileLock

import tracker
from tests.helpers import SAMPLES, count, hands_text, run, write
from tests.tracker.store import accidents
from tests.tracker.store.hands import add
from tracker.errors import DamageError
from tracker.store import catalog, leases


@pytest.mark.parametrize(
    "steps",
    [
        "ask add_entry back_up flip ask sync restore! repair delete empty_bin back_up put_back add_entry",
        "sync import_! lose back_up repair compact! truncate ask add_entry! upgrade!",
    ],
)
@pytest.mark.slow
def test_commands_and_accidents_in_any_order(steps):
    assert accidents.run(0, steps) == len(steps.split())


@pytest.mark.parametrize("accident", [lambda path: path.write_bytes(b""), lambda path: path.unlink()])
@pytest.mark.slow
def test_a_lost_catalog_is_made_again_with_notes_and_deletions(db, tmp_path, accident):
    add(db, tmp_path, 6, 0)
    db.note("Hero", "mine")
    db.delete(where="hand_id = '1'")
    accident(db.path / catalog.FILE_NAME)
    for command in (["import", SAMPLES / "888"], ["stats"], ["check"]):
        done = run(db, *command)
        assert (done.status, "check --repair" in done.err + done.out) == (1, True)
    assert run(db, "check", "--repair").status == 0
    assert (count(db), db.sql("SELECT note FROM notes").item(), db.undelete()["hands"], count(db)) == (
        5,
        "mine",
        1,
        6,
    )


def test_an_older_catalog_loses_nothing(db, tmp_path):
    add(db, tmp_path, 5, 0)
    older = (db.path / catalog.FILE_NAME).read_bytes()
    add(db, tmp_path, 7, 1)
    db.compact()
    (db.path / catalog.FILE_NAME).write_bytes(older)
    done = run(db, "rebuild")
    assert (done.status, "does not list" in done.err) == (1, True)
    repair = db.check(repair=True)
    assert (repair["lost"], repair["also_lost"], count(db)) == ([], [], 12)


def test_a_batch_that_is_gone_is_named_though_newer_files_are_taken_in(db, tmp_path):
    add(db, tmp_path, 5, 0)
    older, gone = (db.path / catalog.FILE_NAME).read_bytes(), list(db.path.glob("data/*/*"))
    add(db, tmp_path, 7, 1)
    db.close()
    (db.path / catalog.FILE_NAME).write_bytes(older)
    for path in gone:
        path.unlink()
    (words,) = db.check(repair=True)["also_lost"]
    assert (words.startswith("5 of the hands"), count(db)) == (True, 7)


def test_a_flipped_bit_is_never_copied_and_is_mended(db, tmp_path):
    add(db, tmp_path, 5, 0)
    (path,) = db.path.glob("data/texts/*")
    add(db, tmp_path, 5, 1)
    data = bytearray(path.read_bytes())
    data[len(data) // 3] ^= 4
    path.write_bytes(data)
    with pytest.raises(DamageError):
        db.compact()
    assert [fault["where"] for fault in db.check()["faults"]] == [str(path)]
    assert (db.check(repair=True)["lost"], count(db)) == ([], 10)


def test_a_cut_text_file_costs_only_its_end_which_is_named(db, tmp_path):
    db.import_paths(source := write(tmp_path / "a.txt", hands_text(400)))
    (path,) = db.path.glob("data/texts/*")
    os.truncate(path, path.stat().st_size * 6 // 10)
    lost = {row["hand_id"] for row in db.check(repair=True)["lost"]}
    assert lost == set(db.sql("SELECT hand_id FROM rejected")["hand_id"]) == set(map(str, range(201, 401)))
    assert (count(db), len(list(db.path.glob("damaged/*texts*")))) == (200, 1)
    assert (db.import_paths(source).imported, count(db, "rejected")) == (200, 0)


def test_a_stray_file_is_kept_and_named(db, tmp_path):
    add(db, tmp_path, 5, 0)
    stray = write(db.path / f"data/texts/{'a' * 32}.parquet", "whose is this?")
    assert str(stray.relative_to(db.path)) in run(db, "compact").err
    assert stray.exists()


def test_every_answer_says_that_hands_may_be_missing(db, tmp_path):
    add(db, tmp_path, 5, 0)
    db.stats()  # the file arrives while the database is open, as in a synced folder
    write(db.path / f"data/texts/{'a' * 32}.parquet", "whose is this?")
    for ask in (
        db.stats,
        db.stats,
        db.sessions,
        lambda: db.sql("FROM hands"),
        lambda: db.export(tmp_path / "out"),
    ):
        with pytest.warns(tracker.Note, match="Hands may be missing"):
            ask()
    for command in (["stats"], ["hands", "--format", "csv"], ["sql", "FROM hands"]):
        assert run(db, *command).err.count("Hands may be missing") == 1
    page = db.bankroll_page("500USD")
    assert ("Hands may be missing" in page, db.path.parent.name in page) == (True, False)


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot remove a file that is open")
def test_a_lease_that_is_swept_as_it_is_made_is_taken_again(tmp_path, monkeypatch):
    real, swept = FileLock.acquire, []

    def acquire(lock, **options):
        held = real(lock, **options)
        if not swept:
            swept.append(os.remove(lock.lock_file))  # noqa: PTH107
        return held

    monkeypatch.setattr(FileLock, "acquire", acquire)
    lease = leases.Lease(tmp_path, 7)
    monkeypatch.undo()
    assert leases.oldest_generation(tmp_path) == 7
    lease.release()
