"""The words that every site's reader uses to tell the ledger what its file says."""

from dataclasses import dataclass, field
from datetime import datetime
from enum import Enum, auto
from typing import NamedTuple

from parsers.game import limits
from parsers.game.hand import CHIPS, PLAY_MONEY, Entry, Seat


class Verb(Enum):
    """A verb's lower-case name is its placeholder in a site's patterns, such as `{call}`."""

    # Forced bets, in chips added.
    ANTE = auto()
    SMALL_BLIND = auto()  # a second one in the hand is dead
    BIG_BLIND = auto()
    BUTTON_BLIND = auto()
    POST = auto()  # live, out of position
    TOP_UP = auto()  # live, and a street total: a missed blind that includes one already posted
    DEAD = auto()
    BOTH_BLINDS = auto()  # live up to the big blind, dead beyond
    STRADDLE = auto()  # a street total
    # Decisions. The ledger tells calls, bets and raises apart by their size.
    FOLD = auto()
    CHECK = auto()
    CALL = auto()  # chips added, which must be the amount to call
    MATCH = auto()  # a check or a call, with no amount printed
    ADD = auto()  # chips added
    TOTAL = auto()  # the player's total on this street
    RAISE_BY = auto()  # chips beyond the call
    FORFEIT = auto()  # gives up the hand before the deal, which is no decision
    CAPPED = auto()  # can bet no more though chips remain: a cap, or disconnect protection
    # Money going to a player.
    RETURNED = auto()
    WIN = auto()
    SUMMARY_WIN = auto()  # stands in for missing WIN lines, and must agree with any that are there
    CASH_OUT = auto()  # paid by the house, which takes whatever the player wins
    DEAL_GAIN = auto()  # cash-outs and insurance settled beside the pot
    DEAL_LOSS = auto()
    # What the file says a second time, usually in its summary. These are only checked.
    FINAL_STACK = auto()
    SUMMARY_PUT_IN = auto()  # with or without a returned bet
    SUMMARY_GAIN = auto()  # the net, if above nothing
    SUMMARY_LOSS = auto()
    SUMMARY_DEAL_LOSS = auto()
    SUMMARY_CASHED_OUT = auto()  # no amount: the player must have a CASH_OUT or a DEAL_GAIN
    SUMMARY_SMALL_BLIND = auto()  # no amount: the player must have posted, if they had chips to
    # Hole cards.
    DEALT = auto()  # marks the hero, unless several players' cards are dealt face up
    HOLDS = auto()  # known from the file, but not shown at the table
    SHOW = auto()
    LEAVE = auto()
    # The table. A street's cards may be the new ones or the whole board so far.
    FLOP = auto()
    TURN = auto()
    RIVER = auto()
    BOARD = auto()
    OTHER_BOARD = auto()  # of a second or third run
    BUTTON = auto()  # a seat number
    POT = auto()
    FEE = auto()  # rake; several add up
    JACKPOT = auto()  # any other fee: a jackpot drop, a splash fee, a tax
    DOUBTFUL_FEE = auto()  # one such that is printed, but only at times taken; the payout tells which
    HOUSE = auto()  # money that the room adds to the pot
    END = auto()  # the result has been printed
    CANCELLED = auto()
    # A player's tournament.
    FINISHED = auto()
    PLACE = auto()
    CHAMPION = auto()
    PRIZE = auto()
    TICKET = auto()
    UNPRICED_PRIZE = auto()
    BOUNTY = auto()
    OWN_BOUNTY = auto()  # what is now on the player's own head; a winner is paid it
    REBUY = auto()  # its cost; also an add-on

    __hash__ = object.__hash__  # Enum's own is written in Python, and verbs are looked up per line


class Event(NamedTuple):
    verb: Verb
    amount: int = 0  # a plain number for BUTTON and PLACE
    cards: str = ""
    all_in: bool = False  # the file says so; the ledger checks it


TABLE = -1  # in place of a player's index


class Uncalled(Enum):
    """Where the part of a bet that nobody called goes, when no line returns it."""

    RETURNED = auto()
    IN_WINNINGS = auto()
    EITHER = auto()  # it varies with the client's age; the amounts paid out tell which


class PrintedPot(Enum):
    WITH_FEES = auto()
    WITHOUT_FEES = auto()
    EITHER = auto()


class Fees(Enum):
    PRINTED = auto()
    INFERRED_IF_ABSENT = auto()
    UNDERSTATED = auto()  # the room may take more than it prints


@dataclass(frozen=True, slots=True)
class MostRake:
    """The most that a room takes from a pot. Where rake is inferred, a larger gap is a missing line."""

    rate: float = 0.105  # no room takes more
    rate_without_flop: float = 0.105  # 0 is "no flop, no drop"
    cap: int | None = None  # in dollars, euros or pounds; at high stakes, one big blind instead


@dataclass(frozen=True, slots=True)
class Conventions:
    """The ways in which rooms differ about money and seats."""

    uncalled: Uncalled = Uncalled.RETURNED
    printed_pot: PrintedPot = PrintedPot.WITH_FEES
    fees: Fees = Fees.PRINTED
    most_rake: MostRake = MostRake()
    hidden_fee: int = 0  # a flat drop that may come on top of the most that rake can be
    silent_folds: bool = False  # a player who leaves or times out may get no fold line
    seats_listed_clockwise: bool = False  # else seat numbers give the order
    run_outs_omitted: bool = False  # cards dealt after an all-in may not be printed
    game_from_cards: bool = False  # Omaha may be headed hold'em
    dead_antes: bool = False  # antes all lie in the main pot, however unequal they are
    unmarked_cash_outs: bool = False  # an all-in winner who is paid short has cashed out
    time_zone: str = "UTC"  # of times printed without one, unless the user sets another
    dead_blinds_in_raises: bool = False  # a player's preflop raise counts their dead blind in its total


@dataclass(slots=True)
class RawHand:
    """A hand as its file tells it, before any of it is checked."""

    site: str
    hand_id: str
    game: str
    betting: str | None  # None: tell it from the bets
    conventions: Conventions
    currency: str | None = None  # None is play money; ignored in a tournament
    time: datetime | None = None  # naive if the file prints no zone
    small_blind: int = 0  # the level's sizes, used where the blind was not posted in full
    big_blind: int = 0
    ante: int = 0
    cap: int = 0  # the most that a player may put in
    blinds_due: bool = True  # false in a bomb pot or an ante game, where `big_blind` is only the unit
    board_hidden: bool = False  # the file says that some board cards are unknown
    table_name: str | None = None
    max_seats: int | None = None
    button: int | None = None  # a seat number
    entry: Entry | None = None  # set for a tournament
    hero: int | None = None  # index into seats, where DEALT does not tell
    anonymous: bool = False  # opponents' names do not identify them
    seats: list[Seat] = field(default_factory=list)
    events: list[tuple[int, Event]] = field(default_factory=list)  # by index into seats, or TABLE
    bounties: dict[int, int] = field(default_factory=dict)  # on players' heads, by seat number

    @property
    def kind(self) -> str:
        return "tournament" if self.entry else "cash" if self.currency else "play"

    @property
    def counted_in(self) -> str:
        return CHIPS if self.entry else self.currency or PLAY_MONEY

    @property
    def table_size(self) -> int | None:
        return self.max_seats if self.max_seats and self.max_seats <= limits.SEATS else None
