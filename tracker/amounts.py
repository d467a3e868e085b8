"""Money and percentages as people type them."""

import re
from decimal import Decimal

from parsers.game.chips import UNIT
from parsers.game.errors import HandError
from parsers.text import money
from tracker.errors import UsageError

_WORDS = {"euro": "EUR", "dollar": "USD", "buck": "USD", "pound": "GBP", "rupee": "INR", "r": "INR"}
_AMOUNT = re.compile(
    r"(?i)([-+−]?)\s*([^\d\s.,+-]{0,7}\.?)\s*([-−]?)(\d[\d.,' ]*?k?|[.,]\d+)\s*([a-z][a-z -]{1,11}|[^\w\s]|)"
)


def read_amount(text: str) -> tuple[Decimal, str] | None:
    """A number, and the word or sign beside it; a currency's comes as its code.

    >>> [read_amount(text) for text in ("-€2,5", "20 euros", "100,000bb")]
    [(Decimal('-2.5'), 'EUR'), (Decimal('20'), 'EUR'), (Decimal('100000'), 'BB')]
    """
    found = _AMOUNT.fullmatch(text.strip())
    try:
        size = (
            Decimal(money.amount(found[4].replace(",", "0,") if found[4][0] == "," else found[4])) / UNIT
            if found
            else 0
        )
    except HandError:
        return None
    if not found:
        return None
    unit = (found[5] or found[2]).strip(" .")
    named = _WORDS.get(unit.lower().removesuffix("s")) or money.currency(unit.upper()) or unit.upper()
    return Decimal(size) * (-1 if (found[1] or found[3]) in ("-", "−") else 1), named


def read_money(text: str, currency: str | None = None) -> tuple[Decimal, str]:
    """`currency` is taken where the text names none."""
    size, unit = read_amount(text) or (None, "")
    if size is None or not re.fullmatch("[A-Z]{3,4}", unit := unit or currency or ""):
        raise UsageError(f"{text!r} is not an amount with its currency. Try 50EUR or $12.50.")
    return size, unit


def currency_code(text: str) -> str:
    found = read_amount(f"1 {text}")
    if not found or not re.fullmatch("[A-Z]{3,4}", found[1]) or found[1] == "PLAY":
        raise UsageError(f"{text!r} is not a currency. Try EUR or USD.")
    return found[1]


def percentage(text: str) -> Decimal:
    size, unit = read_amount(text) or (None, "")
    if size is None or unit not in ("", "%") or not 0 <= size <= 100:
        raise UsageError(f"{text!r} is not a percentage from 0 to 100.")
    return size
