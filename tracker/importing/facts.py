"""Raw columns, through the SQL in `sql/facts`, to the tables that are stored.

Rows are matched up by their numbers here, which takes half the time of joins in the SQL.
"""

from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

import duckdb
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from tracker import definitions
from tracker.store.schema import HAND_COLUMNS
from tracker.store.snapshot import OFFLINE

_SEATS_NEED = [
    "game", "kind", "small_blind", "big_blind", "antes", "anonymous", "all_cards_printed", "showdown",
]  # fmt: skip


class Raw(NamedTuple):
    """`seats` follow the order of the hands. `parts` and `actions` are there once a play, in its order."""

    hands: pa.Table
    seats: pa.Table
    parts: pa.Table
    actions: pa.Table


def _joined(sources: Sequence[Raw]) -> Raw:
    plays = starts(np.array([pc.max(raw.hands["play"]).as_py() + 1 for raw in sources]))
    renumbered = [
        raw._replace(hands=widened(raw.hands, play=pc.add(raw.hands["play"], first)))
        for raw, first in zip(sources, plays, strict=True)
    ]
    tables = zip(*renumbered, strict=True)
    return Raw(*(pa.concat_tables(each, promote_options="default").combine_chunks() for each in tables))


def derive(sources: Sequence[Raw]) -> dict[str, pa.Table]:
    """The `hands`, `player_hands` and `actions` tables; nothing if there are no hands."""
    if not sources:
        return {}
    hands, seats, parts, actions = _joined(sources)
    seated, steps, play = (hands[name].to_numpy() for name in ("players", "steps", "play"))
    model = np.unique(play, return_index=True)[1]  # the first hand of each play
    first_seat, first_part, actor = starts(seated), starts(seated[model]), actions["player"].to_numpy()
    hand_of_seat = np.repeat(np.arange(len(hands)), seated)
    part_of_seat = runs(first_part[play], seated)
    part_of_action = np.repeat(first_part, steps[model]) + actor
    hero_seat, stacks = pc.add(hands["hero"], first_seat), seats["stack"].to_numpy()
    second_stack = stacks[np.lexsort((-stacks, hand_of_seat))[first_seat + 1]]

    found = _run(
        raw_hands=widened(hands, hand=np.arange(len(hands)), hero=seats["name"].take(hero_seat)),
        raw_seats=widened(
            seats,
            hands.select(_SEATS_NEED).take(hand_of_seat),
            folded=parts["folded"].take(part_of_seat),
            is_hero=np.isin(np.arange(len(seats)), hero_seat.drop_null().to_numpy()),
            second_stack=second_stack[hand_of_seat],
        ),
        raw_parts=widened(
            parts,
            hands.select(["players", "showdown"]).take(np.repeat(model, seated[model])),
            part=np.arange(len(parts)),
            turn=parts["order"],
        ),
        raw_actions=widened(
            actions,
            play=np.repeat(np.arange(len(model)), steps[model]),
            step=runs(1, steps[model]),
            part=part_of_action,
            position=parts["position"].take(part_of_action),
            turn=parts["order"].take(part_of_action),
        ),
    )
    in_play = runs(starts(steps[model])[play], steps)
    return {
        "hands": found["hands"],
        "player_hands": widened(
            found["seats"],
            found["hands"].select(HAND_COLUMNS).take(hand_of_seat),
            found["parts"].take(part_of_seat),
        ),
        "actions": widened(
            found["actions"].take(in_play),
            hand_key=np.repeat(hands["hand_key"].to_numpy(), steps),
            player=seats["name"].take(np.repeat(first_seat, steps) + actor[in_play]),
        ),
    }


def widened(*tables: pa.Table, **columns: Any) -> pa.Table:
    """Side by side. A later column replaces an earlier one of its name."""
    return pa.table({name: table[name] for table in tables for name in table.column_names} | columns)


def starts(counts: NDArray[Any]) -> NDArray[Any]:
    found: NDArray[Any] = np.cumsum(counts) - counts
    return found


def runs(firsts: NDArray[Any] | int, counts: NDArray[Any]) -> NDArray[Any]:
    """So many numbers counted up from each first one, end to end.

    >>> runs(np.array([7, 2]), np.array([2, 3])).tolist()
    [7, 8, 2, 3, 4]
    """
    found: NDArray[Any] = np.arange(counts.sum()) + np.repeat(firsts - starts(counts), counts)
    return found


@cache
def _engine() -> duckdb.DuckDBPyConnection:
    # One thread, since there is a worker for each core.
    db = duckdb.connect(config={**OFFLINE, "threads": 1, "temp_directory": ""})
    db.execute(definitions.sql("facts/macros"))
    return db


def _run(**raw: pa.Table) -> dict[str, pa.Table]:
    with _engine().cursor() as db:
        db.execute("SET enable_progress_bar = false")
        for name, table in raw.items():
            db.register(name, table)
        for name, kind in (("moves", "TABLE"), ("preflop", "VIEW"), ("postflop", "VIEW")):
            db.execute(f"CREATE TEMP {kind} {name} AS\n{definitions.sql(f'facts/{name}')}")
        found = {
            name: db.sql(definitions.sql(f"facts/{name}")).to_arrow_table()
            for name in ("hands", "parts", "seats", "actions")
        }
    # Joins lose the order of their rows; the other two keep it.
    return found | {"hands": found["hands"].sort_by("hand"), "parts": found["parts"].sort_by("part")}
