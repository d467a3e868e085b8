"""Hands to Arrow columns."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa

from parsers.cards import whole_length
from parsers.model import Action, Entry, Hand, Outcome, Part, Seat
from parsers.strength import describe, strength
from tracker.importing import facts
from tracker.odds.adjusted import adjust

_TEXT, _NUMBER = pa.string(), pa.int64()
_TYPES = {
    str: _TEXT,
    str | None: _TEXT,
    int: _NUMBER,
    int | None: _NUMBER,
    bool: pa.bool_(),
    float | None: pa.float64(),
}
_CHUNK = 250  # hands; so few are still in the processor's cache when they are turned into columns


class _Play(NamedTuple):
    play: int
    players: int
    steps: int
    showdown: bool


class _Holding(NamedTuple):
    row: int
    cards: str
    showed: bool


class Showdown(NamedTuple):
    row: int
    made_hand: str | None
    all_in: str | None = None
    all_in_equity: float | None = None
    adjusted_net: int | None = None


def columns(records: Sequence[Any], kind: type) -> dict[str, pa.Array]:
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


class Rows:
    """Hands that were played alike share one play, which is converted and judged only once."""

    def __init__(self) -> None:
        self._waiting: list[tuple[Hand, str]] = []
        self._chunks: dict[str, list[pa.Table]] = defaultdict(list)
        self._plays: dict[int, int] = {}  # by the identity of their actions
        self._kept: list[object] = []  # so that no identity is used twice
        self._holdings: list[tuple[int, str, bool]] = []
        self._showdowns: list[Showdown] = []
        self._seat_rows = 0

    def add(self, hand: Hand, path: str) -> None:
        self._waiting.append((hand, path))
        if len(self._waiting) >= _CHUNK:
            self._convert()

    def _convert(self) -> None:
        hands, paths = zip(*self._waiting, strict=True)
        self._waiting, plays, known = [], [], self._plays
        seats: list[Seat] = []
        parts: list[Part] = []
        actions: list[Action] = []
        for hand in hands:
            if (play := known.get(id(hand.actions))) is None:
                play = known[id(hand.actions)] = len(known)
                self._kept.append(hand.actions)
                parts += hand.parts
                actions += hand.actions
            plays.append((play, len(hand.seats), len(hand.actions), bool(hand.pots)))
            first_row = self._seat_rows + len(seats)
            for player, cards in hand.hole_cards.items():
                self._holdings.append((first_row + player, cards, player in hand.showed))
            if hand.pots:
                self._add_showdown(hand, first_row)
            seats += _named(hand) if hand.anonymous else hand.seats
        self._seat_rows += len(seats)
        found = columns(hands, Hand) | columns(plays, _Play) | columns([h.outcome for h in hands], Outcome)
        found |= entry_columns([hand.entry for hand in hands]) | {
            "hand_key": found.pop("key"),
            "other_boards": pa.array([" ".join(hand.other_boards) or None for hand in hands], _TEXT),
            "source_file": pa.array(paths, _TEXT),
        }
        self._chunks["hands"].append(pa.table(found))
        for name, records, kind in (
            ("seats", seats, Seat),
            ("parts", parts, Part),
            ("actions", actions, Action),
        ):
            self._chunks[name].append(pa.table(columns(records, kind)))

    def _add_showdown(self, hand: Hand, first_row: int) -> None:
        """A row per player: the hand made, and what an all-in was worth."""
        status, nets, equities = adjust(hand) or (None, None, None)
        for index in hand.pots[0].contenders:
            made = made_hand(hand.game, hand.hole_cards.get(index, ""), hand.board)
            equity, net = (equities[index], nets[index]) if equities and nets else (None, None)
            self._showdowns.append(Showdown(first_row + index, made, status, equity, net))

    def raw(self) -> facts.Raw | None:
        if self._waiting:
            self._convert()
        if not self._chunks:
            return None
        self._kept = []
        hands, seats, parts, actions = (
            pa.concat_tables(self._chunks.pop(name)) for name in facts.Raw._fields
        )
        cards = spread(self._holdings, _Holding, len(seats)) | spread(self._showdowns, Showdown, len(seats))
        return facts.Raw(hands, facts.widened(seats.combine_chunks(), **cards), parts, actions)


def entry_columns(entries: Sequence[Entry | None]) -> dict[str, pa.Array]:
    found = columns(entries, Entry)
    found["tournament_name"], found["buy_in_currency"] = found.pop("name"), found.pop("currency")
    return found


def made_hand(game: str, cards: str, board: str) -> str | None:
    known = len(cards) >= whole_length(game) and len(board) == 10
    return describe(game, strength(game, cards, board)) if known else None


def spread(records: Sequence[Any], kind: type, rows: int) -> dict[str, pa.Array]:
    """Columns of so many rows, from records that each fill the one numbered `row`."""
    found = columns(records, kind)
    source = np.full(rows, -1)
    source[found.pop("row").to_numpy(zero_copy_only=False).astype(int)] = np.arange(len(records))
    picks = pa.array(source, mask=source < 0)
    return {name: column.take(picks) for name, column in found.items()}


def _named(hand: Hand) -> list[Seat]:
    """Where a room hides names, the hand's id joins each, so that no query can pool two people."""
    return [
        seat if player == hand.hero else seat._replace(name=f"{seat.name} #{hand.hand_id}")
        for player, seat in enumerate(hand.seats)
    ]
