"""Microgaming hands as PokerTracker exports them."""

from tests.parsers.helpers import SAMPLES, only_hand, only_rejection

WALK = (SAMPLES / "microgaming/scenarios_cash.txt").read_text("utf-8").split("\n\n\n")[0]


def test_the_closing_stacks_must_agree():
    assert "ends with" in only_rejection(WALK.replace("at end €100.50", "at end €100.40")).reason


def test_an_anonymous_table():
    assert only_hand(WALK.replace("Larch", "Anonymous (Heads Up)")).anonymous


def test_a_tournament_is_not_taken_for_cash():
    assert "cash game" in only_rejection(WALK.replace("Cash Game", "Tournament")).reason
