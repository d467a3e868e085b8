"""Hands to Arrow tables, and through the SQL in `sql/facts` to the tables that are stored."""

from collections.abc import Sequence
from functools import cache
from itertools import chain
from typing import Any

import duckdb
import numpy as np
import pyarrow as pa

from parsers.model import Action, Entry, Hand, Outcome, Player
from parsers.strength import describe, strength
from tracker import definitions
from tracker.odds.adjusted import adjust
from tracker.store.snapshot import OFFLINE

_TEXT, _NUMBER, _FLAG = pa.string(), pa.int64(), pa.bool_()
_TYPES = {str: _TEXT, str | None: _TEXT, int: _NUMBER, int | None: _NUMBER, bool: _FLAG}
_NO_ENTRY, _NO_OUTCOME = (None,) * len(Entry._fields), (None,) * len(Outcome._fields)
_SHOWDOWNS = pa.schema(
    {"row": _NUMBER, "made_hand": _TEXT, "all_in": _TEXT, "all_in_equity": pa.float64(), "adjusted_net": _NUMBER}
)


def columns(records: Sequence[Any], kind: type) -> dict[str, pa.Array]:
    """The plain fields of some named tuples, a column each."""
    fields = kind.__annotations__.items()
    values = zip(*records, strict=True) if records else [()] * len(fields)
    return {
        name: pa.array(column, _TYPES[hint])
        for (name, hint), column in zip(fields, values, strict=True)
        if hint in _TYPES
    }


@cache
def _engine() -> duckdb.DuckDBPyConnection:
    # One thread, since there is a worker for each core.
    db = duckdb.connect(config={**OFFLINE, "threads": 1, "temp_directory": ""})
    db.execute("SET enable_progress_bar = false")
    db.execute(definitions.sql("facts/macros"))
    return db


def derive(hands: Sequence[Hand], paths: Sequence[str]) -> dict[str, pa.Table]:
    """The `hands`, `player_hands` and `actions` tables of these hands."""
    with _engine().cursor() as db:
        for name, table in _raw_tables(hands, paths).items():
            db.register(name, table)
        db.execute(f"CREATE TEMP TABLE hands AS\n{definitions.sql('facts/hands')}")
        for name in ("moves", "preflop", "postflop"):
            db.execute(f"CREATE TEMP {'TABLE' if name == 'moves' else 'VIEW'} {name} AS\n{definitions.sql(f'facts/{name}')}")
        return {
            "hands": db.sql("FROM hands ORDER BY hand").to_arrow_table(),
            "player_hands": db.sql(definitions.sql("facts/player_hands")).to_arrow_table(),
            "actions": db.sql(definitions.sql("facts/actions")).to_arrow_table(),
        }


def _named(hand: Hand) -> Sequence[Player]:
    """Where a room hides names, the hand's id joins each, so that no query can pool two people."""
    if not hand.anonymous:
        return hand.players
    return [p if p.is_hero else p._replace(name=f"{p.name} #{hand.hand_id}") for p in hand.players]


def _raw_tables(hands: Sequence[Hand], paths: Sequence[str]) -> dict[str, pa.Table]:
    number = np.arange(len(hands))
    seated = np.array([len(hand.players) for hand in hands])
    steps = np.array([len(hand.actions) for hand in hands])
    first_row = np.cumsum(seated) - seated

    players = columns(list(chain.from_iterable(map(_named, hands))), Player)
    players |= {"row": np.arange(seated.sum()), "hand": np.repeat(number, seated)}
    players |= {"player": players.pop("name"), "turn": players.pop("order")}

    actions = columns(list(chain.from_iterable(hand.actions for hand in hands)), Action)
    actions["row"] = np.repeat(first_row, steps) + actions.pop("player").to_numpy()
    actions["hand"] = np.repeat(number, steps)
    actions["step"] = np.arange(steps.sum()) - np.repeat(np.cumsum(steps) - steps, steps) + 1

    entries = columns([hand.entry or _NO_ENTRY for hand in hands], Entry)
    entries |= {"tournament_name": entries.pop("name"), "buy_in_currency": entries.pop("currency")}
    heroes = pa.array([next((p.name for p in hand.players if p.is_hero), None) for hand in hands], _TEXT)
    facts = columns(hands, Hand) | entries | columns([hand.outcome or _NO_OUTCOME for hand in hands], Outcome)
    facts |= {
        "hand": number,
        "hand_key": facts.pop("key"),
        "players": seated,
        "hero": heroes,
        "has_hero": heroes.is_valid(),
        "showdown": pa.array([bool(hand.pots) for hand in hands]),
        "other_boards": pa.array([" ".join(hand.other_boards) or None for hand in hands], _TEXT),
        "source_file": pa.array(paths, _TEXT),
    }
    return {
        "raw_hands": pa.table(facts),
        "raw_players": pa.table(players),
        "raw_actions": pa.table(actions),
        "raw_showdowns": _showdowns(hands, first_row.tolist()),
    }


def _showdowns(hands: Sequence[Hand], first_rows: list[int]) -> pa.Table:
    """A row per player at a showdown: the hand made, and what an all-in was worth."""
    rows = []
    for hand, first_row in zip(hands, first_rows, strict=True):
        if not hand.pots:
            continue
        status, nets, equities = adjust(hand) or (None, None, None)
        whole = 8 if hand.game.startswith("omaha") else 4
        for index in hand.pots[0].contenders:
            cards = hand.players[index].cards or ""
            known = len(cards) >= whole and len(hand.board) == 10
            made = describe(hand.game, strength(hand.game, cards, hand.board)) if known else None
            rows.append((first_row + index, made, status, equities and equities[index], nets and nets[index]))
    return pa.table(list(zip(*rows, strict=True)), schema=_SHOWDOWNS) if rows else _SHOWDOWNS.empty_table()
