"""Prices rest only on what was known, find a planted mistake at about its cost, and do not blame bad luck."""

import re
from dataclasses import replace
from unittest import mock

import polars as pl
import pytest
from starlette.testclient import TestClient

import tracker
from parsers.game.strength import strength
from tests.generator import layouts, players, tables
from tests.generator.players import SOLID
from tests.helpers import run, write
from tracker.analysis import verdicts
from tracker.analysis.pressure import Pressure
from tracker.estimates.prices import Estimate
from tracker.web import app

HAND = """PokerStars Hand #{id}: Hold'em No Limit ($0.50/$1.00 USD) - 2025/09/01 12:00:00 ET
Table 'Larch' 6-max Seat #1 is the button
Seat 1: Cobalt ($100 in chips)
Seat 2: Flint ($100 in chips)
Seat 3: Hero ($100 in chips)
Flint: posts small blind $0.50
Hero: posts big blind $1
*** HOLE CARDS ***
Dealt to Hero [{own}]
Cobalt: raises $2 to $3
Flint: folds
Hero: calls $2
*** FLOP *** [Kd 7s 2c]
Hero: checks
Cobalt: bets $3
Hero: calls $3
*** TURN *** [Kd 7s 2c] [{turn}]
Hero: checks
Cobalt: checks
*** RIVER *** [Kd 7s 2c {turn}] [3d]
Hero: checks
Cobalt: bets ${bet}
Hero: calls ${bet}
*** SHOW DOWN ***
Cobalt: shows [{theirs}]
Hero: shows [{own}]
{winner} collected ${pot} from pot
*** SUMMARY ***
Total pot ${pot} | Rake $0
Board [Kd 7s 2c {turn} 3d]



"""


def reviewed(folder, own="Kh Qh", theirs="Ah Jh", turn="9h", bet=10, winner="Hero"):
    text = HAND.format(id=1, own=own, theirs=theirs, turn=turn, bet=bet, winner=winner, pot=12.5 + 2 * bet)
    with tracker.open(folder / "db") as db:
        assert db.import_paths(write(folder / "a.txt", text)).imported == 1
        return {row["street"]: row for row in db.review(everything=True).filter(action="call").to_dicts()}


def test_the_opponents_cards_and_what_came_later_change_no_estimate(tmp_path):
    plain, beaten = reviewed(tmp_path / "a"), reviewed(tmp_path / "b", theirs="7h 7d", winner="Cobalt")
    later = reviewed(tmp_path / "c", turn="4s", bet=30)
    figures = ("equity", "equity_low", "equity_needed", "cost_bb", "verdict")
    for street, other in (("flop", beaten), ("river", beaten), ("flop", later)):
        assert [other[street][key] for key in figures] == [plain[street][key] for key in figures]
    assert later["river"]["equity"] < plain["river"]["equity"]
    assert (beaten["river"]["verdict"], "though the pot was lost" in beaten["river"]["sentence"]) == (
        "good",
        True,
    )


def test_only_a_call_that_ends_the_betting_has_a_price(tmp_path):
    found = reviewed(tmp_path, own="5h 4h", winner="Cobalt")
    river = found["river"]
    assert river["equity_needed"] == pytest.approx(100 * 10 / 32.5)
    assert river["cost_bb"] == pytest.approx(10 - river["equity"] / 100 * 32.5)
    assert (river["verdict"], river["exact"], found["flop"]["cost_bb"], found["flop"]["exact"]) == (
        "mistake",
        True,
        None,
        False,
    )


def test_a_board_that_nobody_can_beat_is_an_even_split(tmp_path):
    text = HAND.format(id=1, own="4c 4h", theirs="5c 5h", turn="Js", bet=10, winner="Hero", pot=32.5)
    with tracker.open(tmp_path / "db") as db:
        db.import_paths(write(tmp_path / "a.txt", text.replace("Kd 7s 2c", "Ad Ks Qc").replace("3d", "Th")))
        (river,) = db.review(everything=True).filter(street="river", action="call").to_dicts()
    assert (river["equity_low"], river["equity"], river["equity_high"]) == (50, 50, 50)


def test_other_games_have_no_estimate(scenarios):
    done = run(scenarios, "review", "--game", "omaha_hilo", "--all", "--format", "json")
    assert (done.json, "only in no-limit hold'em" in done.err) == ([], True)


@pytest.fixture(scope="module")
def station(tmp_path_factory):
    """A hero who never folds after the flop, and what each river call really earned over a fold, in bb."""
    hero, usual = replace(SOLID, plays=0.7), players.after_flop

    def calls_down(style, value, to_call, *more):
        return "call" if style is hero and to_call else usual(style, value, to_call, *more)

    with mock.patch.object(players, "after_flop", calls_down):
        table = tables.cash_table(
            0, hero=hero, opponents=[(n, SOLID) for n, _ in tables.population(2)], size=3
        )
        deals = [next(table) for _ in range(2500)]
    earned = {}
    for deal in deals:
        calls = [
            chips
            for seat, verb, chips, _ in deal.log[-3:]
            if seat and seat.name == "Hero" and "calls" in verb
        ]
        if calls and len(deal.live) == 2 and len(deal.board) == 10:
            own, other = (
                strength("holdem", s.cards, deal.board)
                for s in sorted(deal.live, key=lambda s: s.name != "Hero")
            )
            share = 1 if own > other else 0.5 if own == other else 0
            earned[str(deal.id)] = (share * (deal.pot - deal.rake) - calls[-1]) / deal.big_blind
    folder = tmp_path_factory.mktemp("station")
    with tracker.open(folder / "db") as db:
        db.import_paths(write(folder / "a.txt", "".join(map(layouts.pokerstars, deals))), workers=1)
        yield db, earned


@pytest.mark.slow
def test_a_planted_mistake_is_found_and_priced_near_its_true_cost(station):
    db, earned = station
    spot = {"street": "river", "facing": "bet", "action": "call", "made": "nothing"}
    calls = db.review(everything=True, **spot)
    assert len(calls) > 40
    assert -calls["gain_bb"].sum() == pytest.approx(sum(earned[id] for id in calls["hand_id"]), rel=0.3)
    worst = db.leaks(street="river").row(0, named=True)
    assert (worst["spot"], worst["verdict"]) == ("Calls a bet on the river with no pair", "leak")
    assert (worst["low"] < worst["cost"] < worst["high"], "fold instead" in worst["sentence"]) == (True, True)


@pytest.mark.slow
def test_sound_calls_that_all_lost_are_not_accused(station):
    db, _ = station
    unlucky = {
        "street": "river",
        "facing": "bet",
        "made": "top_pair,overpair,two_pair,set,trips",
        "where": "net < 0",
    }
    calls = db.review(everything=True, **unlucky)
    assert (len(calls) > 10, "mistake" in calls["verdict"], "good" in calls["verdict"]) == (True, False, True)
    assert db.leaks(**unlucky).filter(category="decision", supported=True).is_empty()


@pytest.mark.slow
def test_the_drill_hides_the_outcome_and_brings_back_a_miss(station):
    db, _ = station
    browser, filters = (
        TestClient(app.create(db.path), base_url="http://127.0.0.1"),
        {"street": "river", "since": "2025-09-02 06:00"},
    )
    prices = db.review(everything=True, **filters).with_columns(key=pl.format("{}:{}", "hand_key", "step"))
    dealt = []
    for turn in range(5):
        page = browser.get("/drill", params=filters).text
        assert not re.search("wins|shows|collected", page)
        dealt.append(key := re.search(r'name="spot" value="([^"]+)"', page)[1])
        should_call = prices.filter(key=key)["gain_bb"].item() < 0
        answer = "call" if should_call == (turn > 0) else "fold"
        marked = browser.post("/drill", data=filters | {"spot": key, "answer": answer}).text
        assert ("Not this time" in marked) == (turn == 0)
    assert (len(set(dealt[:4])), dealt[4]) == (4, dealt[0])


def test_an_opponents_page_says_how_to_play_them(demo):
    page = demo.report(player="RiverOtter", kind="cash", session="last")
    assert re.search(r"Isolate them.*?VPIP: \d+ of \d+.*?where the pool has", page, re.DOTALL)


def test_a_call_that_all_the_chips_left_could_not_pay_for_is_a_mistake():
    spot = {"street": "turn", "facing": "bet", "action": "call", "call": 46, "pot": 86, "made": "top_pair"}
    spot |= {"flush_draw": False, "straight_outs": 0, "rake_cap": 0, "rake_rate": 0}
    found = Estimate([0.07, 0.13, 0.21], {})
    short, deep = (verdicts.judge(spot | {"behind": left}, found, Pressure()) for left in (42, 150))
    assert (short["verdict"], deep["verdict"]) == ("mistake", "close")


def test_a_tiny_value_bet_is_told_to_be_larger_and_not_to_be_a_check():
    spot = {"facing": "none", "action": "bet", "pot": 20, "behind": 80, "size": 0.1, "made": "trips"}
    found = Estimate([0.9, 0.95, 0.97], {"check": [0] * 3, "bet": [-3, -2, -1]}, 0.4, 0.95)
    row = verdicts.judge(spot | {"flush_draw": False, "straight_outs": 0}, found, Pressure())
    assert "Bet larger" in row["sentence"]
