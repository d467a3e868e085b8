"""Plain hands as the raw tables that `Rows` makes of any other hand."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from parsers import ledger, seating
from parsers.events import Draft
from parsers.formats import Context
from parsers.lines import Layout
from parsers.model import Action, Entry, Outcome, Part
from tracker.importing import rows
from tracker.importing.bulk import reader
from tracker.importing.bulk.records import DECK, MOST_SEATS, NOBODY, Array, Did
from tracker.importing.facts import Raw, runs, starts

_FACES = np.array(["", *DECK], "S2")
_ACTIONS = pa.array([action.name.lower() for action in Did])
# By the number of players, and the order of action.
_POSITIONS = pa.array(
    [
        name
        for players in range(MOST_SEATS + 1)
        for name in (*seating.usual_positions(max(players, 2)), *[""] * MOST_SEATS)[:MOST_SEATS]
    ]
)


class Header(NamedTuple):
    hand_key: int
    site: str
    hand_id: str
    played_at: int | None
    kind: str
    game: str
    betting: str | None
    currency: str
    table_name: str | None
    max_seats: int | None
    entry: Entry | None


class PlainHands:
    """The plain hands among some texts. `headers` has one for each text, or None."""

    def __init__(self, layout: Layout, texts: Sequence[str], contexts: Sequence[Context]) -> None:
        hands, drafts, seats, names, actions = reader.read(layout, texts, contexts)
        players = hands["players"] * hands["plain"]
        self._hands, self._actions, self._first_seat = hands, actions, starts(players)
        self._kept: dict[int, str] = {}

        # Keep the seats that were dealt in: hand by hand, in the order of their rows.
        dealt_in = np.flatnonzero(np.repeat(hands["plain"], hands["seated"]) & (seats["dealt_in"] > 0))
        in_order = np.empty_like(dealt_in)
        in_order[np.repeat(self._first_seat, players) + seats["row"][dealt_in]] = dealt_in
        self._seats, self._names = seats[in_order], names.take(in_order)

        numbers, stacks = self._seats["number"].tolist(), self._seats["stack"].tolist()
        sitting = zip(numbers, self._names.to_pylist(), stacks, strict=True)
        self.headers = [
            _header(draft, islice(sitting, count), context) if draft and count else None
            for draft, count, context in zip(drafts, players.tolist(), contexts, strict=True)
        ]

    def keep(self, row: int, path: str) -> None:
        self._kept[row] = path

    def raw(self) -> Raw | None:
        """Of those that were kept."""
        if not self._kept:
            return None
        kept = np.fromiter(self._kept, int)
        hands = self._hands[kept]
        players, steps = hands["players"], hands["steps"]
        own_seats = runs(self._first_seat[kept], players)
        seats = self._seats[own_seats]
        parts = np.column_stack([seats[name] for name in Part._fields])
        parts[:, Part._fields.index("position")] = np.repeat(players, players) * MOST_SEATS + seats["order"]
        actions = self._actions.view(np.int64).reshape(len(self._actions), -1)
        actions = actions[runs(hands["first_event"], steps)]
        alike = _alike(parts, players) * len(hands) + _alike(actions, steps)
        play = pa.array(alike).dictionary_encode().indices.to_numpy().astype(np.int64)
        is_model = np.isin(np.arange(len(hands)), np.unique(play, return_index=True)[1])

        table = self._hands_table(hands, play)
        return Raw(
            table,
            _seats(table, seats, self._names.take(own_seats)),
            _table(parts[np.repeat(is_model, players)], Part, position=_POSITIONS),
            _table(actions[np.repeat(is_model, steps)], Action, action=_ACTIONS),
        )

    def _hands_table(self, hands: Array, play: Array) -> pa.Table:
        headers = [header for row in self._kept if (header := self.headers[row])]
        amounts = ("small_blind", "big_blind", "ante", "pot", "rake", "players", "steps")
        return pa.table(
            rows.columns(headers, Header)
            | rows.entry_columns([header.entry for header in headers])
            | rows.columns([None] * len(hands), Outcome)
            | {name: hands[name] for name in amounts}
            | dict.fromkeys(("side_deal", "anonymous", "all_cards_printed"), np.zeros(len(hands), bool))
            | {
                "antes": hands["ante"] * hands["players"],
                "house_money": np.zeros(len(hands), np.int64),
                "board": _cards(hands["board"]),
                "other_boards": pa.nulls(len(hands), pa.string()),
                "hero": pa.array(hands["hero"], mask=hands["hero"] == NOBODY),
                "play": play,
                "showdown": hands["live"] > 1,
                "source_file": pa.array(self._kept.values(), pa.string()),
            }
        )


def _header(draft: Draft, seats: Iterable[tuple[int, str, int]], context: Context) -> Header:
    return Header(
        ledger.key(draft, seats), draft.site, draft.hand_id, ledger.time(draft, context), draft.kind,
        draft.game, draft.betting, draft.counted_in, draft.table_name, draft.table_size, draft.entry,
    )  # fmt: skip


def _seats(hands: pa.Table, seats: Array, names: pa.Array) -> pa.Table:
    hand_of_seat = np.repeat(np.arange(len(hands)), hands["players"])
    cards = _cards(seats["hole"], unknown=seats["hole"][:, 0] == 0)
    shown = np.flatnonzero(hands["showdown"].to_numpy()[hand_of_seat] & (seats["folded"] == 0))
    games, boards = (hands[name].take(hand_of_seat[shown]).to_pylist() for name in ("game", "board"))
    showdowns = [
        rows.Showdown(row, rows.made_hand(game, hole or "", board))
        for row, game, hole, board in zip(
            shown.tolist(), games, cards.take(shown).to_pylist(), boards, strict=True
        )
    ]
    return pa.table(
        {"number": seats["number"], "name": names, "stack": seats["stack"]}
        | {"cards": cards, "showed": seats["showed"] > 0}
        | rows.spread(showdowns, rows.Showdown, len(seats))
    )


def _cards(numbers: Array, unknown: Array | None = None) -> pa.Array:
    padded = _FACES[numbers].view(f"S{2 * numbers.shape[1]}")[:, 0]
    return pc.ascii_rtrim(pa.array(padded, pa.string(), mask=unknown), "\0")


def _alike(records: Array, counts: Array) -> Array:
    """A number for each group of so many records, which is the same for equal groups."""
    edges = np.concatenate([[0], np.cumsum(counts) * records[0].nbytes])
    buffers = [None, pa.py_buffer(edges), pa.py_buffer(records)]
    groups = pa.Array.from_buffers(pa.large_binary(), len(counts), buffers)
    found: Array = groups.dictionary_encode().indices.to_numpy().astype(np.int64)
    return found


def _table(records: Array, kind: type, **words: pa.Array) -> pa.Table:
    """`words` gives the text for the columns that number it."""
    columns = zip(kind.__annotations__.items(), records.T, strict=True)
    return pa.table(
        {
            name: words[name].take(numbers) if hint is str else numbers.astype(hint)
            for (name, hint), numbers in columns
        }
    )
