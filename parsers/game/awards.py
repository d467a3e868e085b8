"""What each pot of a checked hand paid to whom. The cards tell who won; the file tells how much."""

from collections.abc import Iterator, Sequence
from math import gcd
from typing import NamedTuple

from parsers.game.cards import whole_length
from parsers.game.chips import CENT, UNIT
from parsers.game.hand import Hand
from parsers.game.strength import low, strength


class Award(NamedTuple):
    player: int
    amount: int  # after fees
    pot: int | None = 0  # from the main pot, 0; None for a player's total, where the cards do not tell
    run: int | None = 0  # which board; None likewise
    low: bool = False  # the low half


def awards(hand: Hand) -> list[Award]:
    """In the order of pots and boards. Each player's add up to what they won."""
    won = {at: player.won for at, player in enumerate(hand.players) if player.won}
    if (len(hand.pots) < 2 and not hand.other_boards and hand.game != "omaha_hilo") or not hand.pots:
        return [Award(player, chips) for player, chips in won.items()]
    chip = gcd(CENT if hand.kind == "cash" else UNIT, *won.values(), *(pot.size for pot in hand.pots))
    shares, found = list(_shares(hand)), []
    for player, chips in won.items():
        own = [share for share in shares if share.player == player]
        # Fees need not fall evenly on the pots, and each split may leave an odd chip.
        slack = hand.rake + max(chip, hand.small_blind) * len(own)
        if not own or abs(sum(share.amount for share in own) - chips) > slack:
            return [Award(player, chips, None, None) for player, chips in won.items()]
        found += _as_paid(hand, own, chip, shares)
    return sorted(found, key=lambda award: (award.pot, award.run, award.low))


def _shares(hand: Hand) -> Iterator[Award]:
    """Even splits by the cards, before fees."""
    boards = (hand.board, *hand.other_boards)
    for number, pot in enumerate(hand.pots):
        paid = [player for player in pot.contenders if hand.players[player].won]
        for run, board in enumerate(boards):
            halves = _winners(hand, paid, board)
            for is_low, winners in enumerate(halves):
                size = pot.size // (len(boards) * len(halves) * len(winners))
                yield from (Award(player, size, number, run, bool(is_low)) for player in winners)


def _winners(hand: Hand, paid: list[int], board: str) -> list[list[int]]:
    """Of the high hand, then of the low if there is one."""
    held = {player: hand.players[player].cards or "" for player in paid}
    if len(board) < 10 or any(len(cards) < whole_length(hand.game) for cards in held.values()):
        return [paid] if len(paid) == 1 else []
    highs = {player: strength(hand.game, cards, board) for player, cards in held.items()}
    lows = {player: low(cards, board) for player, cards in held.items() if hand.game == "omaha_hilo"}
    return [
        [player for player, value in values.items() if value == max(values.values())]
        for values in (highs, lows)
        if any(values.values())
    ]


def _as_paid(hand: Hand, own: list[Award], chip: int, shares: Sequence[Award]) -> list[Award]:
    """One player's shares at the amounts printed, or else with the fees spread evenly."""
    player = own[0].player
    won = hand.players[player].won
    printed = sorted(chips for payee, chips in hand.payments if payee == player)
    if len(printed) == len(own) and sum(printed) == won:
        by_size = sorted(own, key=lambda share: share.amount)
        return [share._replace(amount=chips) for share, chips in zip(by_size, printed, strict=True)]
    # What rounding leaves goes to a pot that was split, for only such a pot has odd chips.
    *rest, last = sorted(own, key=lambda one: (sum(each.pot == one.pot for each in shares) > 1, one.amount))
    scale = won / sum(share.amount for share in own) if hand.rake else 1
    rest = [share._replace(amount=round(share.amount * scale / chip) * chip) for share in rest]
    return [*rest, last._replace(amount=won - sum(share.amount for share in rest))]
