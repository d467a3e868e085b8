"""Parse a job's pieces, in bulk where that can be done, and gather the hands that are to be stored."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

import pyarrow as pa

from parsers.formats import Block, Context, Format
from parsers.lines import Layout
from parsers.model import Hand
from parsers.reading import Result, formats, read_blocks, split
from tracker.importing import facts
from tracker.importing.pieces import Piece, Stored, Task, Text
from tracker.importing.rows import Rows

if TYPE_CHECKING:
    from tracker.importing.bulk.tables import PlainHands

Blocks = list[tuple[Format, Block]]


class Plain(NamedTuple):
    """Stands in for a hand that was read in bulk, and is in columns already."""

    key: int
    site: str
    played_at: int | None
    layout: Layout
    row: int


class Parser:
    def __init__(self, task: Task) -> None:
        self._task = task
        self._rows = Rows()
        self._plain: dict[Layout, PlainHands] = {}

    def parse(self, pieces: Sequence[Piece]) -> Iterator[tuple[Piece, Blocks, Iterator[Result | Plain]]]:
        """Each piece with its blocks, and their results."""
        cut = [self._cut(piece) for piece in pieces]
        in_bulk = self._read_in_bulk(cut) if self._task.bulk else {}
        for piece, (blocks, context) in zip(pieces, cut, strict=True):
            plain = [next(in_bulk[f.layout]) if f.layout in in_bulk else None for f, _ in blocks]
            rest = read_blocks([pair for pair, hand in zip(blocks, plain, strict=True) if not hand], context)
            yield piece, blocks, (hand or next(rest) for hand in plain)

    def _cut(self, piece: Piece) -> tuple[Blocks, Context]:
        if not isinstance(piece, Text | Stored):
            return [], Context()
        format = formats()[piece.format]
        blocks = split(piece.text, format, piece.line) if isinstance(piece, Text) else [(format, piece.block)]
        # Either separator, since a database may have been made on another system.
        name = re.split(r"[\\/]", piece.path)[-1]
        return list(blocks), Context(name, self._task.time_zones, self._task.heroes)

    def _read_in_bulk(self, cut: list[tuple[Blocks, Context]]) -> dict[Layout, Iterator[Plain | None]]:
        """For each layout, what came of its blocks, in their order."""
        by_layout = defaultdict(list)
        for blocks, context in cut:
            for format, block in blocks:
                if format.layout:
                    by_layout[format.layout].append((block.text, context))
        found = {}
        for layout, pairs in by_layout.items():
            from tracker.importing.bulk import reader, tables  # numba takes most of a second to load

            if not reader.load_kernels(layout, wait=False):
                continue  # Python gives the same rows, and is quicker than waiting
            self._plain[layout] = hands = tables.PlainHands(layout, *zip(*pairs, strict=True))
            found[layout] = iter(
                [
                    Plain(header.hand_key, header.site, header.played_at, layout, row) if header else None
                    for row, header in enumerate(hands.headers)
                ]
            )
        return found

    def keep(self, hand: Hand | Plain, path: str) -> None:
        if isinstance(hand, Plain):
            self._plain[hand.layout].keep(hand.row, path)
        else:
            self._rows.add(hand, path)

    def derive(self) -> dict[str, pa.Table]:
        """The `hands`, `player_hands` and `actions` of those kept."""
        raws = [*(plain.raw() for plain in self._plain.values()), self._rows.raw()]
        self._plain = {}
        return facts.derive([raw for raw in raws if raw])
