"""Rake that is not printed is bounded by what the room can take, and other fees are told from rake."""

import pytest

from parsers.game.chips import CENT
from tests.parsers.helpers import SAMPLES, only_hand, only_rejection, read_file


def bovada(*lines, stack=500):
    body = "\n".join(lines)
    return f"""\
Ignition Hand #1 TBL#2 HOLDEM No Limit - 2025-07-01 14:00:00
Seat 1: Small Blind (${stack} in chips)
Seat 2: Big Blind (${stack} in chips)
Seat 3: Dealer [ME] (${stack} in chips)
Dealer  [ME] : Set dealer [3]
Small Blind : Small Blind $1
Big Blind : Big blind $2
*** HOLE CARDS ***
{body}
*** SUMMARY ***
"""


def won_on_the_flop(bet, won):
    return bovada(
        f"Dealer  [ME] : Raises ${bet} to ${bet}",
        "Small Blind : Folds",
        f"Big Blind : Calls ${bet - 2}",
        "*** FLOP *** [2c 7d 9h]",
        "Big Blind : Checks",
        "Dealer  [ME] : Bets $10",
        "Big Blind : Folds",
        f"Dealer  [ME] : Hand result ${won}",
    )


@pytest.mark.parametrize(("bet", "won", "cents"), [(10, "19.95", 105), (200, "397", 400)])
def test_rake_within_the_rooms_rate_and_cap(bet, won, cents):
    assert only_hand(won_on_the_flop(bet, won)).rake == cents * CENT


@pytest.mark.parametrize(("bet", "won"), [(10, "19.50"), (200, "390")], ids=["rate", "cap"])
def test_a_larger_gap_is_a_missing_line(bet, won):
    assert "more than the room's rake" in only_rejection(won_on_the_flop(bet, won)).reason


def test_no_flop_no_drop():
    steal = ("Dealer  [ME] : Raises $6 to $6", "Small Blind : Folds", "Big Blind : Folds")
    assert only_hand(bovada(*steal, "Dealer  [ME] : Hand result $5")).rake == 0
    assert "more than" in only_rejection(bovada(*steal, "Dealer  [ME] : Hand result $4.90")).reason


def test_the_lost_call_of_a_player_who_folds_later_does_not_pass_for_less_rake():
    limp = "Dealer  [ME] : Calls $2\n"
    text = bovada(
        f"{limp}Small Blind : Raises $39 to $40",
        "Big Blind : Calls $38",
        "Dealer  [ME] : Folds",
        "*** FLOP *** [2c 7d 9h]",
        "Small Blind : Bets $10",
        "Big Blind : Folds",
        "Small Blind : Hand result $78",
    )
    assert only_hand(text).rake == 400 * CENT
    assert "misses a turn" in only_rejection(text.replace(limp, "")).reason


def test_a_lost_small_blind_is_noticed_though_the_next_player_declines_the_big_one():
    post = "Ann posts small blind [$1]\n"
    text = f"""\
***** 888poker Hand History for Game 5 *****
$1/$2 Blinds No Limit Holdem - *** 04 07 2025 02:30:27
Table Elm 6 Max (Real Money)
Seat 6 is the button
Total number of players : 4
Seat 1: Ann ( $100 )
Seat 2: Bob ( $100 )
Seat 3: Cy ( $100 )
Seat 5: Dee ( $100 )
{post}Bob folds
Cy posts big blind [$2]
** Dealing down cards **
Dee raises [$20]
Ann folds
Cy calls [$18]
** Dealing flop ** [ 4c, Tc, 6c ]
Cy bets [$30]
Dee folds
** Summary **
Cy collected [ $39 ]
"""
    assert only_hand(text).rake == 200 * CENT
    assert "without posting the small blind" in only_rejection(text.replace(post, "")).reason


@pytest.mark.parametrize("site", ["wpn", "coinpoker"])
def test_another_fee_is_told_from_rake(site):
    hands = read_file(SAMPLES / site / "scenarios_cash.txt")
    assert [hand.jackpot / CENT for hand in hands] == [0, 25, 25, 25, 0, 0]
