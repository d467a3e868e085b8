"""BetRivers' splashed pots."""

from datetime import UTC, datetime
from pathlib import Path

from tests.parsers.helpers import nets, only_hand, only_rejection

SPLASHED = (Path(__file__).parents[1] / "cases/betrivers.txt").read_text("utf-8")


def test_a_splashed_pot():
    hand = only_hand(SPLASHED)
    assert (hand.site, hand.hero.name, hand.house_money, hand.rake) == (
        "betrivers",
        "corrie_9",
        12_500,
        8_300,
    )
    assert nets(hand) == {"Tarn B": -0.1, "corrie_9": 8.77, "Scree": -8.25}
    assert hand.played_at == datetime(2026, 1, 28, 3, 48, tzinfo=UTC).timestamp()


def test_a_lost_splash_is_noticed():
    assert "does not balance" in only_rejection(SPLASHED.replace("STP Added: $1.25\n", "")).reason


def test_a_tournament_is_not_stored_as_cash():
    text = SPLASHED.replace(": Hold'em", ": Tournament #5, Hold'em")
    assert "tournaments" in only_rejection(text).reason
