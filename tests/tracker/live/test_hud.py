import os
from datetime import UTC, datetime, timedelta
from itertools import combinations

import pytest

from tests.generator import layouts, tables
from tests.helpers import CASH, SAMPLES, append, hands_text, write
from tracker.live import hindsight, seats
from tracker.live.hud import Hud
from tracker.odds import advice
from tracker.selection import one_hand

BOVADA = (SAMPLES / "bovada/scenarios_cash.txt").read_text("utf-8")


@pytest.fixture
def hud(db, monkeypatch):
    """The samples' hands count as just played."""
    monkeypatch.setattr("tracker.importing.worker._LIVE_SECONDS", 10**10)
    return Hud(db.path)


def seat_of(hud, name):
    (table,) = hud.state().tables
    return next(seat for seat in table.seats if seat.name == name)


@pytest.mark.parametrize("renewal", [100, 2])
@pytest.mark.slow
def test_panels_agree_with_stats_through_imports_merges_and_deletes(db, hud, tmp_path, monkeypatch, renewal):
    monkeypatch.setattr("tracker.live.hud._UPDATES_PER_SNAPSHOT", renewal)
    deals, path = tables.cash_table(0), tmp_path / "a.txt"
    name = tables.population(5)[0][0]
    for change in (None, None, db.compact, lambda: db.delete(where="hand_id = '3'"), db.rebuild):
        append(path, tables.text(deals, 20))
        db.import_paths(path)
        if change:
            change()
        row, seat = db.stats(name, detail=True).row(0, named=True), seat_of(hud, name)
        assert (seat.hands, seat.detail[0][2]) == (row["hands"], f"{row['vpip_taken']}/{row['vpip_chances']}")


def test_an_open_hud_follows_notes_and_lets_old_files_go(db, hud, tmp_path):
    deals, path = tables.cash_table(0), tmp_path / "a.txt"
    for note in ("first", "second", ""):
        append(path, tables.text(deals, 2))
        db.import_paths(path)
        db.note("Hero", note)
        assert seat_of(hud, "Hero").note == note
    db.close()
    for _ in range(2):  # the first one's old files are kept for the HUD
        db.compact()
        assert seat_of(hud, "Hero").hands == 6
    assert len(list(db.path.glob("data/hands/*"))) == 1


def test_the_hero_is_shown_for_the_session_which_can_be_reset(db, hud, tmp_path):
    later = tables.cash_table(0, first_id=500, start=tables.START + timedelta(days=1))
    path, name = write(tmp_path / "a.txt", hands_text(30) + tables.text(later, 5)), tables.population(5)[0][0]
    db.import_paths(path)
    assert (seat_of(hud, "Hero").hands, seat_of(hud, name).hands) == (5, 35)
    db.configure({"hud.scope": "session"})
    assert seat_of(hud, name).hands == 5
    hud.reset_session()
    assert seat_of(hud, name).hands == 0
    append(path, tables.text(later, 2))
    db.import_paths(path)
    assert seat_of(hud, "Hero").hands == 2


def test_a_table_behind_the_latest_hands_shows_its_own_session(db, hud, tmp_path):
    later = write(tmp_path / "later.txt", hands_text(9, 1, start=tables.START + timedelta(hours=5)))
    os.utime(later, (0, 0))
    db.import_paths(later, write(tmp_path / "a.txt", hands_text(4)))
    assert seat_of(hud, "Hero").hands == 4


def test_pokerstars_is_numbers_only_until_told_otherwise(db, hud, tmp_path):
    db.import_paths(write(tmp_path / "a.txt", CASH[: CASH.index("PokerStars Hand #7000000004")]))
    tones = {figure.tone for line in seat_of(hud, "Hero").lines for group in line for figure in group.figures}
    assert (
        hud.state().tables[0].hero,
        seat_of(hud, "Hero").profile,
        tones,
        seat_of(hud, "Flint").mucked,
    ) == (None, None, {"plain"}, "TcJc")
    db.configure({"hud.numbers_only": []})
    streets = hud.state().tables[0].hero["streets"]
    assert [street["street"] for street in streets] == ["preflop", "flop", "turn", "river"]
    assert (streets[2]["equity"], streets[2]["outs"], streets[3]["equity"]) == (
        pytest.approx(100 * 39 / 44),
        2,
        100,
    )
    db.configure({"hud.hide_odds": True})
    assert hud.state().tables[0].hero is None


@pytest.mark.parametrize(("site", "is_bare"), [("ggpoker", True), ("partypoker", True), ("winamax", False)])
def test_other_strict_rooms_are_numbers_only_too(db, hud, tmp_path, site, is_bare):
    db.import_paths(write(tmp_path / "a.txt", (SAMPLES / site / "scenarios_cash.txt").read_text("utf-8")))
    assert [table.numbers_only for table in hud.state().tables] == [is_bare]


def test_tables_appear_apart_and_go_when_idle(db, hud, tmp_path):
    cash = write(tmp_path / "in/a.txt", tables.text(tables.cash_table(0), 3, layouts.ggpoker))
    write(tmp_path / "in/b.txt", (SAMPLES / "ggpoker/scenarios_tournament.txt").read_text())
    db.import_paths(cash.parent)
    shown = {
        table.hand["kind"]: next(seat for seat in table.seats if seat.is_hero) for table in hud.state().tables
    }
    assert (
        shown["cash"].hands,
        shown["tournament"].hands,
        shown["tournament"].lines[-1][-1].figures[0].text,
    ) == (3, 2, "0.4")
    os.utime(cash, (0, 0))
    db.import_paths(cash)
    assert [table.hand["kind"] for table in hud.state().tables] == ["tournament"]


def test_on_anonymous_tables_stats_follow_the_seat_while_its_chips_do(db, hud, tmp_path):
    first, second, third, *_ = BOVADA.strip().split("\n\n\n")
    db.import_paths(write(tmp_path / "a.txt", "\n\n\n".join([first, second, third, ""])))
    # Seat 1 has a new stack each hand; seat 2 is topped up after losing; seat 5 never changes.
    assert [seat_of(hud, f"Seat {n}").hands for n in (1, 2, 5)] == [1, 2, 3]


def test_seats_can_be_turned_and_the_choice_is_remembered(db, hud, tmp_path):
    db.import_paths(write(tmp_path / "a.txt", hands_text(1)))
    (table,) = hud.state().tables
    slots = []
    for action, value in (("rotate", 1), ("put_me", 4), ("rotate", -1), ("seats", 9)):
        hud.arrange(table.id, action, value)
        slots.append(seat_of(Hud(db.path), "Hero").slot)
    assert (slots, hud.state().tables[0].size) == ([1, 4, 3, 0], 9)
    hud.reset_all()
    assert hud.state().tables[0].size == 6


@pytest.mark.parametrize("size", seats.TABLE_SIZES)
def test_usual_places_do_not_overlap(size):
    for (x, y), (other_x, other_y) in combinations([seats.spot(slot, size) for slot in range(size)], 2):
        assert abs(x - other_x) > 0.22 or abs(y - other_y) > 0.19


def test_a_copied_file_of_old_hands_is_no_table_until_it_grows(db, tmp_path):
    hud, deals = Hud(db.path), tables.cash_table(0)
    recent = hands_text(4, 1, table="Rowan", start=datetime.now(UTC) - timedelta(hours=9))
    db.import_paths(
        old := write(tmp_path / "a.txt", tables.text(deals, 4)), write(tmp_path / "b.txt", recent)
    )
    assert [table.title for table in hud.state().tables] == ["Rowan"]
    append(old, tables.text(deals, 1))
    db.import_paths(old)
    assert [table.title for table in hud.state().tables] == ["Larch", "Rowan"]


def test_a_reset_follows_each_rooms_own_clock(db, hud, tmp_path):
    ahead = tables.cash_table(1, first_id=900, table="Rowan", start=tables.START + timedelta(hours=6))
    behind, path = tables.cash_table(0), tmp_path / "a.txt"
    db.import_paths(
        write(path, tables.text(behind, 3)), write(tmp_path / "b.txt", tables.text(ahead, 3, layouts.ggpoker))
    )
    hud.reset_session()
    append(path, tables.text(behind, 2))
    db.import_paths(path)
    assert [next(seat.hands for seat in table.seats if seat.is_hero) for table in hud.state().tables] == [
        2,
        0,
    ]


def test_the_odds_beside_a_price_are_of_that_spot_and_so_is_the_calculator(db, hud, tmp_path):
    db.import_paths(write(tmp_path / "a.txt", tables.text(tables.cash_table(3), 60)))
    keys, checked = db.hands(facing="raise", street="preflop")["hand_key"].to_list(), set()
    for stored in one_hand.fetch(db.select({}), keys):
        row = hindsight.hero_streets(stored)[0]
        spot, own = row["calculator"], next(p["cards"] for p in stored.players if p["is_hero"])
        known = [cards for name, cards in spot.items() if name.startswith("opponent")]
        again = advice.odds(
            [own, *known], players=spot["players"], pot=float(spot["pot"]), bet=spot["bet"], samples=20_000
        )
        assert again["players"][0]["equity"] == pytest.approx(row["equity"], abs=1.5)
        assert again["pot_odds"]["equity_needed"] == pytest.approx(row["price"]["equity_needed"])
        checked.add(row["players"])
    assert (2 in checked, 6 in checked) == (True, False)
