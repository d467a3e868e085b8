"""Where a player loses money. Every comparison is a test, and all are judged together."""

from typing import Any

import polars as pl

from tracker.analysis import findings, review, scopes, stats, uncertainty
from tracker.analysis.scopes import InScope
from tracker.queries.selection import Selection

_SUGGESTIVE = 0.1  # a p-value under which an unproven finding is still worth a line
_SCHEMA: dict[str, Any] = {
    "category": pl.String,
    "spot": pl.String,
    "verdict": pl.String,
    "supported": pl.Boolean,
    "kind": pl.String,
    "game": pl.String,
    "sample": pl.Int64,
    "value": pl.Float64,
    "low": pl.Float64,
    "high": pl.Float64,
    "benchmark": pl.Float64,
    "unit": pl.String,
    "cost": pl.Float64,
    "p_value": pl.Float64,
    "sentence": pl.String,
    "filter": pl.String,
    "scope": pl.String,
    "scope_label": pl.String,
    "query": pl.List(pl.List(pl.String)),
}


def leaks(selection: Selection, *, everything: bool = False) -> pl.DataFrame:
    """Each scope's findings, the one played most lately first."""
    found = [in_scope(each, everything=everything) for each in scopes.each_scope(selection)]
    return pl.concat([pl.DataFrame([], _SCHEMA), *found])


def in_scope(
    scope: InScope,
    *,
    everything: bool = False,
    prices: pl.DataFrame | None = None,
    pools: stats.Pools | None = None,
) -> pl.DataFrame:
    """Findings with a cost come first: the proven, then the unproven. `fine` ones are left out unless asked for."""
    if sum(each.hands for each in scope.scopes) < findings.LEAST_SAMPLE:
        return pl.DataFrame([], _SCHEMA)
    selection = scope.selection
    own = stats.keyed(selection.run("pool"))
    hands: dict[tuple[str, str], int] = {}
    for row in own.values():
        hands[row["kind"], row["game"]] = hands.get((row["kind"], row["game"]), 0) + row["hands"]
    prices = review.priced(selection) if prices is None else prices
    decided = list(findings.priced(selection, prices, own))
    found = [
        *findings.folding(selection, hands, prices),
        *findings.losing(selection, hands),
        *findings.unlike_pool(selection, own, pools),
    ]
    # Priced decisions are few and made of other evidence, so they are a family of tests of their own.
    passed = [
        passes for family in (decided, found) for passes in uncertainty.holm([f.p_value for f in family])
    ]
    rows: list[dict[str, Any]] = []
    for finding, supported in zip([*decided, *found], passed, strict=True):
        proven = "differs" if finding.cost is None else "leak"
        verdict = proven if supported else "unclear" if finding.p_value < _SUGGESTIVE else "fine"
        caveat = _doubt(finding) if verdict == "unclear" else ""
        extra = {"verdict": verdict, "supported": supported, "sentence": finding.sentence + caveat}
        rows.append(
            finding._asdict()
            | extra
            | {"filter": finding.filter.as_options(), "query": finding.filter.pairs()}
            | {"scope": scope.about()["scope"], "scope_label": scope.label}
        )
    rows.sort(
        key=lambda r: (
            r["verdict"] == "fine",
            r["cost"] is None,
            not r["supported"],
            -hands[r["kind"], r["game"]],  # a cost is per 100 hands of its own game, however few were played
            -(r["cost"] or 0),
            r["p_value"],
        )
    )
    return pl.DataFrame([row for row in rows if everything or row["verdict"] != "fine"], _SCHEMA)


def _doubt(finding: findings.Finding) -> str:
    """A small gap from the pool is no finding, even where the sample shows that there is one."""
    if finding.category == "pool" and not finding.low <= finding.benchmark <= finding.high:
        return " The sample cannot yet show that the gap is large enough to matter."
    return " The sample cannot support this yet."
