"""A setting that reading depends on holds for the stored hands at once, and without their files."""

import pytest

from tests.helpers import CASH, SAMPLES, count, run, write
from tracker.importing import code_pages
from tracker.store.schema import TextRow

GG = SAMPLES / "ggpoker/scenarios_cash.txt"
FIRST = "SELECT min(epoch(played_at)) FROM hands WHERE site = 'ggpoker'"
NAMES = "SELECT DISTINCT player FROM player_hands"


def test_the_zones(db):
    db.import_paths(GG)
    before = db.sql(FIRST).item()
    db.configure({"time_zone": "Asia/Tokyo"})
    assert db.sql(FIRST).item() == before - 9 * 3600
    write(db.path / "config.toml", '[time_zones]\nggpoker = "Europe/Paris"\n')
    assert db.sql(FIRST).item() == before - 2 * 3600


def test_the_hero_and_only_that_sites_files_are_written_again(db, tmp_path):
    db.import_paths(GG)
    others = set(db.path.glob("data/*/*"))
    watched = "\n".join(line for line in CASH.split("\n") if not line.startswith("Dealt to"))
    db.import_paths(write(tmp_path / "a.txt", watched))
    db.configure({"heroes.pokerstars": "Amber"})
    assert db.sql("SELECT DISTINCT hero FROM hands WHERE site = 'pokerstars'").rows() == [("Amber",)]
    assert others <= set(db.path.glob("data/*/*"))


def test_a_deleted_summary_stays_deleted_in_another_zone(db):
    db.import_paths(SAMPLES / "ggpoker/summary.txt")
    db.delete(site="ggpoker")
    db.configure({"time_zones.ggpoker": "Europe/Paris"})
    db.import_paths(SAMPLES / "ggpoker/summary.txt", force=True)
    assert count(db, "tournaments") == 0


def test_a_guessed_code_page_is_told_and_another_can_be_named(db, tmp_path):
    greek = write(tmp_path / "a.txt", CASH.replace("Cobalt", "Γιώργος"), "cp1253")
    unicode = write(tmp_path / "b.txt", CASH.replace("Cobalt", "Jürgen").replace("#70000", "#80000"))
    assert "guessed to be" in run(db, "import", greek, unicode).err
    guessed = set(db.sql(NAMES)["player"])
    assert "Γιώργος" not in guessed
    greek.unlink()
    db.configure({"code_pages.pokerstars": "windows-1253"})
    assert {"Γιώργος", "Jürgen"} <= set(db.sql(NAMES)["player"])
    db.configure({"code_pages.pokerstars": None})
    assert set(db.sql(NAMES)["player"]) == guessed


def test_what_was_typed_about_a_garbled_name_follows_it(db, tmp_path):
    text = CASH.replace("Cobalt", "Γιώργος").replace("Hero", "Νίκος")
    db.import_paths(write(tmp_path / "a.txt", text, "cp1253"))
    hero, villain = db.sql(
        "SELECT DISTINCT player FROM player_hands WHERE player > 'z' ORDER BY NOT is_hero"
    )["player"]
    assert villain != "Γιώργος"
    run(db, "note", villain, "calls too much")
    run(db, "alias", "George", villain)
    db.add_entry("deposit", "100USD", site="pokerstars", player=hero)
    db.configure({"code_pages.pokerstars": "windows-1253"})
    assert db.sql("SELECT player, note FROM notes").rows() == [("Γιώργος", "calls too much")]
    assert db.sql("SELECT player, alias FROM aliases").rows() == [("Γιώργος", "George")]
    assert db.entries()["player"].to_list() == ["Νίκος"]


@pytest.mark.parametrize("order", [1, -1])
def test_a_unicode_copy_outranks_a_guess(db, tmp_path, order):
    for encoding in ["cp1253", "utf-8"][::order]:
        db.import_paths(write(tmp_path / f"{encoding}.txt", CASH.replace("Hero", "Γιώργος"), encoding))
    assert db.sql("SELECT DISTINCT hero, other_heroes FROM hands").rows() == [("Γιώργος", None)]


@pytest.mark.parametrize(("stored", "right"), [("Äìèòðèé", "Дмитрий"), ("Jürgen €5", "Jürgen €5")])
def test_text_stored_without_its_code_page_changes_only_if_it_fits(stored, right):
    row = TextRow(1, "hand", "pokerstars.english", "a.txt", 1, "", stored)
    assert code_pages.as_named(row, {"pokerstars": "cp1251"}).text == right
