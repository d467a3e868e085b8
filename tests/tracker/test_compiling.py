import contextlib
import threading

import numba
import pytest
from filelock import FileLock

from tracker import compiling, notices


@pytest.fixture
def lock(tmp_path, monkeypatch):
    monkeypatch.setattr(compiling, "user_cache_path", lambda *_, **__: tmp_path)
    return FileLock(tmp_path / "sums.lock", thread_local=False)


def test_only_compiling_needs_the_lock_and_is_announced(lock, capsys):
    double, results = numba.njit(lambda n: 2 * n), []

    def use():
        return compiling.first_use("sums", lambda: results.append(double(2)), wait=False)

    with lock:
        assert (use(), results, capsys.readouterr().err) == (False, [], "")
    assert (use(), results, capsys.readouterr().err.count("Compiling sums")) == (True, [4], 1)
    with lock.acquire(timeout=0):
        assert (use(), results, capsys.readouterr().err) == (True, [4, 4], "")


def test_a_second_process_waits_for_its_turn(lock):
    double, was_held = numba.njit(lambda n: 2 * n), []
    lock.acquire()
    threading.Timer(0.3, lock.release, [True]).start()
    assert compiling.first_use("sums", lambda: was_held.append((double(2), lock.is_locked)))
    assert was_held == [(4, False)]


def test_without_a_cache_folder_it_compiles_anyway(monkeypatch):
    def refuse(*_, **__):
        raise PermissionError

    monkeypatch.setattr(compiling, "user_cache_path", refuse)
    assert compiling.first_use("sums", numba.njit(lambda: 1), wait=False)


def test_without_a_console_nothing_is_said_and_nothing_fails(lock, capsys):
    with contextlib.redirect_stderr(None), notices.progress_bar("Sums") as progress:
        assert compiling.first_use("sums", numba.njit(lambda: 1), wait=False)
        progress(1, 1)
    assert capsys.readouterr().out == ""
