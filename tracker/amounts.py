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
_GROUPED = re.compile(r"\D?\d{1,3}(,\d{3})+(\.\d+)?\D*")
_LONGEST_LIST = 20_000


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


def number(text: str) -> float:
    """With any unit left off. Raises ValueError if it is none.

    >>> [number(text) for text in ("2,5", "100,000", "0,125", "1.500", "45%", "3000 bb", "€20")]
    [2.5, 100000.0, 0.125, 1.5, 45.0, 3000.0, 20.0]
    """
    bare = re.sub(r"(?i)[%€$£]|\s|(?<=[\d ])(bb|euros?|dollars?|eur|usd|hands|chips)$", "", text.strip())
    return float(re.sub(r"(?<!^0),(?=\d{3}\b)", "", bare).replace(",", "."))


def read_money(text: str, currency: str | None = None) -> tuple[Decimal, str]:
    """`currency` is taken where the text names none."""
    size, unit = read_amount(text) or (None, "")
    if size is None or not re.fullmatch("[A-Z]{3,4}", unit := unit or currency or ""):
        raise UsageError(f"{text!r} is not an amount with its currency. Try 50EUR or $12.50.")
    return size, unit


def read_rate(text: str) -> tuple[Decimal, str]:
    """What one unit is worth. Rates have three decimals more often than thousands.

    >>> read_rate("1.085 USD")
    (Decimal('1.085'), 'USD')
    """
    if re.search(r"(?<![\d.,])[1-9]\d{0,2},\d{3}(?![\d.,])", text):
        raise UsageError(
            f"The comma in {text!r} could mean two things. Write a decimal point, or leave it out."
        )
    return read_money(re.sub(r"(\.\d{3})(?![\d.,])", r"\g<1>0", text))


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


def numbers(text: str, what: str) -> list[float]:
    """A list of them. A comma separates, unless something else does and it looks like part of a number.

    >>> numbers("50,30, 20%", "prizes"), numbers("5,000 2.5k", "stacks"), numbers("2,5; 4", "stacks")
    ([50.0, 30.0, 20.0], [5000.0, 2500.0], [2.5, 4.0])
    """
    if len(text) > _LONGEST_LIST:
        raise UsageError(f"The {what} may be at most {_LONGEST_LIST:,} characters.")
    words = [
        word.strip(" ,") for word in re.split(";" if ";" in text else r"[/\s]+(?![%a-zA-Z€])", text.strip())
    ]
    if ";" not in text and (len(words) == 1 or not all("," not in w or _GROUPED.fullmatch(w) for w in words)):
        words = [part for word in words for part in word.split(",")]
    # As in `500,300, 200` and `12 500, 8 200`.
    is_mixed = (
        ";" not in text
        and ", " in text
        and bool(
            re.search(r"\d \d{3}\b", text)
            or (
                re.search(r"\d,\d", text)
                and re.search(r"(?:^|, )\d+(?:, |$)", text)
                and not re.search(r",0\d\d", text)
            )
        )
    )
    found = []
    for word in filter(None, words):
        if is_mixed or re.match(r"0\d", word):
            raise UsageError(
                f"The commas in the {what} could mean two things. Write 5000,3000 or 5,000 3,000."
            )
        plain = re.fullmatch(r"\d*\.\d+", word) and (Decimal(word), "")  # 0.125 has no thousands
        if not (amount := plain or read_amount(word)):
            raise UsageError(f"{word!r} among the {what} is not a number.")
        found.append(float(amount[0]))
    return found


def prizes(text: str) -> list[float]:
    """From first place down."""
    found = numbers(text, "prizes")
    if not found or min(found) < 0 or found[0] <= 0 or found != sorted(found, reverse=True):
        raise UsageError(f"Give the prizes from first place down, such as 50,30,20, not {text!r}.")
    if "%" in text and sum(found) > 100.5:
        raise UsageError(f"The prizes {text!r} come to {sum(found):g}% of the pool.")
    return found


def multipliers(text: str) -> dict[float, float]:
    """Each multiplier's chance, from how often it comes up.

    >>> multipliers("2x:75, 4:25")
    {2.0: 0.75, 4.0: 0.25}
    """
    listed = numbers(re.sub(r"[x×]? *[:=] *", " ", text), "multipliers")
    if not listed or len(listed) % 2 or min(listed) <= 0:
        raise UsageError(
            f"Give each multiplier with how often it comes up, such as 2:70 4:25 10:5, not {text!r}."
        )
    return {size: often / sum(listed[1::2]) for size, often in zip(listed[::2], listed[1::2], strict=True)}
