"""What the cards say in each hand, which SQL cannot work out, on the way to the stored tables."""

from collections.abc import Iterator, Sequence

import pyarrow as pa

from parsers.game.cards import whole_length
from parsers.game.hand import BOARD_CARDS, Hand
from parsers.game.hand_classes import classify
from parsers.game.strength import describe, strength
from tracker.odds.adjusted import AllIn, adjust
from tracker.store import facts
from tracker.store.facts import Holding, Showdown


def raw_tables_of(hands: Sequence[Hand], paths: Sequence[str]) -> dict[str, pa.Table]:
    showdowns: list[Showdown] = []
    holdings: list[Holding] = []
    first_row = 0
    for hand in hands:
        if hand.board:
            holdings += _holdings(hand, first_row)
        if hand.pots:
            showdowns += _showdowns(hand, first_row)
        first_row += len(hand.players)
    return facts.raw_tables(hands, paths, showdowns, holdings)


def _holdings(hand: Hand, first_row: int) -> Iterator[Holding]:
    whole = whole_length(hand.game)
    for row, player in enumerate(hand.players, first_row):
        if player.cards and len(player.cards) >= whole:
            for street in range(1, min(player.last_street, hand.actions[-1].street) + 1):
                if len(hand.board) >= (size := 2 * BOARD_CARDS[street]):
                    yield Holding(row, street, classify(hand.game, player.cards, hand.board[:size]))


def _showdowns(hand: Hand, first_row: int) -> Iterator[Showdown]:
    status, nets, equities = adjust(hand) or (None, None, None)
    for index in hand.pots[0].contenders:
        player = hand.players[index]
        cards = player.cards or ""
        known = len(cards) >= whole_length(hand.game) and len(hand.board) == 10
        made = describe(hand.game, strength(hand.game, cards, hand.board)) if known else None
        if player.side_deal and status:
            yield Showdown(first_row + index, made, AllIn.SIDE_DEAL, equities[index] if equities else None)
        elif equities and nets:
            yield Showdown(first_row + index, made, status, equities[index], nets[index])
        else:
            yield Showdown(first_row + index, made, status)
