"""Run jobs on every core, and give their results back in order. No worker outlives the import."""

import contextlib
import ctypes
import gc
import math
import multiprocessing
import os
import signal
import sys
import threading
import types
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from typing import Any

from parsers.game import limits
from tracker.errors import TrackerError
from tracker.importing.pieces import Derived, Piece, Task, Text, Unread
from tracker.notices import Progress
from tracker.store.schema import TextRow

# Below this, starting workers takes longer than the work.
WORTH_WORKERS = 6 * limits.MEGABYTE
_JOB_SIZES = (2 * limits.MEGABYTE, 10 * limits.MEGABYTE)
_PARSING = 0.7  # of a job's time
_TELL_SECONDS = 0.2
_parsed: list[Any] = []  # in a worker: the size parsed so far by all of them


def cores() -> int:
    count = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(count, 61)  # the most that Windows can wait on


def size_of(piece: Piece) -> int:
    if isinstance(piece, Text | TextRow):
        return len(piece.text)
    return 1000 if isinstance(piece, Unread) else 0


def derive(
    task: Task, pieces: Iterable[Piece], total: int, workers: int | None, progress: Progress
) -> Generator[Derived]:
    """Each job's result. `total` is about the size of all the pieces."""
    spawning = multiprocessing.get_context("spawn")
    workers = workers or (cores() if total > WORTH_WORKERS else 1)
    parsed, stored = spawning.RawValue("q") if workers > 1 else ctypes.c_int64(), 0

    def tell() -> None:
        done = _PARSING * max(parsed.value, stored) + (1 - _PARSING) * stored
        progress(min(round(done), total), total)

    def count(size: int) -> None:
        parsed.value += size
        tell()

    jobs = _jobs(pieces, total, workers)
    if workers == 1:
        for job, size in jobs:
            yield run(task, job, count)
            stored += size
            tell()
        return
    pool = ProcessPoolExecutor(workers, spawning, _start_worker, (parsed,))
    others = set(multiprocessing.active_children())
    running: deque[tuple[Future[Derived], int]] = deque()

    def results(until: int) -> Iterator[Derived]:
        nonlocal stored
        while len(running) > until:
            future, size = running.popleft()
            while not wait([future], _TELL_SECONDS).done:
                tell()
            yield future.result()
            stored += size
            tell()

    try:
        with _quiet_spawn():  # they get ready while the first files are read
            for _ in range(min(workers, total // _JOB_SIZES[0])):
                pool.submit(run, task, [])
        for job, size in jobs:
            with _quiet_spawn():
                running.append((pool.submit(_run_in_worker, task, job), size))
            yield from results(workers + 1)  # a job waiting for each free worker, and no more in memory
        yield from results(0)
    except BrokenProcessPool:
        raise TrackerError(
            "A worker process died, perhaps for lack of memory. What was done before it is stored. "
            "Run this again to go on; --workers 1 uses the least memory."
        ) from None
    finally:
        for process in set(multiprocessing.active_children()) - others:
            process.kill()
        pool.shutdown(cancel_futures=True)


def _jobs(pieces: Iterable[Piece], total: int, workers: int) -> Iterator[tuple[list[Piece], int]]:
    """Equal, so that the workers finish together, and few, since each plans the SQL anew."""
    job: list[Piece] = []
    size, (least, most) = 0, _JOB_SIZES
    left = workers * math.ceil(total / (workers * most))
    for piece in pieces:
        job.append(piece)
        size += size_of(piece)
        share = total / left if total > 0 and left > 0 else most  # a zip can outrun the total
        if size >= max(share, least):
            yield job, size
            job, size, total, left = [], 0, total - size, left - 1
    if job:
        yield job, size


def run(task: Task, pieces: Sequence[Piece], count: Callable[[int], None] = lambda size: None) -> Derived:
    from tracker.importing import worker  # DuckDB loads only where jobs run

    def counted() -> Iterator[Piece]:
        for piece in pieces:
            yield piece
            count(size_of(piece))

    return worker.run(task, counted())


def _run_in_worker(task: Task, pieces: Sequence[Piece]) -> Derived:
    def count(size: int) -> None:
        _parsed[0].value += size  # without a lock: a lost sum only holds the bar back

    return run(task, pieces, count)


@contextlib.contextmanager
def _quiet_spawn() -> Iterator[None]:
    """Start workers without their importing the user's script again, or seeing a Ctrl-C meant for us."""
    script, sys.modules["__main__"] = sys.modules["__main__"], types.ModuleType("__main__")
    if sys.platform != "win32":
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        sys.modules["__main__"] = script
        if sys.platform != "win32":
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)


def _start_worker(parsed: Any) -> None:
    _parsed.append(parsed)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.environ["ARROW_DEFAULT_MEMORY_POOL"] = "system"  # its own allocator keeps hundreds of megabytes
    gc.set_threshold(100_000)  # loading libraries makes many objects and no garbage
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
