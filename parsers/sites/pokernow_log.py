"""A PokerNow log, cut into hands. What only the whole log can tell goes into each hand's preamble."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from parsers.game import limits
from parsers.game.cards import each
from parsers.game.errors import HandError
from parsers.sites.pokernow_resaved import as_downloaded
from parsers.text.cards import cards
from parsers.text.formats import Block

HEADER = "entry,at,order"
PLAYER = r'"(.{1,200}? [@#] [\w-]{1,40})"'
STARTS, ENDS, OWN_CARDS = "-- starting hand #", "-- ending hand #", "Your hand is "
STACKS = ("Player stacks: ", "Players stacks: ")
# Notes of our own, which an exported log carries since it may lack the rows that proved them.
HERO_NOTE, TOURNAMENT_NOTE, BIG_BLIND_NOTE = "-- your id is ", "-- tournament ", "-- big blind "

_ROW_END = re.compile(r',"?(\d{4}-\d\d-\d\dT[\d:.]{8,15}Z)"?(?:,"?[\d.E+]*"?)?$')
_SHOWS = re.compile(rf"{PLAYER} shows a (.*)\.")
_LOGS_IN = re.compile(rf"The player {PLAYER} changed the ID from ([\w-]+) to ([\w-]+) because .*")
_TOURNAMENT = re.compile(
    rf"(?:The player )?{PLAYER} (?:is in the tournament|will start to play in this table"
    r"|was moved to table|will be playing on table)"
)
_BIG_BLIND = re.compile(
    rf"(?:The game's big blind was changed from [\d.]+ to|{PLAYER} posts a big blind of) (\d+(?:\.\d+)?)\.?"
)
_new = tuple.__new__  # twice as fast as a NamedTuple's constructor
_SUITS = str.maketrans("♠♥♦♣", "shdc", "\ufe0f,[]")


class Row(NamedTuple):
    entry: str
    at: str
    text: str
    line: int


def rows(text: str) -> list[Row]:
    """The rows as they stand in the text. An entry may run over several lines."""
    found, pending = [], list[str]()
    for number, line in enumerate(text.split("\n"), 1):
        line = line.strip()
        if "entry" in line and line.replace('"', "").startswith("entry,at"):
            pending = []
        elif end := _ROW_END.search(line, max(0, len(line) - 64)):
            # Only a quoted entry can have begun on an earlier line; anything else is a damaged row.
            if pending and (not pending[0].startswith('"') or line.count('"') % 2 == 0):
                found.append(Row(" ".join(pending), "", "\n".join(pending), number - len(pending)))
                pending = []
            entry = line[: end.start()]
            if pending:
                entry, line = " ".join([*pending, entry]), "\n".join([*pending, line])
                number, pending = number - len(pending), []
            if entry.startswith('"'):
                entry = entry[1:-1].replace('""', '"')
            found.append(_new(Row, (entry, end[1], line, number)))
        elif line:
            pending.append(line)
    return found


def faces(text: str) -> str:
    return cards(text.replace("10", "T").translate(_SUITS))


def player_id(name: str) -> str:
    return name.rpartition(" ")[2]


def linked_ids(entries: Iterable[str]) -> dict[str, frozenset[str]]:
    """A guest who logs in gets a new id, even in mid-hand. For each id of such a player, all of them."""
    linked: dict[str, frozenset[str]] = {}
    for found in filter(None, (_LOGS_IN.fullmatch(entry) for entry in entries if " the ID " in entry)):
        ids = frozenset(found.group(2, 3)).union(linked.get(found[2], ()), linked.get(found[3], ()))
        if len(ids) <= limits.SEATS:
            linked |= dict.fromkeys(ids, ids)
    return linked


def split(text: str) -> Iterator[Block]:
    log = rows(as_downloaded(text))
    dated = [row.at for row in log if row.at]
    if dated and dated[0] >= dated[-1]:  # newest first, unless someone has sorted it
        log.reverse()
    notes = [row.entry for row in log if row.entry.startswith((HERO_NOTE, TOURNAMENT_NOTE))]
    hands = _hands([row for row in log if not row.entry.startswith((HERO_NOTE, TOURNAMENT_NOTE))])
    linked = linked_ids(row.entry for row in log)
    proven = {player_id(name) for hand in hands for name in _proven_hero(hand)}
    notes += [HERO_NOTE + each_id for own in proven for each_id in linked.get(own, [own])]
    if not any(note.startswith(TOURNAMENT_NOTE) for note in notes):
        # The log prints no number for its tournament, and its file may be renamed.
        likely = (row for row in log if " table" in row.entry or " tournament" in row.entry)
        seated = next((row.at for row in likely if _TOURNAMENT.match(row.entry)), "")
        notes += [TOURNAMENT_NOTE + re.sub(r"\D", "", seated)] if seated else []
    notes = sorted({note[: limits.FIELD_CHARACTERS] for note in notes})[: limits.SEATS]

    levels = [_big_blinds(hand) for hand in hands]
    # A log that opens with a bomb pot tells its big blind only later.
    big_blind = next((told[:1] for told in levels if told), [])
    for hand, told in zip(hands, levels, strict=True):
        # Rows before the first start are a hand only if the log was cut there.
        if any(row.entry.startswith((STARTS, ENDS, *STACKS)) for row in hand):
            body = "\n".join([row.text for row in reversed(hand)])
            yield Block(body, min(hand[0].line, hand[-1].line), "\n".join(notes + big_blind))
        big_blind = told[-1:] or big_blind


def _hands(log: list[Row]) -> list[list[Row]]:
    """Each hand, with the rows that follow its end. One that has lost its start is still set apart."""
    hands: list[list[Row]] = [[]]
    end = None  # of the last hand
    for row in log:
        entry, hand = row.entry, hands[-1]
        if entry.startswith(STARTS) or (end is not None and entry.startswith(STACKS)):
            hands.append([])
            end = None
        elif entry.startswith(ENDS):
            if end is not None and entry != hand[end].entry:
                hands[-1:] = hand[: end + 1], hand[end + 1 :]
            end = len(hands[-1])
        hands[-1].append(row)
    return hands


def _big_blinds(hand: list[Row]) -> list[str]:
    levels = (_BIG_BLIND.fullmatch(row.entry) for row in hand if "big blind" in row.entry)
    return [BIG_BLIND_NOTE + level[2][:20] for level in levels if level]


def _proven_hero(hand: list[Row]) -> list[str]:
    """The player who shows the very cards that the log calls yours."""
    try:
        own = [faces(row.entry[len(OWN_CARDS) :]) for row in hand if row.entry.startswith(OWN_CARDS)]
        shows = (_SHOWS.fullmatch(row.entry) for row in hand if " shows a " in row.entry)
        shown = [(found[1], faces(found[2])) for found in shows if found]
    except HandError:
        return []
    if len(own) != 1 or sum(row.entry.startswith(ENDS) for row in hand) != 1:
        return []
    return [name for name, held in shown if held and set(each(held)) == set(each(own[0]))]


def join(blocks: Sequence[Block]) -> str:
    dated = sorted(((row.at, block.text) for block in blocks for row in rows(block.text)[-1:]), reverse=True)
    notes = {note for block in blocks for note in block.preamble.split("\n")}
    kept = sorted(note for note in notes if note.startswith((HERO_NOTE, TOURNAMENT_NOTE)))
    first = min((at for at, _ in dated if at), default="")
    return "\n".join([HEADER, *(text for _, text in dated), *(f"{note},{first},0" for note in kept), ""])
