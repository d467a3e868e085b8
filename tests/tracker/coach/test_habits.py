"""Which width of a habit is named."""

import polars as pl
import pytest

from tracker.coach import habits

SEATS = {"SB": range(40), "BTN": range(40, 70), "CO": range(70, 80), "BB": range(80, 200)}


def habit(seats, sureness):
    keys = [key for seat in seats.split() for key in SEATS[seat]]
    rows = pl.DataFrame({"hand_key": keys})
    return habits.Habit({"position": seats}, rows, "fold", len(keys), 1, 999, 9, sureness, False)


@pytest.mark.parametrize(
    ("button", "together", "named"),
    [(3.5, 2.5, ["SB BTN CO"]), (3.5, 1, ["SB", "BTN"]), (1, 2.5, ["SB"]), (1, 3.5, ["SB BTN CO"])],
)
def test_two_leaks_within_a_likely_habit_are_one(button, together, named):
    tried = [habit("SB", 4), habit("BTN", button), habit("SB BTN CO", together), habit("SB BTN CO BB", 0)]
    leaks = [each for each in habits._once(tried) if each.verdict == "leak"]
    assert [each.filters["position"] for each in leaks] == named
