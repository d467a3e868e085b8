"""Shoves, calls and folds in tournaments: by the equilibrium, by ICM, and with bounties."""

import numpy as np
import pytest

from tests.helpers import run, write
from tests.tracker.answers.test_tournaments import HEAD, LIMPS, LOTTERY, SUMMARY, game
from tracker.coach import stakes
from tracker.odds import icm, push_fold_charts

FACES_A_SHOVE = """PokerStars Hand #111: Tournament #11, $9.30+$0.70 USD Hold'em No Limit - Level V (25/50) - 2025/09/01 12:01:00 ET
Table '11 1' 3-max Seat #1 is the button
Seat 1: Flint ({short} in chips)
Seat 2: Hero ({deep} in chips){away}
Seat 3: Cobalt ({deep} in chips)
Hero: posts small blind 25
Cobalt: posts big blind 50
*** HOLE CARDS ***
Dealt to Hero [{cards}]
Flint: raises {raised} to {short} and is all-in
Hero: folds
Cobalt: folds
Uncalled bet ({raised}) returned to Flint
Flint collected 125 from pot
*** SUMMARY ***
Total pot 125 | Rake 0
"""
ON_THE_BUBBLE = """Hero: calls 50
Flint: folds
Cobalt: checks
*** FLOP *** [Ks 7d 9c]
Cobalt: bets 700 and is all-in
Hero: folds
Uncalled bet (700) returned to Cobalt
Cobalt collected 125 from pot
*** SUMMARY ***
Total pot 125 | Rake 0
"""


def folded_to(db, tmp_path, short, deep, cards, away=""):
    text = FACES_A_SHOVE.format(short=short, raised=short - 50, deep=deep, cards=cards, away=away)
    db.import_paths(write(tmp_path / "a.txt", text))
    (row,) = db.review(everything=True).to_dicts()
    return row


def test_a_fold_is_priced_by_the_equilibrium_in_chips_and_in_money(db, tmp_path):
    db.import_paths(game(tmp_path / "in", 11, LOTTERY))
    fold, shove = run(db, "review", "--all", "--format", "json").json
    gain = push_fold_charts.calculate([10, 10, 10])["spots"][0]["values"]["KQs"]
    assert [fold[key] for key in ("action", "verdict", "instead")] == ["fold", "mistake", "shove"]
    assert fold["cost_bb"] == pytest.approx(gain, abs=0.05)
    assert fold["cost_money"] == pytest.approx(fold["cost_bb"] * 27.9 / 30, rel=1e-3)
    assert (shove["verdict"], shove["cost_bb"]) == ("good", 0)


def test_a_limp_is_played_out_and_not_judged_as_a_shove(db, tmp_path):
    db.import_paths(game(tmp_path / "in", 11, LOTTERY, LIMPS, "7h 2d"))
    limp = db.review(everything=True, action="call").row(0, named=True)
    assert (limp["model"], limp["best"], 0 < limp["cost_bb"] < 1) == ("ranges", "fold", True)


def test_a_tiny_shove_is_not_priced_as_risking_a_deep_stack(db, tmp_path):
    row = folded_to(db, tmp_path, 150, 5000, "Ah 5d")
    assert row["equity_needed"] == pytest.approx(100 * 2.5 / 7, abs=6)
    assert row["cost_bb"] < 3


@pytest.mark.parametrize(("away", "verdict"), [("", "mistake"), (" is sitting out", "outside the model")])
def test_a_fold_made_by_the_room_is_nobodys_mistake(db, tmp_path, away, verdict):
    row = folded_to(db, tmp_path, 400, 500, "Ah Ad", away)
    assert (row["verdict"], row["cost_bb"] is None) == (verdict, bool(away))


def test_a_fold_after_the_flop_is_judged_by_icm_or_says_that_it_is_not(db, tmp_path):
    text = HEAD.format(number=11, id=1, own=700, flint=50, cobalt=750, cards="Ah Kd") + ON_THE_BUBBLE
    db.import_paths(write(tmp_path / "a.txt", text))
    (in_chips,) = db.review(everything=True, street="flop").to_dicts()
    assert (in_chips["equity_needed"], in_chips["counts"]) == (pytest.approx(65000 / 1425), "chips only")
    assert "This is in chips" in in_chips["sentence"]
    even = {"pool": "27.90", "first": "$13.95 (50%)", "second": "$13.95 (50%)"}
    db.import_paths(write(tmp_path / "b.txt", SUMMARY.format(number=11, **even)))
    folding, winning = (
        icm.calculate(each, [1, 1])["equities"][0] for each in ([650, 25, 825], [1425, 25, 50])
    )
    (by_icm,) = db.review(everything=True, street="flop").to_dicts()
    assert (by_icm["equity_needed"], by_icm["verdict"]) == (pytest.approx(100 * folding / winning), "good")


def test_half_of_a_bounty_is_counted_at_what_starting_chips_cost():
    played = {
        "paid": None,
        "all_chips": None,
        "format": "knockout",
        "currency": "USD",
        "buy_in": 10,
        "starting_stack": 5000,
    }
    found = stakes.of_hand(played, np.array([20.0, 30.0]), 100, [5.0, 12.0])
    assert found.bounties[:2] == pytest.approx([2.5 / 0.2, 6 / 0.2])


FIRST_IN = """PokerStars Hand #112: Tournament #11, $9.30+$0.70 USD Hold'em No Limit - Level I (10/20) - 2025/09/01 12:01:00 ET
Table '11 1' 3-max Seat #1 is the button
Seat 1: Hero (500 in chips)
{third}Seat 3: Cobalt (500 in chips)
{small}: posts small blind 10
Cobalt: posts big blind 20
*** HOLE CARDS ***
Dealt to Hero [{cards}]
Hero: folds
{folds}Uncalled bet (10) returned to Cobalt
Cobalt collected 20 from pot
*** SUMMARY ***
Total pot 20 | Rake 0
"""
HEADS_UP = {"third": "", "small": "Hero", "folds": ""}
THREE_HANDED = {"third": "Seat 2: Flint (500 in chips)\n", "small": "Flint", "folds": "Flint: folds\n"}


@pytest.mark.parametrize(
    ("table", "cards", "usual"),
    [
        (HEADS_UP, "Qd 4c", {"call", "raise"}),
        (HEADS_UP, "8d 5d", {"call", "raise"}),
        (THREE_HANDED, "Kd 7d", {"raise"}),
        (THREE_HANDED, "Qd 4c", {"fold"}),
    ],
)
def test_with_25_bb_the_button_of_strong_play_is_not_the_pools(db, tmp_path, table, cards, usual):
    db.import_paths(write(tmp_path / "a.txt", FIRST_IN.format(cards=cards, **table)))
    (row,) = db.ranges(position="BTN", facing="unopened").to_dicts()
    assert sum(row[f"strong_{move}"] for move in usual) > 85


def test_a_chart_in_a_terminal_is_whole_and_has_one_key(demo, few_decisions):
    done = run(demo, "ranges", "--position", "BTN", "--facing", "unopened", "--kind", "cash")
    assert ("F fold" in done.out, "foldcheck" in done.out, "are shown" in done.err) == (True, False, False)


@pytest.mark.parametrize(("chips", "verdict"), [(2000, "mistake"), (160, "good")])
def test_a_deep_shove_is_not_excused_by_strong_plays_raises(db, tmp_path, chips, verdict):
    shoves = f"Hero: raises {chips - 20} to {chips} and is all-in\nFlint: folds\nCobalt: folds\nUncalled bet ({chips - 20}) returned to Hero\nHero collected 50"
    text = FIRST_IN.format(cards="Qd Tc", **THREE_HANDED).replace("500 in", f"{chips} in")
    text = text[: text.index("Hero: folds")] + shoves + " from pot\n*** SUMMARY ***\nTotal pot 50 | Rake 0\n"
    db.import_paths(write(tmp_path / "a.txt", text))
    (row,) = db.review(everything=True).to_dicts()
    assert row["verdict"] == verdict
    assert ("shove here almost never" in row["sentence"]) == (verdict == "mistake")
