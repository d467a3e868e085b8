"""Shared by the application's tests."""

import contextlib
import io
import json
import re
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple
from unittest import mock

from tests.generator import tables
from tracker import cli

ROOT = Path(__file__).parents[1]
SAMPLES = ROOT / "sample_histories"
DEMO_FILES = sorted(SAMPLES.glob("*/demo_*"))
CASH = (SAMPLES / "pokerstars/scenarios_cash.txt").read_text("utf-8")
TRACKER = [sys.executable, "-m", "tracker"]
_WITHOUT_A_KEY = (
    "import functools; from tracker.cli import live, main; "
    "live.run_app = functools.partial(live.run_app, needs_key=False); main()"
)
AWKWARD = "</script><img src=x onerror=alert(1)>'\""


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


def run(db, *arguments, typed=""):
    """A command, in this process. `db` is a database, a folder or None."""
    out, err, status = io.StringIO(), io.StringIO(), 0
    where = ["--db", str(getattr(db, "path", db))] if db else []
    with (
        mock.patch.object(sys, "argv", ["tracker", *where, *map(str, arguments)]),
        mock.patch.object(sys, "stdin", io.StringIO(typed)),
        contextlib.redirect_stdout(out),
        contextlib.redirect_stderr(err),
    ):
        try:
            cli.main()
        except SystemExit as leaving:
            status = leaving.code or 0
    return Outcome(status, out.getvalue(), err.getvalue())


def hands_text(hands, seed=0, **options):
    """Generated hands whose ids follow from the seed."""
    return tables.text(tables.cash_table(seed, first_id=1 + 100_000 * seed, **options), hands)


def write(path, text, encoding="utf-8"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode(encoding))
    return path


def append(path, text, encoding="utf-8"):
    with path.open("ab") as file:
        file.write(text.encode(encoding))


def count(db, table="hands"):
    return db.select().source.rows(f"SELECT count(*) FROM {table}")[0][0]


def eventually(condition, seconds=60):
    """Waits for something that another thread or process does. The limit only ends a hung test."""
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return found


@contextlib.contextmanager
def serving(folder, *options, with_key=False):
    """The address of a running app, which asks for no key unless told to."""
    start = TRACKER if with_key else [sys.executable, "-c", _WITHOUT_A_KEY]
    command = [*start, "serve", "--db", str(folder), "--port", "0", *map(str, options)]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            yield re.search(r"http://\S+", server.stderr.readline())[0]
        finally:
            server.terminate()
            assert "Traceback" not in server.communicate()[1]
