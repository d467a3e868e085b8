"""A form keeps what was typed, says what is wrong beside the field, and saves only what changed."""

import html
import re

import pytest

from tests.helpers import CASH, SAMPLES, count, hands_text, write
from tests.tracker.web.visiting import client, finished


@pytest.fixture
def browser(db):
    with client(db) as found:
        yield found


def fields(page):
    """What a browser would send for the first form that posts settings."""
    form = re.search(r'<form method="post" action="/settings">.*?</form>', page, re.DOTALL)[0]
    found = {}
    for name, value, _ in (
        re.findall(r'<input type="(?:text|hidden|color)" name="([^"]+)" value="([^"]*)"()', form)
        + re.findall(r'type="checkbox" name="([^"]+)" value="([^"]*)"( checked)', form)
        + re.findall(r'<textarea name="(\w+)"[^>]*>([^<]*)()', form)
    ):
        found.setdefault(name, []).append(html.unescape(value))
    return found


def beside(page, name):
    return html.unescape(
        re.search(rf'name="{name}"(?:(?!</label>).)*role="alert">([^<]*)', page, re.DOTALL)[1]
    )


def refused(page):
    """The cause, and the form that it stands in."""
    (form,) = (each for each in re.findall(r"(?s)<form .*?</form>", page) if 'role="alert"' in each)
    return html.unescape(re.search(r'role="alert"[^>]*>([^<]*)', form)[1]), form


def test_a_settings_tab_left_open_undoes_nothing(db, browser, tmp_path):
    db.configure({"watch_folders": [str(tmp_path / "unplugged")]})
    form = fields(browser.get("/settings").text)
    db.configure({"watch_folders": [str(tmp_path / "unplugged"), str(tmp_path)], "hud.labels": False})
    typed = {"time_zone": "europe/paris", "profiles.aggressive_over": "2,5", "currency": "euros"}
    assert "Saved." in browser.post("/settings", data=form | typed).text
    saved = db.settings
    assert (len(saved.watch_folders), saved.hud.labels) == (2, False)
    assert (saved.time_zone, saved.profiles.aggressive_over, saved.currency) == ("Europe/Paris", 2.5, "EUR")


def test_a_wrong_setting_is_marked_and_the_rest_is_kept(db, browser):
    form = fields(browser.get("/settings").text) | {
        "session_gap": "soon",
        "day_starts_at": "5",
        "watch_folders": "nowhere",
    }
    page = browser.post("/settings", data=form).text
    assert beside(page, "session_gap") == "It must be a whole number from 1 to 1,440, not 'soon'."
    assert ("There is no file or folder" in beside(page, "watch_folders"), fields(page)["day_starts_at"]) == (
        True,
        ["5"],
    )
    assert db.settings.day_starts_at == 0


def test_naming_the_hero_takes_effect_at_once(db, browser, tmp_path):
    db.import_paths(write(tmp_path / "a.txt", re.sub("Dealt to .*\n", "", hands_text(3))))
    assert "Give your screen name" in browser.get("/").text
    browser.post("/settings", data={"heroes.pokerstars": "Hero"})
    assert ("done" in finished(browser), len(db.hands())) == (True, 3)


@pytest.mark.parametrize(
    ("address", "typed", "cause"),
    [
        ("/bankroll?bankroll=lots&risk=2,5", "lots", "not a bankroll"),
        ("/hands?position=BTN&since=soon", "soon", "not a date"),
        ("/hands?session=99", "99", "no session 99"),
        ("/push-fold?stacks=9,x", "9,x", "not a number"),
    ],
)
def test_a_wrong_value_is_told_in_its_form(scenarios, address, typed, cause):
    said, form = refused(client(scenarios).get(address).text)
    assert (cause in said, f'value="{typed}"' in form, "--" in said, "`" in said) == (
        True,
        True,
        False,
        False,
    )


def test_a_wrong_entry_stays_in_its_own_form(db, browser):
    entry = {"kind": "bonus", "amount": "20 euros", "back": "/money"}
    browser.post("/money/entry", data=entry)
    for which in ({}, {"entry": "1"}):
        said, form = refused(
            browser.post("/money/entry", data=entry | which | {"amount": "plenty", "note": "For June"}).text
        )
        assert ("not an amount" in said, 'value="For June"' in form) == (True, True)
        assert ('name="entry"' in form) == bool(which)
    assert db.entries().select("amount", "currency").rows() == [(20, "EUR")]


def test_a_filter_replaces_its_namesake_only_when_told_to(db, browser):
    db.save_filters("Blind", position="BB")
    form = {"name": "blind", "position": "SB", "back": "/hands"}
    assert "called blind already" in browser.post("/filters", data=form).text
    assert db.saved_filters()["filters"].to_list() == ["--position BB"]
    browser.post("/filters", data=form | {"replace": "1"})
    assert db.saved_filters()["filters"].to_list() == ["--position SB"]


@pytest.mark.parametrize("consent", [{"replace": "true"}, {"editing": "stab"}], ids=str)
def test_a_stat_replaces_its_namesake_only_when_told_to(db, browser, consent):
    db.define(name="stab", chance="street = 'turn'", taken="action = 'bet'")
    form = {"stat_name": "Stab", "stat_chance": "street = 'river'", "stat_taken": "action = 'bet'"}
    assert "called stab already" in browser.post("/stats", data=form).text
    assert db.definitions()["chance"].to_list() == ["street = 'turn'"]
    browser.post("/stats", data=form | consent)
    assert db.definitions()["chance"].to_list() == ["street = 'river'"]


def test_a_mistyped_path_stays_in_its_form(browser):
    page = browser.post("/import", data={"paths": "no such place"}).text
    assert (">no such place</textarea>" in page, "There is no file or folder" in beside(page, "paths")) == (
        True,
        True,
    )


def test_dropped_files_are_imported_and_their_names_lead_nowhere(db, browser, tmp_path):
    browser.post(
        "/import/files",
        files=[("files", ("../../a.txt", CASH.encode())), ("files", ("..", b"Milk and eggs"))],
    )
    assert ("See your results" in finished(browser), count(db)) == (True, 6)
    assert db.sql("SELECT DISTINCT source_file SIMILAR TO '.*dropped-[^.]*a.txt' FROM hands").item()


def test_an_import_that_stored_nothing_says_why_until_hands_come(db, browser, tmp_path):
    browser.post(
        "/import",
        data={"paths": str(write(tmp_path / "a.txt", hands_text(1).replace("Total pot $", "Total pot $9")))},
    )
    page = finished(browser)
    assert ("Nothing there could be stored" in page, "No hand history was recognised" in page) == (
        True,
        False,
    )
    db.import_paths(SAMPLES / "pokerstars/summary.txt")
    assert ("Nothing there" in finished(browser), "Welcome" in finished(browser)) == (False, False)
    assert "ROI" in browser.get("/").text


@pytest.mark.parametrize("workers", [1, 2])
def test_progress_moves_before_the_end(db, tmp_path, workers):
    for seed in range(6):
        write(tmp_path / f"in/{seed}.txt", hands_text(60, seed))
    shares = []
    db.import_paths(
        tmp_path / "in", workers=workers, progress=lambda done, total: shares.append(done / total)
    )
    assert (any(0 < share < 0.9 for share in shares), shares == sorted(shares), shares[-1] > 0.99) == (
        True,
        True,
        True,
    )


def test_a_backup_is_downloaded_and_restored(db, browser, tmp_path):
    db.import_paths(write(tmp_path / "a.txt", CASH))
    backup = browser.post("/backup").content
    db.import_paths(write(tmp_path / "b.txt", hands_text(3)))
    assert browser.post("/restore", files={"files": ("b.zip", backup[:-9])}).status_code == 409
    assert ("restored" in browser.post("/restore", files={"files": ("b.zip", backup)}).text, count(db)) == (
        True,
        6,
    )


def test_deleting_a_session_takes_only_what_its_page_shows(db, browser, tmp_path):
    db.import_paths(write(tmp_path / "a.txt", hands_text(5) + hands_text(7, 1, big_blind=100)))
    form = re.search(
        r'action="/delete-session".*?</form>', browser.get("/sessions/last?stakes=NL50").text, re.DOTALL
    )[0]
    sent = {name: html.unescape(value) for name, value in re.findall(r'name="(\w+)" value="([^"]*)"', form)}
    assert ("Deleted 5 hands" in browser.post("/delete-session", data=sent).text, count(db)) == (True, 7)
    assert (
        "Brought back 5 hands"
        in browser.post("/undelete", data={"deletion": db.bin()["deletion"].item()}).text,
        count(db),
    ) == (True, 12)
