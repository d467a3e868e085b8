from itertools import permutations

import numpy as np
import pytest

from tests.helpers import run
from tracker.odds import icm


def by_every_order(stacks, payouts):
    worth = np.zeros(len(stacks))
    for order in permutations(range(len(stacks))):
        chance = np.prod(
            [stacks[at] / sum(stacks[k] for k in order[place:]) for place, at in enumerate(order)]
        )
        for at, prize in zip(order, payouts, strict=False):
            worth[at] += chance * prize
    return worth


@pytest.mark.parametrize("seed", range(8))
def test_it_agrees_with_brute_force(seed):
    random = np.random.default_rng(seed)
    stacks = random.integers(1, 5000, random.integers(2, 7)).astype(float)
    payouts = sorted(random.integers(1, 100, random.integers(1, 8)).tolist(), reverse=True)
    assert icm.worth(stacks, payouts).equities == pytest.approx(by_every_order(stacks, payouts))


def test_sampling_is_within_its_stated_error(monkeypatch):
    monkeypatch.setattr(icm, "_DRAWS", 1_000_000)
    stacks, payouts = np.arange(1.0, 13), [40, 25, 15, 10, 6, 4]
    found = icm.sampled(stacks, payouts)
    errors = (found.equities - icm.worth(stacks, payouts).equities) / found.errors
    assert 0.3 < np.abs(errors).max() < 3.5
    assert icm.calculate(list(range(1, 81)), list(range(20, 0, -1)))["exact"] is False


def test_of_two_who_bust_the_larger_stack_finishes_higher():
    worth = icm.after_hand(np.array([5.0, 3, 2]), np.array([[10.0, 0, 0]]), [50, 30, 20])
    assert worth[0] == pytest.approx([50, 30, 20], abs=1e-5)


def test_bubble_factors_are_one_in_chips_and_more_on_a_bubble():
    stacks = np.array([5.0, 5, 5, 5])
    assert icm.bubble_factors(stacks, [100])[0][1] == pytest.approx(1)
    # Winning leaves 10, 5 and 5, which is worth 38.33; losing is worth nothing.
    assert icm.bubble_factors(stacks, [50, 30, 20])[0][1] == pytest.approx(25 / (115 / 3 - 25))


@pytest.mark.parametrize("stacks", ["5000,3000,2000", "5,000 3,000 2,000", "5k, 3k, 2k", "5000;3000;2000"])
def test_the_worked_example_as_people_type_it(stacks):
    found = run(
        None, "calc", "icm", "--stacks", stacks, "--payouts", "50%, 30%, 20%", "--format", "json"
    ).json
    assert found["equities"] == pytest.approx([38.39, 32.75, 28.86], abs=0.005)


@pytest.mark.parametrize(
    ("stacks", "payouts", "words"),
    [
        ("5,000,3,000", "50,30", "two things"),
        ("5,0", "9", "above nothing"),
        ("5", "9", "from 2"),
        ("5,3", "30,50", "first place down"),
        ("5,x", "9", "'x'"),
    ],
)
def test_a_wrong_table_is_explained(stacks, payouts, words):
    done = run(None, "calc", "icm", "--stacks", stacks, "--payouts", payouts)
    assert (done.status, words in done.err) == (2, True)


def test_a_deal_shares_every_cent():
    found = icm.deal([7, 7, 7], [600, 300, 200], leave=100)
    assert sorted(found["icm"]) == sorted(found["chip_chop"]) == [333.33, 333.33, 333.34]
    assert icm.deal([6, 3, 1], [500, 300, 200])["chip_chop"] == [440, 320, 240]
