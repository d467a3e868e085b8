"""The exact enumeration and the showdown, compiled by numba. They release the GIL, so threads scale.

A card is 16 × suit + rank, and a set of cards is a mask of those bits. Results are added into a
tally of integers, so they are exact, repeatable and the same on any number of threads.
"""

import numpy as np

from tracker.compiling import inline, kernel
from tracker.odds.tables import Array, Patterns, Strengths

WHOLE_POT = 5040  # halves evenly among any number of winners up to ten
# A tally has a row per player, then one per hand category.
SHARE, SQUARE, WIN, TIE, BOARDS = range(5)
OWN, OTHERS = range(2)
CATEGORY_ROW = 10
TALLY_SHAPE = (CATEGORY_ROW + 9, 5)
SUIT = 0x1FFF
_CHOOSE = np.array(
    [[1, 0, 0, 0, 0, 0], [1, 1, 0, 0, 0, 0], [1, 2, 1, 0, 0, 0], [1, 3, 3, 1, 0, 0], [1, 4, 6, 4, 1, 0]]
)
_PARTS = np.array([0, *(WHOLE_POT // 2 // winners for winners in range(1, 11))])
BITS = np.array([ranks.bit_count() for ranks in range(1 << 13)], np.uint8)


@inline
def hold(hole: Array, player: int, pair: Array, pairs: Array, masks: Array) -> None:
    """Note the player's mask and every pair of ranks among their hole cards."""
    count, held = 0, 0
    for first in range(hole.shape[1]):
        held |= 1 << hole[player, first]
        for second in range(first):
            pairs[player, count] = pair[hole[player, first] & 15, hole[player, second] & 15]
            count += 1
    masks[player] = held


@inline
def best_flush(own: int, board: int, flush: Array, omaha: bool) -> int:
    """The best flush from one suit's ranks in the hand and on the board; 0 if there is none."""
    if not omaha:
        return np.int64(flush[own | board])  # type: ignore[return-value]
    best, two = 0, own
    while two:  # over every subset of a mask
        if BITS[two] == 2:
            three = board
            while three:
                if BITS[three] == 3:
                    best = max(best, flush[two | three])
                three = (three - 1) & board
        two = (two - 1) & own
    return best


@inline
def _count(own: int, best_other: int, weight: int, tables: Strengths, tally: Array) -> None:
    tally[CATEGORY_ROW + tables.category[own], OWN] += weight
    tally[CATEGORY_ROW + tables.category[best_other], OTHERS] += weight
    tally[0, BOARDS] += weight


@inline
def showdown(pattern: int, weight: int, pairs: Array, tables: Strengths, work: Array, tally: Array) -> None:
    """Share out one board. Row 0 of `work` holds each player's flush; rows 1 and 2 are scratch."""
    players, hi_lo = len(pairs), len(tables.low) > 0
    if (
        players == 2 and pairs.shape[1] == 1
    ):  # heads-up hold'em is most of the work, and twice as fast without loops
        own = max(work[0, 0], tables.high[pattern, pairs[0, 0]])
        other = max(work[0, 1], tables.high[pattern, pairs[1, 0]])
        tally[0, WIN] += weight * (own > other)
        tally[1, WIN] += weight * (other > own)
        _count(own, other, weight, tables, tally)
        return
    best_high = best_low = best_other = high_winners = low_winners = winner = 0
    for player in range(players - 1, -1, -1):
        high, low = work[0, player], 0
        if pairs.shape[1] == 1:
            high = max(high, tables.high[pattern, pairs[player, 0]])
        else:
            for n in range(pairs.shape[1]):
                high = max(high, tables.high[pattern, pairs[player, n]])
                if hi_lo:
                    low = max(low, tables.low[pattern, pairs[player, n]])
        work[1, player], work[2, player] = high, low
        best_other = best_high  # the first player comes last
        best_high, best_low = max(best_high, high), max(best_low, low)
    for player in range(players):
        high_winners += work[1, player] == best_high
        low_winners += work[2, player] == best_low
        winner += player * (work[1, player] == best_high)
    _count(work[1, 0], best_other, weight, tables, tally)
    if high_winners == 1 and not best_low:
        tally[winner, SHARE] += weight * WHOLE_POT
        tally[winner, SQUARE] += weight * WHOLE_POT**2
        tally[winner, WIN] += weight
        return
    high_part = _PARTS[high_winners] * (1 if best_low else 2)
    low_part = _PARTS[low_winners] if best_low else 0
    for player in range(players):  # without branches, which a random board makes unpredictable
        share = high_part * (work[1, player] == best_high) + low_part * (work[2, player] == best_low)
        tally[player, SHARE] += weight * share
        tally[player, SQUARE] += weight * share * share
        tally[player, WIN] += weight * (share == WHOLE_POT)
        tally[player, TIE] += weight * ((share > 0) & (share < WHOLE_POT))


@inline
def _finish(pairs: Array, tally: Array) -> None:
    """Fill in what the heads-up short cut leaves out."""
    if len(pairs) == 2 and pairs.shape[1] == 1:
        ties = tally[0, BOARDS] - tally[0, WIN] - tally[1, WIN]
        for player in range(2):
            tally[player, TIE] = ties
            tally[player, SHARE] = tally[player, WIN] * WHOLE_POT + ties * (WHOLE_POT // 2)
            tally[player, SQUARE] = tally[player, WIN] * WHOLE_POT**2 + ties * (WHOLE_POT // 2) ** 2


@inline
def _ways(pattern: int, size: int, left: Array, row: int, patterns: Patterns) -> int:
    """In how many ways the cards left can make a pattern of ranks."""
    ways = 1
    for place in range(size):
        ways *= _CHOOSE[left[row, patterns.ranks[pattern, place]], patterns.repeats[pattern, place]]
    return ways


@inline
def _joined(pattern: int, more: int, size: int, patterns: Patterns) -> int:
    for place in range(size):
        pattern = np.int64(patterns.step[pattern, patterns.ranks[more, place]])  # type: ignore[assignment]
    return pattern


@kernel
def enumerate_boards(
    deals: Array,
    board: int,
    board_pattern: int,
    to_come: int,
    deck: int,
    patterns: Patterns,
    tables: Strengths,
    tally: Array,
) -> None:
    """Tally every run-out for each deal of hole cards, [deal, player, card].

    Boards on which nobody has a flush differ only by rank, so each pattern of ranks is played once,
    with a weight. That is about 30,000 showdowns in place of 1,712,304.
    """
    players, size = deals.shape[1], deals.shape[2]
    pairs = np.zeros((players, size * (size - 1) // 2), np.uint8)
    masks, work = np.zeros(players, np.int64), np.zeros((3, players), np.int64)
    left = np.zeros((2, 13), np.uint8)  # cards per rank: all, and those outside one suit
    ways = np.zeros(91, np.int64)  # to fill a flush board with at most two cards of other suits
    flushed = np.zeros(len(tables.high), np.int64)  # boards of each pattern that are already counted
    span = patterns.span
    for deal in range(len(deals)):
        free = deck
        for player in range(players):
            hold(deals[deal], player, patterns.pair, pairs, masks)
            free &= ~masks[player]
        for rank in range(13):
            left[0, rank] = 0
            for suit in range(4):
                left[0, rank] += free >> (16 * suit + rank) & 1

        for suit in range(4):
            on_board, most = board >> 16 * suit & SUIT, 0
            for player in range(players):
                most = max(most, BITS[masks[player] >> 16 * suit & SUIT])
            if size > 2 and most < 2:
                continue
            for rank in range(13):
                left[1, rank] = left[0, rank] - (free >> (16 * suit + rank) & 1)
            for count in range(max(0, max(3, 5 - most) - BITS[on_board]), to_come + 1):
                others = to_come - count
                for rest in range(span[others, 0], span[others, 1]):
                    ways[rest - span[others, 0]] = _ways(rest, others, left, 1, patterns)
                for suited in range(span[count, 0], span[count, 1]):
                    if patterns.bits[suited] & ~(free >> 16 * suit & SUIT):
                        continue
                    ranks = on_board | patterns.bits[suited]
                    for player in range(players):
                        own = masks[player] >> 16 * suit & SUIT
                        work[0, player] = best_flush(own, ranks, tables.flush, size > 2)
                    so_far = _joined(board_pattern, suited, count, patterns)
                    for rest in range(span[others, 0], span[others, 1]):
                        weight = ways[rest - span[others, 0]]
                        if weight:
                            pattern = _joined(so_far, rest, others, patterns)
                            flushed[pattern] += weight
                            showdown(pattern, weight, pairs, tables, work, tally)

        for player in range(players):
            work[0, player] = 0
        for coming in range(span[to_come, 0], span[to_come, 1]):
            weight = _ways(coming, to_come, left, 0, patterns)
            if weight:
                pattern = _joined(board_pattern, coming, to_come, patterns)
                showdown(pattern, weight - flushed[pattern], pairs, tables, work, tally)
                flushed[pattern] = 0
    _finish(pairs, tally)
