"""Play a hand out from one decision: the same draws for each option, and everyone acting by the policy.

The betting does not depend on the cards, so the states that come up are kept in a tree, each with its half of
the network's first layer. That halves the time.
"""

from typing import NamedTuple

import numpy as np

from tracker.coach import betting as b
from tracker.coach import features, policy
from tracker.coach.card_tables import CardTables
from tracker.coach.policy import FIRST, SECOND, Policy, Shifts
from tracker.compiling import inline, kernel
from tracker.odds.kernels import BITS, SUIT
from tracker.odds.tables import Array

BOUNTIES = b.SEATS  # the column of an ending that holds what the player won in bounties
_NODES, _DEEPEST = 6_000, 400
_RUN_OUTS = 12  # over which an all-in is averaged
_DECK = np.array([16 * suit + rank for suit in range(4) for rank in range(13)])
_GOLDEN = 0.6180339887498949


class Spot(NamedTuple):
    table: Array
    seat: int
    holding: int
    board: Array  # five places; only those dealt by now are read
    rake: Array  # the rate, and the cap
    bounties: Array  # [seat]: what knocking that player out is worth, in big blinds
    is_linear: bool  # a chip is worth the same whatever the stack, so endings may be averaged


@inline
def _random(seed: int, count: int) -> float:
    """SplitMix64: any draw of a stream can be had without the ones before it."""
    z = np.uint64(seed) + np.uint64(count + 1) * np.uint64(0x9E3779B97F4A7C15)
    z = (z ^ z >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    z = (z ^ z >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return float((z ^ z >> np.uint64(31)) >> np.uint64(11)) / 2.0**53


@inline
def _deal(board: Array, first: int, gone: int, seed: int, count: int) -> None:
    for at in range(first, 5):
        while True:
            count += 1
            board[at] = _DECK[int(52 * _random(seed, count))]
            if not gone >> board[at] & 1:
                break
        gone |= 1 << board[at]


@inline
def _settle(spot: Spot, table: Array, values: Array, weight: float, ends: Array) -> None:
    b.pay_out(table, values, spot.rake, weight, ends)
    for other in range(int(table[b.PLAYERS]) if table[b.LIVE + spot.seat] else 0):
        if spot.bounties[other] and table[b.LIVE + other] and table[b.STACK + other] <= b.NOTHING:
            is_best = values[spot.seat] > values[other]
            for rival in range(int(table[b.PLAYERS])):
                is_best &= not (table[b.LIVE + rival] and values[rival] > values[spot.seat])
            covers = table[b.PUT_IN + spot.seat] >= table[b.PUT_IN + other] - b.NOTHING
            ends[BOUNTIES] += weight * spot.bounties[other] * (is_best and covers)


@inline
def _values(cards: CardTables, table: Array, held: Array, board: Array, out: Array) -> None:
    pattern, mask = policy.dealt(cards, board, 3)
    for seat in range(int(table[b.PLAYERS])):
        out[seat] = features.strength(cards, held[seat], pattern, mask) if table[b.LIVE + seat] else 0


@inline
def _move_on(table: Array, seat: int, choice: int, chips: float) -> int:
    """Gives who acts next; -1 if the betting is over for good."""
    b.act(table, seat, min(choice, b.RAISE), chips)
    if b.live_players(table) == 1:
        return -1
    actor, with_chips = b.next_to_act(table, seat), 0
    for each in range(int(table[b.PLAYERS])):
        with_chips += table[b.LIVE + each] > 0 and table[b.STACK + each] > b.NOTHING
    if actor < 0 and table[b.STREET] < 3 and with_chips > 1:
        b.next_street(table)
        return b.next_to_act(table, int(table[b.PLAYERS]) - 1)
    return actor


@kernel(fastmath=True)
def if_called(spot: Spot) -> tuple[Array, bool]:
    """[folding, winning, losing; seat] with no more betting; and whether a call does end the betting."""
    ends, values = np.zeros((3, b.SEATS + 1)), np.zeros(b.SEATS, np.int64)
    is_last, aggressor = False, max(0, int(spot.table[b.AGGRESSOR]))
    for case in range(3):
        table = spot.table.copy()
        is_last = _move_on(table, spot.seat, min(case, b.CALL), b.to_call(table, spot.seat) * (case > 0)) < 0
        values[aggressor], values[spot.seat] = 1, 2 * (case == 1)
        for seat in range(b.SEATS):  # the others, once beaten, keep the side pots that are theirs
            values[seat] = max(
                values[seat], (case != 1) * (seat != spot.seat) * (spot.table[b.AGGRESSOR] < 0)
            )
        _settle(spot, table, values, 1.0, ends[case])
    return ends, is_last


@kernel(fastmath=True)
def equities(cards: CardTables, holding: int, board: Array, street: int) -> Array:
    """[holding]: this one's exact equity against each. Before the flop it is averaged over suits."""
    found, boards = np.zeros(len(cards.masks)), np.zeros(len(cards.masks))
    if street == 0:
        for other in range(len(found)):
            found[other] = cards.matchups[cards.hands[holding], cards.hands[other]]
        return found
    pattern, mask = policy.dealt(cards, board, street)
    gone, values = mask | cards.masks[holding], np.zeros(len(found), np.int64)
    for last in range(52 if street < 3 else 1):
        for turn in range(last if street == 1 else 1):
            whole, coming = pattern, 0
            for at in range(3 - street):
                card = _DECK[turn if at else last]
                whole, coming = cards.step[whole, card & 15], coming | 1 << card
            if coming & gone:
                continue
            for other in range(len(found)):
                values[other] = cards.high[whole, cards.pairs[other]]
            for shift in range(0, 64, 16):
                shared = (mask | coming) >> shift & SUIT
                for other in range(len(found) * (BITS[shared] >= 3)):
                    suited = shared | cards.masks[other] >> shift & SUIT
                    values[other] = max(values[other], cards.flush[suited])
            own = values[holding]
            for other in range(len(found)):
                is_open = cards.masks[other] & coming == 0
                found[other] += is_open * ((own > values[other]) + (own >= values[other]))
                boards[other] += 2 * is_open
    for other in range(len(found)):
        found[other] /= max(boards[other], 1)
    return found


@kernel(fastmath=True)
def play_out(
    net: Policy, cards: CardTables, shifts: Shifts, spot: Spot, ranges: Array, order: Array, against: Array,
    choices: Array, chips: Array, seed: int, draws: int,
) -> tuple[Array, float]:  # fmt: skip
    """[draw, option, seat]: the stacks at the end; and the player's share of showdowns with all who have acted.

    `ranges` are [seat, holding], summed up in `order`. `against` is the equity against each holding.
    """
    ends = np.zeros((draws, len(choices), b.SEATS + 1))
    tables, spots = np.empty((_NODES, b.TABLE_SIZE), np.float32), np.empty((_NODES, FIRST), np.float32)
    added, children = np.empty((_NODES, b.CHOICES), np.float32), np.empty((_NODES, b.CHOICES), np.int32)
    actors, hands = np.empty(_NODES, np.int64), np.empty((4 * b.SEATS, FIRST), np.float32)
    inputs, work = np.empty(features.OF_BETTING, np.float32), np.empty(FIRST + SECOND, np.float32)
    chances, known = np.empty(b.CHOICES, np.float32), np.empty(4 * b.SEATS, np.int64)
    held, values, turns = (
        np.zeros(b.SEATS, np.int64),
        np.zeros(b.SEATS, np.int64),
        np.zeros(4 * b.SEATS, np.int64),
    )
    board, run_out, hero, now = spot.board.copy(), spot.board.copy(), spot.seat, int(spot.table[b.STREET])
    nodes, share, players, shown = _NODES, 0.0, int(spot.table[b.PLAYERS]), now + 2 if now else 0
    roots = np.empty(len(choices), np.int32)
    for draw in range(draws):
        if nodes > _NODES - _DEEPEST:
            nodes = 0
            roots[:] = -1
        stream = int(_random(seed, draw) * 2.0**53)
        gone, held[hero], rivals = (
            cards.masks[spot.holding] | policy.dealt(cards, board, now)[1],
            spot.holding,
            0,
        )
        for step in range(players):
            seat = (max(0, int(spot.table[b.AGGRESSOR])) + step) % players
            if seat != hero and spot.table[b.LIVE + seat]:
                for attempt in range(100):
                    # The first opponent's holdings are taken evenly, from the weakest to the strongest.
                    even = (_random(seed, -1) + draw * _GOLDEN) % 1
                    at = even if rivals + attempt == 0 else _random(stream, 1_000 + 100 * seat + attempt)
                    held[seat] = order[
                        min(np.searchsorted(ranges[seat], at * ranges[seat, -1]), len(order) - 1)
                    ]
                    if not cards.masks[held[seat]] & gone:
                        break
                gone, rivals = gone | cards.masks[held[seat]], rivals + 1
        _deal(board, shown, gone, stream, 3_000)
        _values(cards, spot.table, held, board, values)
        ahead, level = True, 0
        for seat in range(players):
            if spot.table[b.LIVE + seat] and (now or spot.table[b.ACTED + seat] or seat == hero):
                ahead, level = ahead and values[seat] <= values[hero], level + (values[seat] == values[hero])
        share += ahead / level / draws
        known[:] = 0
        for option in range(len(choices)):
            node, parent, choice, seat = roots[option], -1, choices[option], hero
            turns[:] = 0
            while True:
                if node < 0:
                    node, nodes = min(nodes, _NODES - 1), nodes + 1
                    for at in range(b.TABLE_SIZE):
                        tables[node, at] = spot.table[at] if parent < 0 else tables[parent, at]
                    table = tables[node]
                    paid = chips[option] if parent < 0 else b.chips_for(table, seat, choice)
                    actors[node] = _move_on(table, seat, choice, paid)
                    if (spot.is_linear and not table[b.LIVE + hero]) or nodes >= _NODES:
                        actors[node] = -1
                    children[node] = -1
                    if parent < 0:
                        roots[option] = node
                    else:
                        children[parent, choice] = node
                    if actors[node] >= 0:
                        features.of_betting(table, actors[node], inputs)
                        policy.layer(
                            net.of_betting, int(table[b.STREET] > 0), inputs, features.OF_BETTING, spots[node]
                        )
                        policy.log_odds(table, actors[node], shifts, added[node])
                seat, street = actors[node], int(tables[node, b.STREET])
                if seat < 0:
                    break
                place = 4 * seat + street
                if not known[place]:
                    known[place], (pattern, mask) = 1, policy.dealt(cards, board, street)
                    features.of_cards(cards, held[seat], pattern, mask, street, inputs)
                    policy.layer(net.of_cards, int(street > 0), inputs, features.OF_CARDS, hands[place])
                policy.chances(net, int(street > 0), spots[node], hands[place], added[node], work, chances)
                luck, choice = _random(stream, 16 * place + min(turns[place], 15)), b.CALL
                turns[place] += 1
                for each in range(b.CHOICES):
                    if luck >= 0 and chances[each] > 0:
                        luck, choice = luck - chances[each], each
                parent, node = node, children[node, choice]
            _finish(
                cards,
                spot,
                tables[node],
                held,
                board,
                run_out,
                gone,
                against,
                stream,
                values,
                ends[draw, option],
            )
    return ends, share


@inline
def _finish(
    cards: CardTables, spot: Spot, table: Array, held: Array, board: Array, run_out: Array, gone: int,
    against: Array, stream: int, values: Array, ends: Array,
) -> None:  # fmt: skip
    """Where the cards still to come decide, their luck is taken out."""
    street, live = int(table[b.STREET]), b.live_players(table)
    if spot.is_linear and not table[b.LIVE + spot.seat]:
        ends[spot.seat] = table[b.STACK + spot.seat]
    elif live == 1 or street == 3 or not spot.is_linear:
        _values(cards, table, held, board, values)
        _settle(spot, table, values, 1.0, ends)
    elif live == 2 and street == spot.table[b.STREET] and (street == 0 or b.live_players(spot.table) == 2):
        equity = 0.0
        for seat in range(int(table[b.PLAYERS])):
            values[seat] = 1
            if seat != spot.seat and table[b.LIVE + seat]:
                equity = against[held[seat]]
        for value in (2, 0):
            values[spot.seat] = value
            _settle(spot, table, values, equity if value else 1 - equity, ends)
    else:
        shown = street + 2 if street else 0
        for at in range(shown):
            run_out[at], gone = board[at], gone | 1 << board[at]
        for again in range(_RUN_OUTS):
            _deal(run_out, shown, gone, stream, 4_000 + 100 * again)
            _values(cards, table, held, run_out, values)
            _settle(spot, table, values, 1 / _RUN_OUTS, ends)
