"""How often each action is taken, in any spot and by any grouping."""

import math
from collections.abc import Mapping
from typing import Any

import polars as pl

from parsers.game.hand import STREETS
from parsers.game.hand_classes import MADE
from reports.wording import SHOWDOWN_BIAS
from tracker.analysis import scopes, stats, uncertainty
from tracker.analysis.scopes import InScope
from tracker.definitions import OF_CARDS
from tracker.errors import UsageError, one_of
from tracker.odds.ranges import GRID
from tracker.queries.conditions import words
from tracker.queries.options import ACTIONS, DRAWS, POSITIONS, SIZES, TEXTURES, Trait
from tracker.queries.selection import Selection

SPLIT_DRAWS = ("flush", "open", "gutshot", "missed_flush", "missed_straight", "none")
_SPR = {"0-1": (0, 1), "1-3": (1, 3), "3-6": (3, 6), "6-13": (6, 13), "13+": (13, 1e18)}
# The order that players expect labels in; others go by how common they are.
ORDER = [
    *STREETS,
    "unopened",
    "limp",
    "none",
    *ACTIONS,
    "3-bet",
    "4-bet",
    *POSITIONS,
    *MADE,
    *SIZES,
    *_SPR,
    *TEXTURES,
    *(hand for row in GRID for hand in row),
]
_FEWEST_FOR_MARGIN = 20


def band(column: str, bands: Mapping[str, tuple[float, float]]) -> str:
    return (
        f"CASE {' '.join(f'WHEN {column} < {most} THEN {name!r}' for name, (_, most) in bands.items())} END"
    )


def draws() -> str:
    """A hand can have several, so it is counted under each."""
    each = ", ".join(f"if({DRAWS[name]}, {name!r}, NULL)" for name in SPLIT_DRAWS)
    return f"list_filter([{each}], lambda draw: draw NOTNULL)"


def _groupings(selection: Selection) -> dict[str, str]:
    plain = selection.query("SELECT * FROM selected_decisions LIMIT 0").columns
    return {name: f'"{name}"' for name in plain if name not in ("hand_key", "fold", "call")} | {
        "size": band("coalesce(size, faced_size)", SIZES),
        "faced_size": band("faced_size", SIZES),
        "spr": band("spr", _SPR),
        "versus": "aggressor_position",
        "draw": f"unnest(coalesce(nullif({draws()}, []), [NULL]))",
        "board": "unnest(coalesce(nullif(flop_textures(board), []), [NULL]))",
        "pot_type": "final_pot_type",
    }


def in_scope(scope: InScope, by: str | None = None) -> pl.DataFrame:
    selection, known = scope.selection, _groupings(scope.selection)
    names = (
        list(dict.fromkeys(one_of(word.replace("-", "_"), known, "grouping") for word in words(by)))
        if by
        else []
    )
    filter = selection.filter
    on_cards = (
        bool(OF_CARDS.intersection(names) or filter.made or filter.draw or filter.cards) and not filter.fair
    )
    is_biased = (
        "cards NOTNULL AND NOT cards_always_known AND (hand_key, step, seat) NOT IN (FROM called_river_bets)"
    )
    keyed = (
        "SELECT action, hand_key, seat, net_bb, adjusted_net_bb, "
        + (is_biased if on_cards else "false")
        + " AS is_biased"
    )
    source = "selected_decisions"
    for at, name in enumerate(names):  # one at a time, so that two lists multiply
        source = f"(SELECT *, {known[name]} AS key_{at} FROM {source})"
    fields = ", ".join(["nothing := 0", *(f'"by {name}" := key_{at}' for at, name in enumerate(names))])
    grouped = f"{keyed}, struct_pack({fields}) AS grouping_key FROM {source}"
    frame = selection.run("spots", more={"grouped": grouped}).drop("nothing")
    frame = frame.rename({f"by {name}": name for name in names})
    rows = frame.to_dicts()
    order = sorted(range(len(rows)), key=lambda at: _rank(rows[at], names))
    margin = uncertainty.Z95 * pl.col("std_dev") / pl.col("hands").sqrt()
    return (
        frame[order]
        .with_columns(
            margin=pl.when(pl.col("hands") >= _FEWEST_FOR_MARGIN).then(margin),
            scope=pl.lit(scope.about()["scope"], pl.String),
            scope_label=pl.lit(scope.label),
        )
        .drop("std_dev")
    )


def _rank(row: dict[str, Any], names: list[str]) -> tuple[Any, ...]:
    places = [ORDER.index(row[name]) if row[name] in ORDER else math.inf for name in names]
    return *places, -row["decisions"], [str(row[name]) for name in names]


def spots(selection: Selection, by: str | None, *, latest: bool = False) -> pl.DataFrame:
    """Each scope's rows, the one played most lately first."""
    every = (
        [scopes.latest(selection)] if latest else scopes.each_scope(selection) or [scopes.latest(selection)]
    )
    return pl.concat([in_scope(each, by) for each in every])


def pool_of(selection: Selection) -> Selection:
    """The pool in the same spot. What it holds is mostly unseen, so filters on cards are left out."""
    filter = selection.filter
    # Only after the flop is there a hand class or a draw.
    street = filter.street or (",".join(STREETS[1:]) if filter.made or filter.draw else None)
    return selection.pool(Trait.SPOT).narrowed(made=None, draw=None, fair=None, street=street)


def outliers(selection: Selection, stat: str, least: int) -> pl.DataFrame:
    """Opponents by how far their rate of a stat is above their pool's, the surest first."""
    name, rows = selection.lookups.stat_name(stat), []
    if selection.snapshot.stats[name].is_biased:
        raise UsageError(f"Opponents cannot be compared by {name}. {SHOWDOWN_BIAS}")
    pools = stats.pools(selection)
    for row in stats.player_stats(selection.widened(Trait.SPOT).narrowed(pool="true")).to_dicts():
        found, chances = stats.detail(row, name, pools), row[f"{name}_chances"]
        if chances >= least and found["pool"] is not None:
            who = {key: row[key] for key in ("site", "player", "hands", "profile", "scope")}
            rows.append(who | {"chances": chances, "rate": row[name]} | found)
    rows.sort(key=lambda row: (row["pool"] - row["low"], row["player"]))
    return pl.DataFrame(rows, infer_schema_length=None)
