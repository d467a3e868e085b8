"""One pass over the game for one player: the opponent's ranges go down the tree, and values come back up.

A row holds a number for each holding, and every loop runs along a row, so that it is vectorised. Endings are the
exception: they are settled many at once, since on one board they all sort the holdings alike.
"""

from typing import NamedTuple

import numpy as np

from tracker.compiling import inline, kernel
from tracker.odds.tables import Array
from tracker.solver.tree import DEAL

LEARN, AVERAGE, BEST = range(3)  # the player improves; plays the average so far; or gives the best reply
LANES = 64  # endings that are settled together
ACTOR, FIRST, COUNT, OFFSET, LOCKED, SOURCE = range(6)  # of a node; SOURCE has a column for each player
START, CHILD, CHILDREN, RIVER, CARD, COPIES = range(6)  # of a board; the swaps follow COPIES
_TINY, _ONE, _ZERO = np.float32(1e-14), np.float32(1), np.float32(0)
_UNREACHED = np.float32(1e-6)  # so that a line that is never taken still has a strategy
_street = kernel(fastmath=True, _nrt=False)


class Arrays(NamedTuple):
    nodes: Array
    streets: Array  # [street]: its first node, and its first ending
    endings: Array  # their nodes; on each street, showdowns first
    payoffs: Array  # [player, ending]: the mean of winning and losing, and half the gap
    boards: Array
    sizes: Array  # [player]: the length of a row
    cards: Array  # [player, holding, 2]
    same: Array  # [player, holding]: the opponent's with the same cards, or else an empty one
    swapped: Array  # [player, swap, holding]
    order: Array  # [river, player, place]: holdings from the weakest
    strength: Array  # [river, player, place]
    regrets: Array
    totals: Array  # the average strategy, not yet divided by its sum


class Work(NamedTuple):
    """Each thread has its own."""

    reach: Array  # [node, holding]: the opponent's range
    value: Array  # [node, holding]: the player's, times the chance of getting there
    row: Array
    theirs: Array  # [holding, lane]
    own: Array
    by_card: Array  # [card, lane]; the last row is the sum of all


@inline
def _flushed(number: np.float32) -> np.float32:
    """Arithmetic on the very smallest floats is many times slower."""
    return number if abs(number) > _TINY else _ZERO


@inline
def _sum_of_positives(stored: Array, count: int, out: Array) -> None:
    """Its reciprocal. With `_TINY` added to each, a row of zeros is an even mix."""
    size = len(out)
    for at in range(size):
        out[at] = max(stored[at], _TINY)
    for action in range(1, count):
        part = stored[action * size :]
        for at in range(size):
            out[at] += max(part[at], _TINY)
    for at in range(size):
        out[at] = _ONE / out[at]


@_street
def down(game: Arrays, work: Work, street: int, board: int, player: int, mode: int, kept: Array) -> None:
    """`kept` is how much of the positive regrets, the negative ones and the totals stays."""
    size, fading = game.sizes[1 - player], kept[2]
    scale = work.row[:size]
    for node in range(game.streets[street, 0], game.streets[street + 1, 0]):
        if game.nodes[node, ACTOR] == 1 - player:
            start, count = game.boards[board, START] + game.nodes[node, OFFSET], game.nodes[node, COUNT]
            learns = mode == LEARN and not game.nodes[node, LOCKED]
            stored, reach = (
                (game.regrets if learns else game.totals)[start:],
                work.reach[game.nodes[node, SOURCE + player]],
            )
            _sum_of_positives(stored, count, scale)
            for action in range(count):
                part, out = stored[action * size :], work.reach[game.nodes[node, FIRST] + action]
                if learns:
                    totals = game.totals[start + action * size :]
                    for at in range(size):
                        share = max(part[at], _TINY) * scale[at]
                        out[at] = _flushed(share * reach[at])
                        totals[at] = totals[at] * fading + share * (reach[at] + _UNREACHED)
                else:
                    for at in range(size):
                        out[at] = _flushed(max(part[at], _TINY) * scale[at] * reach[at])


@inline
def _add(game: Arrays, work: Work, opponent: int, holding: int, lanes: int) -> None:
    weights, total = work.theirs[holding], work.by_card[-1]
    first, second = (
        work.by_card[game.cards[opponent, holding, 0]],
        work.by_card[game.cards[opponent, holding, 1]],
    )
    for lane in range(lanes):
        weight = weights[lane]
        total[lane] += weight
        first[lane] += weight
        second[lane] += weight


@inline
def _count(game: Arrays, work: Work, player: int, holding: int, lanes: int, so_far: np.float32) -> None:
    """The opponent's holdings that have been added, less those that share a card with this one."""
    out, total = work.own[holding], work.by_card[-1]
    first, second = work.by_card[game.cards[player, holding, 0]], work.by_card[game.cards[player, holding, 1]]
    for lane in range(lanes):
        out[lane] = out[lane] * so_far + total[lane] - first[lane] - second[lane]


@inline
def _beaten(game: Arrays, work: Work, river: int, player: int, lanes: int) -> None:
    """Into `own`: the opponent's weight below each holding, plus that below or level with it."""
    opponent, mine, theirs = 1 - player, 0, 0
    order, strength, size = game.order[river], game.strength[river], game.sizes[player]
    while mine < size:
        level, first = strength[player, mine], mine
        for is_level in range(2):
            while theirs < game.sizes[opponent] and strength[opponent, theirs] < level + is_level:
                _add(game, work, opponent, order[opponent, theirs], lanes)
                theirs += 1
            mine = first
            while mine < size and strength[player, mine] == level:
                _count(game, work, player, order[player, mine], lanes, np.float32(is_level))
                mine += 1
    for place in range(theirs, game.sizes[opponent]):
        _add(game, work, opponent, order[opponent, place], lanes)


@inline
def _four(game: Arrays, first: int, end: int) -> tuple[int, int, int, int]:
    """These endings' nodes. Past the end, the last one again."""
    nodes, last = game.endings, end - 1
    return nodes[first], nodes[min(first + 1, last)], nodes[min(first + 2, last)], nodes[min(first + 3, last)]


@inline
def _settle(game: Arrays, work: Work, first: int, last: int, board: int, player: int) -> None:
    size, other_size, lanes = game.sizes[player], game.sizes[1 - player], (last - first + 31) // 32 * 32
    for lane in range(
        0, last - first, 4
    ):  # four at a time, so that each line of the cache is fetched less often
        a, b, c, d = _four(game, first + lane, last)
        a, b = game.nodes[a, SOURCE + player], game.nodes[b, SOURCE + player]
        c, d = game.nodes[c, SOURCE + player], game.nodes[d, SOURCE + player]
        one, two, three, four, into = (
            work.reach[a],
            work.reach[b],
            work.reach[c],
            work.reach[d],
            work.theirs[:, lane:],
        )
        for at in range(other_size):
            into[at, 0], into[at, 1], into[at, 2], into[at, 3] = one[at], two[at], three[at], four[at]
    work.by_card[:] = 0
    middle, gap = game.payoffs[player, 0, first:], game.payoffs[player, 1, first:]
    if gap[0]:
        _beaten(game, work, game.boards[board, RIVER], player, lanes)
    else:
        for holding in range(other_size):
            _add(game, work, 1 - player, holding, lanes)
    for holding in range(size):
        out, total, same = work.own[holding], work.by_card[-1], work.theirs[game.same[player, holding]]
        one, two = work.by_card[game.cards[player, holding, 0]], work.by_card[game.cards[player, holding, 1]]
        for lane in range(lanes):
            apart = total[lane] - one[lane] - two[lane]
            out[lane] = middle[lane] * (apart + same[lane]) + gap[lane] * (out[lane] - apart)
    for lane in range(0, last - first, 4):
        a, b, c, d = _four(game, first + lane, last)
        one, two, three, four, own = (
            work.value[a],
            work.value[b],
            work.value[c],
            work.value[d],
            work.own[:, lane:],
        )
        for at in range(size):
            four[at], three[at], two[at], one[at] = own[at, 3], own[at, 2], own[at, 1], own[at, 0]


@_street
def up(game: Arrays, work: Work, street: int, board: int, player: int, mode: int, kept: Array) -> None:
    size, end = game.sizes[player], game.streets[street + 1, 1]
    for first in range(game.streets[street, 1], end, LANES):
        _settle(game, work, first, min(first + LANES, end), board, player)
    scale, positive, negative = work.row[:size], kept[0], kept[1]
    for node in range(game.streets[street + 1, 0] - 1, game.streets[street, 0] - 1, -1):
        actor, first, count = game.nodes[node, ACTOR], game.nodes[node, FIRST], game.nodes[node, COUNT]
        if actor < 0:
            continue
        out, start = work.value[node], game.boards[board, START] + game.nodes[node, OFFSET]
        is_free = actor == player and not game.nodes[node, LOCKED]
        stored = (game.regrets if is_free and mode == LEARN else game.totals)[start:]
        is_mixed = actor == player and not (is_free and mode == BEST)
        if is_mixed:
            _sum_of_positives(stored, count, scale)
        for at in range(size):
            out[at] = _ZERO if is_mixed or actor != player else work.value[first, at]
        for action in range(count):
            value, part = work.value[first + action], stored[action * size :]
            if is_mixed:
                for at in range(size):
                    out[at] += value[at] * (max(part[at], _TINY) * scale[at])
            elif actor == player:
                for at in range(size):
                    out[at] = max(out[at], value[at])
            else:
                for at in range(size):
                    out[at] += value[at]
        for action in range(count * (is_free and mode == LEARN)):
            value, part = work.value[first + action], stored[action * size :]
            for at in range(size):
                part[at] = _flushed(part[at] * (positive if part[at] > 0 else negative) + value[at] - out[at])


@inline
def _without(game: Arrays, player: int, card: int, share: np.float32, out: Array) -> None:
    for at in range(game.sizes[player]):
        out[at] = share * ((game.cards[player, at, 0] != card) & (game.cards[player, at, 1] != card))


@_street
def _deal(game: Arrays, work: Work, above: Array, street: int, board: int, player: int) -> None:
    """The ranges that end the street before begin this one."""
    unseen = 44 + len(game.streets) - 2 - street
    _without(game, 1 - player, game.boards[board, CARD], np.float32(1 / unseen), work.row)
    for node in range(game.streets[street - 1, 0], game.streets[street, 0]):
        if game.nodes[node, ACTOR] == DEAL:
            reach, out = above[game.nodes[node, SOURCE + player]], work.reach[game.nodes[node, FIRST]]
            for at in range(game.sizes[1 - player]):
                out[at] = reach[at] * work.row[at]


@_street
def _gather(game: Arrays, work: Work, street: int, board: int, player: int, is_first: bool) -> None:
    """Add this card's values, and those of the cards like it, to the street before."""
    size = game.sizes[player]
    _without(game, player, game.boards[board, CARD], _ONE, work.row)
    for node in range(game.streets[street - 1, 0], game.streets[street, 0]):
        if game.nodes[node, ACTOR] == DEAL:
            out, value = work.value[node], work.value[game.nodes[node, FIRST]]
            for at in range(size):
                value[at] *= work.row[at]
                out[at] = value[at] + (_ZERO if is_first else out[at])
            for copy in range(1, game.boards[board, COPIES]):
                swapped = game.swapped[player, game.boards[board, COPIES + 1 + copy]]
                for at in range(size):
                    out[at] += value[swapped[at]]


@_street
def later_streets(
    game: Arrays, work: Work, above: Array, boards: Array, only: int, player: int, mode: int, kept: Array
) -> None:
    """For these next cards; and after each for every river, or for `only` that one."""
    second, third = (
        int(np.int64(1)),
        int(np.int64(2)),
    )  # for each literal, numba would compile the callee again
    for board in boards:
        _deal(game, work, above, second, board, player)
        down(game, work, second, board, player, mode, kept)
        first = game.boards[board, CHILD] if only < 0 else only
        for river in range(first, first + (game.boards[board, CHILDREN] if only < 0 else 1)):
            _deal(game, work, work.reach, third, river, player)
            down(game, work, third, river, player, mode, kept)
            up(game, work, third, river, player, mode, kept)
            _gather(game, work, third, river, player, river == first)
        up(game, work, second, board, player, mode, kept)
        _gather(game, work, second, board, player, board == boards[0])
