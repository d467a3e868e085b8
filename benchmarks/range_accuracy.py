"""How well estimated ranges tell equity: `python -m benchmarks.range_accuracy HANDS_WITH_EVERY_CARD [CHART.html]`.

Whole files are held out in turn. The tables and the boosted trees are fitted to the rest, and each estimates
the equity of a player who faces a bet or raise in a heads-up pot, against the cards really held.
"""

import sys
import tempfile
from pathlib import Path

import numpy as np
import plotly.io
from scipy.optimize import least_squares
from sklearn.ensemble import HistGradientBoostingRegressor

import tracker
from reports.figures.theme import BLUE, GREY, figure, line
from scripts import fit_ranges
from tracker.analysis import review
from tracker.estimates import equities, holdings, model, prices

FOLDS = 3
FACED = {"everyone": True, "street": "flop,turn,river", "facing": "bet,raise"}


def held_out(db):
    rows = fit_ranges.decisions(db)
    files = sorted({row["source_file"] for row in rows})
    cards = {
        (key, name): held
        for key, name, held in db.sql("SELECT hand_key, player, cards FROM player_hands").rows()
    }
    for fold in range(FOLDS):
        tested = set(files[fold::FOLDS])
        tables = model.load(fit_ranges.fit([row for row in rows if row["source_file"] not in tested]))
        where = f"hand_key IN (SELECT hand_key FROM hands WHERE list_contains({list(tested)}, source_file))"
        for spot, _, found in review.estimates(db.select(FACED | {"where": where}), tables):
            if (theirs := cards[spot["hand_key"], spot["opponent"]]) not in holdings.NUMBER:
                continue
            each = equities.against_each(spot["cards"], spot["board"])
            random = each[holdings.possible(spot["cards"] + spot["board"])].mean()
            pot_type = ("limped", "raised", "3-bet", "4-bet").index(spot["pot_type"])
            known = random, len(spot["board"]), spot["faced_size"], spot["facing"] == "raise", pot_type
            yield fold, 100 * each[holdings.NUMBER[theirs]], 100 * found.equity[1], found.splits, *known


def cross_corrected(estimate, splits, truth, fold, is_river):
    """Each fold by the correction that fits the others. The one that fits them all is printed, to be shipped."""
    found = np.zeros(len(truth))

    def fitted(rows):
        def gaps(correction):
            return prices.corrected(estimate[rows] / 100, splits[rows], *correction) - truth[rows] / 100

        return least_squares(gaps, (-0.1, 0.9), diff_step=0.01).x

    for river in (False, True):
        alike = is_river == river
        print(f"CORRECTION[{river}] = {fitted(alike).round(2).tolist()}")
        for each in range(FOLDS):
            rows = alike & (fold == each)
            correction = fitted(alike & (fold != each))
            found[rows] = 100 * prices.corrected(estimate[rows] / 100, splits[rows], *correction)
    return found


def groups(estimate, truth, many):
    return [
        (estimate[part].mean(), truth[part].mean()) for part in np.array_split(np.argsort(estimate), many)
    ]


def main():
    prices.CORRECTION = dict.fromkeys(prices.CORRECTION, (0, 1))
    with tempfile.TemporaryDirectory() as scratch, tracker.open(scratch) as db:
        db.import_paths(sys.argv[1])
        table = np.array(list(held_out(db)), float)
    (fold, truth, plain, splits), known = table[:, :4].T, table[:, 4:]
    ours = cross_corrected(plain, splits, truth, fold, known[:, 1] == 10)
    trees = np.zeros(len(truth))
    for each in range(FOLDS):
        fitted = HistGradientBoostingRegressor(max_depth=3, learning_rate=0.05, max_iter=150, random_state=0)
        trees[fold == each] = fitted.fit(known[fold != each], truth[fold != each]).predict(
            known[fold == each]
        )
    print(f"{len(truth):,} decisions")
    for name, estimate in (
        ("Random hand", 100 * known[:, 0]),
        ("Boosted trees", trees),
        ("Uncorrected", plain),
        ("Estimated ranges", ours),
    ):
        fifths = " ".join(f"{said - was:+.1f}" for said, was in groups(estimate, truth, 5))
        error = np.sqrt(((estimate - truth) ** 2).mean())
        print(f"{name:17} root mean square error {error:.1f}; mean error by fifth {fifths}")
    if len(sys.argv) > 2:
        said, was = zip(*groups(ours, truth, 20), strict=True)
        traces = [
            line([0, 100], [0, 100], "Perfect", GREY, 1, "dot"),
            line(said, was, "A twentieth of the held-out decisions", BLUE, mode="markers"),
        ]
        chart = figure(traces, "Estimated equity (%)", "Equity against the cards really held (%)")
        plotly.io.write_html(chart, Path(sys.argv[2]))


if __name__ == "__main__":
    main()
