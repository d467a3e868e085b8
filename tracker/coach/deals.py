"""Stored hands as arrays for the kernels, with the table as it stood before each action."""

from typing import NamedTuple

import numpy as np
import polars as pl

from tracker.coach import betting as b
from tracker.coach import features, policy
from tracker.coach.card_tables import CardTables
from tracker.coach.policy import Policy, Shifts
from tracker.compiling import inline, kernel
from tracker.odds import cards
from tracker.odds.holdings import NUMBER
from tracker.odds.tables import Array
from tracker.selection.population import Population

NO_SHIFTS = Shifts(
    np.zeros((features.SITUATIONS, b.CHOICES), np.float32), np.zeros((b.SEATS, features.KINDS, 3), np.float32)
)


class Deals(NamedTuple):
    """In big blinds. A hand's actions are those from its place in `first` up to the next one's."""

    stacks: Array  # [hand, seat]; 0 where nobody sits
    holdings: Array  # [hand, seat]; -1 unless known whatever the outcome
    boards: Array  # [hand, 5]
    house_money: Array  # [hand]
    first: Array  # [hand + 1]
    seats: Array  # [action]
    streets: Array
    moves: Array
    chips: Array
    decides: Array  # not a post, nor a fold that the room made


class Loaded(NamedTuple):
    deals: Deals
    hands: pl.DataFrame  # in order of play
    players: pl.DataFrame  # with `hand` and `place`, their places in the arrays
    steps: Array  # [action]


def load(population: Population, **hours: int | None) -> Loaded:
    """The no-limit hold'em hands of its games that the model can follow, from `first_hour` to `last_hour`."""
    hands = population.run("deals", **{"first_hour": None, "last_hour": None} | hours).with_row_index("hand")
    players, actions = (
        hands.select("hand", name).explode(name).unnest(name).drop_nulls("seat")
        for name in ("seats", "actions")
    )
    players = players.with_columns(place=pl.int_range(pl.len()).over("hand"))
    actions = actions.join(players.select("hand", "seat", "place"), ["hand", "seat"], maintain_order="left")
    stacks = np.zeros((len(hands), b.SEATS), np.float32)
    held = np.full((len(hands), b.SEATS), -1)
    at = players["hand"].to_numpy(), players["place"].to_numpy()
    stacks[at] = players["stack"]
    held[at] = players["cards"].replace_strict(NUMBER, default=-1).fill_null(-1)
    board = [
        pl.col("board").str.slice(2 * n, 2).replace_strict(cards.NUMBERS, default=0).alias(str(n))
        for n in range(5)
    ]
    deals = Deals(
        stacks,
        held,
        np.array(hands.select(board).to_numpy(), np.int64, order="C"),
        np.array(hands["house_money"], np.float64),
        np.searchsorted(actions["hand"].to_numpy(), np.arange(len(hands) + 1)),
        np.array(actions["place"], np.int64),
        np.array(actions["street"], np.int64),
        np.array(actions["move"], np.int64),
        np.array(actions["chips"], np.float64),
        np.array(actions["decides"], bool),
    )
    return Loaded(deals, hands.drop("seats", "actions"), players, actions["step"].to_numpy())


@inline
def _seat(deals: Deals, hand: int, table: Array) -> None:
    for at in range(b.TABLE_SIZE):
        table[at] = 0
    for seat in range(b.SEATS):
        table[b.STACK + seat], table[b.LIVE + seat] = deals.stacks[hand, seat], deals.stacks[hand, seat] > 0
        table[b.PLAYERS] += deals.stacks[hand, seat] > 0
    table[b.POT] = table[b.DEAD] = deals.house_money[hand]
    table[b.LEVEL], table[b.RAISE_BY], table[b.AGGRESSOR], table[b.LEADER] = 1, 1, -1, -1


@kernel(fastmath=True)
def replay(deals: Deals, hand: int) -> tuple[Array, Array]:
    """For each of its actions: the table before it, and the policy's choice that it comes nearest to."""
    first, count = deals.first[hand], deals.first[hand + 1] - deals.first[hand]
    tables, choices = np.empty((count, b.TABLE_SIZE), np.float32), np.zeros(count, np.int64)
    table = np.empty(b.TABLE_SIZE, np.float32)
    _seat(deals, hand, table)
    for at in range(count):
        seat, move, chips = deals.seats[first + at], deals.moves[first + at], deals.chips[first + at]
        while table[b.STREET] < deals.streets[first + at]:
            b.next_street(table)
        for part in range(b.TABLE_SIZE):
            tables[at, part] = table[part]
        choices[at] = b.choice_of(table, seat, move, chips)
        b.act(table, seat, move, min(chips, table[b.STACK + seat]))
    return tables, choices


@kernel(fastmath=True)
def survey(net: Policy, cards: CardTables, deals: Deals, none: Shifts) -> tuple[Array, Array, Array]:
    """For every decision: its situation, kind and choice; how often the policy takes each choice there with any
    cards; and how often strong play does with the cards held, if they are known."""
    facts = np.zeros((len(deals.seats), 3), np.int64)
    usual, strong = (
        np.zeros((len(facts), b.CHOICES), np.float32),
        np.zeros((len(facts), b.CHOICES), np.float32),
    )
    unseen, held = np.full(1, -1), np.zeros(1, np.int64)
    for hand in range(len(deals.stacks)):
        tables, choices = replay(deals, hand)
        for nth in range(len(tables)):
            at, table, board = deals.first[hand] + nth, tables[nth], deals.boards[hand]
            if deals.decides[at]:
                seat = deals.seats[at]
                facts[at, 0], facts[at, 1], facts[at, 2] = (
                    features.situation(table, seat),
                    features.kind(table),
                    choices[nth],
                )
                held[0] = deals.holdings[hand, seat]
                for who, out, asked in (
                    (np.int64(policy.POOL), usual, unseen),
                    (np.int64(policy.STRONG), strong, held),
                ):
                    if who == policy.POOL or held[0] >= 0:
                        found = policy.strategy(net, cards, int(who), table, int(seat), board, none, asked)
                        for choice in range(b.CHOICES):
                            out[at, choice] = found[0, choice]
    return facts, usual, strong
