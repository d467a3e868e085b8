"""Settings that were stored when amounts were read more loosely. They keep the meaning that they had then."""

import re
from collections import defaultdict
from decimal import Decimal

from parsers.game.chips import UNIT
from parsers.game.errors import HandError
from parsers.text import money
from tracker import currencies
from tracker.amounts import written

_DIGITS = re.compile(r"\d[\d.,' ]*(?:[kK](?![a-zA-Z]))?|(?<![a-z])[.,]\d+")
_GROUPED = re.compile(r"\D?\d{1,3}(,\d{3})+(\.\d+)?\D*")


def plainly(section: str, text: str) -> str:
    """In a spelling that can mean one thing only. What had no meaning then either stays as it is.

    >>> plainly("prizes", "50,30, 20%"), plainly("multipliers", "2 75 4 25"), plainly("rates", "¥1,5")
    ('50%; 30%; 20%', '2:75 4:25', '1.5 CNY')
    """
    try:
        match section:
            case "prizes":
                unit = "%" if "%" in text else ""
                return "; ".join(written(prize) + unit for prize in _listed(text))
            case "multipliers":
                listed = _listed(re.sub(r"[x×]? *[:=] *", " ", text))
                often = defaultdict[Decimal, Decimal](Decimal)
                for size, times in zip(listed[::2], listed[1::2], strict=True):
                    often[size] += times
                return " ".join(f"{written(size)}:{written(n)}" for size, n in often.items())
            case "rates":
                before, after = (part.strip(" .+").upper() for part in _DIGITS.split(text))
                unit = after or before
                code = currencies.named(unit) or money.currency(unit) or unit
                return f"{written(_number(text, is_small=True))} {'INR' if code == 'R' else code}"
            case _:
                return written(_number(text))
    except (HandError, ValueError):
        return text


def _listed(text: str) -> list[Decimal]:
    """A comma separates, unless something else does and it groups thousands."""
    separator = ";" if ";" in text else r"[/\s]+(?![%a-zA-Z€])"
    words = [word.strip(" ,") for word in re.split(separator, text.strip())]
    has_loose_comma = any("," in word and not _GROUPED.fullmatch(word) for word in words)
    if ";" not in text and (len(words) == 1 or has_loose_comma):
        words = [part for word in words for part in word.split(",")]
    return [Decimal(word) if re.fullmatch(r"\d*\.\d+", word) else _number(word) for word in words if word]


def _number(text: str, *, is_small: bool = False) -> Decimal:
    (digits,) = _DIGITS.findall(text)
    if re.search("[-−].*\\d", text):
        raise ValueError(text)
    digits = re.sub(r"(\.\d{3}) *$", r"\g<1>0", digits) if is_small else digits
    return Decimal(money.amount(re.sub("^,", "0,", digits))) / UNIT
