"""A player who follows the policy of strong play, but for any leak that is planted in them."""

from dataclasses import replace

import numpy as np

from tests.generator.players import SOLID
from tracker.coach import betting as b
from tracker.coach import deals, policy
from tracker.coach.card_tables import card_tables
from tracker.coach.valuing import open_choices
from tracker.odds import cards, holdings

_MOVES = {"folds": b.FOLD, "calls": b.CALL, "checks": b.CALL, "small": b.POST, "big": b.POST, "ante": b.ANTE}
# Each is a street and a number of bets faced; the choice that it spoils; what is done instead; and how often.
LEAKS = {
    "calls raises": (0, 1, b.FOLD, b.CALL, 0.3),
    "limps": (0, 0, b.FOLD, b.CALL, 0.3),
    "folds the flop": (1, 1, b.CALL, b.FOLD, 0.7),
}


def _table(deal, seat):
    rows, street = [], 0
    for who, verb, chips, _ in deal.log:
        street = chips if verb == "street" else street
        if who and verb != "returned":
            move = _MOVES.get(verb.rstrip("!").split()[0], b.RAISE)
            rows.append((deal.seats.index(who), street, move, chips / deal.big_blind))
    seats, streets, moves, chips = map(
        np.array, zip(*rows, (deal.seats.index(seat), street, b.FOLD, 0.0), strict=True)
    )
    stacks = np.zeros((1, b.SEATS), np.float32)
    stacks[0, : len(deal.seats)] = [each.stack / deal.big_blind for each in deal.seats]
    board = np.array([cards.board_numbers(deal.board)])
    unknown, first = np.full((1, b.SEATS), -1), np.array([0, len(seats)])
    one = deals.Deals(
        stacks, unknown, board, np.zeros(1), first, seats, streets, moves, chips, moves < b.POST
    )
    return deals.replay(one, 0)[0][-1], int(seats[-1]), board[0]


def player(leak=None):
    def decide(deal, seat, random):
        table, place, board = _table(deal, seat)
        held = np.array([holdings.NUMBER[seat.cards]])
        shares = policy.strategy(
            policy.shipped(), card_tables(), policy.STRONG, table, place, board, deals.NO_SHIFTS, held
        )
        (choice,) = random.choices(range(b.CHOICES), shares[0].tolist())
        if (
            leak
            and (table[b.STREET], table[b.RAISES], choice) == LEAKS[leak][:3]
            and random.random() < LEAKS[leak][4]
        ):
            choice = LEAKS[leak][3]
        return ("fold", "call", "raise")[min(choice, b.RAISE)], round(
            open_choices(table, place)[choice] * deal.big_blind
        )

    return replace(SOLID, decide=decide)
