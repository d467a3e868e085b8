"""Unibet's two layouts."""

from datetime import UTC, datetime
from pathlib import Path

import pytest

from parsers.game.hand import Entry
from tests.parsers.helpers import SAMPLES, nets, only_hand, only_rejection

SPIN = (Path(__file__).parents[1] / "cases/unibet_2026.txt").read_text("utf-8")
WALK, RETURNED_BET, *_, LIMIT = (SAMPLES / "unibet/scenarios_cash.txt").read_text("utf-8").split("\n\n\n")


def test_a_tournament_of_2026():
    hand = only_hand(SPIN)
    assert nets(hand) == {"Ann": -20, "cy": 20}
    assert hand.entry == Entry("5550061", None, "EUR", 18_600, 1_400)
    assert (hand.played_at, hand.max_seats) == (datetime(2026, 5, 2, 20, tzinfo=UTC).timestamp(), 3)


def test_the_account_marks_the_hero_and_is_no_part_of_the_key():
    anns = only_hand(SPIN.replace("[Unibet_00aa]", "").replace("Ann", "Ann[Unibet_77ff]"))
    assert (only_hand(SPIN).hero.name, anns.hero.name) == ("cy", "Ann")
    assert anns.key == only_hand(SPIN).key


def test_cards_printed_because_they_were_shown_are_not_a_sample_of_all_holdings():
    heads_up = (
        SPIN.replace("Seat 3: Bob (500)\n", "").replace("Dealt in Bob\n", "").replace("Bob folds\n", "")
    )
    assert not only_hand(heads_up.replace("Bob has", "cy[Unibet_00aa] has")).all_cards_printed


def test_the_layout_of_2021():
    hand = only_hand(LIMIT)
    assert (hand.table_name, hand.currency, hand.hero.name) == ("€100 FL", "EUR", "Hero")


def test_the_summary_must_agree_with_the_bets():
    assert "summary says" in only_rejection(RETURNED_BET.replace("result: €-19", "result: €-18")).reason


def test_a_later_section_of_the_export_is_no_part_of_the_hand():
    assert only_hand(SPIN + "\n=== OTHER ===\n\nAnn came 2nd\n") == only_hand(SPIN)


@pytest.mark.parametrize("post", ["new player's blind", "missed big blind", "small & big blinds"])
def test_a_newcomers_blind_and_a_returned_bet_named_before_its_amount(post):
    text = (
        WALK.replace("*** Hole", f"Cobalt posts {post} €1\n*** Hole")
        .replace("Cobalt folds", "Cobalt raises €3 to €4")
        .replace("Basalt wins €1.50", "Basalt folds\nUncalled bet returned to Cobalt: €3\nCobalt wins €2.50")
        .replace("pot €1.50", "pot €2.50")
        .replace("won €1.50, net result: €0.50", "won €0, net result: €-1")
    )
    assert nets(only_hand(text))["Cobalt"] == 1.5
