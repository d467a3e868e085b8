import csv
import json

import polars as pl
import pytest

import tracker
from tests.helpers import CASH, SAMPLES, count, run, write
from tracker.upkeep import exporting
from tracker.upkeep.export_forms import FORMS

PLAYERS = "FROM player_hands ORDER BY hand_key, seat"


@pytest.mark.parametrize("form", ["ohh", "pokerstars"])
def test_an_export_is_the_same_hands_alone_or_beside_its_source(db, tmp_path, form):
    db.import_paths(*SAMPLES.glob("bovada/*"), *SAMPLES.glob("ggpoker/s*"), *SAMPLES.glob("winamax/*"))
    before = db.sql(PLAYERS)
    assert run(db, "export", tmp_path / "out", "--as", form).status == 0
    with tracker.open(tmp_path / "again") as again:
        assert again.import_paths(tmp_path / "out").problems == []
        assert again.sql(PLAYERS).equals(before)
    assert db.import_paths(tmp_path / "out").imported == 0
    assert db.sql(PLAYERS).equals(before)


def test_a_tournaments_format_and_speed_come_along(db, tmp_path):
    db.import_paths(*SAMPLES.glob("pokerstars/demo_20250902_[st]*"))
    (path,) = db.export(tmp_path / "out", "ohh")
    query = "SELECT tournament_id, format, speed FROM tournaments WHERE hands > 0 ORDER BY ALL"
    with tracker.open(tmp_path / "again") as again:
        again.import_paths(path)
        assert again.sql(query).rows() == db.sql(query).rows()
    assert "unknown" not in db.sql(query)["format"]
    assert len([json.loads(line) for line in path.read_text("utf-8").split("\n\n") if line]) == count(db)


def test_no_form_holds_a_folders_name_or_a_note(db, tmp_path):
    db.import_paths(write(tmp_path / "mylogin/session.txt", CASH))
    assert run(db, "note", "Cobalt", "mysecret").status == 0
    for form in FORMS:
        for path in db.export(tmp_path / form, form):
            held = pl.read_parquet(path).write_json() if form == "parquet" else path.read_text("utf-8")
            assert not any(word in f"{path}{held}" for word in ("mylogin", "mysecret"))
    assert set(pl.read_parquet(tmp_path / "parquet/hands.parquet")["source_file"]) == {"session.txt"}


def test_a_key_in_csv_is_no_number_to_a_spreadsheet(scenarios, tmp_path):
    scenarios.export(tmp_path, "csv")
    for table in ("hands", "player_hands", "actions"):
        with (tmp_path / f"{table}.csv").open(newline="", encoding="utf-8") as file:
            keys = {row["hand_key"] for row in csv.DictReader(file)}
        assert not any(key.isdigit() for key in keys)
        assert set(map(int, keys)) == set(scenarios.sql("FROM hands")["hand_key"])


def test_an_interrupted_export_leaves_no_file(scenarios, tmp_path, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(exporting, "as_ohh", interrupt)
    with pytest.raises(KeyboardInterrupt):
        scenarios.export(tmp_path, "ohh")
    assert not any(tmp_path.iterdir())
