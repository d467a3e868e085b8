import csv
import io
import subprocess
import sys

import pytest
from rich.cells import cell_len

from tests.helpers import CASH, run, write

LISTINGS = [
    "stats",
    "stats --all",
    "stats --by position",
    "stats --wide RiverOtter",
    "sessions",
    "hands",
    "mucked",
    "tournaments",
    "tournaments --totals",
    "opponents",
    "leaks --all",
    "sql --schema",
]
OBJECTS = [
    "bankroll",
    "odds AhKh QQ+ --board Qh7h2c --pot 10 --bet 5",
    "odds AsKsQdJd --players 3 --ratio --samples 999",
    "defend 20% --board Kd7s2c --pot 10 --bet 5",
    "calc mdf --pot 1 --bet 1",
    "check",
    "config",
]


@pytest.mark.parametrize("command", LISTINGS + OBJECTS)
def test_every_format(demo, command):
    table, as_json, as_csv = (
        run(demo, *command.split(), "--format", format) for format in ("table", "json", "csv")
    )
    assert (table.status, as_json.status, as_csv.status) == (0, 0, 0)
    # A command to copy is never broken.
    assert (
        0 < max(cell_len(line) for line in table.out.splitlines() if not line.startswith("  tracker ")) <= 80
    )
    rows = as_json.json if command in LISTINGS else [as_json.json]
    read = list(csv.DictReader(io.StringIO(as_csv.out)))
    assert (len(read), list(read[0])) == (len(rows), list(rows[0]))


@pytest.mark.parametrize("command", LISTINGS[:-1])
def test_an_empty_database_says_what_to_do_and_is_not_made(db, command):
    done = run(db, *command.split(), "--format", "json")
    assert (done.status, done.json, "tracker import" in done.err, db.path.exists()) == (0, [], True, False)


def test_json_has_numbers_and_spells_infinity(scenarios):
    (row,) = run(scenarios, "stats", "--kind", "cash", "--game", "holdem", "--format", "json").json
    assert [row[key] for key in ("net", "vpip", "af", "fold_to_cbet")] == [51.3, 80, "inf", None]


def test_names_stay_text_in_terminals_and_spreadsheets(db, tmp_path):
    db.import_paths(write(tmp_path / "a.txt", CASH.replace("Cobalt", "=[red]\x1b[2J:cat:")))
    table = run(db, "stats", "--all").out
    assert ("=[red]\ufffd[2J:cat:" in table, "\x1b" in table) == (True, False)
    rows = list(csv.DictReader(io.StringIO(run(db, "stats", "--all", "--format", "csv").out)))
    assert [row["player"][:3] for row in rows if "red" in row["player"]] == ["'=["] * 2
    assert any(row["net"].startswith("-") for row in rows)


@pytest.mark.parametrize(
    ("arguments", "unloaded"),
    [
        ("--help", "numpy polars duckdb pyarrow plotly numba"),
        ("calc ruin --win-rate 3 --std-dev 90 --bankroll 9", "numpy polars duckdb pyarrow plotly numba"),
        ("stats", "numba plotly chardet"),
    ],
)
def test_commands_load_only_what_they_need(demo, arguments, unloaded):
    command = [sys.executable, "-X", "importtime", "-m", "tracker", "--db", demo.path, *arguments.split()]
    loaded = {
        line.rpartition("|")[2].strip()
        for line in subprocess.run(command, capture_output=True, text=True, check=True).stderr.splitlines()
    }
    assert ("typer" in loaded, loaded & set(unloaded.split())) == (True, set())


@pytest.mark.slow
def test_demo_writes_a_report_and_leaves_the_database_alone(db, tmp_path, monkeypatch):
    monkeypatch.setattr("webbrowser.open", lambda url: pytest.fail("a browser opens only from a terminal"))
    assert run(db, "demo", "-o", tmp_path / "demo.html").status == 0
    assert ("RiverOtter" in (tmp_path / "demo.html").read_text("utf-8"), db.path.exists()) == (True, False)


def test_the_shell_completes_commands_and_options(monkeypatch):
    for words, expected in (("tracker ban", "bankroll"), ("tracker stats --pos", "--position")):
        for name, value in {
            "_TRACKER_COMPLETE": "complete_bash",
            "COMP_WORDS": words,
            "COMP_CWORD": str(words.count(" ")),
        }.items():
            monkeypatch.setenv(name, value)
        assert run(None).out.split() == [expected]


def test_a_broken_settings_file_is_named(db):
    write(db.path / "config.toml", "[profiles]\nloose_over = 'very'")
    done = run(db, "stats")
    assert (done.status, "config.toml" in done.err, "loose_over must be a number" in done.err) == (
        1,
        True,
        True,
    )
