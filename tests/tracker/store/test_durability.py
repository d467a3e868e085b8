import errno
import os
import random
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
import pytest

import tracker
from tests.helpers import TRACKER, count, eventually, hands_text, run, write
from tests.tracker.store.hands import quiet_hands
from tracker.errors import BusyError
from tracker.store.writer import Writer

posix = pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals")


def assert_whole(folder, hands):
    with tracker.open(folder) as db:
        assert db.sql("SELECT count(*), count(DISTINCT hand_key) FROM hands").row(0) == (hands, hands)
        assert db.check()["faults"] == []


@posix
@pytest.mark.parametrize("job", ["import", "compact", "rebuild"])
@pytest.mark.slow
def test_a_kill_at_every_step_loses_nothing(db, tmp_path, job):
    old = [write(tmp_path / f"in/{seed}.txt", quiet_hands(10, seed)) for seed in range(2)]
    for path in old:
        db.import_paths(path)
    before, new = count(db), write(tmp_path / "in/new.txt", quiet_hands(10, 2) + old[0].read_text())
    after = before + (job == "import") * quiet_hands(10, 2).count("Hand #")
    db.close()
    arguments = [job, *[str(new)] * (job == "import")]

    script = [sys.executable, "-P", Path(__file__).with_name("interrupted.py"), db.path, *arguments]
    done = subprocess.run(script, capture_output=True, text=True, check=True)
    statuses, folders = zip(*(line.split(" ", 1) for line in done.stdout.splitlines()), strict=True)
    assert "Traceback" not in done.stderr
    assert (statuses[:5], set(statuses[:-2]), statuses[-2:]) == (("-9",) * 5, {"-9"}, ("130", "130"))
    for folder in folders:
        with tracker.open(folder) as stopped:
            assert count(stopped) in (before, after)
        assert run(folder, *arguments).status == 0
        assert_whole(folder, after)


@pytest.fixture(scope="module")
def large(tmp_path_factory):
    text = quiet_hands(400, 0)
    return write(
        tmp_path_factory.mktemp("large") / "a.txt",
        "".join(text.replace("Hand #", f"Hand #{n}0000") for n in range(1, 13)),
    )


def started(folder, *arguments):
    process = psutil.Popen(
        [*TRACKER, *arguments, "--db", folder, "--workers", "2"],
        stderr=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        text=True,
        start_new_session=True,
    )
    workers = eventually(
        lambda: (
            len(found := [p for p in process.children() if "spawn_main" in " ".join(p.cmdline())]) == 2
            and found
        )
    )
    return process, workers


def are_gone(workers):
    def running(worker):
        try:
            return worker.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    return not any(map(running, workers))


@posix
@pytest.mark.slow
def test_kills_at_random_moments_leave_no_worker_and_lose_nothing(db, large):
    chance, hands = random.Random(0), large.read_text().count("Hand #")
    for job in (["import", large], ["rebuild"]):
        for kill, name in (
            (os.kill, signal.SIGKILL),
            (os.killpg, signal.SIGINT),
        ):  # Ctrl-C reaches the whole group
            process, workers = started(db.path, *job, *["--force"] * (job[0] == "import"))
            time.sleep(chance.uniform(0, 1.2))
            kill(process.pid, name)
            assert "Traceback" not in process.communicate()[1]
            eventually(lambda workers=workers: are_gone(workers))
            assert db.check()["faults"] == []
        db.import_paths(large, workers=1)
        assert_whole(db.path, hands)


@posix
@pytest.mark.slow
def test_a_dead_worker_is_reported_and_the_next_run_finishes(db, large):
    process, workers = started(db.path, "import", large)
    workers[0].kill()
    message = process.communicate()[1]
    assert (process.returncode, "worker process died" in message, "Traceback" in message) == (1, True, False)
    db.import_paths(large, workers=1)
    assert_whole(db.path, large.read_text().count("Hand #"))


@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EROFS])
def test_a_full_or_read_only_disk_is_named_and_loses_nothing(db, tmp_path, monkeypatch, code):
    db.import_paths(write(tmp_path / "a.txt", hands_text(5)))
    new = write(tmp_path / "b.txt", hands_text(5, 1))

    def refuse(_):
        raise OSError(code, os.strerror(code))

    with monkeypatch.context() as patched:
        patched.setattr(os, "fsync", refuse)
        for arguments in (["import", new], ["rebuild"]):
            done = run(db, *arguments)
            assert (
                done.status,
                os.strerror(code) in done.err,
                "Nothing already stored was lost" in done.err,
            ) == (1, True, True)
    assert_whole(db.path, 5)
    assert db.import_paths(new).imported == 5


def test_an_unreadable_file_is_listed_and_tried_again(db, tmp_path, monkeypatch):
    locked, real = write(tmp_path / "in/a.txt", hands_text(3)), Path.open
    write(tmp_path / "in/b.txt", hands_text(4, 1))

    def refusing(path, *arguments, **options):
        if path.name == locked.name:
            raise PermissionError(errno.EACCES, "Permission denied")
        return real(path, *arguments, **options)

    with monkeypatch.context() as patched:
        patched.setattr(Path, "open", refusing)
        done = run(db, "import", locked.parent)
    assert (done.status, "Permission denied" in done.err, count(db)) == (1, True, 4)
    assert (db.import_paths(locked.parent).imported, count(db, "rejected")) == (3, 0)


def test_a_second_writer_waits_its_turn_or_is_told_to(db, tmp_path):
    path, waiting = write(tmp_path / "a.txt", hands_text(5)), threading.Event()
    with ThreadPoolExecutor() as pool:
        with Writer(db.path).locked():
            db.wait = 0
            with pytest.raises(BusyError, match="Wait for it"):
                db.import_paths(path)
            db.wait, db.on_wait = 60, waiting.set
            second = pool.submit(db.import_paths, path)
            assert waiting.wait(60)
            assert count(tracker.open(db.path)) == 0  # a reader does not wait
        assert second.result().imported == 5


def test_a_reader_keeps_a_whole_state_while_files_are_replaced(db, tmp_path):
    for seed in range(3):
        db.import_paths(write(tmp_path / f"{seed}.txt", hands_text(5, seed)))
    reader = tracker.open(db.path)
    connection = reader.connection
    db.compact()
    db.rebuild()
    db.import_paths(write(tmp_path / "more.txt", hands_text(5, 9)))
    assert connection.execute(
        "SELECT count(*), count(DISTINCT hand_key) FROM player_hands JOIN hands USING (hand_key)"
    ).fetchone() == (90, 15)
    reader.close()
    assert db.compact()["files_after"] == len(list(db.path.glob("data/*/*"))) == 4
