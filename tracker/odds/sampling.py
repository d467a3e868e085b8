"""Sampled deals, compiled by numba. Cards and tallies are as in `kernels`."""

from typing import Any

import numpy as np

from tracker.compiling import inline, kernel
from tracker.odds.kernels import (
    BITS,
    BOARDS,
    CATEGORY_ROW,
    OTHERS,
    OWN,
    SHARE,
    SQUARE,
    SUIT,
    TIE,
    WHOLE_POT,
    WIN,
    best_flush,
    hold,
    showdown,
)
from tracker.odds.tables import Array, Patterns, Strengths

_PATIENCE = 2_000  # clashes between ranges for each deal, before giving up
_u = np.uint64  # an unsigned index spares numba's check for a negative one


@inline
def _below(state: Any, limit: Any) -> tuple[Any, Any]:
    """The next state of a 64-bit linear congruential generator, and a number under the limit."""
    state = state * _u(6364136223846793005) + _u(1442695040888963407)
    return state, (state >> _u(32)) * _u(limit) >> _u(32)


@inline
def _draw(state: Any, cards: Array, left: Any) -> tuple[Any, Any]:
    """Move a random one of the first `left` cards to their end. No card is ever drawn in vain."""
    state, pick = _below(state, left)
    card = cards[pick]
    cards[pick] = cards[_u(left - 1)]
    cards[_u(left - 1)] = card
    return state, np.int64(card)


@inline
def _flush_suit(board: int) -> int:
    """The shift to the only suit that can have three cards on the board."""
    shift: int = (
        16 * (BITS[board >> 16 & SUIT] > 2)
        + 32 * (BITS[board >> 32 & SUIT] > 2)
        + 48 * (BITS[board >> 48 & SUIT] > 2)
    )
    return shift


@kernel
def sample_two_cards(
    held: Array,
    choices: Array,
    board: int,
    board_pattern: int,
    to_come: int,
    cards: Array,
    samples: int,
    seed: Any,
    patterns: Patterns,
    tables: Strengths,
    tally: Array,
) -> None:
    """Hold'em and short deck. `choices` gives each player's first holding and count; none means any cards.

    A mispredicted branch costs as much as a player's whole evaluation, so the loop has almost none: it
    counts how often each set of players wins, and shares the pots out afterwards.
    """
    players, deck = len(choices), cards.astype(np.uint8)
    step, high, pair = patterns.step.ravel(), tables.high.ravel(), patterns.pair.ravel()
    flush, category = tables.flush, tables.category
    held_masks = (1 << held[:, 0]) | (1 << held[:, 1])
    held_pairs = pair[(held[:, 0] & 15) * 13 + (held[:, 1] & 15)]
    ranged, unknown = np.flatnonzero(choices[:, 1] > 1), np.flatnonzero(choices[:, 1] == 0)
    masks, pairs = np.zeros(players, np.int64), np.zeros(players, np.uint8)
    for player in np.flatnonzero(choices[:, 1] == 1):
        masks[player], pairs[player] = held_masks[choices[player, 0]], held_pairs[choices[player, 0]]
    winners_seen, made = np.zeros(1 << players, np.int64), np.zeros(256, np.int64)

    state, done, clashes = seed, 0, 0
    while done < samples and clashes < _PATIENCE * (done + 100):
        taken = clash = 0
        for n in range(len(ranged)):
            player = _u(ranged[n])
            state, pick = _below(state, choices[player, 1])
            pick += _u(choices[player, 0])
            masks[player], pairs[player] = held_masks[pick], held_pairs[pick]
            clash, taken = clash | taken & held_masks[pick], taken | held_masks[pick]
        if clash:  # dealing everyone afresh, not just one player, keeps the deals equally likely
            clashes += 1
            continue
        left = len(deck)
        for n in range(len(unknown)):
            first = second = 0
            for _ in range(2):
                first = second
                state, second = _draw(state, deck, left)
                while taken >> second & 1:
                    state, second = _draw(state, deck, left)
                left -= 1
            masks[_u(unknown[n])] = 1 << first | 1 << second
            pairs[_u(unknown[n])] = pair[_u((first & 15) * 13 + (second & 15))]
        shared, pattern = board, board_pattern
        for _ in range(to_come):
            state, card = _draw(state, deck, left)
            while taken >> card & 1:
                state, card = _draw(state, deck, left)
            left, shared, pattern = (
                left - 1,
                shared | 1 << card,
                np.int64(step[_u(pattern * 13 + (card & 15))]),
            )

        shift, row = _flush_suit(shared), pattern * 91
        own = np.int64(max(high[_u(row + pairs[0])], flush[(masks[0] | shared) >> shift & SUIT]))
        best = winners = 0
        for player in range(1, players):
            value = np.int64(
                max(high[_u(row + pairs[player])], flush[(masks[player] | shared) >> shift & SUIT])
            )
            winners = winners * (value <= best) | (value >= best) << player
            best = max(best, value)
        winners_seen[_u(winners * (own <= best) | (own >= best))] += 1
        made[_u(category[_u(own)] * 16 + category[_u(best)])] += 1
        done += 1

    tally[0, BOARDS] += done
    for both in range(9 * 16):
        if made[both]:
            tally[CATEGORY_ROW + both // 16, OWN] += made[both]
            tally[CATEGORY_ROW + both % 16, OTHERS] += made[both]
    for winners in range(1, 1 << players):
        share = WHOLE_POT // BITS[winners]
        for player in range(players):
            times = winners_seen[winners] * (winners >> player & 1)
            tally[player, SHARE] += times * share
            tally[player, SQUARE] += times * share * share
            tally[player, WIN if share == WHOLE_POT else TIE] += times


@kernel
def sample_omaha(
    held: Array,
    choices: Array,
    board: int,
    board_pattern: int,
    to_come: int,
    cards: Array,
    samples: int,
    seed: Any,
    patterns: Patterns,
    tables: Strengths,
    tally: Array,
) -> None:
    """As above, for four to six cards. A player has one holding, or any cards."""
    players, size, deck = len(choices), held.shape[1], cards.astype(np.uint8)
    pairs = np.zeros((players, size * (size - 1) // 2), np.uint8)
    masks, work, hole = (
        np.zeros(players, np.int64),
        np.zeros((3, players), np.int64),
        np.zeros((players, size), np.int64),
    )
    state = seed
    for sample in range(samples):
        left = len(deck)
        for player in range(players):
            if not sample or not choices[player, 1]:
                for place in range(size):
                    if choices[player, 1]:
                        hole[player, place] = held[choices[player, 0], place]
                    else:
                        state, hole[player, place] = _draw(state, deck, left)
                        left -= 1
                hold(hole, player, patterns.pair, pairs, masks)
        shared, pattern = board, board_pattern
        for _ in range(to_come):
            state, card = _draw(state, deck, left)
            left, shared, pattern = left - 1, shared | 1 << card, np.int64(patterns.step[pattern, card & 15])
        shift = _flush_suit(shared)
        for player in range(players):
            work[0, player] = best_flush(
                masks[player] >> shift & SUIT, shared >> shift & SUIT, tables.flush, True
            )
        showdown(pattern, 1, pairs, tables, work, tally)
