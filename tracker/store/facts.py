"""Hands, through the SQL in `sql/facts`, to the tables that are stored. That SQL is their one schema."""

import threading
from collections.abc import Iterable, Sequence
from functools import cache
from operator import itemgetter
from typing import Any, NamedTuple, get_type_hints

import duckdb
import numpy as np
import pyarrow as pa

from parsers.game.hand import Action, Entry, Hand, Outcome, Player
from parsers.game.hand_classes import HandClass
from tracker import definitions

DERIVED_TABLES = definitions.FACTS[-3:]

# On as few rows as a batch has, these cost the planner more than they save.
_NEEDLESS_PASSES = "join_order,statistics_propagation,compressed_materialization"
_DERIVING = threading.Lock()  # threads share the engine, and the names of its tables

_TEXT, _NUMBER = pa.string(), pa.int64()
_TYPES = {
    str: _TEXT,
    str | None: _TEXT,
    int: _NUMBER,
    int | None: _NUMBER,
    bool: pa.bool_(),
    float | None: pa.float64(),
}


class Showdown(NamedTuple):
    """What one player made, and what their all-in was worth."""

    player_row: int
    made_hand: str | None
    all_in: str | None = None
    all_in_equity: float | None = None
    adjusted_net: int | None = None


class Holding(NamedTuple):
    player_row: int
    street: int
    hand_class: HandClass


def _columns(records: Sequence[Any], kind: type) -> dict[str, pa.Array]:
    """The plain fields of some named tuples, a column each. A record may be None, if all are plain."""
    hints = get_type_hints(kind)
    plain = {at: (name, _TYPES[hint]) for at, (name, hint) in enumerate(hints.items()) if hint in _TYPES}
    if len(plain) < len(hints):
        pick = itemgetter(*plain)
        records = [pick(each) for each in records]
    # Row by row, since gathering a column from so many tuples would wait on memory for each value.
    rows = pa.array(records, pa.struct(plain.values()))
    return dict(zip(rows.type.names, rows.flatten(), strict=True))


def _texts(values: Iterable[str]) -> pa.Array:
    return pa.array([value or None for value in values], _TEXT)


def _named(hand: Hand) -> list[Player]:
    """Where a room hides names, the hand's id joins each, so that no query can pool two people."""
    return [p if p.is_hero else p._replace(name=f"{p.name} #{hand.hand_id}") for p in hand.players]


def raw_tables(
    hands: Sequence[Hand], paths: Sequence[str], showdowns: Sequence[Showdown], holdings: Sequence[Holding]
) -> dict[str, pa.Table]:
    """What the facts read. `hand`, `player_row` and `action_row` number the rows of each, from 0."""
    numbers = np.arange(len(hands))
    seated = np.array([len(hand.players) for hand in hands], int)
    steps = np.array([len(hand.actions) for hand in hands], int)

    about = _columns(hands, Hand) | _columns([hand.outcome for hand in hands], Outcome)
    entries = _columns([hand.entry for hand in hands], Entry)
    entries["tournament_name"], entries["buy_in_currency"] = entries.pop("name"), entries.pop("currency")
    about |= entries | {
        "hand": numbers,
        "hand_key": about.pop("key"),
        "showdown": pa.array([bool(hand.pots) for hand in hands], pa.bool_()),
        "other_boards": _texts(" ".join(hand.other_boards) for hand in hands),
        "other_heroes": _texts("\n".join(hand.other_heroes) for hand in hands),
        "source_file": _texts(paths),
    }
    players = _columns(
        [p for hand in hands for p in (_named(hand) if hand.anonymous else hand.players)], Player
    )
    players |= {"hand": numbers.repeat(seated), "player_row": np.arange(seated.sum())}
    actions = _columns([action for hand in hands for action in hand.actions], Action)
    actions |= {
        "hand": numbers.repeat(steps),
        "action_row": (rows := np.arange(steps.sum())),
        "step": rows - (steps.cumsum() - steps).repeat(steps) + 1,
        "player_row": (seated.cumsum() - seated).repeat(steps)
        + actions.pop("player").to_numpy(False).astype(int),
    }
    return {
        "raw_hands": pa.table(about),
        "raw_players": pa.table(players),
        "raw_actions": pa.table(actions),
        "raw_showdowns": pa.table(_columns(showdowns, Showdown)),
        "raw_classes": pa.table(
            _columns(holdings, Holding) | _columns([each.hand_class for each in holdings], HandClass)
        ),
    }


@cache
def _engine() -> duckdb.DuckDBPyConnection:
    """Kept, since a new one adds a quarter to the time of a few hands."""
    # One thread, since there is a worker for each core.
    config: dict[str, Any] = {"threads": 1, "temp_directory": "", "disabled_optimizers": _NEEDLESS_PASSES}
    db = duckdb.connect(config=definitions.OFFLINE | config)
    db.execute("SET GLOBAL TimeZone = 'UTC'; CREATE SCHEMA stored")
    db.execute(definitions.sql("facts/macros"))
    return db


def derive(raw: dict[str, pa.Table]) -> dict[str, pa.Table]:
    with _DERIVING, _engine().cursor() as db:
        db.execute("SET enable_progress_bar = false; BEGIN")  # never committed, so nothing is left behind
        for name, table in raw.items():
            db.from_arrow(table).create(name)
        tables = {}
        for name in definitions.FACTS:
            query = definitions.sql(f"facts/{name}")
            if name in DERIVED_TABLES:  # straight to Arrow: a table between the two would take as long again
                tables[name] = db.sql(query).to_arrow_table()
                db.register(f"derived_{name}", tables[name])
                db.execute(f"CREATE VIEW stored.{name} AS FROM derived_{name}")
            else:
                db.execute(f"CREATE TABLE {name} AS\n{query}")
        db.execute(_stats_query())
        stats = db.table("stats").to_arrow_table()
    for name in stats.column_names:
        tables["player_hands"] = tables["player_hands"].append_column(name, stats[name])
    return tables


def _stats_query() -> str:
    """For a table of the built-in stats, row by row beside `player_hands`."""
    stats, numbered = definitions.stats(), "(SELECT *, row_number() OVER () AS n FROM stored.player_hands)"
    return f"""
        CREATE TABLE stats AS WITH decisions AS ({definitions.sql("views/decisions")})
        SELECT COLUMNS({list(stats)}) FROM ({definitions.with_stats(numbered, stats.values())}) ORDER BY n"""


@cache
def column_types() -> dict[str, dict[str, str]]:
    """Of each derived table, in SQL."""
    with _engine().cursor() as db:
        tables = {name: db.from_arrow(table) for name, table in derive(raw_tables([], [], [], [])).items()}
        return {
            name: dict(zip(table.columns, map(str, table.types), strict=True))
            for name, table in tables.items()
        }
