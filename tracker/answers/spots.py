"""How often each action is taken, in any spot and by any grouping."""

import math
from collections.abc import Mapping
from typing import Annotated, Any

import polars as pl

from parsers.game.hand import STREETS
from parsers.game.hand_classes import MADE
from reports import wording
from reports.blocks import Blocks, Mix, Para, Section, Table, Text, quiet, rate
from tracker.answers import stats
from tracker.answers.answer import Answer, Row, link, with_scope
from tracker.answers.feature import Ask
from tracker.definitions import OF_CARDS
from tracker.odds.ranges import GRID
from tracker.risk import uncertainty
from tracker.selection import caveats
from tracker.selection.conditions import DRAWS
from tracker.selection.filters import Filters
from tracker.selection.grains import Grains
from tracker.selection.options import TEXTURES
from tracker.selection.population import Population
from tracker.selection.values import ACTIONS, FACING, POSITIONS, SIZES, words

SPLIT_DRAWS = ("flush", "open", "gutshot", "missed_flush", "missed_straight", "none")
_SPR = {"0-1": (0, 1), "1-3": (1, 3), "3-6": (3, 6), "6-13": (6, 13), "13+": (13, math.inf)}
# The order that players expect labels in; others go by how common they are.
ORDER = [
    *(*STREETS, *FACING[:3], *ACTIONS, *FACING[3:], *POSITIONS),
    *(*MADE, *SIZES, *_SPR, *TEXTURES, *sum(GRID, ())),
]
FEWEST_FOR_MARGIN = 20
_DATES = ("day", "week", "month")
_SEEN_AT_SHOWDOWN = (
    "cards NOTNULL AND NOT cards_always_known AND (hand_key, step, seat) NOT IN (FROM called_river_bets)"
)
_FACING = {"unopened": "first in", "limp": "after a limp", "none": "with no bet yet"}
_BY = "made, draw, size, board, position, versus, player, week, month, or any column of decisions."


def situation(street: str, facing: str) -> str:
    return f"{street.capitalize()}, {_FACING.get(facing, f'facing a {facing}')}"


def band(column: str, bands: Mapping[str, tuple[float, float]]) -> str:
    cases = " ".join(f"WHEN {column} < {min(most, 1e18)} THEN {name!r}" for name, (_, most) in bands.items())
    return f"CASE {cases} END"


def draws() -> str:
    """A hand can have several, so it is counted under each."""
    each = ", ".join(f"if({DRAWS[name]}, {name!r}, NULL)" for name in SPLIT_DRAWS)
    return f"list_filter([{each}], lambda draw: draw NOTNULL)"


def _groupings(population: Population) -> dict[str, str]:
    plain = population.source.lookups.columns(f"({Grains(Filters()).selected_decisions()})")
    return {name: f'"{name}"' for name in plain if name not in ("hand_key", "fold", "call")} | {
        "size": band("coalesce(size, faced_size)", SIZES),
        "faced_size": band("faced_size", SIZES),
        "spr": band("spr", _SPR),
        "versus": "aggressor_position",
        "draw": f"unnest(coalesce(nullif({draws()}, []), [NULL]))",
        "board": "unnest(coalesce(nullif(flop_textures(board), []), [NULL]))",
        "pot_type": "final_pot_type",
        **{name: stats.groupings()[name].removeprefix("0, ") for name in _DATES},
    }


def counted(population: Population, by: str | None = None) -> pl.DataFrame:
    known = _groupings(population) if by else {}
    names = list(dict.fromkeys(stats.grouping(word, known) for word in words(by))) if by else []
    is_on_cards = bool(OF_CARDS & set(names)) or population.picks_by_cards
    is_biased = _SEEN_AT_SHOWDOWN if is_on_cards else "false"
    source = "selected_decisions"
    for at, name in enumerate(names):  # one at a time, so that two lists multiply
        source = f"(SELECT *, {known[name]} AS key_{at} FROM {source})"
    fields = ", ".join(["nothing := 0", *(f'"by {name}" := key_{at}' for at, name in enumerate(names))])
    columns = f"action, hand_key, seat, net_bb, adjusted_net_bb, {is_biased} AS is_biased"
    grouped = f"SELECT {columns}, struct_pack({fields}) AS grouping_key FROM {source}"
    frame = (
        population.remembered("spots", more={"grouped": grouped})
        .drop("nothing")
        .rename({f"by {name}": name for name in names})
    )
    rows = frame.to_dicts()
    margin = pl.when(pl.col("hands") >= FEWEST_FOR_MARGIN).then(
        uncertainty.Z95 * pl.col("std_dev") / pl.col("hands").sqrt()
    )
    ordered = frame[sorted(range(len(rows)), key=lambda at: _rank(rows[at], names))]
    return with_scope(ordered.with_columns(margin=margin).drop("std_dev"), population)


def _rank(row: Row, names: list[str]) -> tuple[Any, ...]:
    places = [ORDER.index(row[name]) if row[name] in ORDER else math.inf for name in names]
    dates = [str(row[name]) for name in names if name in _DATES]
    return *dates, *places, -row["decisions"], [str(row[name]) for name in names]


def _label(value: Any) -> Text:
    return Text("unknown" if value is None else wording.cell(value), "name")


def spots(population: Population, *, by: Annotated[str | None, Ask(_BY, "COLUMN,...")] = None) -> Answer:
    frame = counted(population, ",".join(by) if isinstance(by, list | tuple) else by)
    keys = frame.columns[: frame.columns.index("decisions")] or ["whose"]

    def show(rows: list[Row]) -> Blocks:
        if not by:
            rows = [row | {"whose": "Selected"} for row in rows]
        if not by and "pool" not in population.filters:
            whose = "The pool, any cards" if population.picks_by_cards else "The pool"
            rows += [row | {"whose": whose} for row in counted(population.pool_in_spot()).to_dicts()]
        used = [action for action in ACTIONS if any(row[action] for row in rows)]
        headings = [key.replace("_", " ").capitalize() for key in keys]
        yield Table(
            [*headings, ">Decisions", *(f">{action.capitalize()} %" for action in used), ">bb a hand"],
            (
                [
                    *(_label(row[key]) for key in keys),
                    f"{row['decisions']:,}",
                    *(wording.number(row[action], 1) for action in used),
                    rate(row["adjusted_bb_per_hand"], 2, row["margin"]),
                ]
                for row in rows
            ),
        )
        margins = " ± is the 95% margin." if any(row["margin"] for row in rows) else ""
        yield quiet(f"Results are for the whole hand, all-in adjusted.{margins}")

    notes = [
        f"{caveats.BIASED} For river bets, --fair keeps a fair one." if frame["biased"].any() else "",
        wording.CALLED_BETS if population.is_fair else "",
    ]
    return Answer(population, frame, show, notes, "No decision matches.")


def common(population: Population) -> Section:
    """For a report: what is done in each situation, beside the pool."""
    own, pool = (
        counted(each, "street,facing").to_dicts() for each in (population, population.pool_in_spot())
    )
    theirs = {(row["street"], row["facing"]): row for row in pool}
    lines = (
        [
            Text(situation(*key), link=link("/study", population, street=key[0], facing=key[1])),
            f"{row['decisions']:,}",
            *(each and Mix({action: each[action] for action in ACTIONS}) for each in (row, theirs.get(key))),
        ]
        for row in own
        if row["decisions"] >= FEWEST_FOR_MARGIN and (key := (row["street"], row["facing"]))
    )
    return Section(
        "The common spots",
        [Table(["Situation", ">Decisions?", "What is done (%)", "The pool (%)"], lines), key_to_colours()],
    )


def key_to_colours(actions: tuple[str, ...] = ACTIONS) -> Section:
    swatches = Para([Text(action, f"swatch {action}") for action in actions])
    return Section("", [swatches], "plain", is_for_pages=True)
