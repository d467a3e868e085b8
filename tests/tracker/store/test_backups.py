import os
import shutil
import threading
import zipfile

import pytest

import tracker
from tests.helpers import CASH, ROOT, count, run, write
from tests.tracker.store.hands import add
from tracker.store import annotations, catalog, disk, read_only

OLDER = [ROOT / f"tests/fixtures/format_{n}" for n in range(1, catalog.FORMAT_VERSION)]


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_backup_that_holds_all_of_the_last_replaces_it(six, tmp_path):
    annotations.set_record(six.path, "drill", "spot", 1)
    six.backup(file := tmp_path / "backups/poker.zip")
    add(six, tmp_path, 2, 1)
    six.compact()
    six.delete(where="hand_id = '7000000001'")  # the bin has its text
    six.configure({"session_gap": 45})
    annotations.set_record(six.path, "drill", "spot", 2)
    assert (six.backup(file)["kept"], list(file.parent.iterdir())) == (None, [file])


LOSSES = {
    "hands": lambda db: (db.delete(where="hand_id = '7000000001'"), db.empty_bin()),
    "notes or": lambda db: annotations.set_note(db.path, "888", "Wren", "loose", None),
    "or entries": lambda db: annotations.set_record(db.path, "a new kind", "pin", None),
    "settings": lambda db: db.configure({"session_gap": None}),
}


@pytest.mark.parametrize("what", LOSSES)
def test_a_backup_with_something_that_the_next_lacks_is_kept_beside_it(six, tmp_path, what):
    annotations.set_note(six.path, "888", "Wren", "tight", None)
    annotations.set_record(six.path, "a new kind", "pin", 1)
    six.configure({"session_gap": 45})
    six.backup(file := tmp_path / "backups/poker.zip")
    first = file.read_bytes()
    LOSSES[what](six)
    assert what in run(six, "backup", file).err
    assert six.backup(file)["kept"] is None
    assert [path.read_bytes() for path in file.parent.glob("poker-*.zip")] == [first]


def test_other_databases_never_replace_a_backup(six, tmp_path):
    six.backup(file := tmp_path / "backups/poker.zip")
    written = {file.read_bytes()}
    for name in "ab":
        annotations.set_record(tmp_path / name, "pin", name, 1)
        tracker.open(tmp_path / name).backup(file)
        written.add(file.read_bytes())
    assert set(contents(file.parent).values()) == written


def test_a_refused_backup_changes_nothing(six, tmp_path):
    six.backup(file := tmp_path / "out/poker.zip")
    with zipfile.ZipFile(other := tmp_path / "out/other.zip", "w") as archive:
        archive.writestr("backup.json", "{}")
    history, before = write(tmp_path / "out/hands.txt", CASH), contents(file.parent)
    for target in (other, history, file.parent, six.path / "config.toml", six.path / "incoming/b.zip"):
        assert run(six, "backup", target).status == 2
    write(six.path / "config.toml", "session_gap = = 5")
    done = run(six, "backup", file)
    assert (done.status, "config.toml" in done.err, done.out) == (1, True, "")
    write(six.path / "config.toml", "session_gap = 5")
    next(six.path.glob("data/texts/*")).write_bytes(b"")
    assert (run(six, "backup", file).status, contents(file.parent)) == (1, before)


@pytest.mark.parametrize("fixture", OLDER, ids=lambda path: path.name)
def test_an_older_database_is_backed_up_as_it_is(fixture, db, tmp_path):
    old = shutil.copytree(fixture, tmp_path / "old")
    before = contents(old)
    assert (run(old, "backup", tmp_path / "b.zip").err, contents(old)) == ("", before)
    db.restore(tmp_path / "b.zip")
    assert (count(db), count(db, "notes"), db.settings.session_gap) == (23, 1, 45)


def test_an_older_database_is_read_where_it_cannot_be_written(tmp_path, monkeypatch):
    old = shutil.copytree(OLDER[-1], tmp_path / "old")
    before = contents(old)
    monkeypatch.setattr(read_only, "is_read_only", lambda folder: True)  # no mode stops an administrator
    monkeypatch.setattr("tracker.config_file.keep_spare", lambda *_: None)  # as it does in such a folder
    monkeypatch.setattr(read_only, "user_cache_path", lambda *_, **__: tmp_path / "cache")
    first, second = (run(old, "sql", "SELECT count(*) AS n FROM hands", "--format", "json") for _ in "12")
    assert (first.json, second.json, second.err) == ([{"n": 23}], [{"n": 23}], "")
    for change in (["note", "Cobalt", "x", "--site", "pokerstars"], ["compact"]):
        assert "is read-only" in " ".join(run(old, *change).err.split())
    assert contents(old) == before


@pytest.mark.parametrize("in_backup", [{}, {"session_gap": 45, "watch_folders": ["theirs"]}])
@pytest.mark.parametrize("replace", [False, True])
def test_settings_outlive_a_restore(six, db, tmp_path, in_backup, replace):
    if in_backup:
        six.configure(in_backup)
    six.backup(tmp_path / "b.zip")
    db.configure({"session_gap": 10, "currency": "EUR", "watch_folders": ["ours"]})
    if replace:
        annotations.set_record(db.path, "pin", "a", 1)
    kept = db.restore(tmp_path / "b.zip", replace=replace)
    assert (db.settings.session_gap, db.settings.currency) == (in_backup.get("session_gap", 10), "EUR")
    assert db.settings.watch_folders == [*in_backup.get("watch_folders", ()), "ours"]
    assert (tracker.open(kept).settings.session_gap, annotations.records(db.path, "pin")) == (10, {})


def test_a_killed_restore_can_be_run_again_and_leaves_nothing(six, db, tmp_path, monkeypatch):
    six.backup(file := tmp_path / "b.zip")
    real, image = disk.move, tmp_path / "image"

    def move(source, target):
        real(source, target)
        if not image.exists():
            shutil.copytree(db.path, image, ignore=shutil.ignore_patterns("*.lock"))

    with monkeypatch.context() as patched:
        patched.setattr(disk, "move", move)
        db.restore(file)
    write(image / "restoring-abcd1234/catalog.sqlite", "left by an older release")
    assert tracker.open(image).restore(file) is None
    assert ([*image.glob("incoming/*"), *image.glob("restoring-*")], count(tracker.open(image))) == ([], 6)


@pytest.mark.skipif(os.name == "nt", reason="Windows has no modes")
@pytest.mark.parametrize("first", ["import", "restore", "config", "note"])
def test_a_new_database_is_for_its_owner_alone(db, six, tmp_path, first):
    {
        "import": lambda: db.import_paths(write(tmp_path / "empty.txt", "")),
        "restore": lambda: db.restore(six.backup(tmp_path / "b.zip")["file"]),
        "config": lambda: db.configure({"session_gap": 5}),
        "note": lambda: annotations.set_note(db.path, "888", "Wren", "tight", None),
    }[first]()
    assert db.path.stat().st_mode & 0o777 == 0o700


@pytest.mark.skipif(os.name == "nt", reason="Windows has no modes")
def test_so_is_a_backup(six, tmp_path):
    six.backup(backup := tmp_path / "backup.zip")
    assert backup.stat().st_mode & 0o777 == 0o600


def test_a_backup_taken_during_imports_is_one_whole_state(db, tmp_path):
    add(db, tmp_path, 5, 0)
    db.note("Hero", "mine")
    db.configure({"session_gap": 45})

    def busy():
        for seed in range(1, 4):
            add(tracker.open(db.path), tmp_path, 5, seed)
            tracker.open(db.path).compact()

    (thread := threading.Thread(target=busy)).start()
    number = 0
    while thread.is_alive() or not number:
        db.backup(tmp_path / "b.zip")
        with tracker.open(tmp_path / f"again{(number := number + 1)}") as again:
            again.restore(tmp_path / "b.zip")
            assert (count(again) % 5, count(again, "notes"), again.settings.session_gap) == (0, 1, 45)
            assert again.check()["faults"] == []


def test_restore_refuses_damage_and_keeps_what_it_replaces(db, tmp_path):
    db.import_paths(write(tmp_path / "a.txt", CASH))
    db.backup(backup := tmp_path / "b.zip")
    add(db, tmp_path, 5, 1)
    assert run(db, "backup", tmp_path / "a.txt").status == run(db, "restore", backup).status == 2
    data = bytearray(backup.read_bytes())
    data[len(data) // 2] ^= 1
    (tmp_path / "bad.zip").write_bytes(data)
    assert ("is damaged" in run(db, "restore", tmp_path / "bad.zip", "--replace").err, count(db)) == (
        True,
        11,
    )
    kept = db.restore(backup, replace=True)
    assert (count(db), db.check()["faults"], count(tracker.open(shutil.move(kept, tmp_path / "kept")))) == (
        6,
        [],
        11,
    )
