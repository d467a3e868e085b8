import csv
import io
import subprocess
import sys
import warnings

import pytest
from rich.cells import cell_len

import tracker
from reports import icons
from reports.blocks import Grid, Square
from tests.helpers import CASH, run, write
from tracker.answers import FEATURES
from tracker.cli import drawing
from tracker.selection.options import OPTIONS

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
def test_a_table_fits_80_columns(demo, few_decisions, command):
    table = run(demo, *command.split())
    # A command to copy is never broken.
    widest = max(cell_len(line) for line in table.out.splitlines() if not line.startswith("  tracker "))
    assert (table.status, 0 < widest <= 80) == (0, True)


@pytest.mark.parametrize("command", [each for each in LISTINGS + OBJECTS if each.split()[0] not in FEATURES])
def test_csv_and_json_agree_in_the_commands_that_are_no_features(demo, command):
    as_json, as_csv = (run(demo, *command.split(), "--format", format) for format in ("json", "csv"))
    assert (as_json.status, as_csv.status) == (0, 0)
    rows = as_json.json if command in LISTINGS else [as_json.json]
    read = list(csv.DictReader(io.StringIO(as_csv.out)))
    assert (len(read), list(read[0])) == (len(rows), list(rows[0]))


@pytest.mark.parametrize("command", LISTINGS[:-1])
def test_an_empty_database_says_what_to_do_and_is_not_made(db, command):
    done = run(db, *command.split(), "--format", "json")
    assert (done.status, done.json, "tracker import" in done.err, db.path.exists()) == (0, [], True, False)


def test_each_profile_has_an_icon_of_its_own_in_a_terminal(demo):
    assert {cell_len(icons.EMOJI[name]) for name in icons.PROFILES} == {2}
    assert len(set(icons.EMOJI.values())) == len(icons.PROFILES)
    profile = demo.stats("RiverOtter", kind="cash")["profile"].item()
    assert f"{icons.EMOJI[profile]} {profile}" in run(demo, "stats", "RiverOtter", "--kind", "cash").out
    assert f"{icons.EMOJI[profile]} RiverOtter" in run(demo, "opponents", "--kind", "cash").out


def test_json_has_numbers_and_spells_infinity(scenarios):
    joined = ["--kind", "cash", "--game", "holdem", "--scope", "all"]
    (row,) = run(scenarios, "stats", *joined, "--format", "json").json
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
def test_demo_writes_a_report_and_leaves_the_database_alone(db, few_decisions, tmp_path, monkeypatch):
    monkeypatch.setattr("webbrowser.open", lambda url: pytest.fail("a browser opens only from a terminal"))
    assert run(db, "demo", "-o", tmp_path / "demo.html").status == 0
    assert ("RiverOtter" in (tmp_path / "demo.html").read_text("utf-8"), db.path.exists()) == (True, False)


def test_the_shell_completes_commands_and_options(monkeypatch):
    for words, expected in (("tracker ban", "bankroll"), ("tracker stats --sp", "--speed --spr")):
        for name, value in {
            "_TRACKER_COMPLETE": "complete_bash",
            "COMP_WORDS": words,
            "COMP_CWORD": str(words.count(" ")),
        }.items():
            monkeypatch.setenv(name, value)
        assert run(None).out.split() == expected.split()


def test_a_broken_settings_file_is_named(db):
    write(db.path / "config.toml", "[profiles]\nloose_over = 'very'")
    done = run(db, "stats")
    assert (done.status, "config.toml" in done.err, "loose_over must be a number" in done.err) == (
        1,
        True,
        True,
    )


def test_a_hand_key_is_text_that_no_program_rounds_and_that_finds_its_hand(scenarios):
    key, hand_id = scenarios.sql("SELECT hand_key, hand_id FROM hands ORDER BY hand_key DESC").row(0)
    assert key > 2**53
    for command in (["hands", "--hand", hand_id], ["sql", f"FROM hands WHERE hand_key = {key}"]):
        (in_json,) = run(scenarios, *command, "--format", "json").json
        (in_csv,) = csv.DictReader(io.StringIO(run(scenarios, *command, "--format", "csv").out))
        assert (in_json["hand_key"], in_csv["hand_key"]) == (str(key), f"{key // 10**9}_{key % 10**9:09}")
    for typed in (in_json["hand_key"], in_csv["hand_key"]):
        assert run(scenarios, "share", typed).out == f"{scenarios.share(hand_id)}\n"


@pytest.mark.parametrize(
    "command", ["report --hand 7000000001 -o", "replay last -o", "bankroll -o", "define --export"]
)
@pytest.mark.slow
def test_a_command_replaces_only_its_own_kind_of_file(scenarios, tmp_path, command):
    history, backup, own = write(tmp_path / "hands.txt", CASH), tmp_path / "poker.zip", tmp_path / "own"
    scenarios.backup(backup)
    for path in (history, backup):
        before, done = path.read_bytes(), run(scenarios, *command.split(), path)
        assert (done.status, f"{path} is already there" in done.err, path.read_bytes()) == (2, True, before)
    assert [run(scenarios, *command.split(), own).status for _ in range(2)] == [0, 0]


def test_help_shows_the_everyday_filters_and_points_to_the_rest():
    short, full = run(None, "spots", "--help").out, run(None, "filters", "--help").out
    assert [word in short for word in ("--since", "--facing", "filters --help", "--spr")] == [1, 1, 1, 0]
    assert [each.flag for each in OPTIONS.values() if each.group and each.flag not in full] == []


def test_a_note_raised_as_an_error_says_how_to_go_on(db):
    with warnings.catch_warnings(action="error"), pytest.raises(tracker.Note, match="simplefilter"):
        db.stats()


def test_the_app_shows_any_failure_to_start_in_the_browser(db, tmp_path, monkeypatch):
    def fail(*_, **__):
        raise PermissionError(13, "Permission <denied>")

    opened = []
    monkeypatch.setattr("tracker.cli.live.run_app", fail)
    monkeypatch.setattr("tracker.web.launching._folder", lambda: tmp_path)
    monkeypatch.setattr("webbrowser.open", opened.append)
    assert (run(db, "app").status, opened) == (1, [(tmp_path / "failure.html").as_uri()])
    assert "Permission &lt;denied&gt;" in (tmp_path / "failure.html").read_text("utf-8")


def test_a_chart_of_hands_can_be_read_without_colour(capsys):
    mixes = {"AA": {"raise": 100}, "AKs": {"raise": 40, "call": 60}, "AQs": None}
    squares = [Square(hand, mix=mix, is_marked=hand == "AKs") for hand, mix in mixes.items()]
    drawing.draw([Grid(squares, "range")])
    row, key = capsys.readouterr().out.splitlines()[-2:]
    assert (row.rstrip(), key[:16]) == ("AA  R AKs*c AQs", "R raise, C call.")
