"""What a Winamax tournament costs. A knockout's price is printed in three parts, in two, or without its bounty."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from parsers.game.chips import CENT
from parsers.text import money

_AMOUNT = re.compile(money.AMOUNT)
_FREE = re.compile(r"free|gratuit|gratis|grátis|kostenlos", re.I)
_BUY_IN_PER_FEE = 9  # the fee is a tenth of the price, or less at high stakes


class Price(NamedTuple):
    buy_in: int | None = None  # with any bounty
    fee: int | None = None
    bounty_buy_in: int | None = None


def price(text: str) -> Price:
    """The parts are prize pool, bounty and fee. A ticket has no stated price."""
    if _FREE.match(text):
        return Price(0, 0)
    parts = [part.strip() for part in re.split("[+-]", text)]
    if not all(map(_AMOUNT.fullmatch, parts)):
        return Price()
    amounts = list(map(money.amount, parts))
    fee = amounts.pop() if len(amounts) > 1 else 0
    return Price(sum(amounts), fee, sum(amounts[1:]) or None)


def with_bounty(printed: Price, bounties: Iterable[float]) -> Price:
    """Of a knockout. Too high a fee shows that the bounty is left out, and then the buy-in is unknown,
    unless one of these possible bounties makes the fee a tenth again."""
    buy_in, fee, part = printed
    if not buy_in or not fee or part or buy_in >= _BUY_IN_PER_FEE * (fee - CENT):
        return printed
    whole = _BUY_IN_PER_FEE * fee
    return Price(whole, fee, whole - buy_in) if whole - buy_in in bounties else Price(None, fee)
