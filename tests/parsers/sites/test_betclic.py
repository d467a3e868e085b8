"""Betclic's knockouts, Spins and returned bets."""

from datetime import UTC, datetime
from pathlib import Path

import pytest

from parsers.game.chips import UNIT
from parsers.game.hand import Entry, Outcome
from tests.parsers.helpers import SAMPLES, nets, only_hand, only_rejection, read

KNOCKOUT = (Path(__file__).parents[1] / "cases/betclic.txt").read_text("utf-8")
CASH = (SAMPLES / "betclic/scenarios_cash.txt").read_text("utf-8")
LAST_LINE = "€4.50 to €7.00\n"


def test_a_knockout():
    hand = only_hand(KNOCKOUT)
    assert (hand.hero.name, nets(hand)["Morille88"]) == ("Morille88", 7380)
    assert hand.entry == Entry(
        "01YXD4G7H2J5K8M1N3P6Q9R0ST", "CROCHET DE MIDI", "EUR", 6 * UNIT, 0, None, True
    )
    assert hand.outcome == Outcome(bounties=25_000)
    assert [player.bounty / UNIT for player in hand.players] == [3, 4.5, 5, 3]
    assert hand.played_at == datetime(2026, 4, 18, 11, 52, 37, tzinfo=UTC).timestamp()


def test_a_returned_bet_may_be_left_out_of_the_total_and_the_winnings():
    without = KNOCKOUT.replace("15090", "11590").replace("6300", "2800")
    assert nets(only_hand(without)) == nets(only_hand(KNOCKOUT))


@pytest.mark.parametrize(
    ("finish", "place", "prize"),
    [
        ("12th", 12, 0),
        ("2nd and wins €18.40", 2, 184_000),
        ("1st and wins 30.00 EUR", 1, 300_000),
        ("1st", 1, None),
    ],
)
def test_a_finish(finish, place, prize):
    outcome = only_hand(KNOCKOUT.replace(LAST_LINE, f"{LAST_LINE}Morille88 finished {finish}\n")).outcome
    assert (outcome.place, outcome.prize) == (place, prize)


@pytest.mark.parametrize("finish", ["2nd and wins €18", "2nd for 18.40€", "14"])
def test_a_finish_that_is_cut_or_in_other_words_is_not_taken_for_a_loss(finish):
    text = KNOCKOUT.replace(LAST_LINE, f"{LAST_LINE}Morille88 finished {finish}\n")
    assert "may carry money" in only_rejection(text).reason


def test_a_spin():
    spin = KNOCKOUT.replace("Mode: Tournament", "Mode: Spin").replace(
        "Tournament Type: SKO", "Multiplier: x2"
    )
    assert only_hand(spin).entry.format == "lottery"


@pytest.mark.parametrize("between", ["\n", ""])
def test_hands_without_dashes_between_them(between):
    assert read(CASH.replace("\n\n------------\n\n", between)) == read(CASH)
