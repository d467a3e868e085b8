"""Amounts as rooms print them, read into integers of 1/10,000."""

import re
from decimal import Decimal, InvalidOperation
from functools import lru_cache

from parsers.game import limits
from parsers.game.chips import CENT, UNIT
from parsers.game.errors import HandError, quoted

SYMBOLS = {"$": "USD", "€": "EUR", "£": "GBP", "₹": "INR", "₮": "USDT", "¥": "CNY", "₽": "RUB"}
_SYMBOL = f"[{''.join(SYMBOLS)}]"
_DIGITS = r"\d(?:[\d.,'’]{0,24}\d)?(?: \d{3}(?!\d)){0,4}(?: ?[.,]\d{1,4})?"
AMOUNT = rf"(?:[A-Z]{{0,3}}{_SYMBOL} ?|Rs\.? ?)?{_DIGITS}[KM]?(?: ?{_SYMBOL})?"
# An amount in a ticket's name may be the prize pool of its tournament, and not its worth.
NO_PRIZE_POOL = r"(?!.*(?:GTD|Guarant|Freeroll|\d ?Mill|\d[KM]\b))"

_PLAIN = re.compile(r"[$€£]?(\d{1,9})(?:\.(\d\d))?", re.ASCII)  # most are; it only serves speed
_NUMBER = re.compile(r"[^\d.,-]*(\d[\d.,]*|\.\d+)([KkM](?![A-Za-z]))?\D*", re.ASCII)
_GROUPED = re.compile(r"[1-9]\d{0,2}([.,])(?:\d{2,3}\1)*\d{3}")
_CODE = re.compile(r"(?<![A-Za-z])(USDT?|EUR|GBP|CAD|AUD|INR|CNY|RUB|SEK|NOK|DKK|BRL|CHF|PLN)(?![A-Za-z])")
_DOLLARS = re.compile(r"(?<![A-Za-z])(CA?|AU?|R)\$")
_RUPEES = re.compile(r"(?<![A-Za-z])Rs\.? ?\d")
_SPACING = str.maketrans("", "", " '’")


@lru_cache(maxsize=1 << 16)
def amount(text: str) -> int:
    """Read an amount in any room's or locale's style.

    No room prints three decimals, so a mark before exactly three digits groups thousands.

    >>> [amount(text) * 100 // UNIT for text in ("1,480", "1 480", "0,01 $", "$0.1", "1.2K", "1.480,50€")]
    [148000, 148000, 1, 10, 120000, 148050]
    """
    if plain := _PLAIN.fullmatch(text):
        return int(plain[1]) * UNIT + int(plain[2] or 0) * CENT
    found = _NUMBER.fullmatch(text.replace("Rs.", "").translate(_SPACING))
    if not found:
        raise HandError(f"{quoted(text)} is not an amount")
    digits, suffix = found[1].rstrip(".,"), found[2]
    mark = max(digits.rfind("."), digits.rfind(","))
    if mark < 0 or (not suffix and _GROUPED.fullmatch(digits)):
        whole, fraction = digits, "0"
    else:
        whole, fraction = digits[:mark], digits[mark + 1 :]
    if not whole.isdigit() and whole and not _GROUPED.fullmatch(whole):
        raise HandError(f"{quoted(text)} is not an amount")
    scale = 1 if not suffix else 10**6 if suffix == "M" else 1000
    return exact(Decimal(f"{whole.replace(',', '').replace('.', '')}.{fraction}") * scale)


def exact(number: Decimal | float | str) -> int:
    """Read a number from a format in which a dot is always the decimal point (JSON, TOML)."""
    try:
        value = Decimal(str(number))
        if 0 <= value <= limits.CHIPS:
            return round(value * UNIT)
    except InvalidOperation:
        pass
    raise HandError(f"{quoted(str(number))} is not an amount between 0 and {limits.CHIPS:,}")


def currency(text: str) -> str | None:
    """The currency that a text names. A code wins over a symbol, since `$` can be CAD."""
    if code := _CODE.search(text):
        return code[1]
    if _RUPEES.search(text):
        return "INR"
    if dollars := _DOLLARS.search(text):
        return {"C": "CAD", "A": "AUD", "R": "BRL"}[dollars[1][0]]
    return next((name for symbol, name in SYMBOLS.items() if symbol in text), None)
