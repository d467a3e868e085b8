"""The engine for rooms that write a hand line by line. A room is a `Layout`: mostly patterns."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from parsers.game import limits
from parsers.game.errors import CutOffError, HandError, quoted
from parsers.game.events import TABLE, Event, RawHand, Verb
from parsers.game.hand import Seat
from parsers.text import money
from parsers.text.cards import cards
from parsers.text.formats import Block, Context, Format
from parsers.text.memory import Events, Memory, remember
from parsers.text.patterns import Patterns

FOLDED = ("folded before Flop (didn't bet)", "folded before Flop", "folded on the Flop", "folded on the Turn")
_LINE = re.compile(r"^.*\S.*$", re.MULTILINE)
_DIGIT = re.compile(r"\d")
_CUT_BET = re.compile(r" (?:posts|calls|bets|raises|collected)\b")  # after a name; its amount is gone
_END = (TABLE, Event(Verb.END))
_new = tuple.__new__


@dataclass(frozen=True, eq=False)
class Layout:
    """A hand is header lines, then seat lines, then lines that the patterns read (see `parsers.text.patterns`)."""

    header: Callable[[list[str], Context], RawHand]  # reads the lines above the first seat
    seat: str  # groups: number, name, stack; `{amount}` may be used
    player: tuple[str, ...]  # what follows a seated name, separator included
    table: tuple[str, ...]  # whole lines; tried after `player`, so chat from the rail belongs here
    summary: tuple[str, ...] = ()  # what follows "Seat 3: name" below the action
    idle_endings: tuple[str, ...] = ()  # of summary lines that tell nothing new; it only serves speed
    separator: str = ": "  # the usual one after a name; it only serves speed
    seat_word: str = "Seat "
    all_in: str = r",? and is all[- ]in"
    needs_end: bool = True  # a hand is cut off unless some pattern marks `{end}`
    read_cards: Callable[[str], str] = cards
    tidy: Callable[[str], str] | None = None  # of the text, before it is read
    complete: Callable[[RawHand], None] | None = (
        None  # of the raw hand: spell out what the room leaves implied
    )

    def format(self, name: str, site: str, start: str, hand_id: str = Format.hand_id) -> Format:
        return Format(
            name,
            site,
            start,
            self.read,
            hand_id,
            opens_mid_line=self._seats_follow,
            second_hand=self._second_hand,
        )

    @cached_property
    def _seat(self) -> re.Pattern[str]:
        return re.compile(self.seat.replace("{amount}", money.AMOUNT), re.IGNORECASE)

    @cached_property
    def _rules(self) -> tuple[Patterns, ...]:
        return tuple(
            Patterns(p, self.all_in, self.read_cards) for p in (self.player, self.table, self.summary)
        )

    @cached_property
    def _memory(self) -> Memory:
        return Memory(self.read_cards)

    def _seats_follow(self, text: str) -> bool:
        """Tell a header that a crashed client glued to the last line from one quoted in chat."""
        lines = [line.strip()[: limits.LINE_CHARACTERS] for line in text.split("\n", 19)[1:19]]
        if not any(lines[::2]):  # some files have a blank line after every line
            lines = lines[1::2]
        # A blank line may stand between a header and its seats; any further on, they are another hand's.
        return any(map(self._seat.fullmatch, lines[: lines.index("") + 2 if "" in lines[:8] else 8]))

    def _second_hand(self, text: str) -> int | None:
        """A second list of seats belongs to another hand, whose header is about as long as the first's."""
        lines = list(_LINE.finditer(text))
        seated = [bool(self._seat.fullmatch(line[0].strip()[: limits.LINE_CHARACTERS])) for line in lines]
        lists = [n for n in range(1, len(lines) - 1) if seated[n] and seated[n + 1] and not seated[n - 1]]
        if len(lists) < 2 or lists[1] - lists[0] < 5:  # closer than that, one seat's line is damaged
            return None
        above = range(max(lists[1] - lists[0] - 2, lists[0] + 2), lists[1] + 1)
        gaps = {n: text.count("\n", lines[n - 1].end(), lines[n].start()) for n in above}
        if max(gaps.values(), default=0) > min(gaps.values(), default=0):
            return lines[max(gaps, key=gaps.__getitem__)].start()
        return lines[max(lists[1] - lists[0], lists[0] + 2)].start()

    def read(self, block: Block, context: Context) -> RawHand:
        text, most = block.text, limits.LINE_CHARACTERS
        if len(text) > most and max(map(len, text.split("\n"))) > most:
            raise HandError(f"a line is longer than {most:,} characters")
        lines = list(filter(None, map(str.strip, (self.tidy(text) if self.tidy else text).split("\n"))))
        first, seats = self._read_seats(lines)
        if not seats:
            raise CutOffError("no seats are listed; the hand may be cut off")
        raw = self.header(lines[: first or 1], context)
        raw.seats = seats
        self._read_body(lines[first + len(seats) :], raw)
        if self.complete:
            self.complete(raw)
        return raw

    def read_seat(self, line: str) -> Seat | None:
        found = self._seat.fullmatch(line)
        return _new(Seat, (int(found[1]), found[2], money.amount(found[3]))) if found else None

    def _read_seats(self, lines: list[str]) -> tuple[int, list[Seat]]:
        """The first seat's line, and the seats."""
        numbers, stacks = self._memory.seat_numbers, self._memory.stacks
        seats: list[Seat] = []
        above = 0
        for line in lines:
            before, _, rest = line.partition(": ")
            name, _, after = rest.rpartition(" (")
            if before in numbers and after in stacks and name:
                seats.append(_new(Seat, (numbers[before], name, stacks[after])))
            elif seat := self.read_seat(line):
                seats.append(seat)
                if seat.name == name:
                    remember(numbers, before, seat[0])
                    remember(stacks, after, seat[2])
            elif seats:
                break
            else:
                above += 1
        return above, seats

    def _read_body(self, lines: list[str], raw: RawHand) -> None:
        memory, separator, seat_word, idle = self._memory, self.separator, self.seat_word, self.idle_endings
        after_name, nameless, recall = memory.after_name.get, memory.nameless.get, memory.recall
        index = {seat[1]: player for player, seat in enumerate(raw.seats)}
        names = tuple(sorted(index, key=len, reverse=True))
        # Cutting at the separator is safe unless that turns one seated name into another.
        awkward = separator in "\n".join(names) and any(
            name.partition(separator)[0] in index for name in names if separator in name
        )
        quick = {} if awkward else index
        events = raw.events
        unknown: list[tuple[int, str]] = []

        for line in lines:
            head, _, rest = line.partition(separator)
            if head in quick and (found := after_name(rest)) is not None:
                player = quick[head]
            elif line.endswith(idle) and "[" not in line:
                continue
            elif (found := nameless(line)) is not None and not line.startswith(names):
                player = TABLE
            else:
                for name in names:
                    if name in line:
                        player = index[name]
                        break
                else:
                    name, player = "", TABLE
                # A summary line means the same whatever its seat's number.
                like = line[line.find(": ") :] if line.startswith(seat_word) else line
                if (found := recall(like, name)) is None:
                    if not (meaning := self.read_line(line, index, names)):
                        unknown.append((len(events), line))
                        continue
                    reader, found, is_summary = meaning
                    if rest and head in quick and quick[head] == reader and not is_summary:
                        remember(memory.after_name, rest, found)
                    if reader == player and is_summary == (like is not line):
                        memory.learn(like, name, found)
                    player = reader
            for event in found:
                events.append((player, event))

        if unknown or self.needs_end:
            self._check_whole(raw, unknown, names)

    def read_line(
        self, line: str, index: dict[str, int], names: tuple[str, ...]
    ) -> tuple[int, Events, bool] | None:
        """By the patterns: whose line it is, its events, and whether it belongs to the summary."""
        player_rules, table_rules, summary_rules = self._rules
        told = None
        for name in names if line.startswith(names) else ():
            if line.startswith(name) and (reading := player_rules.read(line[len(name) :])):
                told = index[name], reading[1], False
                break
        if line.startswith(self.seat_word) and not (told and told[1]):  # a player may be called "Seat 1"
            rest = line.partition(": ")[2]
            for name in names:
                if rest.startswith(name) and (reading := summary_rules.read(rest[len(name) :])):
                    return index[name], reading[1], True
        if told:
            return told
        if (reading := table_rules.read(line)) and (reading[0] is None or reading[0] in index):
            return TABLE if reading[0] is None else index[reading[0]], reading[1], False
        return None

    def _check_whole(self, raw: RawHand, unknown: list[tuple[int, str]], names: tuple[str, ...]) -> None:
        """Refuse a hand without its end, or with an unknown line that may carry money."""
        events = raw.events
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
            has_money = _DIGIT.search(line, len(name)) or (name and _CUT_BET.match(line, len(name)))
            if has_money and (at <= end or name or self._seat.fullmatch(line)):
                raise HandError(f"a line that may carry money is not understood: {quoted(line)}")
