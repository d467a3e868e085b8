"""Write the tables of `tracker.odds.matchups`: `python -m scripts.preflop_equities`. It takes some minutes."""

from collections import Counter
from importlib.resources import files
from itertools import permutations
from pathlib import Path

import numpy as np

from tracker.odds import cards, engine, kernels, matchups, ranges
from tracker.odds.equity import equity
from tracker.odds.matchups import HANDS

_FITTED, _CHECKED = ("35%", "18%"), (("60%", "30%"), ("15%", "7%"), ("any", "10%"))
_RENAMINGS = [str.maketrans(cards.SUITS, "".join(order)) for order in permutations(cards.SUITS)]


def matchup(hand: str, other: str) -> tuple[float, float]:
    """The first one's equity, and the chance of a split."""
    own = ranges.combinations_of(hand)[0]
    alike = [way for way in _RENAMINGS if cards.mask(own.translate(way)) == cards.mask(own)]
    theirs = [
        holding for holding in ranges.combinations_of(other) if not cards.mask(holding) & cards.mask(own)
    ]
    kinds = Counter(min(holding.translate(way) for way in alike) for holding in theirs)
    share = ties = 0.0
    for holding, count in kinds.items():
        tally = engine.enumerate_deals("holdem", engine.numbers([own, holding])[None], "", "")[:2]
        wins, splits = tally[:, kernels.WIN], tally[0, kernels.TIE]
        share += count * (wins[0] + splits / 2) / (wins.sum() + splits)
        ties += count * splits / (wins.sum() + splits)
    return share / len(theirs), ties / len(theirs)


def three_way(hand: str, against: tuple[str, str]) -> tuple[float, float, float]:
    """Sampled equities: against the first range, the second, and both."""
    tables = ([against[0]], [against[1]], against)
    first, second, both = (
        equity([hand, *others], samples=400_000).players[0].equity / 100 for others in tables
    )
    return first, second, both


def _save(name: str, table: np.ndarray) -> None:
    np.savetxt(Path(str(files("tracker.odds"))) / f"preflop_{name}.csv", np.round(10_000 * table), "%d", ",")


def write_three_way() -> None:
    first, second, both = np.array([three_way(hand, _FITTED) for hand in HANDS]).T
    together = (both - first * second) / np.sqrt(first * (1 - first) * second * (1 - second))
    _save("three_way", together)
    for against in _CHECKED:
        first, second, both = np.array([three_way(hand, against) for hand in HANDS]).T
        errors = 100 * np.abs(matchups.beats_both(first, second, together) - both)
        print(
            f"Against {' and '.join(against)}: off by {errors.mean():.1f} points on average, {errors.max():.1f} at most"
        )


def write_heads_up() -> None:
    equities, ties = np.zeros((2, len(HANDS), len(HANDS)))
    for row, column in zip(*np.triu_indices(len(HANDS)), strict=True):
        share, split = matchup(HANDS[row], HANDS[column])
        equities[row, column], equities[column, row] = share, 1 - share
        ties[row, column] = ties[column, row] = split
    _save("equities", equities)
    _save("ties", ties)


if __name__ == "__main__":
    write_heads_up()
    write_three_way()
