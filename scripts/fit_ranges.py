"""Fit the built-in tables of `tracker.estimates`: `python -m scripts.fit_ranges HANDS_WITH_EVERY_CARD_PRINTED`."""

import json
import sys
import tempfile
from collections import defaultdict
from importlib.resources import files
from pathlib import Path
from typing import Any

import numpy as np
from scipy import optimize, sparse

import tracker
from tracker.estimates import holdings, model

CREDIT = (
    "Fitted to six-handed no-limit Bovada hands of 2019 from santiweight/poker-handhistory (BSD-3-Clause)."
)
# Ridge penalties: slight on what all situations share, and firm on how one departs from it.
_SHARED, _PARTICULAR = 0.05, {"preflop": 1.0, "lead": 6.0, "facing": 4.0}
_FEWEST = 50  # decisions, for a situation's usual rates to be known


def decisions(db: tracker.Database) -> list[dict[str, Any]]:
    """Every opponent's, with the features of the cards that they held, and their file."""
    selection = db.select({"pool": True, "game": "holdem", "betting": "nl", "where": "cards_always_known"})
    held = selection.query(
        "SELECT hand_key, player, cards, source_file FROM selected JOIN hands USING (hand_key)"
    )
    selection.register("wanted", held.select("hand_key", "player"))
    rows = (
        selection.run("evidence")
        .drop_nulls("step")
        .join(held, ["hand_key", "player"])
        .sort("hand_key", "step")
        .to_dicts()
    )
    rows = [
        row for row in rows if row["cards"] in holdings.NUMBER and model.allowed(row)[model.choice_of(row)]
    ]
    for row in rows:
        row["features"] = model.features(row)[holdings.NUMBER[row["cards"]]].copy()
    return rows


def _fit_kind(kind: str, rows: list[dict[str, Any]]) -> tuple[dict[str, Any], np.ndarray]:
    terms = [model.terms(row) for row in rows]
    names = {term: at for at, term in enumerate(sorted({term for each in terms for term in each}))}
    features = np.array([row["features"] for row in rows])
    width, choices = features.shape[1], len(model.CHOICES[kind])
    of_row = np.repeat(np.arange(len(rows)), [len(each) for each in terms])
    columns = np.array([names[term] for each in terms for term in each])[:, None] * width + np.arange(width)
    design = sparse.csr_array((features[of_row].ravel(), (of_row.repeat(width), columns.ravel())))
    taken, allowed = (
        np.eye(choices)[[model.choice_of(row) for row in rows]],
        np.array([model.allowed(row) for row in rows]),
    )
    penalty = np.repeat([_SHARED if term.endswith(": all") else _PARTICULAR[kind] for term in names], width)[
        :, None
    ]

    def chances(weights: np.ndarray) -> np.ndarray:
        odds = np.exp((design @ weights).clip(-60, 60)) * allowed
        return odds / odds.sum(axis=1, keepdims=True)

    def loss(flat: np.ndarray) -> tuple[float, np.ndarray]:
        weights = flat.reshape(-1, choices)
        found = chances(weights)
        value = -np.log((found * taken).sum(axis=1)).sum() + (penalty * weights**2).sum() / 2
        return value, (design.T @ (found - taken) + penalty * weights).ravel()

    best = optimize.minimize(
        loss, np.zeros(design.shape[1] * choices), jac=True, method="L-BFGS-B", options={"maxiter": 250}
    )
    weights = best.x.reshape(len(names), width, choices)
    return {term: weights[at].round(3).tolist() for term, at in names.items()}, chances(
        weights.reshape(-1, choices)
    )


def fit(rows: list[dict[str, Any]]) -> dict[str, Any]:
    weights, by_situation = {}, defaultdict(list)
    for kind, group in model.GROUPS.items():
        own = [row for row in rows if model.kind_of(row) == kind]
        found, chances = _fit_kind(kind, own)
        weights |= found
        for row, shares in zip(own, chances @ np.eye(3)[group], strict=True):
            if row["can_raise"]:
                by_situation[row["situation"]].append(shares)
    weak, shown = max(row["bluffs"] for row in rows)  # the counts only grow
    usual: dict[str, Any] = {"bluffs": round(weak / shown, 4)}
    for situation, shares in sorted(by_situation.items()):
        if len(shares) >= _FEWEST:
            mean = np.mean(shares, axis=0)
            # Where the cards decide the action, the log odds must move further to change its overall rate.
            gain = (mean * (1 - mean) + 1e-9) / (
                np.mean(np.array(shares) * (1 - np.array(shares)), axis=0) + 1e-9
            )
            usual[situation] = [mean.round(4).tolist(), gain.round(2).tolist()]
    return {
        "credit": CREDIT,
        "hands": len({row["hand_key"] for row in rows}),
        "weights": weights,
        "usual": usual,
    }


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch, tracker.open(scratch) as db:
        db.import_paths(*sys.argv[1:])
        text = json.dumps(fit(decisions(db)), separators=(",", ":")).replace(']],"', ']],\n"')
    (Path(str(files("tracker.estimates"))) / "ranges.json").write_text(f"{text}\n", "utf-8")


if __name__ == "__main__":
    main()
