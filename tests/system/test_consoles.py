"""Real processes, with real pipes and arguments. CI runs this folder on a Windows Python too."""

import json
import os
import subprocess

import pytest

from tests.helpers import CASH, TRACKER, count, write

pytestmark = pytest.mark.slow


def tracker(db, *arguments, **options):
    options.setdefault("input", b"")
    done = subprocess.run(
        [*TRACKER, "--db", db.path, *arguments], capture_output=True, check=False, **options
    )
    assert (done.returncode, b"Traceback" in done.stderr) == (0, False), done.stderr
    return done.stdout.decode()


def test_names_arrive_as_typed(db, tmp_path):
    names = {"Cobalt": "Ca$$h", "Flint": "100%%", "Amber": "~shark~", "Basalt": "Žoë*"}
    text = CASH
    for old, new in names.items():
        text = text.replace(old, new)
    db.import_paths(write(tmp_path / "a.txt", text))
    wanted = [name for name in names.values() if name in text]
    rows = json.loads(tracker(db, "stats", *wanted, "--format", "json"))
    assert (len(wanted) > 2, {row["player"] for row in rows}) == (True, set(wanted))


def test_only_paths_to_import_are_expanded(db, tmp_path):
    first, *rest = CASH.split("\n\n\n\n")
    write(folder := tmp_path / "Mes mains [é] $5" / "a.txt", first + "\n\n\n\n")
    write(folder.with_name("b.log"), "\n\n\n\n".join(rest))
    variable = "%HANDS%" if os.name == "nt" else "$HANDS"
    tracker(db, "import", f"{variable}/*.txt", env=os.environ | {"HANDS": str(folder.parent)})
    assert count(db) == 1
    tracker(db, "import", folder.parent)
    assert count(db) == 6


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_piped_query_keeps_its_letters(db, encoding):
    query = "SELECT 'Žoë €5 Иван' AS name\r\n".encode(encoding)
    assert json.loads(tracker(db, "sql", "-", "--format", "json", input=query)) == [{"name": "Žoë €5 Иван"}]


def test_a_closed_pipe_is_no_error(db):
    command = [*TRACKER, "--db", db.path, "sql", "FROM range(200000)", "--format", "csv"]
    with subprocess.Popen(
        command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""
