import numpy as np
import pytest

from tests.helpers import run
from tracker.odds import matchups, push_fold_charts, ranges
from tracker.odds.equity import equity
from tracker.odds.matchups import HANDS, SHARES
from tracker.odds.push_fold import Game, Table


def spots(*table, **options):
    found = push_fold_charts.calculate(*table, **options)
    return {(spot["position"], *spot["against"]): spot for spot in found["spots"]}


@pytest.mark.parametrize(
    ("stack", "ante", "shoves", "calls", "value"),
    [
        (5, 0, 71.5, 61.8, 0.056),
        (10, 0, 58.1, 37.3, -0.045),
        (10, 0.125, 62.7, 42.1, -0.05),
        (15, 0, 45.7, 28.5, -0.127),
        (20, 0, 40, 21.7, -0.183),
    ],
)
def test_heads_up_matches_the_known_equilibrium(stack, ante, shoves, calls, value):
    found = run(
        None, "calc", "push-fold", "--stacks", f"{stack},{stack + 7}", "--ante", ante, "--format", "json"
    ).json
    assert [spot["percent"] for spot in found["spots"]] == pytest.approx([shoves, calls], abs=0.5)
    assert found["values"]["SB"] == pytest.approx(value, abs=0.001)
    assert 0 < found["exploitability"] < 0.002
    listed = len(ranges.parse(found["spots"][0]["range"]))
    assert 100 * listed / 1326 == pytest.approx(shoves, abs=1.5)


def test_exploitability_sees_a_bad_strategy():
    game = Game(Table([10, 10], [0.5, 1], [0, 0], [0, 0]))
    always_shove_never_call = np.array([[1.0], [1], [1e-9]]).repeat(169, axis=1)
    gain = (20 * (matchups.dealt_against() * matchups.equities()).sum(axis=1) - 9).clip(0) @ SHARES
    assert game.exploitability(always_shove_never_call) == pytest.approx(gain, rel=1e-4)


def test_a_short_stack_in_between_protects_nobody():
    found = spots([10, 1.2, 12])
    assert (found["SB", "BTN"]["percent"] > 95, found["BTN",]["percent"] < 40) == (True, True)
    assert 15 < found["BB", "BTN", "SB"]["percent"] < 30


def test_antes_widen_and_a_bubble_tightens():
    chips, ante = spots([8, 20, 8, 8]), spots([8, 20, 8, 8], bb_ante=1)
    bubble = spots([8, 20, 8, 8], payouts=[50, 30, 20])
    assert ante["CO",]["percent"] > chips["CO",]["percent"] + 3
    assert bubble["BB", "BTN"]["percent"] < chips["BB", "BTN"]["percent"] / 2
    assert bubble["BTN",]["percent"] > chips["BTN",]["percent"] + 20


def test_one_prize_is_the_same_as_chips():
    chips, money = spots([6, 9, 12]), spots([6, 9, 12], payouts=[27])
    for name, spot in chips.items():
        assert money[name]["values"]["A9s"] == pytest.approx(spot["values"]["A9s"], abs=0.02)


@pytest.mark.parametrize("hand", ["AA", "AJo", "55", "T9s"])
def test_an_overcall_is_valued_near_its_sampled_equity(hand):
    game = Game(Table([10, 10, 10], [0, 0.5, 1], [0] * 3, [0] * 3))
    play = np.ones((len(game.spots), 169))
    for spot, share in (((0,), "30%"), ((0, 1), "15%")):
        play[game.row[spot]] = np.isin(HANDS, list(map(ranges.starting_hand, ranges.parse(share))))
    gain = game.appraise(play.clip(1e-9)).gains[game.row[0, 1, 2], HANDS.index(hand)]
    real = equity([hand, "30%", "15%"], samples=100_000).players[0].equity
    assert 100 * (gain + 9) / 30 == pytest.approx(real, abs=2)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--stacks 1500,1500", "in big blinds"),
        ("--stacks 9,0.4,9", "more than its blind"),
        ("--stacks 9,9 --payouts 5,5", "nothing to play for"),
        ("--stacks " + "9," * 11, "from 2 to 10"),
    ],
)
def test_a_table_outside_the_model_is_refused(options, words):
    done = run(None, "calc", "push-fold", *options.split())
    assert (done.status, words in done.err) == (2, True)
