"""Pages left open, and values typed in another country's way."""

import html
import re
from decimal import Decimal

import pytest

from tests.helpers import CASH, write
from tests.tracker.web.test_forms import refused
from tests.tracker.web.visiting import client, words
from tracker.errors import UsageError
from tracker.live.watcher import BackgroundWatcher


def hidden(page, name):
    return html.unescape(re.search(f'name="{name}" value="([^"]*)"', page)[1])


def test_emptying_the_bin_takes_only_what_its_page_showed(small_copy):
    db, browser = small_copy, client(small_copy)
    db.delete(session="last", position="BB")
    stale = hidden(browser.get("/database").text, "only_if")
    db.delete(session="last")
    assert "has changed" in browser.post("/empty-bin", data={"only_if": stale}).text
    assert len(db.bin()) == 2
    browser.post("/empty-bin", data={"only_if": hidden(browser.get("/database").text, "only_if")})
    assert db.bin().is_empty()


def test_an_untouched_note_does_not_wipe_a_newer_one(small_copy):
    browser = client(small_copy)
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


def test_a_decimal_comma_in_a_buy_in_is_no_list(small):
    price = int(small.sql("SELECT max(buy_in + fee) FROM tournaments").item())
    assert [len(small.tournaments(buy_in=text)) > 0 for text in (f"0,{price}", f"0, {price}")] == [
        False,
        True,
    ]


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ("pot=1.500&bet=500", "two things"),
        ("pot=1500&bet=1.000", "two things"),
        ("win_rate=5&std_dev=90&bankroll=100 euros", "of big blinds, not"),
    ],
)
def test_the_calculator_does_not_guess(small, fields, said):
    assert said in client(small).get(f"/calculator?{fields}").text


def test_a_chart_with_a_slip_stays_in_its_box(small_copy):
    browser = client(small_copy)
    form = re.search(r'(?s)<form action="/ranges"[^>]*post.*?</form>', browser.get("/ranges?kind=cash").text)[
        0
    ]
    sent = {name: html.unescape(value) for name, value in re.findall(r'name="(\w+)" value="([^"]*)"', form)}
    box = re.search(r'<textarea name="(\w+)"', form)[1]
    said, again = refused(browser.post("/ranges", data=sent | {box: "raise: AKs, KJ0"}).text)
    assert ("KJ0" in said, "raise: AKs, KJ0</textarea>" in again) == (True, True)


def test_weakness_survives_an_alias_and_a_conversion(small_copy):
    def weakest(more=""):
        page = client(small_copy).get(f"/players?kind=cash&sort=weakness{more}").text
        return words(re.search(r"(?s)<tbody>.*?</tr>", page)[0])

    name, *figures = weakest().split()
    small_copy.alias("Fish", name)
    assert weakest("&in_currency=EUR").split()[:4] == ["Fish", *figures[:3]]
