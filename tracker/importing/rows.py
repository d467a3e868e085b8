"""Hands to Arrow tables, and through the SQL in `sql/facts` to the tables that are stored."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import chain
from typing import Any

import duckdb
import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from parsers.model import Action, Entry, Hand, Outcome, Player
from parsers.strength import describe, strength
from tracker import definitions
from tracker.odds.adjusted import adjust
from tracker.store.snapshot import OFFLINE

_TEXT, _NUMBER = pa.string(), pa.int64()
_TYPES = {str: _TEXT, str | None: _TEXT, int: _NUMBER, int | None: _NUMBER, bool: pa.bool_()}
_SHOWDOWNS = pa.schema(
    {
        "row": _NUMBER,
        "made_hand": _TEXT,
        "all_in": _TEXT,
        "all_in_equity": pa.float64(),
        "adjusted_net": _NUMBER,
    }
)
_CHUNK = 250  # hands; so few are still in the processor's cache when they are turned into columns


def _columns(records: Sequence[Any], kind: type) -> dict[str, pa.Array]:
    """The plain fields of some named tuples, a column each. A record may be None."""
    fields = [
        (at, name, _TYPES[hint])
        for at, (name, hint) in enumerate(kind.__annotations__.items())
        if hint in _TYPES
    ]
    if not any(records):
        return {name: pa.nulls(len(records), type) for _, name, type in fields}
    width = len(kind.__annotations__)
    flat = list(
        chain.from_iterable(records if all(records) else [each or (None,) * width for each in records])
    )
    return {name: pa.array(flat[at::width], type) for at, name, type in fields}


def _starts(counts: NDArray[Any]) -> NDArray[Any]:
    found: NDArray[Any] = np.cumsum(counts) - counts
    return found


def _within(counts: NDArray[Any]) -> NDArray[Any]:
    """0, 1, 2... through each group, for groups of these sizes."""
    found: NDArray[Any] = np.arange(counts.sum()) - np.repeat(_starts(counts), counts)
    return found


@cache
def _engine() -> duckdb.DuckDBPyConnection:
    # One thread, since there is a worker for each core.
    db = duckdb.connect(config={**OFFLINE, "threads": 1, "temp_directory": ""})
    db.execute(definitions.sql("facts/macros"))
    return db


class Rows:
    """Hands that were played alike share one play, whose actions are converted and judged only once."""

    def __init__(self) -> None:
        self._waiting: list[tuple[Hand, str]] = []
        self._chunks: dict[str, list[pa.Table]] = defaultdict(list)
        self._plays: dict[int, int] = {}  # by the identity of their actions
        self._kept: list[object] = []  # so that no identity is used twice
        self._showdowns: list[tuple[Any, ...]] = []
        self._player_rows = 0

    def add(self, hand: Hand, path: str) -> None:
        self._waiting.append((hand, path))
        if len(self._waiting) >= _CHUNK:
            self._convert()

    def _convert(self) -> None:
        hands, paths = zip(*self._waiting, strict=True)
        self._waiting, plays, new = [], [], []
        players: list[Player] = []
        for hand in hands:
            if id(hand.actions) not in self._plays:
                self._plays[id(hand.actions)] = len(self._plays)
                new.append(hand.actions)
            plays.append(self._plays[id(hand.actions)])
            if hand.pots:
                self._add_showdown(hand, self._player_rows + len(players))
            players += _named(hand) if hand.anonymous else hand.players
        self._player_rows += len(players)
        self._kept += new
        entries = _columns([hand.entry for hand in hands], Entry)
        entries |= {"tournament_name": entries.pop("name"), "buy_in_currency": entries.pop("currency")}
        facts = _columns(hands, Hand) | entries | _columns([hand.outcome for hand in hands], Outcome)
        facts |= {
            "hand_key": facts.pop("key"),
            "play": pa.array(plays, _NUMBER),
            "players": pa.array([len(hand.players) for hand in hands], _NUMBER),
            "steps": pa.array([len(hand.actions) for hand in hands], _NUMBER),
            "showdown": pa.array([bool(hand.pots) for hand in hands], pa.bool_()),
            "other_boards": pa.array([" ".join(hand.other_boards) or None for hand in hands], _TEXT),
            "source_file": pa.array(paths, _TEXT),
        }
        self._chunks["hands"].append(pa.table(facts))
        self._chunks["players"].append(pa.table(_columns(players, Player)))
        self._chunks["actions"].append(pa.table(_columns(list(chain.from_iterable(new)), Action)))

    def _add_showdown(self, hand: Hand, first_row: int) -> None:
        """A row per player: the hand made, and what an all-in was worth."""
        status, nets, equities = adjust(hand) or (None, None, None)
        whole = 8 if hand.game.startswith("omaha") else 4
        for index in hand.pots[0].contenders:
            cards = hand.players[index].cards or ""
            known = len(cards) >= whole and len(hand.board) == 10
            made = describe(hand.game, strength(hand.game, cards, hand.board)) if known else None
            self._showdowns.append(
                (first_row + index, made, status, equities and equities[index], nets and nets[index])
            )

    def derive(self) -> dict[str, pa.Table]:
        """The `hands`, `player_hands` and `actions` tables; nothing if there are no hands."""
        if self._waiting:
            self._convert()
        if not self._chunks:
            return {}
        self._kept = []
        hands, players, actions = (
            pa.concat_tables(self._chunks.pop(name)).combine_chunks()
            for name in ("hands", "players", "actions")
        )
        seated, steps, play = (hands[name].to_numpy() for name in ("players", "steps", "play"))
        first_row, hand_of_row = _starts(seated), np.repeat(np.arange(len(hands)), seated)
        model = np.unique(play, return_index=True)[1]  # the first hand of each play
        actor, step = actions["player"].to_numpy(), _within(steps[model])
        actor_row = np.repeat(first_row[model], steps[model]) + actor

        hero_row = np.full(len(hands), -1)
        is_hero = players["is_hero"].to_numpy()
        hero_row[hand_of_row[is_hero]] = np.flatnonzero(is_hero)
        stacks = players["stack"].to_numpy()
        raw = {
            "raw_hands": _with(
                hands, hand=np.arange(len(hands)), has_hero=hero_row >= 0,
                hero=players["name"].take(pa.array(hero_row, mask=hero_row < 0)),
                second_stack=stacks[np.lexsort((-stacks, hand_of_row))[first_row + 1]],
            ),
            # A player of a play is a part, numbered by their row in its first hand.
            "raw_players": _with(
                players, row=np.arange(len(players)), hand=hand_of_row, player=players["name"],
                turn=players["order"], part=np.repeat(first_row[model][play], seated) + _within(seated),
            ),
            "raw_actions": _with(
                actions, play=np.repeat(np.arange(len(model)), steps[model]), step=step + 1, part=actor_row,
                position=players["position"].take(actor_row), turn=players["order"].take(actor_row),
            ),
            "raw_showdowns": pa.table(list(zip(*self._showdowns, strict=True)), schema=_SHOWDOWNS)
            if self._showdowns
            else _SHOWDOWNS.empty_table(),
        }  # fmt: skip
        tables = _run_facts(raw)
        in_play = np.repeat(_starts(steps[model])[play], steps) + _within(steps)
        tables["actions"] = _with(
            tables["actions"].take(in_play),
            hand_key=np.repeat(hands["hand_key"].to_numpy(), steps),
            player=players["name"].take(np.repeat(first_row, steps) + actor[in_play]),
        )
        return tables


def _with(table: pa.Table, **columns: Any) -> pa.Table:
    return pa.table(dict(zip(table.column_names, table.columns, strict=True)) | columns)


def _named(hand: Hand) -> list[Player]:
    """Where a room hides names, the hand's id joins each, so that no query can pool two people."""
    return [p if p.is_hero else p._replace(name=f"{p.name} #{hand.hand_id}") for p in hand.players]


def _run_facts(raw: dict[str, pa.Table]) -> dict[str, pa.Table]:
    with _engine().cursor() as db:
        db.execute("SET enable_progress_bar = false")
        for name, table in raw.items():
            db.register(name, table)
        for name, kind in (("hands", "TABLE"), ("moves", "TABLE"), ("preflop", "VIEW"), ("postflop", "VIEW")):
            db.execute(f"CREATE TEMP {kind} {name} AS\n{definitions.sql(f'facts/{name}')}")
        return {
            "hands": db.sql("FROM hands").to_arrow_table().sort_by("hand"),
            "player_hands": db.sql(definitions.sql("facts/player_hands")).to_arrow_table().sort_by("row"),
            "actions": db.sql(definitions.sql("facts/actions")).to_arrow_table(),
        }
