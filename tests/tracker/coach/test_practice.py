"""What a drill tells of a hand, and what a habit's trend is set beside."""

import pytest

from tests.tracker.answers.test_tournaments import LOTTERY, game
from tracker.answers import sharing
from tracker.selection import one_hand


def test_a_drill_tells_of_folds_only_after_the_flop(demo):
    folds = "SELECT hand_key FROM decisions WHERE street = '{}' AND action = 'fold'"
    key, seat, step = demo.sql(
        f"SELECT hand_key, seat, step FROM decisions WHERE street = 'turn' AND hand_key IN ({folds.format('flop')}) "
        f"AND hand_key IN ({folds.format('preflop')}) ORDER BY ALL LIMIT 1"
    ).row(0)
    (hand,) = one_hand.as_played(demo.select(), [key])
    before, after = sharing.so_far(hand, seat, step).split("\nFlop")
    assert (" folds" in before, " posts" in before, " folds" in after) == (False, False, True)


def test_shoving_is_set_beside_strong_shoves_and_not_all_raises(db, tmp_path):
    db.import_paths(game(tmp_path / "in", 11, LOTTERY))
    raising, shoving = (
        db.progress(action="raise", all_in=all_in)["strong"].item() for all_in in (False, True)
    )
    chances = db.review(everything=True)["options"]
    shoves = sum(option["strong"] for options in chances for option in options if option["all_in"])
    assert 0 < shoving == pytest.approx(shoves / len(chances))
    assert shoving < raising
