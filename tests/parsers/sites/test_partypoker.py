"""The traps in partypoker's two layouts."""

from datetime import UTC, datetime
from pathlib import Path

import pytest

from parsers.game.chips import UNIT
from parsers.game.hand import Entry, Outcome
from tests.parsers.helpers import SAMPLES, nets, only_hand, only_rejection

CASH, TOURNAMENT = (
    (SAMPLES / "partypoker" / f"scenarios_{kind}.txt").read_text("utf-8").split("\n\n\n")
    for kind in ("cash", "tournament")
)
WALK, RETURNED_BET, MUCKED, SIDE_POT, HI_LO, LIMIT = CASH
ANTES, KNOCKED_OUT = TOURNAMENT

EXPORTED = """\
***** Hand History For Game 1751400000000abc1 *****
0.50/1 Texas Holdem Game Table (NL) - Tue Jul 01 16:00:00 EDT 2025
Table Table 71 (Real Money) -- Seat 1 is the button
Total number of players : 2/6
Seat 1: Hero (€50)
Seat 2: Player1 (€20)
Hero posts small blind (0.50)
Player1 posts big blind (1)
** Dealing down cards **
Dealt to Hero [ Ks, Kd ]
Hero raises 49.50 to 50
Hero is all-In.
Player1 calls (19)
Player1 is all-In.
Creating Main Pot with € 38 with Player1
{deal}** Dealing Flop ** :  [ 2c, 7d, Jh ]
** Dealing Turn ** :  [ 4c ]
** Dealing River ** :  [ 9s ]
** Summary **
Main Pot: €38 Rake: €2.0
Board: [ 2c, 7d, Jh, 4c, 9s ]
Hero balance €30, lost €20[ Ks, Kd ] [ a pair of kings -- Ks,Kd,Jh,9s,7d ]
Player1 {result}[ Ac, Ad ] [ a pair of aces -- Ac,Ad,Jh,9s,7d ]
"""


def without(text, *words):
    return "\n".join(line for line in text.split("\n") if not any(word in line for word in words))


def test_exported_layout():
    hand = only_hand(EXPORTED.format(deal="", result="balance €38, bet €20, collected €38, net +€18"))
    assert nets(hand) == {"Hero": -20, "Player1": 18}
    assert (hand.currency, hand.anonymous, hand.players[1].cards) == ("EUR", True, "AcAd")


def test_a_cash_out_replaces_the_pot_and_must_agree_with_the_balance():
    deal = "Player1 opted for cash-out\nPlayer1 probabilty is 81.9\nPlayer1 Cashout Amount is 30.80\n"
    text = EXPORTED.format(
        deal=deal, result="Cashed out  balance €30.80, bet €20, collected €30.80, net +€10.80"
    )
    assert nets(only_hand(text)) == {"Hero": -20, "Player1": 10.8}
    assert "ends with" in only_rejection(text.replace("is 30.80", "is 31")).reason


@pytest.mark.parametrize(("zone", "hour"), [("CEST", 18), ("MESZ", 18), ("MSKS", 16), ("ICT", 13)])
def test_zones(zone, hour):
    played_at = only_hand(WALK.replace("CEST", zone)).played_at
    assert played_at == datetime(2025, 7, 1, hour, 1, tzinfo=UTC).timestamp()


@pytest.mark.parametrize("text", TOURNAMENT)
def test_old_tournaments_omit_the_blinds(text):
    assert only_hand(without(text, "small blind", "big blind")) == only_hand(text)


def test_an_omitted_small_blind_can_be_dead():
    text = without(ANTES, "small blind", "big blind", "Amber").replace("wins 900", "wins 775")
    assert nets(only_hand(text)) == {"Basalt": -225, "Cobalt": -25, "Hero": 250}


def test_the_level_below_the_seats_is_the_current_one():
    text = without(ANTES, "small blind", "big blind").replace("(100/200 -25) -", "(50/100 -10) -")
    assert only_hand(text).big_blind == 200 * UNIT


def test_placeholders_are_matched_by_the_order_of_play():
    seats, deal, play = MUCKED.partition("** Dealing down")
    for number, name in ((1, "Amber"), (2, "Basalt"), (3, "Cobalt"), (5, "Ember"), (6, "Flint")):
        seats = seats.replace(name, f"Player{number}")
    assert only_hand(seats + deal + play) == only_hand(MUCKED)
    assert "matched to a seat" in only_rejection(seats + deal + without(play, "Ember")).reason


def test_a_short_big_blind_under_a_header_without_stakes():
    hand = only_hand("""\
        ***** Hand History for Game 52 *****
        $25 USD NL Texas Hold'em - Monday, May 02, 10:00:00 EDT 2011
        Table Birch (Real Money)
        Seat 3 is the button
        Seat 1: Amber ( $9 USD )
        Seat 2: Basalt ( $0.15 USD )
        Seat 3: Hero ( $20 USD )
        Amber posts small blind [$0.10 USD].
        Basalt posts big blind [$0.15 USD].
        Hero calls [$0.25 USD]
        Amber folds
        ** Dealing Flop ** [ 2c, 7d, Jh ]
        ** Dealing Turn ** [ 4c ]
        ** Dealing River ** [ 9s ]
        Hero wins $0.10 USD from the side pot 1 with high card.
        Basalt wins $0.38 USD from the main pot with a pair of Twos.
    """)
    assert (hand.big_blind, nets(hand)) == (2_500, {"Amber": -0.1, "Basalt": 0.23, "Hero": -0.15})


def test_glued_lines_and_chat():
    text = RETURNED_BET.replace("cards.\n", "cards.")
    text = text.replace("Ember folds", "Ember: Flint calls [$4 USD]\nvisitor9: he wins $5\nEmber folds")
    assert only_hand(text) == only_hand(RETURNED_BET)


@pytest.mark.parametrize(
    ("line", "outcome"),
    [
        ("Player Hero finished in 2 014.", Outcome(True, 2014, 0)),
        ("Player Hero finished in 4 place and received $1,250.50 USD", Outcome(True, 4, 12_505_000)),
        ("Player Hero finished in 4 place and received a $22 ticket", Outcome(True, 4, None)),
        ("Hero has knocked out Amber and won a $2.50 USD bounty prize.", Outcome(bounties=25_000)),
    ],
)
def test_results(line, outcome):
    hand = only_hand(KNOCKED_OUT.replace("Player Hero finished in 4.", line))
    assert hand.entry == Entry("8800001", "Evening Turbo", "USD", 11 * UNIT, 0)
    assert hand.outcome == outcome


def test_play_money():
    assert only_hand(LIMIT.replace("Real", "Play").replace("$", "").replace(" USD", "")).kind == "play"


def test_refusals():
    assert only_rejection(MUCKED.partition("5 USD from")[0]).cut_off
    assert only_rejection(LIMIT.replace("Texas Hold'em", "7 Card Stud")).unsupported
    assert "stack is unknown" in only_rejection(without(WALK, "Seat 2:")).reason
    assert "converted" in only_rejection(WALK.replace("1 *****", "1 ***** (Other Room)")).reason


def test_a_hero_whose_name_ends_in_a_verb():
    assert only_hand(MUCKED.replace("Hero", "Hero calls")).actions == only_hand(MUCKED).actions


def test_a_spin_that_leaves_out_the_uncalled_chips():
    hand = only_hand((Path(__file__).parents[1] / "cases/partypoker_spins_uncalled.txt").read_text("utf-8"))
    assert nets(hand) == {"Ann": 320, "Hero": -300, "Bob": -20}
    assert (hand.entry.buy_in, hand.outcome) == (5 * UNIT, Outcome(True, 3, 0))


def test_the_main_pot_holds_no_uncalled_bet_even_one_below_the_rake():
    hand = only_hand("""\
        ***** Hand History for Game 53 *****
        $0.50/$1 USD NL Texas Hold'em - Monday, May 02, 10:00:00 EDT 2011
        Table Birch (Real Money)
        Seat 1 is the button
        Seat 1: Amber ( $51 USD )
        Seat 2: Hero ( $50 USD )
        Amber posts small blind [$0.50 USD].
        Hero posts big blind [$1 USD].
        Amber is all-In  [$50.50 USD]
        Hero is all-In  [$49 USD]
        ** Dealing Flop ** [ 2c, 7d, Jh ]
        ** Dealing Turn ** [ 4c ]
        ** Dealing River ** [ 9s ]
        Amber wins $97 USD from the main pot with a pair of Twos.
    """)
    assert (nets(hand), hand.rake) == ({"Amber": 47, "Hero": -50}, 3 * UNIT)


def test_implied_blinds_need_the_button():
    implied = "\n".join(line for line in ANTES.split("\n") if " blind [" not in line)
    assert nets(only_hand(implied)) == nets(only_hand(ANTES))
    assert "no button" in only_rejection(implied.replace("Seat 4 is the button\n", "")).reason
