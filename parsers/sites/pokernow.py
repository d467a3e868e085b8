"""PokerNow's CSV game log. It names no currency, so games that are not tournaments are play money."""

import re
from datetime import datetime

from parsers.game import limits
from parsers.game.errors import CutOffError, HandError, quoted
from parsers.game.events import TABLE, Conventions, Event, RawHand, Uncalled, Verb
from parsers.game.hand import Entry, Seat
from parsers.sites import pokernow_log as log
from parsers.sites import pokernow_resaved
from parsers.sites.pokernow_log import PLAYER, faces, player_id
from parsers.sites.unclear_blinds import find_big_blind
from parsers.text import games, money
from parsers.text.formats import Block, Context, Format

# Early logs return no bets. There is no rake, so the amounts paid always tell.
CONVENTIONS = Conventions(Uncalled.EITHER)

_AMOUNT = r"(\d+(?:\.\d+)?)"
_START = re.compile(
    rf"{log.STARTS}(\d+) *(?:\(id: (\w+)\))?(.*?)(?:\(dealer: {PLAYER}\)|\(dead button\))? --"
)
_SEAT = re.compile(rf"(?:#(\d\d?) )?{PLAYER} \({_AMOUNT}\)(?: \| |$)")
_WAGERS = {
    "posts an ante of": Verb.ANTE,
    "posts a small blind of": Verb.SMALL_BLIND,
    "posts a big blind of": Verb.BIG_BLIND,
    "posts a straddle of": Verb.STRADDLE,
    "posts a missing small blind of": Verb.DEAD,
    "posts a missed small blind of": Verb.DEAD,
    "posts a missed big blind of": Verb.POST,
    "posts a missing big blind of": Verb.POST,
    "calls": Verb.CALL,
    "calls with": Verb.CALL,
    "bets": Verb.TOTAL,
    "posts a bet of": Verb.TOTAL,
    "raises to": Verb.TOTAL,
    "raises with": Verb.TOTAL,
}
_ALL_IN = "(?: and (?:go )?all in)?"  # also said of a bet that only puts the opponent all-in
_WAGER = re.compile(rf"({'|'.join(_WAGERS)}) {_AMOUNT}{_ALL_IN}( \(bomb pot[a-z ]*\))?{_ALL_IN}")
_WIN = re.compile(rf"(?:collected {_AMOUNT} from pot|(?:gained|wins) {_AMOUNT})(?: .*)?")
_RETURNED = re.compile(rf"Uncalled bet of {_AMOUNT} returned to {PLAYER}")
_STREET = re.compile(r"(flop|turn|river)( \(second \w+\))?:(.*)", re.I)
_BOUNTY = re.compile(rf"paid ([\d.]+) for the 7-2 bounty to {PLAYER}")
_BUSTS = re.compile(rf"The player {PLAYER} quits the game with a stack of 0(?:\.0+)?\.")
_NOTICES = ("The player ", "The admin ", "The game", "Game ", "WARNING", "Undealt cards", "Asking to busted")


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
        "pokernow",
        hand_id,
        games.game(words),
        games.betting(words),
        CONVENTIONS,
        time=datetime.fromisoformat(rows[0].at),
        seats=_seats(entries[: ends[0]]),
    )
    raw.button = next((seat.number for seat in raw.seats if seat.name == start[4]), None)
    notes = block.preamble.split("\n")
    raw.hero = _hero(raw, _noted(notes, log.HERO_NOTE), context)
    raw.entry = next(map(Entry, _noted(notes, log.TOURNAMENT_NOTE)), None)

    # A second end is that of a hand whose start is lost; its rows are not this hand's.
    reader = _Rows(raw)
    for at, entry in enumerate(entries[: ends[0] if len(ends) > 1 else None]):
        if at and at != ends[0]:
            reader.read(entry, in_hand=at < ends[0])
    if reader.second_board:
        raw.events.append((TABLE, Event(Verb.OTHER_BOARD, cards=reader.second_board)))
    raw.big_blind = find_big_blind(raw) or money.exact([*_noted(notes, log.BIG_BLIND_NOTE), "0"][0])
    return raw


def _noted(notes: list[str], kind: str) -> list[str]:
    return [note.removeprefix(kind) for note in notes if note.startswith(kind)]


def _seats(entries: list[str]) -> list[Seat]:
    lists = [entry for entry in entries if entry.startswith(("Player stacks: ", "Players stacks: "))]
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


def _hero(raw: RawHand, proven_ids: list[str], context: Context) -> int | None:
    """The player whom the log proves, or else the one whom the user names, with or without the id."""
    names = context.heroes.get(raw.site, ())
    proven = [at for at, seat in enumerate(raw.seats) if player_id(seat.name) in proven_ids]
    named = [
        at for at, (_, name, _) in enumerate(raw.seats) if name in names or name.rsplit(" ", 2)[0] in names
    ]
    found = proven or named
    return found[0] if len(found) == 1 else None


class _Rows:
    """Reads a hand's rows, oldest first, into its raw."""

    def __init__(self, raw: RawHand) -> None:
        self.raw = raw
        self.index = {seat.name: at for at, seat in enumerate(raw.seats)}
        self.bets = [0] * len(raw.seats)
        self.second_board = ""

    def read(self, entry: str, in_hand: bool) -> None:
        name = next((name for name in self.index if entry.startswith(f'"{name}" ')), None)
        if name is not None:
            understood = self._player(self.index[name], entry[len(name) + 3 :], in_hand)
        else:
            understood = self._table(entry) or not in_hand
        # A name may hold digits, but no other number goes unread.
        if not understood and re.search(r"\d", re.sub(PLAYER, "", entry[: limits.LINE_CHARACTERS])):
            raise HandError(f"a row is not understood, and may move chips: {quoted(entry)}")

    def _add(self, player: int, verb: Verb, chips: int = 0, cards: str = "") -> None:
        self.raw.events.append((player, Event(verb, chips, cards)))

    def _player(self, player: int, rest: str, in_hand: bool) -> bool:
        if rest in ("folds", "checks"):
            if in_hand:
                self._add(player, Verb.FOLD if rest == "folds" else Verb.CHECK)
        elif wager := _WAGER.fullmatch(rest):
            verb, chips = Verb.ANTE if wager[3] else _WAGERS[wager[1]], money.exact(wager[2])
            before = self.bets[player]
            if verb not in (Verb.ANTE, Verb.DEAD):
                self.bets[player] = chips
            added = chips - before if verb is Verb.CALL else chips  # a call too is printed as a total
            self._add(player, verb, added)
        elif win := _WIN.fullmatch(rest):
            self._add(player, Verb.WIN, money.exact(win[1] or win[2]))
            if held := re.search(r"\(hand: ([^()]*)\)", rest):
                self._add(player, Verb.SHOW, cards=faces(held[1]))
        elif rest.startswith("shows a "):
            self._add(player, Verb.SHOW, cards=faces(rest.removeprefix("shows a ").rstrip(".")))
        elif (paid := _BOUNTY.fullmatch(rest)) and paid[2] in self.index:
            self._add(player, Verb.DEAL_LOSS, money.exact(paid[1]))
            self._add(self.index[paid[2]], Verb.DEAL_GAIN, money.exact(paid[1]))
        else:
            return rest.startswith("will be playing on table") or rest.endswith(" from the 7-2 bounty")
        return True

    def _table(self, entry: str) -> bool:
        hero = self.raw.hero
        if street := _STREET.fullmatch(entry):
            if street[2]:
                self.second_board = faces(street[3])
            else:
                self._add(TABLE, Verb[street[1].upper()], cards=faces(street[3]))
                self.bets = [0] * len(self.bets)
        elif (returned := _RETURNED.fullmatch(entry)) and returned[2] in self.index:
            self._add(self.index[returned[2]], Verb.RETURNED, money.exact(returned[1]))
        elif entry.startswith(log.OWN_CARDS):
            if hero is not None:
                self._add(hero, Verb.DEALT, cards=faces(entry.removeprefix(log.OWN_CARDS)))
        elif (busts := _BUSTS.fullmatch(entry)) and busts[1] in self.index:
            self._add(self.index[busts[1]], Verb.UNPRICED_PRIZE)  # no place or prize is printed
        else:
            return entry.startswith((*_NOTICES, "Player stacks: ", "Players stacks: "))
        return True


FORMATS = (
    Format(
        "pokernow",
        "pokernow",
        pokernow_resaved.HEADER,
        _read,
        hand_id=r"-- (?:starting|ending) hand #(\d+)",
        split=log.split,
        join=log.join,
    ),
)
