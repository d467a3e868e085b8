"""Write each starting hand's exact equity against each other: `python -m scripts.preflop_equities`."""

from collections import Counter
from importlib.resources import files
from itertools import permutations
from pathlib import Path

import numpy as np

from tracker.estimates.holdings import HANDS
from tracker.odds import cards, engine, kernels, ranges

_RENAMINGS = [str.maketrans(cards.SUITS, "".join(order)) for order in permutations(cards.SUITS)]


def equity(hand: str, other: str) -> float:
    own = ranges.combinations_of(hand)[0]
    alike = [way for way in _RENAMINGS if cards.mask(own.translate(way)) == cards.mask(own)]
    theirs = [
        holding for holding in ranges.combinations_of(other) if not cards.mask(holding) & cards.mask(own)
    ]
    kinds = Counter(min(holding.translate(way) for way in alike) for holding in theirs)
    total = 0.0
    for holding, count in kinds.items():
        shares = engine.enumerate_deals("holdem", engine.numbers([own, holding])[None], "", "")[
            :2, kernels.SHARE
        ]
        total += count * shares[0] / shares.sum()
    return total / len(theirs)


def main() -> None:
    found = np.full((len(HANDS), len(HANDS)), 5_000)
    for row, column in zip(*np.triu_indices(len(HANDS), 1), strict=True):
        found[row, column] = round(10_000 * equity(HANDS[row], HANDS[column]))
        found[column, row] = 10_000 - found[row, column]
    np.savetxt(Path(str(files("tracker.estimates"))) / "preflop_equities.csv", found, "%d", ",")


if __name__ == "__main__":
    main()
