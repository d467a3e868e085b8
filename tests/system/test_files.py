"""Files that other processes hold open: a client's, and the database's own."""

import contextlib
import os
import shutil
import subprocess
import sys

import pytest

import tracker
from tests.helpers import ROOT, TRACKER, count, eventually, hands_text, write

pytestmark = pytest.mark.slow

HANDS = [
    hand + "\r\n\r\n\r\n\r\n" for hand in hands_text(12).replace("\n", "\r\n").split("\r\n\r\n\r\n\r\n")[:-1]
]
QUIET = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}


@contextlib.contextmanager
def locked(file):
    """On Windows, nobody else can read it meanwhile. Elsewhere a lock is only advice."""
    if sys.platform == "win32":
        import msvcrt

        file.seek(0)
        msvcrt.locking(file.fileno(), msvcrt.LK_LOCK, 1 << 20)
        file.seek(0, 2)
        yield
        file.seek(0)
        msvcrt.locking(file.fileno(), msvcrt.LK_UNLCK, 1 << 20)
        file.seek(0, 2)
    else:
        import fcntl

        fcntl.flock(file, fcntl.LOCK_EX)
        yield
        fcntl.flock(file, fcntl.LOCK_UN)


def rotated(path):
    with contextlib.suppress(PermissionError):  # for the moment that the watcher has it open
        return path.rename(path.with_suffix(".old"))
    return None


def test_a_client_writes_locks_and_rotates_its_file(db, tmp_path):
    path = write(tmp_path / "in/table.txt", "")
    with subprocess.Popen([*TRACKER, "watch", path.parent, "--db", db.path], **QUIET) as watcher:
        try:
            assert b"Watching" in watcher.stderr.readline()
            with path.open("r+b", buffering=0) as file:
                file.write((HANDS[0] + HANDS[1][:250]).encode("utf-8-sig"))
                eventually(lambda: count(db) == 1)
                with locked(file):
                    file.write((HANDS[1][250:] + HANDS[2]).encode())
                    write(tmp_path / "in/other.txt", HANDS[3])
                    eventually(lambda: db.sql("FROM hands WHERE hand_id = '4'").height)
                eventually(lambda: count(db) == 4)
            eventually(lambda: rotated(path))
            write(path, HANDS[4])
            eventually(lambda: count(db) == 5)
            assert (count(db, "rejected"), db.check()["faults"]) == (0, [])
        finally:
            watcher.terminate()


def test_a_parallel_import_and_compaction_under_an_open_reader(db, tmp_path):
    db.import_paths(write(tmp_path / "a.txt", "".join(HANDS)))
    reader = db.connection
    with next(db.path.glob("data/hands/*")).open("rb"):  # as a virus scanner would
        for command in (
            ["import", write(tmp_path / "b.txt", hands_text(30, 1)), "--workers", "2"],
            ["compact"],
        ):
            assert subprocess.run([*TRACKER, *command, "--db", db.path], check=False, **QUIET).returncode == 0
        assert reader.sql("SELECT count(*), count(pot) FROM hands").fetchall() == [(12, 12)]
    db.close()
    db.compact()
    assert (count(db), len(list(db.path.glob("data/hands/*"))), db.check()["faults"]) == (42, 1, [])


def test_an_upgrade_under_an_open_reader(tmp_path):
    folder = shutil.copytree(ROOT / "tests/fixtures/format_1", tmp_path / "old")
    with next(folder.glob("data/hands/*")).open("rb") as held, tracker.open(folder) as db:
        assert (count(db), count(db, "notes"), held.read(4)) == (23, 1, b"PAR1")
        db.backup(tmp_path / "backup.zip")
        db.restore(tmp_path / "backup.zip", replace=True)
        assert (count(db), db.check()["faults"]) == (23, [])


@pytest.mark.skipif(os.name != "nt", reason="only Windows ignores case in paths")
def test_a_folder_typed_in_another_case_is_the_same_folder(db, tmp_path):
    path = write(tmp_path / "Hands/a.txt", HANDS[0])
    db.import_paths(path.parent)
    assert db.import_paths(str(path.parent).upper()).imported == 0
