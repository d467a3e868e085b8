"""The rows of a hand in a PokerNow log, read into events."""

import re
from collections import Counter

from parsers.game import limits
from parsers.game.errors import HandError, quoted
from parsers.game.events import RawHand, Verb
from parsers.sites import pokernow_log as log
from parsers.sites.pokernow_log import PLAYER, faces
from parsers.sites.pokernow_table import Table
from parsers.text import money

AMOUNT = r"(\d+(?:\.\d+)?)"
_WAGERS = {
    "posts an ante of": Verb.ANTE,
    "posts a small blind of": Verb.SMALL_BLIND,
    "posts a big blind of": Verb.BIG_BLIND,
    "posts a straddle of": Verb.STRADDLE,
    "posts a missing small blind of": Verb.DEAD,
    "posts a missed small blind of": Verb.DEAD,
    "posts a missed big blind of": Verb.TOP_UP,
    "posts a missing big blind of": Verb.TOP_UP,
    "calls": Verb.CALL,
    "calls with": Verb.CALL,
    "bets": Verb.TOTAL,
    "posts a bet of": Verb.TOTAL,
    "raises to": Verb.TOTAL,
    "raises with": Verb.TOTAL,
}
_ALL_IN = "(?: and (?:go )?all in)?"  # also said of a bet that only puts the opponent all-in
_WAGER = re.compile(rf"({'|'.join(_WAGERS)}) {AMOUNT}{_ALL_IN}( \(bomb pot[a-z ]*\))?{_ALL_IN}")
_WIN = re.compile(rf"(?:collected {AMOUNT} from pot|(?:gained|wins) {AMOUNT})(?: .*)?")
_RETURNED = re.compile(rf"Uncalled bet of {AMOUNT} returned to {PLAYER}")
_STREET = re.compile(r"(flop|turn|river)( \(second \w+\))?:(.*)", re.I)
_BOUNTY = re.compile(rf"paid ([\d.]+) for the 7-2 bounty to {PLAYER}")
_BOUNTY_WON = re.compile(rf"collected {AMOUNT} from the 7-2 bounty")
_BUSTS = re.compile(rf"The player {PLAYER} quits the game with a stack of 0(?:\.0+)?\.")
_NOTICES = ("The player ", "The admin ", "The game", "Game ", "WARNING", "Undealt cards", "Asking to busted")


class Rows(Table):
    """Reads a hand's rows, oldest first, into its raw."""

    def __init__(self, raw: RawHand) -> None:
        super().__init__(raw)
        self.index = {seat.name: at for at, seat in enumerate(raw.seats)}
        self.bounties_paid, self.bounties_collected = Counter[int](), Counter[int]()  # by who gets them

    def finish(self) -> None:
        super().finish()
        if self.bounties_collected and self.bounties_collected != self.bounties_paid:
            raise HandError("the 7-2 bounty that is collected is not what was paid")
        for player, chips in self.bounties_paid.items():
            self.add(player, Verb.DEAL_GAIN, chips)

    def _speaker(self, entry: str) -> str | None:
        if not entry.startswith('"'):
            return None
        if (name := entry[1 : entry.find('" ')]) in self.index:
            return name
        return next((name for name in self.index if entry.startswith(f'"{name}" ')), None)

    def read(self, entry: str, in_hand: bool) -> None:
        name = self._speaker(entry)
        if name is not None:
            understood = self._player(self.index[name], entry[len(name) + 3 :], in_hand)
        else:
            understood = self._table(entry) or not in_hand
        # A name may hold digits, but no other number goes unread.
        if not understood and re.search(r"\d", re.sub(PLAYER, "", entry[: limits.LINE_CHARACTERS])):
            raise HandError(f"a row is not understood, and may move chips: {quoted(entry)}")

    def _player(self, player: int, rest: str, in_hand: bool) -> bool:
        if rest in ("folds", "checks"):
            if in_hand:
                self.add(player, Verb.FOLD if rest == "folds" else Verb.CHECK)
        elif wager := _WAGER.fullmatch(rest):
            if wager[3]:
                self.raw.blinds_due = False
            self.wager(player, Verb.ANTE if wager[3] else _WAGERS[wager[1]], money.exact(wager[2]))
        elif win := _WIN.fullmatch(rest):
            self.add(player, Verb.WIN, money.exact(win[1] or win[2]))
            if held := re.search(r"\(hand: ([^()]*)\)", rest):
                self.add(player, Verb.SHOW, cards=faces(held[1]))
        elif rest.startswith("shows a "):
            self.add(player, Verb.SHOW, cards=faces(rest.removeprefix("shows a ").rstrip(".")))
        elif (paid := _BOUNTY.fullmatch(rest)) and paid[2] in self.index:
            self.add(player, Verb.DEAL_LOSS, money.exact(paid[1]))
            self.bounties_paid[self.index[paid[2]]] += money.exact(paid[1])
        elif collected := _BOUNTY_WON.fullmatch(rest):
            self.bounties_collected[player] += money.exact(collected[1])
        else:
            return rest.startswith("will be playing on table") or rest.endswith(" from the 7-2 bounty")
        return True

    def _table(self, entry: str) -> bool:
        hero = self.raw.hero
        if street := _STREET.fullmatch(entry):
            if street[2]:
                self.second_board = faces(street[3])
            else:
                self.deal(Verb[street[1].upper()], faces(street[3]))
        elif (returned := _RETURNED.fullmatch(entry)) and returned[2] in self.index:
            self.add(self.index[returned[2]], Verb.RETURNED, money.exact(returned[1]))
        elif entry.startswith(log.OWN_CARDS):
            if hero is not None:
                self.add(hero, Verb.DEALT, cards=faces(entry.removeprefix(log.OWN_CARDS)))
        elif (busts := _BUSTS.fullmatch(entry)) and busts[1] in self.index:
            self.add(self.index[busts[1]], Verb.UNPRICED_PRIZE)  # no place or prize is printed
        else:
            return entry.startswith((*_NOTICES, *log.STACKS))
        return True
