import math

import pytest

from tests.helpers import run
from tracker import UsageError, defend, equity, spot_odds
from tracker.odds import draws, ranges, starting_hands
from tracker.odds.starting_hands import Value
from tracker.risk import ruin


@pytest.mark.parametrize(
    ("call", "want"),
    [
        ("pot-odds --pot 100 --bet 33", {"equity_needed": 19.9}),
        ("pot-odds --pot 8 --bet 50%", {"equity_needed": 25, "ratio": 3, "one_in": 4, "bet_share": 50}),
        ("mdf --pot 100 --bet 50", {"mdf": 66.7, "max_fold": 33.3}),
        ("bluff --pot 10 --bet 7 --fold 45", {"ev": 0.65, "break_even": 41.2}),
        ("outs 9", {"next_card": 19.1, "by_river": 35.0, "rule_of_2": 18, "rule_of_4": 36}),
        ("outs 9 --turn", {"next_card": 19.6, "by_river": 19.6}),
        (
            "m --stack 4500 --small-blind 100 --big-blind 200 --ante 25 --players 6",
            {"m": 10, "effective_m": 6},
        ),
        ("ruin --win-rate 3 --std-dev 90 --bankroll 3000", {"risk_of_ruin": 10.8}),
        ("ruin --win-rate -1 --std-dev 90 --bankroll 3000bb", {"risk_of_ruin": 100}),
        (
            "ruin --win-rate 2.5 --std-dev 100 --bankroll 5991 --hands 100000",
            {
                "risk_of_ruin": 5,
                "risk_of_ruin_uncertain": 30.4,
                "chance_of_winner": 78.5,
                "bankroll_needed": 5991.5,
            },
        ),
    ],
)
def test_calculators(call, want):
    got = run(None, "calc", *call.split(), "--format", "json").json
    assert {key: got[key] for key in want} == pytest.approx(want, abs=0.05)


@pytest.mark.parametrize(
    "call",
    [
        "mdf --pot 0 --bet 5",
        "mdf --pot nan --bet 5",
        "pot-odds --pot 5 --bet x",
        "bluff --pot 1 --bet 1 --fold 101",
        "outs 48",
        "ruin --win-rate 1 --std-dev 0 --bankroll 5",
    ],
)
def test_impossible_figures_are_a_wrong_call(call):
    assert run(None, "calc", *call.split()).status == 2


@pytest.mark.parametrize(
    ("rate", "hands", "bankroll"), [(50, 3, 10_000), (-400, 2, 10**9), (5, 10**9, 3000), (0, 100, 1)]
)
def test_uncertain_risk_equals_the_risk_averaged_over_win_rates(rate, hands, bankroll):
    error, steps = 100 / math.sqrt(hands / 100), [n / 2000 for n in range(-16_000, 16_001)]
    averaged = (
        sum(ruin.risk(rate + z * error, 100, bankroll) * math.exp(-z * z / 2) for z in steps)
        / 2000
        / math.sqrt(2 * math.pi)
    )
    assert ruin.uncertain_risk(rate, 100, bankroll, hands) == pytest.approx(averaged, abs=2e-4)


def test_risk_within_a_horizon():
    assert ruin.risk_within(0, 100, 1000, 10_000) == pytest.approx(
        0.3173, abs=1e-4
    )  # twice Φ(−1), by reflection
    assert ruin.risk_within(3, 90, 3000, 10**9) == pytest.approx(ruin.risk(3, 90, 3000))
    assert ruin.risk_within(-500, 20, 10**6, 10**9) == 1


def test_defending_a_hundred_combinations_keeps_67():
    found = defend("TT+,AK,AQ,AJ,KQ,98s,9h9d,9c9s", "7d4s2c", 100, 50)
    assert (found["combinations"], found["defend"], sum(hand["defend"] for hand in found["hands"])) == (
        100,
        67,
        67,
    )


def test_defence_goes_by_equity_so_draws_count():
    found = defend("JhTh,3c3d", "9h8h2c", 100, 100, against="AA,A9s")
    assert [(h["cards"], h["equity"]) for h in found["holdings"]] == [
        ("JhTh", pytest.approx(equity(["JhTh", "AA,A9s"], "9h8h2c").players[0].equity))
    ]


@pytest.mark.parametrize(
    ("hole", "board", "outs"),
    [
        ("9s8s", "7s6sKd", {"straight flush": 2, "flush": 7, "straight": 6, "one pair": 6}),
        ("AhKd", "Kc7s2d", {"three of a kind": 2, "two pair": 3}),
        ("7h7d", "Kc7s2d", {"four of a kind": 1, "full house": 6}),
        ("2c3d", "AhKhQh9h", {"one pair": 4}),
        ("AhKd", "Kc7s2d3h4h", {}),
    ],
)
def test_outs_from_the_strongest_down(hole, board, outs):
    assert [(made, len(found)) for made, found in draws.outs("holdem", hole, board).items()] == list(
        outs.items()
    )


@pytest.mark.parametrize(
    ("game", "hole", "board", "nuts"),
    [
        ("holdem", "AhKh", "Qh7h2h", True),
        ("holdem", "AhKh", "9h7h6h", False),
        ("holdem", "2c3d", "AhKhQhJhTh", True),
        ("omaha", "AhKdQd2c", "Qh7h2h3h", False),
    ],
)
def test_nuts(game, hole, board, nuts):
    assert draws.is_nuts(game, hole, board) is nuts


def test_sklansky_groups():
    groups = {hand: starting_hands.sklansky_group(hand) for hand in ranges.by_strength()}
    assert [list(groups.values()).count(n) for n in range(1, 10)] == [5, 5, 6, 8, 18, 10, 18, 15, 84]
    assert [groups[hand] for hand in ("AKs", "AKo", "A2s", "K9s", "K8s", "A9o", "72o")] == [
        1,
        2,
        5,
        6,
        7,
        8,
        9,
    ]


def test_odds_for_cards_as_people_type_them():
    found = spot_odds(["ah", "K♥", "10s 10d"], "qh 7h 2c", pot=100, bet="50%")
    assert [player["hand"] for player in found["players"]] == ["AhKh", "TsTd"]
    assert [found[key] for key in ("exact", "outs", "nuts", "sklansky_group", "rank")] == [
        True,
        15,
        False,
        1,
        8,
    ]
    assert found["pot_odds"]["verdict"] == "call"


def test_own_results_replace_the_built_in_ones_once_there_are_enough():
    own = [Value("BTN", 9, 8, 10, 100, "yours"), Value("CO", 9, 8, 10, 99, "yours")]
    values = starting_hands.values("72o", own)
    assert [value.position for value in values if value.source == "yours"] == ["BTN"]
    assert all(-1.2 < value.ev < 0.1 for value in values if value.source == "built-in")
    assert min(value.ev for value in starting_hands.values("AA")) > 5


def test_outs_that_still_lose_are_told_from_those_that_win():
    dead, drawing = (
        spot_odds([hand, "QsQd"], board) for hand, board in (("AhKd", "Qh7s2c3d"), ("AhKh", "Qh7h2c3d"))
    )
    assert (dead["players"][0]["equity"], dead["outs"], dead["winning_outs"]) == (0, 6, 0)
    # Two of the nine hearts pair the board.
    assert (drawing["winning_outs"], drawing["players"][0]["equity"]) == (7, pytest.approx(100 * 7 / 44))


def test_a_defence_range_follows_dead_cards_and_the_game():
    spot = "AA,66,22", "Kd9s7c", 10, 5
    assert [
        defend(*spot, **more)["combinations"] for more in ({}, {"dead": "AsAh"}, {"game": "shortdeck"})
    ] == [18, 13, 12]
    # A6 is a straight only with a short deck.
    assert defend("A6s", "9s8d7cKhKd", 10, 5, "QQ", game="shortdeck")["weakest_equity"] == 100
    with pytest.raises(UsageError, match="Omaha"):
        defend(*spot, game="omaha")
