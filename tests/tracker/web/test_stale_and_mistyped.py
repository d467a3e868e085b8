"""Pages left open, and values typed in another country's way."""

import html
import re
from decimal import Decimal

import pytest
from starlette.testclient import TestClient

from tests.helpers import CASH, write
from tracker.errors import UsageError
from tracker.live.watcher import BackgroundWatcher
from tracker.selection.filters import Filter
from tracker.web import app


def client(db):
    return TestClient(
        app.create(db.path), base_url="http://127.0.0.1", headers={"Origin": "http://127.0.0.1"}
    )


def hidden(page, name):
    return html.unescape(re.search(f'name="{name}" value="([^"]*)"', page)[1])


def test_emptying_the_bin_takes_only_what_its_page_showed(demo_copy):
    db, browser = demo_copy, client(demo_copy)
    db.delete(session="last", position="BB")
    stale = hidden(browser.get("/database").text, "only_if")
    db.delete(session="last")
    assert "has changed" in browser.post("/empty-bin", data={"only_if": stale}).text
    assert len(db.bin()) == 2
    browser.post("/empty-bin", data={"only_if": hidden(browser.get("/database").text, "only_if")})
    assert db.bin().is_empty()


def test_an_untouched_note_does_not_wipe_a_newer_one(demo_copy):
    browser = client(demo_copy)
    page = browser.get("/replay/last").text
    form = {name: hidden(page, name) for name in ("key", "was_note")}
    browser.post("/hand-note", data=form | {"note": "Too thin"})
    assert "Too thin" in browser.post("/hand-note", data=form | {"note": ""}).text


def test_the_watcher_reads_its_folders_again_when_told(db, tmp_path):
    write(tmp_path / "hands/a.txt", CASH)
    db.add_entry("deposit", "5USD")
    db.backup(tmp_path / "empty.zip")
    watcher = BackgroundWatcher(db.path, [tmp_path / "hands"])

    def caught_up():
        watcher.start_again()
        assert watcher._running[0].caught_up.wait(60)
        return db.sql("SELECT count(*) FROM hands").item()

    try:
        before = caught_up()
        db.restore(tmp_path / "empty.zip", replace=True)
        assert caught_up() == before > 0
    finally:
        watcher.close()


def test_a_rate_with_three_decimals_is_no_thousand(db):
    db.add_entry("deposit", "100USDT")
    db.configure({"rates.USDT": "1.001 USD"})
    assert db.money(in_currency="USD")["balance"].item() == Decimal("100.1")
    with pytest.raises(UsageError, match="two things"):
        db.configure({"rates.USDT": "1,001 USD"})


def test_a_decimal_comma_in_a_buy_in_is_no_list(demo):
    price = int(demo.sql("SELECT max(buy_in + fee) FROM tournaments").item())
    assert [len(demo.tournaments(buy_in=text)) > 0 for text in (f"0,{price}", f"0, {price}")] == [False, True]


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ("pot=1.500&bet=500", "two things"),
        ("pot=1500&bet=1.000", "two things"),
        ("win_rate=5&std_dev=90&bankroll=100 euros", "of big blinds, not"),
    ],
)
def test_the_calculator_does_not_guess(demo, fields, said):
    assert said in client(demo).get(f"/calculator?{fields}").text


def test_a_chart_with_a_slip_stays_in_its_box(demo):
    page = client(demo).get("/study?kind=cash&chart=raise: AKs, KJ0").text
    assert re.search(r'raise: AKs, KJ0</textarea><span class="down" role="alert">', page)


def test_the_tree_counts_departures_among_known_cards_and_says_what_a_step_drops(demo):
    page = demo.pages.study(
        Filter(kind="cash", pool="true", facing="raise", street="preflop", versus="CO,BTN"), "AA"
    )
    assert 0 < page["grid"]["seen"] < page["here"]["decisions"] / 2
    assert page["here"]["not_carried"] == "versus CO,BTN"


def test_weakness_survives_an_alias_and_a_conversion(demo_copy):
    def weakest(**more):
        rows = demo_copy.pages.players(Filter(kind="cash", **more), 1, "weakness", False, "", 100)["rows"]
        return rows[0]["player"], rows[0]["weakness"]

    name, weakness = weakest()
    demo_copy.alias("Fish", name)
    assert weakest(in_currency="EUR") == ("Fish", pytest.approx(weakness))
