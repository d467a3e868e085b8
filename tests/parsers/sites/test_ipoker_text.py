"""iPoker hands as PokerTracker exports them."""

from pathlib import Path

import pytest

from parsers.game.chips import UNIT
from parsers.game.hand import Entry, Hand
from tests.parsers.helpers import SAMPLES, nets, only_hand, only_rejection, read, read_file

CASH, TOURNAMENT = (
    (SAMPLES / f"ipoker/scenarios_text_{kind}.txt").read_text("utf-8") for kind in ("cash", "tournament")
)
WALK, RETURNED_BET, MUCKED, *_ = CASH.split("\n\n\n")
ANTES, SHORT_BLIND = TOURNAMENT.split("\n\n\n")


def old_hand(body, stack="100,000"):
    seats = "".join(
        f"Seat {n}: {name} (${stack}.00 in chips)\n" for n, name in enumerate(("Ann", "Bob", "Cy"), 1)
    )
    return f"GAME #5: Texas Hold'em NL $1/$2 2012/01/23 20:00:00\nTable Elm\n\n{seats}\n" + (
        f"Ann: SB $1; Bob: BB $2; {body}".replace("; ", "\n")
    )


def test_an_export_in_a_western_code_page():
    (hand,) = read_file(Path(__file__).parents[1] / "cases/ipoker_text_export.txt")
    assert (nets(hand), hand.currency, hand.hero.cards) == ({"Hero": -1, "Ann": 1}, "EUR", "7d2s")


@pytest.mark.parametrize("names", [{}, {"Amber": "Player 1", "Basalt": "Player 2", "Cobalt": "Player 3"}])
def test_a_hand_has_the_key_of_its_xml(names):
    def keys(pattern):
        found = set()
        for path in (SAMPLES / "ipoker").glob(pattern):
            text = path.read_text("utf-8")
            for name, placeholder in names.items():
                text = text.replace(name, placeholder)
            hands = [hand for hand in read(text) if isinstance(hand, Hand)]
            found |= {(hand.key, hand.anonymous, hand.entry) for hand in hands}
        return found

    assert len(keys("scenarios*.txt")) == 8
    assert keys("scenarios*.txt") == keys("scenarios*.xml")


def test_a_knockouts_price():
    hand = only_hand(ANTES.replace("$10 + $1", "€4,50 + €4,50 + €1"))
    assert hand.entry == Entry("8800001", "Evening Six", "EUR", 9 * UNIT, UNIT)


def test_a_tournament_without_its_number_is_not_taken_for_cash():
    assert "number is missing" in only_rejection(ANTES.replace("Table Evening", "")).reason


def test_a_blind_printed_as_an_all_in():
    assert only_hand(SHORT_BLIND.replace("Post BB", "Allin")) == only_hand(SHORT_BLIND)


def test_old_raises_are_chips_added_and_winnings_hold_the_uncalled_bet():
    body = "Cy: Fold; Ann: Raise to $5; Bob: Fold; Total pot $8 Rake $0; Ann: wins $8"
    hand = only_hand(old_hand(body, "200"))
    assert (nets(hand), hand.pot) == ({"Ann": 2, "Bob": -2}, 4 * UNIT)


def test_a_newcomer_posts_both_blinds_as_one():
    body = "Cy: Post BB $3; Cy: Check; Ann: Fold; Bob: Raise (NF) $8; Cy: Fold; "
    body += "Total pot $12 Rake $0; Bob: wins $12"
    assert nets(only_hand(old_hand(body, "200"))) == {"Ann": -1, "Bob": 4, "Cy": -3}


def test_without_stacks_a_short_call_is_an_all_in():
    body = (
        "Cy: Raise (NF) $50; Ann: Fold; Bob: Raise $18; *** FLOP *** [d6 sJ h10]; *** TURN *** [sK]; "
        "*** RIVER *** [cA]; Total pot $69 Rake $2; Cy: wins $30; Bob: wins $39"
    )
    assert nets(only_hand(old_hand(body))) == {"Ann": -1, "Bob": 19, "Cy": -20}
    assert "to call" in only_rejection(old_hand(body, "200")).reason


def test_a_call_listed_above_its_bet():
    swapped = MUCKED.replace("Hero: Bet $4.00\nFlint: Call $4.00", "Flint: Call $4.00\nHero: Bet $4.00")
    assert swapped != MUCKED
    assert only_hand(swapped) == only_hand(MUCKED)
