"""What every file format provides, whether it is read line by line or as a document."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from parsers.game.events import RawHand
from parsers.game.hand import TournamentSummary
from parsers.text import clocks

_LONGEST_START = 64


class Block(NamedTuple):
    """The text of one hand or summary. With its file's name, it is all that reading it needs."""

    text: str
    line: int  # where it starts, from 1
    preamble: str = ""  # what a document says once for all its hands, such as an XML session header


@dataclass(frozen=True, slots=True)
class Context:
    """What a reader may know beyond the text: the file's name, and the user's settings by site."""

    file_name: str = ""
    time_zones: Mapping[str, str] = field(default_factory=dict)
    heroes: Mapping[str, Sequence[str]] = field(default_factory=dict)
    own_zone: str = "UTC"  # the user's

    def timestamp(self, time: datetime | None, site: str, default_zone: str = "UTC") -> int | None:
        if time is None:
            return None
        zone = clocks.zone_of(time, site, self.time_zones.get(site), default_zone, self.own_zone)
        return int((time if zone is time.tzinfo else time.replace(tzinfo=zone)).timestamp())


def spaced(blocks: Sequence[Block]) -> str:
    return "".join(f"{block.text}\n\n\n" for block in blocks)


@dataclass(frozen=True)
class Format:
    """One way of writing hands or summaries.

    Without `split`, the file is a log: blocks follow one another, each opening with `start`, so it can
    be read in pieces and resumed. With `split` it is a document, which `start` only recognises.
    """

    name: str  # stored with each hand's text, so never renamed
    site: str
    start: str  # a pattern; begin with a literal where you can, which is searched for much faster
    read: Callable[[Block, Context], RawHand | TournamentSummary]
    hand_id: str = r"#\s?(\w[\w-]*)"  # finds the id in a block that cannot be read
    split: Callable[[str], Iterable[Block]] | None = None
    join: Callable[[Sequence[Block]], str] = spaced  # one file's blocks back into a file, for export
    is_summary: bool = False
    start_ends: str | None = None  # the end of `start`, from a literal on; it only serves speed
    # Whether a `start` found in mid-line opens a block, given the text from there on.
    opens_mid_line: Callable[[str], bool] | None = None
    # For logs: where the second hand begins in a block that holds two, that hand's first line being damaged.
    second_hand: Callable[[str], int | None] | None = None
    last_resort: bool = False  # it claims only text in which no other format is found
    converted: bool = False  # made from a room's own text, which is the better copy

    @cached_property
    def start_pattern(self) -> re.Pattern[str]:
        return re.compile(self.start)

    def start_matches(self, text: str) -> Iterable[re.Match[str]]:
        if not self.start_ends:
            return self.start_pattern.finditer(text)
        search, ends = self.start_pattern.search, re.finditer(self.start_ends, text)
        found = (search(text, max(0, end.start() - _LONGEST_START), end.end()) for end in ends)
        return {match.start(): match for match in found if match}.values()
