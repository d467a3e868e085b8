"""Time whole commands, as a user would run them."""

import contextlib
import json
import os
import subprocess
import sys
import tempfile
import time
from typing import NamedTuple

import psutil

os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed copy has its bytecode


class Run(NamedTuple):
    seconds: float
    megabytes: float  # the peak of all its processes' resident memory together
    output: object


def tracker(db, *arguments):
    """From the start of Python to its exit."""
    with tempfile.TemporaryFile() as output:
        started, peak = time.perf_counter(), 0
        process = psutil.Popen(
            [sys.executable, "-m", "tracker", "--db", db, *arguments],
            stdout=output,
            stderr=subprocess.DEVNULL,
        )
        family, looks = [process], 0
        while process.poll() is None:
            with contextlib.suppress(psutil.Error):
                if looks % 50 == 0:
                    family = [process, *process.children(recursive=True)]
                if looks % 5 == 0:
                    peak = max(peak, sum(member.memory_info().rss for member in family))
            looks += 1
            time.sleep(0.01)
        seconds = time.perf_counter() - started
        output.seek(0)
        text = output.read()
    if process.returncode:
        sys.exit(f"tracker {arguments[0]} failed")
    return Run(seconds, peak / 1e6, json.loads(text) if "json" in arguments else None)


def compile_kernels(scratch):
    """That happens once for a user, so it is no part of any time."""
    for options in ([], ["--samples", "9"]):
        tracker(scratch / "none", "odds", "AhKh", "QsQd", *options)
    tracker(scratch / "none", "demo", "-o", scratch / "demo.html")


def import_into(db, *paths):
    return tracker(db, "import", *paths, "--format", "json")


def best(repeats, job):
    """The least time of several, which is the least disturbed."""
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        job()
        times.append(time.perf_counter() - started)
    return min(times)


def size_of(*paths):
    return sum(
        file.stat().st_size
        for path in paths
        for file in ([path] if path.is_file() else path.rglob("*"))
        if file.is_file()
    )


def bare_start():
    """The yardstick for whole commands."""
    return best(5, lambda: subprocess.run([sys.executable, "-c", "import duckdb"], check=True))
