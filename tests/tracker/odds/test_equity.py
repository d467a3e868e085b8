import random
from itertools import combinations

import numpy as np
import pokerkit
import pytest

from parsers.game.cards import each
from parsers.game.strength import CATEGORIES, low, strength
from tracker import UsageError, equity
from tracker.odds import cards, engine, kernels, ranges

GAMES = [
    ("holdem", 2),
    ("shortdeck", 2),
    ("omaha", 4),
    ("omaha", 5),
    ("omaha", 6),
    ("omaha_hilo", 4),
    ("omaha_hilo", 6),
]
OUTSIDE = {"holdem": pokerkit.StandardHighHand, "shortdeck": pokerkit.ShortDeckHoldemHand}


def dealt(game, size, players, board, chance):
    deck = chance.sample(cards.deck(game), players * size + board)
    return ["".join(deck[n * size : (n + 1) * size]) for n in range(players)], "".join(deck[players * size :])


def shares(highs, lows):
    """Of one pot, from comparable hands; a missing low is None."""
    halves = [
        [value == max(v for v in side if v is not None) for value in side]
        for side in (highs, lows)
        if any(v is not None for v in side)
    ]
    return np.mean([np.array(half) / sum(half) for half in halves], axis=0)


def test_category_counts_over_all_seven_card_hands():
    totals = 0
    for hand in ranges.by_strength():
        holdings = ranges.combinations_of(hand)
        tally = engine.enumerate_deals("holdem", engine.numbers(holdings[:1])[None], "", "")
        totals += len(holdings) * tally[kernels.CATEGORY_ROW :, kernels.OWN]
    # Each set of seven cards is met once for each pair in it.
    assert dict(zip(CATEGORIES, (totals / 21).tolist(), strict=True)) == {
        "high card": 23_294_460,
        "one pair": 58_627_800,
        "two pair": 31_433_400,
        "three of a kind": 6_461_620,
        "straight": 6_180_020,
        "flush": 4_047_644,
        "full house": 3_473_184,
        "four of a kind": 224_848,
        "straight flush": 41_584,
    }
    assert totals.sum() / 21 == 133_784_560


@pytest.mark.parametrize(("game", "size"), GAMES)
@pytest.mark.slow
def test_showdowns_agree_with_pokerkit(game, size):
    chance = random.Random(size)
    for _ in range(250 // size):
        hands, board = dealt(game, size, 3, 5, chance)
        highs = [OUTSIDE.get(game, pokerkit.OmahaHoldemHand).from_game(hand, board) for hand in hands]
        lows = [
            pokerkit.OmahaEightOrBetterLowHand.from_game_or_none(hand, board)
            if game == "omaha_hilo"
            else None
            for hand in hands
        ]
        assert [p.equity / 100 for p in equity(hands, board, game=game).players] == pytest.approx(
            shares(highs, lows)
        ), (hands, board)
        assert (strength(game, hands[0], board) > strength(game, hands[1], board)) == (highs[0] > highs[1])


@pytest.mark.parametrize(("game", "size"), GAMES)
@pytest.mark.parametrize("players", [2, 3])
def test_counting_by_rank_pattern_equals_dealing_every_board(game, size, players):
    chance = random.Random(players)
    for board_cards, left in ((0, 12), (3, 25)):
        hands, board = dealt(game, size, players, board_cards, chance)
        free = cards.unseen(game, "".join(hands) + board)
        live = sorted(free, key=lambda card: chance.random() - 0.5 * (card[1] == hands[0][1]))[
            :left
        ]  # flushes are common
        boards = [board + "".join(rest) for rest in combinations(live, 5 - board_cards)]
        want = np.mean(
            [
                shares(
                    [strength(game, h, b) for h in hands],
                    [(game == "omaha_hilo" and low(h, b)) or None for h in hands],
                )
                for b in boards
            ],
            axis=0,
        )
        found = equity(hands, board, game=game, dead="".join(set(free) - set(live)))
        assert (found.trials, [p.equity / 100 for p in found.players]) == (len(boards), pytest.approx(want))


@pytest.mark.parametrize(
    ("hands", "board", "game"),
    [
        (["AhKh", "QQ+,AKs,A5s-A2s"], "", None),
        (["AA,KK", "AK", "KQs,AQs"], "Qh7h2c", None),
        (["9s8s", "random"], "", "shortdeck"),
        (["Ah2hKdQd", "random"], "3c4h8sJdJh", "omaha_hilo"),
        (["AhKhQd2d", "JsTs9c8c"], "", None),
    ],
)
def test_sampling_agrees_with_enumeration(hands, board, game):
    exact, sampled = equity(hands, board, game=game), equity(hands, board, game=game, samples=300_000)
    assert (exact.exact, sampled.exact, sampled.trials) == (True, False, 300_000)
    for sure, guess in zip(exact.players, sampled.players, strict=True):
        assert 0 < abs(sure.equity - guess.equity) < 4 * guess.std_error < 0.4
        assert (guess.win, guess.tie) == pytest.approx((sure.win, sure.tie), abs=0.4)
    assert np.array(list(sampled.hand_odds.values())) == pytest.approx(
        np.array(list(exact.hand_odds.values())), abs=0.4
    )


def test_a_seed_gives_one_result_on_any_number_of_threads():
    results = [
        equity(["AhKh"], players=10, samples=20_000, seed=seed, threads=threads)
        for seed, threads in ((1, 1), (1, 3), (2, 1))
    ]
    assert results[0] == results[1] != results[2]
    assert sum(player.equity for player in results[0].players) == pytest.approx(100)


@pytest.mark.slow
def test_the_stored_preflop_order_is_by_equity_against_a_random_hand():
    order = ranges.by_strength()
    assert (order[0], order[-1], len(set(order))) == ("AA", "32o", 169)
    found = [equity([ranges.combinations_of(hand)[0]], samples=200_000).players[0].equity for hand in order]
    assert max(np.diff(found)) < 0.6  # what sampling alone can put out of order
    assert equity(["AsAh"]).players[0].equity == pytest.approx(85.2037, abs=1e-4)


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("QQ+,AKs,A5s-A2s", 38),
        ("AK", 16),
        ("99-66", 24),
        ("KTo+", 36),
        ("T9s-65s", 20),
        ("AhKh, AKs", 4),
        ("any", 1326),
        ("100%", 1326),
        ("15%", 200),
        ("qq+ ak", 34),
    ],
)
def test_ranges(text, count):
    found = ranges.parse(text)
    assert len(found) == len({frozenset(each(holding)) for holding in found}) == count


@pytest.mark.parametrize(
    ("hands", "options", "message"),
    [
        (["AhKh", "AhQd"], {}, "Ah is used twice"),
        (["AhKx"], {}, "'Kx'"),
        (["1hKh"], {}, "'1h'"),
        (["Ah2h"], {"game": "shortdeck"}, "2h is not in a short deck"),
        (["AhKh"], {"board": "2c3c"}, "3, 4 or 5 cards"),
        (["AhKh"], {"players": 11}, "2 to 10"),
        (["AhKh", "AKx"], {}, "not a hand or a range"),
        (["AA", "AA", "AA"], {}, "need the same cards"),
        (["AA", "AA", "AA"], {"samples": 10}, "need the same cards"),
        (["AhKhQd2d", "AA"], {}, "hold'em range"),
        (["AhKhQd2d3s4s"], {"players": 8}, "too few cards"),
        (["AhKhQd2d", "2c2s"], {}, "needs 4 cards"),
    ],
)
def test_an_impossible_question_is_named(hands, options, message):
    with pytest.raises(UsageError, match=message):
        equity(hands, **options)
