"""The engine for rooms that write a hand line by line. A room is a `Layout`: mostly patterns."""

import re
from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from parsers import limits, money
from parsers.cards import cards
from parsers.errors import CutOffError, HandError, quoted
from parsers.events import TABLE, Draft, Event, Seat, Verb
from parsers.formats import Block, Context, Format
from parsers.rules import Rules

FOLDED = ("folded before Flop (didn't bet)", "folded before Flop", "folded on the Flop", "folded on the Turn")
_DIGIT = re.compile(r"\d")
_END = (TABLE, Event(Verb.END))
_new = tuple.__new__


@dataclass(frozen=True)
class Layout:
    """A hand is header lines, then seat lines, then lines that the patterns read (see `parsers.rules`)."""

    header: Callable[[list[str], Context], Draft]  # reads the lines above the first seat
    seat: str  # groups: number, name, stack; `{amount}` may be used
    player: tuple[str, ...]  # what follows a seated name, separator included
    table: tuple[str, ...]  # whole lines; tried after `player`, so chat from the rail belongs here
    summary: tuple[str, ...] = ()  # what follows "Seat 3: name" below the action
    idle_endings: tuple[str, ...] = ()  # of summary lines that tell nothing new; it only serves speed
    from_button: bool = (
        False  # list the seats so, which lets the ledger see when a hand is played like another
    )
    separator: str = ": "  # the usual one after a name; it only serves speed
    seat_word: str = "Seat "
    all_in: str = r",? and is all[- ]in"
    needs_end: bool = True  # a hand is cut off unless some pattern marks `{end}`
    read_cards: Callable[[str], str] = cards
    tidy: Callable[[str], str] | None = None  # of the text, before it is read
    complete: Callable[[Draft], None] | None = None  # of the draft: spell out what the room leaves implied

    def format(self, name: str, site: str, start: str, hand_id: str = Format.hand_id) -> Format:
        return Format(name, site, start, self.read, hand_id, opens_mid_line=self._seats_follow)

    @cached_property
    def _seat(self) -> re.Pattern[str]:
        return re.compile(self.seat.replace("{amount}", money.AMOUNT), re.IGNORECASE)

    @cached_property
    def _rules(self) -> tuple[Rules, ...]:
        return tuple(Rules(p, self.all_in, self.read_cards) for p in (self.player, self.table, self.summary))

    def _seats_follow(self, text: str) -> bool:
        """Tell a header that a crashed client glued to the last line from one quoted in chat."""
        lines = [line.strip()[: limits.LINE_CHARACTERS] for line in text.split("\n", 9)[1:9]]
        return any(map(self._seat.fullmatch, lines[: lines.index("")] if "" in lines else lines))

    def read(self, block: Block, context: Context) -> Draft:
        text = self.tidy(block.text) if self.tidy else block.text
        lines = list(filter(None, map(str.strip, text.split("\n"))))
        if len(text) > limits.LINE_CHARACTERS and max(map(len, lines), default=0) > limits.LINE_CHARACTERS:
            raise HandError(f"a line is longer than {limits.LINE_CHARACTERS:,} characters")
        seats: list[Seat] = []
        seat_line, first = self._seat.fullmatch, 0
        for at, line in enumerate(lines):
            if found := seat_line(line):
                number, name, stack = found.group(1, 2, 3)
                seats.append(_new(Seat, (int(number), name, money.amount(stack))))
                first = first or at
            elif seats:
                break
        if not seats:
            raise CutOffError("no seats are listed; the hand may be cut off")
        draft = self.header(lines[: first or 1], context)
        draft.seats = seats
        if self.from_button and (button := draft.button) is not None:
            seats.sort()
            past = bisect_left(seats, (button + 1,))
            draft.seats, draft.from_button = seats[past:] + seats[:past], True
        self._read_body(lines[first + len(seats) :], draft)
        if self.complete:
            self.complete(draft)
        return draft

    def _read_body(self, lines: list[str], draft: Draft) -> None:
        player_rules, table_rules, _ = self._rules
        known_rests, known_lines, separator = player_rules.known, table_rules.known, self.separator
        index = {seat[1]: player for player, seat in enumerate(draft.seats)}
        names = tuple(sorted(index, key=len, reverse=True))
        # Cutting at the separator is safe unless that turns one seated name into another.
        awkward = separator in "\n".join(names) and any(
            name.partition(separator)[0] in index for name in names if separator in name
        )
        quick = {} if awkward else index
        events, seat_word, idle = draft.events, self.seat_word, self.idle_endings
        unknown: list[tuple[int, str]] = []

        for line in lines:
            name = line.partition(separator)[0]
            if name in quick and (reading := known_rests.get(line[len(name) :])):
                player, found = index[name], reading[1]
            elif line.endswith(idle) and "[" not in line:
                continue
            elif (reading := known_lines.get(line)) and reading[0] is None and not line.startswith(names):
                player, found = TABLE, reading[1]
            elif meaning := (
                (line.startswith(seat_word) and self._read_summary(line, index, names))
                or self._read_line(line, index, names)
            ):
                player, found = meaning
            else:
                unknown.append((len(events), line))
                continue
            for event in found:
                events.append((player, event))

        if unknown or self.needs_end:
            self._check_whole(draft, unknown, names)

    def _read_summary(
        self, line: str, index: dict[str, int], names: tuple[str, ...]
    ) -> tuple[int, tuple[Event, ...]] | None:
        rest = line.partition(": ")[2]
        for name in names:
            if rest.startswith(name) and (reading := self._rules[2].read(rest[len(name) :])):
                return index[name], reading[1]
        return None

    def _read_line(
        self, line: str, index: dict[str, int], names: tuple[str, ...]
    ) -> tuple[int, tuple[Event, ...]] | None:
        player_rules, table_rules, _ = self._rules
        if line.startswith(names):
            for name in names:
                if line.startswith(name) and (reading := player_rules.read(line[len(name) :])):
                    return index[name], reading[1]
        if (reading := table_rules.read(line)) and (reading[0] is None or reading[0] in index):
            return TABLE if reading[0] is None else index[reading[0]], reading[1]
        return None

    def _check_whole(self, draft: Draft, unknown: list[tuple[int, str]], names: tuple[str, ...]) -> None:
        """Refuse a hand without its end, or with an unknown line that may carry money."""
        events = draft.events
        if self.needs_end and _END not in events[-12:] and _END not in events:
            cancelled = any(event.verb is Verb.CANCELLED for _, event in events)
            raise HandError("the room cancelled this hand") if cancelled else CutOffError()
        if not unknown:
            return
        ends = (Verb.END,) if self.needs_end else (Verb.END, Verb.WIN)
        end = next((at for at, (_, event) in enumerate(events) if event.verb in ends), len(events))
        for at, line in unknown:
            name = next((name for name in names if line.startswith(name)), "")
            # Below the result, a line that names no player is an export's title or numbering.
            if _DIGIT.search(line, len(name)) and (at <= end or name):
                raise HandError(f"a line that may carry money is not understood: {quoted(line)}")
