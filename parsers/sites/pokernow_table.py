"""What PokerNow's two downloads share. Neither names a currency, so chips are play money."""

from collections.abc import Collection

from parsers.game.events import TABLE, Conventions, Event, RawHand, Uncalled, Verb
from parsers.sites.pokernow_log import player_id
from parsers.text.formats import Context

SITE = "pokernow"
# Early logs return no bets. There is no rake, so the amounts paid always tell.
CONVENTIONS = Conventions(Uncalled.EITHER)


def find_hero(raw: RawHand, proven_ids: Collection[str], context: Context) -> int | None:
    """The player whom the file proves, or else the one whom the user names, with or without the id."""
    names = context.heroes.get(raw.site, ())
    proven = [at for at, seat in enumerate(raw.seats) if player_id(seat.name) in proven_ids]
    named = [
        at for at, (_, name, _) in enumerate(raw.seats) if name in names or name.rsplit(" ", 2)[0] in names
    ]
    found = proven or named
    return found[0] if len(found) == 1 else None


class Table:
    """Adds a hand's events to its raw. A call too is given as a total, so the street's bets are kept."""

    def __init__(self, raw: RawHand) -> None:
        self.raw = raw
        self.bets = [0] * len(raw.seats)
        self.second_board = ""

    def add(self, player: int, verb: Verb, chips: int = 0, cards: str = "") -> None:
        self.raw.events.append((player, Event(verb, chips, cards)))

    def wager(self, player: int, verb: Verb, chips: int) -> None:
        before = self.bets[player]
        if verb is not Verb.ANTE and verb is not Verb.DEAD:
            self.bets[player] = max(chips, before)
        self.add(player, verb, chips - before if verb is Verb.CALL else chips)

    def deal(self, street: Verb, cards: str) -> None:
        self.add(TABLE, street, cards=cards)
        self.bets = [0] * len(self.bets)

    def finish(self) -> None:
        if self.second_board:
            self.add(TABLE, Verb.OTHER_BOARD, cards=self.second_board)
