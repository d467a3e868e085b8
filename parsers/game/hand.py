"""What parsing gives: immutable records that know nothing of storage. Amounts are in 1/10,000."""

from collections.abc import Sequence
from typing import NamedTuple

STREETS = ("preflop", "flop", "turn", "river")
BOARD_CARDS = (0, 3, 4, 5)
CHIPS = "chips"  # the "currency" of tournament stacks
PLAY_MONEY = "play"


class Action(NamedTuple):
    player: int  # index into Hand.players
    street: int  # index into STREETS
    action: str
    amount: int  # chips added; negative for a returned bet
    to_call: int
    pot_before: int
    all_in: bool
    players_left: int  # who have not folded
    raises_before: int = 0  # bets and raises so far on this street
    # The rest is only for a fold, check, call, bet or raise.
    decision: str | None = None  # the action, but a raise that nobody can answer is a call
    can_raise: bool = False  # has chips beyond the call, and a live opponent who could match more
    callers: int = 0  # checks and calls since the last bet or raise
    own_raise: int = 0  # which of the street's bets and raises was the player's last, from 1
    street_stack: int = 0  # the player's effective chips behind when the street began
    line: str | None = None  # the player's decisions up to and with this one
    history: str | None = None  # everyone's before this one


class Seat(NamedTuple):
    number: int
    name: str
    stack: int


class Player(NamedTuple):
    """Someone who was dealt in, and what the hand came to for them."""

    seat: int
    name: str
    stack: int
    is_hero: bool
    cards: str | None
    showed: bool
    position: str
    order: int  # of action after the flop, from 0
    put_in: int  # less any returned bet
    won: int  # from the pot, even if a cash-out sent it to the house
    net: int
    last_street: int  # the last one reached
    folded: bool
    left_table: bool
    side_deal: bool  # cashed out, or insured
    bounty: int | None = None  # on the player's head as the hand began, in the buy-in's currency


class Pot(NamedTuple):
    """The main pot or a side pot, before fees."""

    size: int
    contenders: tuple[int, ...]


class Entry(NamedTuple):
    """What a hand's header says of its tournament."""

    tournament_id: str
    name: str | None = None
    currency: str | None = None
    buy_in: int | None = None  # with any bounty part, without the fee
    fee: int | None = None
    entrants: int | None = None
    knockout: bool = False
    bounty_buy_in: int | None = None  # the part of the buy-in that pays for bounties
    format: str | None = None  # as in `tournaments`, where the hand states it
    speed: str | None = None  # as the room names it


class Outcome(NamedTuple):
    """What happened to the hero's tournament in one hand."""

    finished: bool = False
    place: int | None = None
    prize: int | None = None  # None when a prize of unknown worth was won
    ticket: int = 0
    bounties: int = 0
    rebuy_cost: int | None = 0  # None if its price is unknown


class Hand(NamedTuple):
    """A hand whose money balances."""

    key: int
    site: str
    hand_id: str
    played_at: int | None  # seconds since 1970, UTC
    kind: str
    game: str
    betting: str
    currency: str
    small_blind: int
    big_blind: int
    ante: int
    antes: int  # all of the hand's, at the level's full size
    table_name: str | None
    max_seats: int | None
    board: str
    other_boards: tuple[str, ...]
    pot: int
    rake: int  # every fee taken from the pot
    house_money: int
    anonymous: bool
    all_cards_printed: bool
    players: Sequence[Player]
    actions: Sequence[Action]
    pots: tuple[Pot, ...]  # only where there was a showdown
    entry: Entry | None
    outcome: Outcome | None
    jackpot: int = 0  # the part of `rake` that is printed as another fee: a jackpot, a splash fee, a tax
    cap: int = 0  # the most that a player may put in
    dead_blinds: tuple[int, ...] = ()  # by player, if there are any: posted chips that are no part of a bet
    dead_antes: bool = False  # they all lie in the main pot, as a big blind's ante does
    payments: tuple[tuple[int, int], ...] = ()  # player and chips, of each line that pays a showdown
    other_heroes: tuple[str, ...] = ()  # who else saved a copy of this hand

    @property
    def hero(self) -> Player | None:
        return next((player for player in self.players if player.is_hero), None)


class TournamentSummary(NamedTuple):
    """The hero's result as a summary gives it. None is unknown, never zero."""

    site: str
    tournament_id: str
    name: str | None = None
    player: str | None = None
    started_at: int | None = None
    currency: str | None = None
    buy_in: int | None = None  # of one entry, with any bounty part, without the fee
    fee: int | None = None
    re_entries: int | None = None
    rebuy_cost: int | None = None  # rebuys and add-ons together, with their fees
    entrants: int | None = None
    place: int | None = None
    prize: int | None = None  # cash; 0 for a finish out of the money, None while still playing
    ticket: int | None = None  # face value of tickets won
    bounties: int | None = None  # 0 where the prize already includes them
    of_one_entry: bool = False  # the room writes another summary, with another start, for each re-entry
    prize_pool: int | None = None
    prizes: tuple[int, ...] = ()  # from first place down; empty unless every one is printed
    speed: str | None = None  # as the room names it
    format: str | None = None  # knockout or satellite, where more than the name says so
    bounty_buy_in: int | None = None
    bounties_in_prize: bool = False  # if it is a knockout, the prize is all that was won
    own_clock: bool = False  # the start was printed by the player's clock, whose zone may be unknown


class Rejection(NamedTuple):
    reason: str
    hand_id: str | None = None
    unsupported: bool = False
    cut_off: bool = False
