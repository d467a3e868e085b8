import numpy as np
import pytest

from tracker.risk import ruin


@pytest.mark.parametrize("start", [60, 200])
@pytest.mark.slow
def test_the_formula_for_moving_down_agrees_with_a_simulation(start):
    rate, spread, low, high, level = 10, 80, 0.1, 0.25, 100
    random, money = np.random.default_rng(0), np.full(6_000, float(start))
    for _ in range(12_000):  # ten hands a step
        blind = np.where(money >= level, high, low) * (money > 0)
        money += blind * random.normal(rate / 10, spread / 10**0.5, len(money))
    assert (money <= 0).mean() == pytest.approx(
        ruin.risk_moving_down(rate, spread, low, high, level, start), abs=0.025
    )


def test_moving_down_has_the_plain_formula_at_its_ends():
    assert ruin.risk_moving_down(5, 90, 1, 2, 0, 3000) == pytest.approx(ruin.risk(5, 90, 1500))
    assert ruin.risk_moving_down(5, 90, 1, 2, 1e6, 3000) == pytest.approx(ruin.risk(5, 90, 3000))
    level = ruin.move_down_level(5, 90, 1, 2, 0.05)
    assert ruin.risk_moving_down(5, 90, 1, 2, level, level) == pytest.approx(0.05)
