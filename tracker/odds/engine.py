"""Run the kernels: turn cards into arrays, and spread work over threads."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np

from parsers.game.cards import each
from tracker.compiling import first_use
from tracker.odds import cards, kernels, sampling, tables
from tracker.odds.tables import Array

_SLICES = 16  # fixed, so that a seed gives the same result on any number of cores
_ready: set[str] = set()

Job = Callable[[Array], None]  # adds into a tally


def _run(name: str, jobs: Sequence[Job], threads: int | None) -> Array:
    tallies = np.zeros((len(jobs), *kernels.TALLY_SHAPE), np.int64)
    work = list(zip(jobs, tallies, strict=True))
    if name not in _ready:
        job, tally = work.pop()
        first_use("the odds engine", partial(job, tally))
        _ready.add(name)
    if len(work) < 2 or threads == 1:
        for job, tally in work:
            job(tally)
    else:
        with ThreadPoolExecutor(threads or os.cpu_count()) as pool:
            list(pool.map(lambda pair: pair[0](pair[1]), work))
    total: Array = tallies.sum(axis=0)
    return total


def numbers(holdings: Sequence[str]) -> Array:
    """[holding, card]."""
    return np.array([[cards.NUMBERS[card] for card in each(holding)] for holding in holdings], np.int64)


def _board(board: str) -> tuple[int, int, int]:
    patterns = tables.patterns()
    pattern = patterns.span[0, 0]
    for card in each(board):
        pattern = patterns.step[pattern, cards.NUMBERS[card] & 15]
    return cards.mask(board), int(pattern), 5 - len(board) // 2


def enumerate_deals(game: str, deals: Array, board: str, dead: str, threads: int | None = None) -> Array:
    """The tally of every run-out of every deal, [deal, player, card]."""
    deck = (0x1FF0 if game == "shortdeck" else 0x1FFF) * 0x0001_0001_0001_0001 & ~cards.mask(board + dead)
    rest = (*_board(board), deck, tables.patterns(), tables.strengths(game))
    parts = np.array_split(deals, _SLICES) if len(deals) > _SLICES else [deals]
    return _run("enumerate", [partial(kernels.enumerate_boards, part, *rest) for part in parts], threads)


def sample_deals(
    game: str,
    options: Sequence[Sequence[str]],
    size: int,
    board: str,
    dead: str,
    samples: int,
    seed: int,
    threads: int | None = None,
) -> Array:
    """The tally of random deals. Each player holds one of their options, or any cards if they have none."""
    holdings = numbers([holding for choices in options for holding in choices]).reshape(-1, size)
    counts = [len(choices) for choices in options]
    choices = np.column_stack([np.cumsum([0, *counts[:-1]]), counts]).astype(np.int64)
    fixed = "".join(choices[0] for choices in options if len(choices) == 1)
    deck = numbers(cards.unseen(game, board + dead + fixed)).ravel()
    kernel = sampling.sample_two_cards if size == 2 else sampling.sample_omaha
    deal = partial(kernel, holdings, choices, *_board(board), deck)
    seeds = np.random.SeedSequence(seed).generate_state(_SLICES, np.uint64)
    jobs = [
        partial(deal, (samples + n) // _SLICES, seeds[n], tables.patterns(), tables.strengths(game))
        for n in range(_SLICES)
    ]
    return _run(kernel.__name__, jobs, threads)
