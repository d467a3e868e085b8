"""Lines and faults that every line-by-line room can have."""

import re

import pytest

from parsers.game.hand import Rejection
from tests.parsers.helpers import SAMPLES, nets, only_hand, only_rejection, read


def cash_hands(site):
    return (SAMPLES / site / "scenarios_cash.txt").read_text("utf-8").split("\n\n\n")


@pytest.mark.parametrize("words", ["leaves the table", "has left the table."])
@pytest.mark.parametrize(
    "site", ["888", "betonline", "coinpoker", "fulltilt", "partypoker", "unibet", "winamax", "wpn"]
)
def test_a_player_leaves(site, words):
    walk = cash_hands(site)[0]
    hand = only_hand(re.sub(r"(?m)^Hero\S* folds.*", rf"\g<0>\nHero {words}\nguest77 {words}", walk))
    assert [player.name for player in hand.players if player.left_table] == ["Hero"]


@pytest.mark.parametrize("site", ["betonline", "coinpoker", "fulltilt", "unibet", "winamax", "wpn"])
def test_a_hand_closed_after_the_small_blind_was_cancelled(site):
    lines = cash_hands(site)[0].split("\n")
    kept = [line for line in lines if not re.search("big blind|fold|Dealt", line)]
    (result,) = read("\n".join(kept))
    assert result == Rejection("the room cancelled this hand", result.hand_id)


@pytest.mark.parametrize("site", ["888", "partypoker"])
def test_a_lost_limp_does_not_pass_for_less_rake(site):
    text = re.sub("Cobalt calls.*\n", "", cash_hands(site)[1])
    assert "Cobalt misses a turn" in only_rejection(text).reason


@pytest.mark.parametrize("site", ["888", "partypoker"])
def test_a_fold_may_come_early(site):
    text = cash_hands(site)[1]
    early = text.replace("Flint folds\n", "").replace("Cobalt calls", "Flint folds\nCobalt calls")
    assert nets(only_hand(early)) == nets(only_hand(text))
