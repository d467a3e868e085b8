"""PokerNow's CSV game log."""

import re
from datetime import datetime

from parsers.game import limits
from parsers.game.errors import CutOffError, HandError, quoted
from parsers.game.events import RawHand, Verb
from parsers.game.hand import Entry, Seat
from parsers.sites import pokernow_log as log
from parsers.sites import pokernow_resaved
from parsers.sites.pokernow_log import PLAYER
from parsers.sites.pokernow_rows import AMOUNT, Rows
from parsers.sites.pokernow_table import CONVENTIONS, SITE, find_hero
from parsers.sites.unclear_blinds import find_big_blind
from parsers.text import games, money
from parsers.text.formats import Block, Context, Format

_START = re.compile(
    rf"{log.STARTS}(\d+) *(?:\(id: (\w+)\))?(.*?)(?:\(dealer: {PLAYER}\)|\(dead button\))? --"
)
_SEAT = re.compile(rf"(?:#(\d\d?) )?{PLAYER} \({AMOUNT}\)(?: \| |$)")


def _read(block: Block, context: Context) -> RawHand:
    rows = log.rows(block.text)[::-1]
    entries = [row.entry.strip() for row in rows]
    ends = [at for at, entry in enumerate(entries) if entry.startswith(log.ENDS)]
    if not ends or not entries[0].startswith(log.STARTS):
        raise CutOffError("the log does not hold the whole hand")
    if max(map(len, entries[: ends[0]])) > limits.LINE_CHARACTERS:
        raise HandError(f"a row is longer than {limits.LINE_CHARACTERS:,} characters")
    start = _START.fullmatch(entries[0])
    if not start or not rows[0].at:
        raise HandError(f"the first row is not understood: {quoted(entries[0])}")
    # Numbers restart with each game, so without a printed id the time makes them unique.
    hand_id = start[2] or f"{re.sub('[^0-9]', '', rows[0].at)[:14]}-{start[1]}"
    words = start[3].strip(" ()") or "No Limit Hold'em"  # all that early versions dealt
    raw = RawHand(
        SITE,
        hand_id,
        games.game(words),
        games.betting(words),
        CONVENTIONS,
        time=datetime.fromisoformat(rows[0].at),
        seats=_seats(entries[: ends[0]]),
    )
    entries = _as_seated(entries, raw.seats)
    raw.button = next((seat.number for seat in raw.seats if seat.name == start[4]), None)
    notes = block.preamble.split("\n")
    raw.hero = find_hero(raw, _noted(notes, log.HERO_NOTE), context)
    raw.entry = next(map(Entry, _noted(notes, log.TOURNAMENT_NOTE)), None)

    # A second end is that of a hand whose start is lost; its rows are not this hand's.
    reader = Rows(raw)
    for at, entry in enumerate(entries[: ends[0] if len(ends) > 1 else None]):
        if at and at != ends[0]:
            reader.read(entry, in_hand=at < ends[0])
    reader.finish()
    raw.big_blind = find_big_blind(raw) or money.exact([*_noted(notes, log.BIG_BLIND_NOTE), "0"][0])
    if not raw.big_blind and not raw.blinds_due:  # a log of bomb pots alone has no other unit
        raw.big_blind = max(event.amount for _, event in raw.events if event.verb is Verb.ANTE)
    return raw


def _as_seated(entries: list[str], seats: list[Seat]) -> list[str]:
    """The rows, with whoever logs in during the hand under the name that they were dealt in with."""
    linked = log.linked_ids(entries)
    if not linked:
        return entries
    seated = {log.player_id(seat.name): seat.name for seat in seats}
    names = {other: name for own, name in seated.items() for other in linked.get(own, ())} | seated
    return [
        re.sub(PLAYER, lambda found: f'"{names.get(log.player_id(found[1]), found[1])}"', entry)
        for entry in entries
    ]


def _noted(notes: list[str], kind: str) -> list[str]:
    return [note.removeprefix(kind) for note in notes if note.startswith(kind)]


def _seats(entries: list[str]) -> list[Seat]:
    lists = [entry for entry in entries if entry.startswith(log.STACKS)]
    if len(lists) != 1:
        raise HandError("the players' stacks are not listed once for the hand")
    seats, at = list[Seat](), lists[0].index(": ") + 2
    while at < len(lists[0]):
        found = _SEAT.match(lists[0], at)
        if not found:
            raise HandError(f"a stack is not understood: {quoted(lists[0][at:])}")
        seats.append(Seat(int(found[1] or len(seats) + 1), found[2], money.exact(found[3])))
        at = found.end()
    return seats


FORMATS = (
    Format(
        "pokernow",
        SITE,
        rf'{pokernow_resaved.HEADER}|^"?{log.STARTS}\d',
        _read,
        hand_id=r"-- (?:starting|ending) hand #(\d+)",
        split=log.split,
        join=log.join,
    ),
)
