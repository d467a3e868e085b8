"""All-in adjusted nets: each pot, less its share of the fees, divided by exact equity."""

from enum import StrEnum
from typing import NamedTuple

from parsers.game.cards import whole_length
from parsers.game.hand import BOARD_CARDS, Hand
from tracker.odds import cards

_REMEMBERED = 60_000
_shares: dict[object, list[int]] = {}


class AllIn(StrEnum):
    """Whether a hand whose betting ended before the river could be adjusted."""

    ADJUSTED = "adjusted"
    CARDS_UNKNOWN = "cards_unknown"
    SIDE_DEAL = "side_deal"
    TWO_BOARDS = "two_boards"


class Adjustment(NamedTuple):
    status: AllIn
    nets: list[int] | None = None
    equities: dict[int, float] | None = None  # of the main pot, in percent, by player


def adjust(hand: Hand) -> Adjustment | None:
    """None unless the hand went to showdown with all betting over before the river."""
    street = hand.actions[-1].street
    if not hand.pots or street == 3:
        return None
    live = hand.pots[0].contenders
    board = hand.board[: 2 * BOARD_CARDS[street]]
    holdings = {player: hand.players[player].cards or "" for player in live}
    sizes = set(map(len, holdings.values()))
    if (
        len(sizes) > 1
        or min(sizes) < whole_length(hand.game)
        or len(live) > 10
        or len(board) < 2 * BOARD_CARDS[street]
    ):
        return Adjustment(AllIn.CARDS_UNKNOWN)
    if not all(other.startswith(board) for other in hand.other_boards):
        return Adjustment(AllIn.TWO_BOARDS)

    expected = dict.fromkeys(live, 0.0)
    equities = {}
    for pot in reversed(hand.pots):
        dead = "".join(holding for player, holding in holdings.items() if player not in pot.contenders)
        shares = _pot_shares(hand.game, [holdings[player] for player in pot.contenders], board, dead)
        for player, share in zip(pot.contenders, shares, strict=True):
            expected[player] += pot.size * (hand.pot - hand.rake) * share / (hand.pot * sum(shares))
            equities[player] = 100 * share / sum(shares)
    won = {player: round(chips) for player, chips in expected.items()}
    # What rounding leaves over goes to the favourite, so that adjusted nets sum to the real ones.
    won[max(won, key=won.__getitem__)] += hand.pot - hand.rake - sum(won.values())
    # Whoever cashed out or insured did not run the cards; their opponents still did.
    nets = [
        player.net if player.side_deal else won.get(index, 0) - player.put_in
        for index, player in enumerate(hand.players)
    ]
    return Adjustment(AllIn.ADJUSTED, nets, equities)


def _pot_shares(game: str, holdings: list[str], board: str, dead: str) -> list[int]:
    if len(holdings) == 1:
        return [1]
    # Renaming the suits changes nothing, so the key is what each suit holds, in sorted order.
    masks = [cards.mask(group) for group in (*holdings, board, dead)]
    key = (game, *sorted(tuple([mask >> shift & 0xFFFF for mask in masks]) for shift in (0, 16, 32, 48)))
    shares = _shares.get(key)
    if shares is None:
        from tracker.odds import engine, kernels  # numba takes most of a second to load

        if len(_shares) > _REMEMBERED:
            _shares.clear()
        tally = engine.enumerate_deals(game, engine.numbers(holdings)[None], board, dead)
        shares = tally[: len(holdings), kernels.SHARE].tolist()
        if not board:  # all-ins after the flop are quick to work out, and seldom recur
            _shares[key] = shares
    return shares
