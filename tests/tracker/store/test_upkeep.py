import csv
import shutil
import sqlite3
from decimal import Decimal

import duckdb
import polars as pl
import pytest

import tracker
from parsers.game import payout
from tests.helpers import CASH, ROOT, SAMPLES, count, run, write
from tests.tracker.store.hands import TWO_DAYS
from tracker.store import batches, catalog
from tracker.store.writer import Writer

RELEASED = sorted((ROOT / "tests/fixtures").glob("format_*"))


def test_there_is_a_fixture_of_every_format_version():
    assert [folder.name for folder in RELEASED] == [
        f"format_{n}" for n in range(1, catalog.FORMAT_VERSION + 1)
    ]


@pytest.mark.parametrize("fixture", RELEASED, ids=lambda path: path.name)
def test_a_released_database_opens_whole(fixture, tmp_path):
    with tracker.open(shutil.copytree(fixture, tmp_path / "db")) as db:
        for _ in ("as written", "rebuilt"):
            assert db.sql("SELECT count(*), count(DISTINCT site) FROM hands").row(0) == (23, 3)
            assert db.stats(site="pokerstars", kind="cash", game="holdem")["net"].sum() == Decimal(
                "51.80"
            ) - Decimal("0.50")
            assert [count(db, table) for table in ("rejected", "notes", "aliases", "tournaments")] == [
                1,
                1,
                1,
                3,
            ]
            assert db.hands(tag="review")["hand_id"].to_list() == ["7000000004"]
            assert (db.settings.session_gap, db.check()["faults"]) == (45, [])
            db.rebuild()
        assert (
            db.import_paths(SAMPLES / "pokerstars/scenarios_cash.txt").imported == 0
        )  # one was deleted, and stays so


def test_a_newer_database_is_refused_by_name_and_left_untouched(demo_copy):
    with sqlite3.connect(demo_copy.path / catalog.FILE_NAME) as db:
        db.execute("PRAGMA user_version = 99")
    before = {path: path.read_bytes() for path in demo_copy.path.rglob("*") if path.is_file()}
    for arguments in (
        ["stats"],
        ["import", SAMPLES],
        ["rebuild"],
        ["compact"],
        ["note", "Kestrel", "x"],
        ["config", "session_gap", "5"],
    ):
        done = run(demo_copy, *arguments)
        assert (done.status, "format version 99" in done.err) == (1, True)
    assert {path: path.read_bytes() for path in demo_copy.path.rglob("*") if path.is_file()} == before


def test_hands_without_their_catalog_are_never_swept_away(demo_copy):
    (demo_copy.path / catalog.FILE_NAME).unlink()
    assert "is missing" in run(demo_copy.path, "compact").err
    assert list(demo_copy.path.glob("data/texts/*"))


@pytest.mark.parametrize("table", ["player_hands", "texts"])
def test_check_finds_damage_and_its_remedy_works(db, tmp_path, table):
    path = write(tmp_path / "a.txt", CASH)
    db.import_paths(path)
    next(db.path.glob(f"data/{table}/*")).write_bytes(b"not parquet")
    done = run(db, "check", "--format", "json")
    assert (done.status, "--repair" in done.json["faults"][0]["remedy"]) == (1, True)
    assert "tracker check" in run(db, "stats").err
    if table == "texts":
        assert run(db, "rebuild").status == 1
    db.rebuild(drop_damaged=table == "texts")
    db.import_paths(path)
    assert (count(db), db.check()["faults"]) == (6, [])


def test_check_finds_a_hand_that_does_not_balance(db, tmp_path):
    db.import_paths(write(tmp_path / "a.txt", CASH))
    with Writer(db.path).locked() as writer:
        (old,) = writer.batches
        tables = {name: batches.read(db.path, old, name) for name in old.files}
        writer.replace([old], [batches.write(db.path, tables | {"actions": tables["actions"].slice(1)})])
        writer.commit()
    assert [fault["where"] for fault in db.check()["faults"]] == ["pokerstars hand 7000000001"]


def test_rebuild_retries_rejected_hands_without_their_files(db, tmp_path, monkeypatch):
    path = write(tmp_path / "a.txt", (SAMPLES / "888/scenarios_cash.txt").read_text())
    with monkeypatch.context() as patched:
        patched.setattr(payout, "most_fees", lambda betting, pot: 0)
        assert db.import_paths(path).rejected == 5
    path.unlink()
    assert (db.rebuild().imported, count(db, "rejected")) == (6, 0)


def test_deleted_hands_stay_deleted_until_asked_for(demo_copy):
    db, total, last = demo_copy, count(demo_copy), demo_copy.sessions().row(0, named=True)
    assert run(db, "delete", "--yes").status == 2
    assert (run(db, "delete", "--session", "last", typed="n\n").status, count(db)) == (1, total)
    assert run(db, "delete", "--session", "last", "--format", "json", typed="y\n").json == {
        "deleted": last["hands"]
    }
    db.import_paths(*TWO_DAYS, force=True)
    db.rebuild()
    assert count(db) == total - last["hands"]
    assert db.import_paths(*TWO_DAYS, restore_deleted=True).imported == last["hands"]


def test_exported_text_imports_to_the_same_database(db, tmp_path):
    db.import_paths(*(path for path in SAMPLES.glob("[!_]*/*") if not path.name.startswith("demo_")))
    db.export(tmp_path / "out")
    with tracker.open(tmp_path / "again") as again:
        assert again.import_paths(tmp_path / "out").rejected == 0
        for query in (
            "FROM player_hands ORDER BY hand_key, seat",
            "FROM tournaments ORDER BY site, tournament_id",
        ):
            assert again.sql(query).equals(db.sql(query))


def test_exported_tables_open_without_us(db, tmp_path):
    db.import_paths(write(tmp_path / "a.txt", CASH.replace("Cobalt", "=cmd()")))
    for form in ("parquet", "csv"):
        db.export(tmp_path / form, form, game="holdem")
    path = tmp_path / "parquet/player_hands.parquet"
    assert (
        pl.read_parquet(path)["net"].sum()
        == duckdb.read_parquet(str(path)).sum("net").fetchall()[0][0]
        == Decimal("-6.95")
    )
    with (tmp_path / "csv/player_hands.csv").open(newline="") as file:
        assert {row["player"] for row in csv.DictReader(file) if "cmd" in row["player"]} == {"'=cmd()"}
    assert run(db, "export", tmp_path / "csv").status == 2


@pytest.mark.parametrize("name", ["it's [mine]", "a=b", "Zoë"])
def test_awkward_folder_names(tmp_path, name):
    with tracker.open(tmp_path / name) as db:
        db.import_paths(SAMPLES / "pokerstars/scenarios_cash.txt")
        assert (count(db), "a" in db.sql("FROM hands").columns) == (6, False)


def test_a_filter_on_play_deletes_and_exports_only_the_heros(demo_copy, tmp_path):
    total, own = count(demo_copy), len(demo_copy.hands(position="BTN"))
    demo_copy.export(tmp_path / "out", "parquet", position="BTN")
    assert len(pl.read_parquet(tmp_path / "out/hands.parquet")) == own
    assert (demo_copy.delete(position="BTN"), count(demo_copy)) == (own, total - own)


def test_a_tournament_without_hands_can_be_exported_and_deleted(db, tmp_path):
    db.import_paths(SAMPLES / "pokerstars/summary.txt", SAMPLES / "winamax/summary.txt")
    for option in (["--game", "holdem"], ["--table-size", "6"]):
        assert "summaries are here: 2 more" in run(db, "tournaments", *option).err
    assert run(db, "export", tmp_path / "out", "--site", "winamax").status == 0
    assert "1 tournament summary" in run(db, "delete", "--site", "winamax", "--yes").out
    assert db.tournaments()["site"].to_list() == ["pokerstars"]


def test_a_missing_database_is_not_called_sound(db):
    assert "There is no database" in run(db, "check").err
