"""PokerKit is the reference for PHH: hands that it plays and writes must have its nets."""

import random
import warnings

import pytest
from pokerkit import Automation, HandHistory, NoLimitTexasHoldem, PotLimitOmahaHoldem

from parsers.game.chips import UNIT
from parsers.game.hand import Hand
from tests.parsers.helpers import read

DECK = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]
DEALING = (Automation.HOLE_DEALING, Automation.BOARD_DEALING, Automation.CARD_BURNING)
AUTOMATIONS = tuple(each for each in Automation if each not in DEALING)
CHIP = 60  # any pot divides evenly, since who gets an odd chip is a house rule


def table(chance):
    count = chance.randint(2, 6)
    blinds = chance.choice([[1, 2], [1, 2], [2, 4], [1, 2, 4], [1, 2, 4, 8], [1, 2, 0, -2], [0, 2], [0, 0]])
    trimmed = chance.random() < 0.5
    # Where antes still differ after trimming, PokerKit lets no later bet cover the difference, and we do.
    uneven = chance.sample([3, *[1] * (count - 1)] if trimmed else range(1, 7), count)
    antes = chance.choice([[1] * count, [5] * count, uneven, *[[0], [0], [0, 2]] * any(blinds)])
    stacks = [chance.choice([chance.randint(1, 8), chance.randint(9, 40), 100]) for _ in range(count)]
    antes, blinds = ([CHIP * chips for chips in (each + [0] * count)[:count]] for each in (antes, blinds))
    variant = chance.choice([NoLimitTexasHoldem, NoLimitTexasHoldem, PotLimitOmahaHoldem])
    game = variant(AUTOMATIONS, trimmed, antes, blinds, 2 * CHIP)
    return game, game([CHIP * stack for stack in stacks], count)


def play(state, chance):
    deck = chance.sample(DECK, len(DECK))
    while state.status:
        if state.can_burn_card("??"):
            state.burn_card("??")
        elif state.can_deal_hole():
            state.deal_hole(deck.pop())
        elif state.can_deal_board():
            state.deal_board("".join(deck.pop() for _ in range(state.board_dealing_count)))
        elif chance.random() < 0.25 and state.can_complete_bet_or_raise_to():
            least = state.min_completion_betting_or_raising_to_amount
            most = state.max_completion_betting_or_raising_to_amount
            state.complete_bet_or_raise_to(chance.choice([least, least, most]))
        elif chance.random() < 0.3 and state.checking_or_calling_amount:
            state.fold()
        else:
            state.check_or_call()


def generated(seed):
    """A hand's text without and with its result, and its nets."""
    chance = random.Random(seed)
    with warnings.catch_warnings(action="ignore"):
        game, state = table(chance)
        play(state, chance)
    history = HandHistory.from_game_state(game, state, ante_trimming_status=game.ante_trimming_status)
    text = history.dumps()
    return [text, f"{text}\nfinishing_stacks = {state.stacks}"], state.payoffs


@pytest.mark.parametrize("first_seed", [0, 50, 100])
def test_nets_agree_with_pokerkit(first_seed):
    texts, wanted = [], []
    for seed in range(first_seed, first_seed + 50):
        both, nets = generated(seed)
        texts += both
        wanted += [nets, nets]
    results = read("".join(f"[{number}]\n{text}\n" for number, text in enumerate(texts, 1)))
    for text, nets, hand in zip(texts, wanted, results, strict=True):
        assert isinstance(hand, Hand), (hand, text)
        assert [player.net / UNIT for player in hand.players] == nets, text
