"""Run the kernels over many hands of one layout, and read the headers in between."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from parsers import ledger
from parsers.events import Draft, PrintedPot
from parsers.formats import Context
from parsers.lines import Layout
from parsers.reading import MALFORMED
from tracker.compiling import first_use
from tracker.importing.bulk.dealing import deal
from tracker.importing.bulk.records import ACTION, EVENT, HAND, LINE, MOST_SEATS, NOBODY, SEAT, STEP, Array
from tracker.importing.bulk.replay import replay
from tracker.importing.bulk.scan import Scan, events_of, scan
from tracker.importing.bulk.shapes import steps_of

_HOLE_CARDS = {"holdem": (2, 2), "omaha": (4, 6), "omaha_hilo": (4, 6)}


class Read(NamedTuple):
    """A row of `hands` and a draft (of the header alone) per text. Only those marked `plain` count."""

    hands: Array
    drafts: list[Draft | None]
    seats: Array
    names: pa.Array
    actions: Array


def load_kernels(layout: Layout, *, wait: bool = True) -> bool:
    """Call it before `read`. Without `wait`, False while another process is compiling them."""
    trial = partial(read, layout, [f"\n{layout.seat_word}1: a (1)"], [Context()])
    return first_use("the fast reader", trial, wait=wait)


def read(layout: Layout, texts: Sequence[str], contexts: Sequence[Context]) -> Read:
    hands, found = _scanned(layout, texts)
    drafts = _headers(layout, texts, contexts, hands)
    events = _events(layout, hands, found)
    seats, actions = np.zeros(hands["seated"].sum(), SEAT), np.zeros(len(events), ACTION)
    replay(hands, events, seats, actions)
    deal(hands, events, seats, found.cards)
    # With no cards dealt face up, the hero may be named in the settings.
    for at in np.flatnonzero(hands["plain"] & (hands["hero"] == NOBODY)).tolist():
        hands["plain"][at] = not any(contexts[at].heroes.values())
    return Read(hands, drafts, seats, _strings(found.names, found.name_edges, len(seats)), actions)


def _strings(data: Array, edges: Array, count: int) -> pa.Array:
    return pa.Array.from_buffers(pa.string(), count, [None, pa.py_buffer(edges), pa.py_buffer(data)])


def _scanned(layout: Layout, texts: Sequence[str]) -> tuple[Array, Scan]:
    _, edges, data = pa.array(texts, pa.large_string()).buffers()
    text, hands = np.frombuffer(data, np.uint8), np.zeros(len(texts), HAND)
    lines = np.count_nonzero(text == ord("\n")) + len(texts)
    shapes, digits, cards, names = np.empty((4, len(text)), np.uint8)
    shape_edges, name_edges = np.zeros(lines + 1, np.int32), np.zeros(MOST_SEATS * len(texts) + 1, np.int32)
    found = Scan(
        np.empty(lines, LINE), shapes, shape_edges, digits, cards, names, name_edges, np.zeros(5, int)
    )
    seat_word = np.frombuffer(layout.seat_word.encode(), np.uint8)
    scan(text, np.frombuffer(edges, np.int64), seat_word, hands, np.empty(256, bool), found)
    return hands, found


def _events(layout: Layout, hands: Array, found: Scan) -> Array:
    shapes = _strings(found.shapes, found.shape_edges, hands["end_line"][-1]).dictionary_encode()
    steps = [steps_of(layout, shape) for shape in shapes.dictionary.to_pylist()]
    counts, shape_of = np.array([0, *map(len, steps)]) // STEP.itemsize, shapes.indices.to_numpy()
    events = np.empty(counts[1:][shape_of].sum(), EVENT)
    events_of(hands, found, shape_of, np.cumsum(counts), np.frombuffer(b"".join(steps), STEP), events)
    return events


def _headers(
    layout: Layout, texts: Sequence[str], contexts: Sequence[Context], hands: Array
) -> list[Draft | None]:
    sizes = np.where(hands["plain"], hands["header_lines"], 0).tolist()
    drafts = [
        _header(layout, text.split("\n", size)[:size], context) if size else None
        for text, size, context in zip(texts, sizes, contexts, strict=True)
    ]
    hands["plain"] = [draft is not None for draft in drafts]
    known = [draft for draft in drafts if draft]
    hands["button"][hands["plain"]] = [draft.button for draft in known]
    for end, name in enumerate(("fewest_cards", "most_cards")):
        hands[name][hands["plain"]] = [_HOLE_CARDS[draft.game][end] for draft in known]
    return drafts


def _header(layout: Layout, lines: list[str], context: Context) -> Draft | None:
    """None if the header calls for anything but the usual."""
    try:
        draft = layout.header(list(filter(None, map(str.strip, lines))), context)
        ledger.check_header(draft)
    except MALFORMED:
        return None
    if draft.button not in range(MOST_SEATS + 1) or draft.game not in _HOLE_CARDS or not draft.betting:
        return None
    conventions = draft.conventions
    if conventions.seats_listed_clockwise or conventions.printed_pot is PrintedPot.WITHOUT_FEES:
        return None
    return None if draft.cap or draft.anonymous or draft.hero is not None else draft
