"""What a policy is told: of the cards, and of the betting so far. Nothing else reaches it."""

import math

from tracker.coach import betting as b
from tracker.coach.card_tables import CardTables
from tracker.compiling import inline
from tracker.odds.kernels import BITS, SUIT
from tracker.odds.tables import Array

OF_CARDS, OF_BETTING = 24, 48
CARDS_UNSEEN = OF_CARDS - 1  # set alone, it asks how often each action is taken whatever is held
# Frequencies are compared with the pool's in each situation, and with one player's in each of four kinds.
SITUATIONS, KINDS = 37, 4
_SHORT = 15  # big blinds


@inline
def strength(cards: CardTables, holding: int, pattern: int, board: int) -> int:
    best, seen = cards.high[pattern, cards.pairs[holding]], board | cards.masks[holding]
    for shift in range(0, 64, 16):
        best = max(best, cards.flush[seen >> shift & SUIT])
    return int(best)


@inline
def _before_flop(cards: CardTables, holding: int, out: Array) -> None:
    high, low = cards.ranks[holding, 0], cards.ranks[holding, 1]
    below, against_any = cards.preflop[cards.hands[holding], 0], cards.preflop[cards.hands[holding], 1]
    near = 0.0 if high == low else max(0, 4 - high + low) / 3
    out[5], out[6], out[7] = 2 * below - 1, -math.log(1.002 - below) / 3, 6 * (against_any - 0.5)
    out[8], out[9], out[10] = 6 * (cards.preflop[cards.hands[holding], 2] - 0.35), near, near * out[3]
    out[11], out[12], out[13], out[14] = high == 12, (high == 12) * out[3], low >= 8, high == 11
    out[15] = out[2] * high / 12


@inline
def of_cards(cards: CardTables, holding: int, pattern: int, board: int, street: int, out: Array) -> None:
    for at in range(OF_CARDS):
        out[at] = 0
    high, low, own = cards.ranks[holding, 0], cards.ranks[holding, 1], cards.masks[holding]
    ranks = suited = mine = shared = 0
    for shift in range(0, 64, 16):
        on_board, held = board >> shift & SUIT, own >> shift & SUIT
        ranks |= on_board
        suited = max(suited, BITS[on_board])
        out[3] += BITS[held] == 2
        if BITS[on_board | held] + (BITS[on_board] > 2) / 2 > BITS[mine | shared] + (BITS[shared] > 2) / 2:
            mine, shared = held, on_board
    out[0], out[1], out[2], out[4] = high / 6 - 1, low / 6 - 1, high == low, 1
    if street == 0:
        _before_flop(cards, holding, out)
        return
    higher = 0  # unseen cards of the suit above the player's best
    for rank in range(12, -1, -1):
        if mine >> rank & 1:
            break
        higher += 1 - (shared >> rank & 1)
    beaten, flushes = cards.beaten[pattern, cards.pairs[holding]], (0.0, 0.0, 0.0, 0.042, 0.35, 0.3)[suited]
    of_suit = BITS[mine | shared]
    if cards.high[pattern, cards.pairs[holding]] < cards.full_house:
        better = higher * (0.007 if suited == 3 else 0.042)
        beaten = 1 - cards.texture[pattern, 0] - better if of_suit >= 5 and mine else beaten * (1 - flushes)
    out[5], out[6] = 3 * (beaten - 0.6), -math.log(1.002 - min(beaten, 1.0)) / 3
    outs = cards.outs[ranks | 1 << high | 1 << low]
    straight = BITS[outs & ~cards.outs[ranks]] * (outs != SUIT)
    # On the river these are draws that missed, or cards that block.
    out[7], out[8] = of_suit == 4 and BITS[mine] == 2, of_suit == 4 and BITS[mine] == 1
    out[9] = (of_suit >= 4 and mine > 0) / (1 + higher)
    out[10], out[11], out[12] = street == 1 and of_suit == 3 and mine > 0, straight >= 2, straight == 1
    out[13] = (high != low) * ((ranks >> high == 0) + (ranks >> low == 0)) / 2
    out[14] = (ranks >> high & 1) + (ranks >> low & 1)
    out[15] = ranks >> high == 1 or ranks >> low == 1 or (high == low and ranks >> high == 0)
    out[16], out[17] = of_suit >= 5 and mine > 0, outs == SUIT and cards.outs[ranks] != SUIT
    out[18], out[19], out[20] = street + 2 - BITS[ranks], (suited - 2) / 1.5, 4 * cards.texture[pattern, 1]
    out[21], out[22] = ranks >> 12, (ranks >> 9 > 0) * 0.5 + (ranks >> 11 > 0) * 0.5


@inline
def of_betting(table: Array, seat: int, out: Array) -> None:
    players, street, aggressor = int(table[b.PLAYERS]), int(table[b.STREET]), int(table[b.AGGRESSOR])
    owed, most, leader = b.to_call(table, seat), b.effective(table, seat), int(table[b.LEADER])
    antes = table[b.DEAD] * (street == 0)
    pot, after, waiting, rivals = table[b.POT] - antes, 0, 0, 0
    for other in range(players):
        pot -= max(0.0, table[b.BET + other] - table[b.BET + seat] - owed)  # beyond what can be won
        if other != seat and table[b.LIVE + other]:
            rivals += 1
            after += other > seat
            waiting += table[b.STACK + other] > 0 and not table[b.ACTED + other]
    behind, depth = (
        max(0.0, most - table[b.BET + seat] - owed),
        most + table[b.PUT_IN + seat] - table[b.BET + seat],
    )
    short = min(1.0, max(0.0, (25 - depth) / 12))
    out[0], out[1], out[2], out[3] = 1, street == 2, street == 3, owed > 0
    out[4] = 3 * owed / max(pot + owed, b.NOTHING)
    out[5] = math.log(0.15 + min(table[b.FACED], 4.0)) * (table[b.RAISES] > 0)
    out[6], out[7], out[8] = table[b.RAISES] >= 1, table[b.RAISES] >= 2, table[b.RAISES] >= 3
    out[9] = min(table[b.CALLERS], 3.0) / 2
    out[10] = math.log(0.2 + min(behind, 250.0) / max(pot + owed, 1.0)) / 2 - 0.5
    out[11], out[12] = owed / max(owed + behind, b.NOTHING), b.chips_for(table, seat, b.ALL_IN) < 0
    out[13], out[14] = math.log(min(max(pot, 1.0), 300.0)) / 2 - 1, math.log(1 + min(owed, 150.0)) / 2
    out[15], out[16], out[17] = rivals >= 2, min(rivals, 5) / 3, min(waiting, 5) / 3
    out[18], out[19] = after == 0, after == rivals
    for move in range(3):
        out[20 + move] = table[b.NOW + seat] == move + 1
        out[23 + move] = table[b.BEFORE + seat] == move + 1 and street > 1
        out[26 + move] = table[b.PREFLOP + seat] == move + 1
    has_leader = leader >= 0 and table[b.LIVE + max(leader, 0)] > 0
    out[29], out[30], out[31] = leader == seat, has_leader and leader > seat, table[b.CHECKED_THROUGH]
    out[32], out[33] = min(table[b.PREFLOP_RAISES], 3.0) / 2, table[b.WAGERS + seat] / 2
    out[34], out[35] = table[b.BLIND + seat] > 0.75, 0 < table[b.BLIND + seat] <= 0.75
    out[36], out[37] = seat == players - 1, min(players - 1 - seat, 3) / 3 * (table[b.BLIND + seat] == 0)
    out[38], out[39], out[40] = (
        math.log(min(max(depth, 2.0), 200.0) / 100) / 1.5,
        short,
        short * min(antes, 1.5),
    )
    out[41] = players == 2
    out[42] = out[43] = out[44] = out[45] = out[46] = out[47] = 0
    if aggressor >= 0:
        is_blind = table[b.BLIND + aggressor] > 0
        out[42], out[43], out[44] = (
            aggressor < seat,
            is_blind,
            min(players - 1 - aggressor, 3) / 3 * (not is_blind),
        )
        out[45], out[46] = table[b.WAGERS + aggressor] / 2, aggressor == leader
        out[47] = table[b.STACK + aggressor] <= b.NOTHING


@inline
def situation(table: Array, seat: int) -> int:
    raises, blind, leader = int(table[b.RAISES]), table[b.BLIND + seat], table[b.LEADER]
    if table[b.STREET] > 0:
        lead = 0 if leader == seat else 1 if leader > seat and not table[b.CHECKED_THROUGH] else 2
        return 17 + 5 * int(table[b.STREET]) + (lead if raises == 0 else 2 + min(raises, 2))
    if raises == 0 and table[b.CALLERS] == 0:
        found = 2 if blind > 0 else 1 if seat >= table[b.PLAYERS] - 2 else 0
    elif raises == 0:
        found = 3 + (blind > 0.75)
    elif b.chips_for(table, seat, b.ALL_IN) < 0 or table[b.STACK + int(table[b.AGGRESSOR])] <= b.NOTHING:
        found = 5
    else:
        found = 6 + (blind > 0) + (blind > 0.75) if raises == 1 else 9 + (table[b.NOW + seat] == b.RAISED)
    return int(found + 11 * (b.effective(table, seat) <= _SHORT))


@inline
def kind(table: Array) -> int:
    return int(2 * (table[b.STREET] > 0) + (table[b.RAISES] > 0))
