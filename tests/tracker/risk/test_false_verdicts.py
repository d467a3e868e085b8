"""How often a simulated player, whose true rate is known, is told something false. And that the truth is told in time."""

from collections import Counter

import numpy as np
import pytest

from tracker.risk import ruin, simulation, uncertainty, verdicts
from tracker.risk.uncertainty import Interval

RARELY = 0.04  # the 2.5% beyond one end of a 95% interval, and room for chance
PLAYERS = 500


def field(entrants, paid, steepness):
    prizes = np.arange(1, paid + 1) ** -float(steepness)
    return entrants, 0.9 * entrants * prizes / prizes.sum(), np.full(paid, 1 / entrants)


# Entrants, prizes in buy-ins, and their chances. None has just the shape that the tracker takes for typical.
FORMATS = {
    "heads-up": field(2, 1, 0),
    "double or nothing": field(10, 5, 0),
    "nine players": field(9, 3, 0.8),
    "spin": (
        simulation.LOTTERY_FIELD,
        np.array([2, 3, 5, 10, 25, 100]),
        np.array([0.55, 0.35, 0.08, 0.017, 0.0028, 0.0002]) / 3,
    ),
    "satellite": field(200, 10, 0),
    "180 players": field(180, 27, 1.1),
    "1,000 players": field(1000, 150, 0.9),
    "top-heavy": field(1000, 100, 1.2),
    "10,000 players": field(10_000, 1500, 0.95),
}


def winnings(name, roi, shape):
    _, prizes, chances = FORMATS[name]
    chances = chances * (1 + roi / 100) / (prizes @ chances)
    return np.random.default_rng(1).choice([0, *prizes], shape, p=[1 - chances.sum(), *chances])


def measured(name, won):
    offered = simulation.prizes_on_offer(won, np.ones(len(won)), np.full(len(won), FORMATS[name][0]))
    return uncertainty.roi_interval(100 * (won.mean() - 1), len(won), offered.big), offered


def shares(given):
    counts = Counter(given)
    return Counter({verdict: count / counts.total() for verdict, count in counts.items()})


def told(name, roi, games, players=PLAYERS):
    histories = winnings(name, roi, (players, games))
    return shares(uncertainty.tournament_verdict(measured(name, won)[0], games) for won in histories)


def cash_samples(win_rate, hands, players=4000):
    """The rate and spread that each one sees. Most hands are small, and a few are for stacks: 90 bb/100 in all."""
    sizes, chances = np.array([0.5, 4, 20, 100]), np.array([0.75, 0.19, 0.0544, 0.0056])
    results = np.concatenate([sizes, -sizes]) + win_rate / 100
    counts = np.random.default_rng(1).multinomial(hands, np.tile(chances / 2, 2), players)
    mean = counts @ results / hands
    return zip(100 * mean, 10 * np.sqrt(counts @ results**2 / hands - mean**2), strict=True)


@pytest.mark.parametrize("games", [100, 500])
@pytest.mark.parametrize("name", FORMATS)
def test_a_break_even_player_is_rarely_called_a_winner_or_a_loser(name, games):
    found = told(name, 0, games)
    assert max(found["winning"], found["losing"]) <= RARELY


def test_a_winner_without_a_deep_run_is_not_called_a_loser():
    assert told("1,000 players", 20, 100)["losing"] <= 0.01


@pytest.mark.parametrize("games", [10, 100])
@pytest.mark.parametrize("name", FORMATS)
def test_the_interval_holds_the_true_roi(name, games):
    intervals = [measured(name, won)[0] for won in winnings(name, 20, (PLAYERS, games))]
    assert np.mean([each.low <= 20 <= each.high for each in intervals]) >= 0.92


@pytest.mark.parametrize(
    ("name", "roi", "games", "verdict"),
    [
        ("nine players", 15, 2000, "winning"),
        ("double or nothing", -10, 2000, "losing"),
        ("1,000 players", -50, 2000, "losing"),
    ],
)
def test_a_long_record_gets_its_verdict(name, roi, games, verdict):
    assert told(name, roi, games, players=50)[verdict] >= 0.8


@pytest.mark.parametrize("games", [10, 100, 500])
def test_chip_ev_rarely_misjudges_a_break_even_player(games):
    returns = 3 * np.random.default_rng(1).beta(0.5, 1, (PLAYERS, games)) - 1
    intervals = (
        Interval.around(100 * r.mean(), uncertainty.margin(10 * r.std(ddof=1), games)) for r in returns
    )
    found = shares(uncertainty.tournament_verdict(each, games) for each in intervals)
    assert max(found["winning"], found["losing"]) <= RARELY


@pytest.mark.parametrize("hands", [114, 2000, 20_000, 500_000])
def test_a_cash_bankroll_on_the_edge_is_rarely_misjudged(hands):
    edge = ruin.bankroll_for(3, 90, 0.05)
    found = shares(verdicts.cash_verdict(*seen, hands, edge, 0.05) for seen in cash_samples(3, hands))
    assert max(found["enough"], found["too small"] + found["losing"]) <= RARELY


@pytest.mark.parametrize("hands", [114, 2000, 20_000, 500_000])
def test_a_break_even_cash_player_is_rarely_told_to_move_up_or_called_a_loser(hands):
    samples = list(cash_samples(0, hands))
    assert np.mean([verdicts.move_up_at(*seen, hands, 1, 2, 0.05) <= 10_000 for seen in samples]) <= RARELY
    assert shares(verdicts.cash_verdict(*seen, hands, 10_000, 0.05) for seen in samples)["losing"] <= RARELY


@pytest.mark.parametrize(
    ("win_rate", "bankroll", "verdict"),
    [(8, 10_000, "enough"), (8, 500, "too small"), (-8, 10_000, "losing")],
)
def test_a_long_cash_record_gets_its_verdict(win_rate, bankroll, verdict):
    samples = list(cash_samples(win_rate, 200_000))
    assert shares(verdicts.cash_verdict(*seen, 200_000, bankroll, 0.05) for seen in samples)[verdict] >= 0.8
    moves_up = np.mean([verdicts.move_up_at(*seen, 200_000, 1, 2, 0.05) <= bankroll for seen in samples])
    assert moves_up == pytest.approx(float(verdict == "enough"), abs=0.2)


def bankroll_verdict(name, won, bankroll, horizon):
    rate, offered = measured(name, won)

    def risk_at(true):
        totals = simulation.tournament_totals(true, 0, offered, np.ones(1), horizon, paths=200)
        return simulation.ruined(totals.min(axis=1), bankroll)

    return verdicts.tournament_verdict(rate, len(won), risk_at, 0.05)


@pytest.mark.parametrize("name", ["nine players", "1,000 players"])
def test_a_tournament_bankroll_on_the_edge_is_rarely_misjudged(name):
    edge = 1 - np.percentile((winnings(name, 20, (2000, 300)) - 1).cumsum(axis=1).min(axis=1), 5)
    histories = winnings(name, 20, (100, 200))
    found = shares(bankroll_verdict(name, won, edge, 300) for won in histories)
    assert max(found["enough"], found["too small"] + found["losing"]) <= RARELY
    assert [bankroll_verdict(name, histories.ravel(), edge * times, 300) for times in (0.5, 2)] == [
        "too small",
        "enough",
    ]
