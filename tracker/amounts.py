"""Numbers, money and lists of them as people type them: read as meant, or refused with the cause."""

import contextlib
import re
from collections.abc import Collection
from decimal import Decimal
from typing import NamedTuple

from tracker import currencies
from tracker.errors import UsageError


class Measure(NamedTuple):
    """What a number counts, which decides the units that may stand beside it."""

    name: str
    units: tuple[str, ...] = ()
    takes_money: bool = False
    is_small: bool = False  # it has three decimals more often than thousands
    is_whole: bool = False


_BB = ("BB", "BBS", "BIG BLIND", "BIG BLINDS")
CHIPS = Measure("a number", (*_BB, "CHIP", "CHIPS"), takes_money=True)
MONEY = Measure("a number", takes_money=True)
PRIZE = Measure("a number", ("%",), takes_money=True)
COUNT = Measure("a whole number", ("HANDS",), is_whole=True)
BIG_BLINDS = Measure("a number of big blinds", _BB)
FEW_BIG_BLINDS = Measure("a number of big blinds", (*_BB, "BB/100"), is_small=True)
PERCENT = Measure("a percentage", ("%",), is_small=True)
FACTOR = Measure("a number", ("X", "×"), is_small=True)

_AMOUNT = re.compile(
    r"""(?ix) (?P<sign>[-+]?) \ ? (?P<before>(?:Rs\.|[^\d\s.,+-]{1,7})?) \ ? (?P<late_sign>-?)
    (?P<digits>[0-9](?:[0-9.,' ]{0,30}[0-9])? | [.,][0-9]{1,30}) \ ?
    (?P<scale>[km](?![a-z]) | k(?=bb$|[a-z]{3}$) | ) \ ? (?P<after>[^\d\s.,+/-][^\d.,+]{0,30}(?:(?<=/)100)? | )"""
)
_LOOKALIKES = str.maketrans("−–’", "--'")
_SCALES = {"": 1, "k": 1000, "m": 1_000_000}
_NUMBER_FORMATS = ("en", "de", "en_IN")  # 1,234.5 and 1.234,5 and 1,23,456.7
_THOUSANDS_OR_DECIMALS = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_SMALLEST, _LARGEST = Decimal("0.0001"), 10**14  # of money, as the database keeps it
_LONGEST_LIST = 20_000


def read_amount(text: str, currency: str = "", *, is_small: bool = False) -> tuple[Decimal, str] | None:
    """A number, and the word or sign beside it; a currency's comes as its code, and is `currency` if left out.

    None if it is no number. A UsageError if it could be two.

    >>> [read_amount(text) for text in ("-€2,5", "1.500 euros", "100,000bb")]
    [(Decimal('-2.5'), 'EUR'), (Decimal('1500'), 'EUR'), (Decimal('100000'), 'BB')]
    """
    found = _AMOUNT.fullmatch(" ".join(text.translate(_LOOKALIKES).split()))
    if not found or (found["sign"] and found["late_sign"]):
        return None
    unit = _unit(text, found["before"].rstrip("."), found["after"]) or currency
    if _THOUSANDS_OR_DECIMALS.fullmatch(digits := found["digits"]):
        size: Decimal | None = _thousands_or_decimals(text, digits, unit, is_small or bool(found["scale"]))
    else:
        size = _in_any_format(digits)
    if size is None:
        return None
    size *= _SCALES[found["scale"].lower()]
    return -size if "-" in (found["sign"], found["late_sign"]) else size, unit


def written(number: Decimal) -> str:
    """As it is read back: never with three decimals, which could be thousands."""
    return re.sub(r"(\.\d{3})$", r"\g<1>0", f"{number.normalize():f}")


def _unit(text: str, before: str, after: str) -> str:
    first, last = (word and (currencies.named(word) or word.upper()) for word in (before, after))
    if first and last and first != last and not (before in "$¥" and currencies.named(after)):  # $50 CAD
        raise UsageError(f"{text!r} has two units. Give one.")
    return last or first


def _thousands_or_decimals(text: str, digits: str, unit: str, is_small: bool) -> Decimal:
    """1.500 and 1,500 are each other's meaning across a border, so what is counted has to settle it."""
    thousands, decimals = Decimal(re.sub("[.,]", "", digits)), Decimal(digits.replace(",", "."))
    is_money = bool(unit and currencies.named(unit))
    if is_small or unit == "%" or (is_money and currencies.has_thousandths(unit)):
        if "." in digits:
            return decimals
    elif "," in digits or (is_money and unit not in currencies.STABLECOINS and digits.endswith("0")):
        return thousands
    plain = f"{decimals.normalize():f}" if digits.endswith("0") else f"{decimals}0"
    mark = "dot" if "." in digits else "comma"
    raise UsageError(f"The {mark} in {text.strip()!r} could mean two things. Write {thousands} or {plain}.")


def _in_any_format(digits: str) -> Decimal | None:
    if re.fullmatch(r"\d{1,3}([ ']\d{3})+([.,]\d+)?|\d*[.,]?\d+", digits):  # at most one mark
        return Decimal(re.sub("[ ']", "", digits).replace(",", "."))
    from babel.numbers import NumberFormatError, parse_decimal

    for locale in _NUMBER_FORMATS:
        with contextlib.suppress(NumberFormatError):
            return parse_decimal(digits, locale, strict=True)
    return None


def _measured(text: str, measure: Measure) -> tuple[Decimal, str] | None:
    found = read_amount(text, is_small=measure.is_small)
    if not found or (measure.is_whole and found[0] != int(found[0])):
        return None
    suits = found[1] in ("", *measure.units) or (measure.takes_money and currencies.named(found[1]))
    return found if suits else None


def number(text: str, what: str = "amount", measure: Measure = CHIPS) -> float:
    """With its unit left off.

    >>> [number(text) for text in ("2,5", "100,000", "0,125", "1.5k", "3000 bb", "€20")]
    [2.5, 100000.0, 0.125, 1500.0, 3000.0, 20.0]
    """
    if not (found := _measured(text, measure)):
        raise UsageError(f"The {what} must be {measure.name}, not {text!r}.")
    return float(found[0])


def percentage(text: str) -> Decimal:
    found = _measured(text, PERCENT)
    if not found or not 0 <= found[0] <= 100:
        raise UsageError(f"{text!r} is not a percentage from 0 to 100.")
    return found[0]


def read_money(
    typed: str | Decimal | float, currency: str | None = None, own: Collection[str] = ()
) -> tuple[Decimal, str]:
    """`currency` is taken where none is named, and `own` are those that the user has given a rate."""
    usual = currency or ""
    found = read_amount(typed, usual) if isinstance(typed, str) else (Decimal(f"{typed:.15g}"), usual)
    if not found or not found[1] or not found[0].is_finite() or abs(found[0]) >= _LARGEST:
        raise UsageError(f"{typed!r} is not an amount with its currency. Try 50EUR or $12.50.")
    size, code = found[0], currencies.code(found[1], own)
    if size % _SMALLEST:
        raise UsageError(
            f"Money is kept to four decimals, and {size:f} {code} has more. Round it, or give its worth in "
            "another currency."
        )
    return size, code


def read_rate(text: str) -> tuple[Decimal, str]:
    """What one unit is worth, in a currency that may be known only by its code.

    >>> read_rate("1.085 USD")
    (Decimal('1.085'), 'USD')
    """
    found = read_amount(text, is_small=True)
    if not found or not re.fullmatch("[A-Z]{3,4}", found[1]) or found[0] <= 0:
        raise UsageError(f"A rate is an amount above nothing with its currency, such as 1 USD, not {text!r}.")
    return found


def numbers(text: str, what: str, measure: Measure = CHIPS) -> list[float]:
    """A list of them. A comma separates, unless something else does.

    >>> numbers("50,30,20", "stacks"), numbers("5,000 2.5k", "stacks"), numbers("2,5; 4", "stacks")
    ([50.0, 30.0, 20.0], [5000.0, 2500.0], [2.5, 4.0])
    """
    if len(text) > _LONGEST_LIST:
        raise UsageError(f"The {what} may be at most {_LONGEST_LIST:,} characters.")
    words = _split(" ".join(text.split()).strip(" ,"), measure)
    if words is None:
        raise UsageError(
            f"The {what} could mean two things, since commas and spaces also stand inside numbers. "
            "Put semicolons between them, as in 12,500; 8,200."
        )
    found = []
    for word in filter(None, map(str.strip, words)):
        if not (amount := _measured(word, measure)):
            raise UsageError(f"{word!r} among the {what} is not {measure.name}.")
        found.append(amount)
    _refuse_a_mix(what, found)
    return [float(size) for size, _ in found]


def require_one_unit(what: str, *typed: object) -> None:
    """Of amounts that are worked out together, since `number` leaves their units off."""
    _refuse_a_mix(
        what, [found for text in typed if isinstance(text, str) and (found := _measured(text, CHIPS))]
    )


def _refuse_a_mix(what: str, found: list[tuple[Decimal, str]]) -> None:
    if len(units := sorted({unit for _, unit in found if unit})) > 1:
        raise UsageError(f"The {what} mix {' and '.join(units)}. Give all in one unit.")


def _split(text: str, measure: Measure) -> list[str] | None:
    """None where a comma or a space could as well be part of a number."""
    if ";" in text or "/" in text:
        return re.split("[;/]", text)
    # A space beside a unit parts nothing: `10 bb 12 bb`, `€ 50 € 30`.
    space = r" (?=[-.]?\d)" if text[:1].isdigit() else r"(?<=[\dkKmM]) "
    separator = next((mark for mark in (" ?, ", space) if re.search(mark, text)), ",")
    words = re.split(separator, text)
    short_group = r"(?<![\d.,])\d{1,2}%s\d{3}(?!\d)"
    if any(re.match(r"0\d", word) for word in words):
        return None
    if with_commas := [word for word in words if "," in word]:
        is_grouped = re.search(short_group % "," + r"|,0\d\d", text)
        return words if is_grouped or with_commas == words else None
    could_be_grouped = re.search(short_group.replace(".,", ".") % "[, ]", text) and separator != " ?, "
    return None if could_be_grouped and len(words) > 2 and not measure.is_small else words


def prizes(text: str) -> list[float]:
    """From first place down."""
    found = numbers(text, "prizes", PRIZE)
    if not found or min(found) < 0 or found[0] <= 0 or found != sorted(found, reverse=True):
        raise UsageError(f"Give the prizes from first place down, such as 50,30,20, not {text!r}.")
    if "%" in text and sum(found) > 100.5:
        raise UsageError(f"The prizes {text!r} come to {sum(found):g}% of the pool.")
    return found


def multipliers(text: str) -> dict[float, float]:
    """Each multiplier's chance, from how often it comes up.

    >>> multipliers("2x:750,000, 4:250,000")
    {2.0: 0.75, 4.0: 0.25}
    """
    pairs = [
        re.split("[:=]", pair) for pair in re.split(r"[,;\s]+(?=[\d.]+ ?[x×]? ?[:=])", text.strip(" ,;"))
    ]
    if all(len(pair) == 2 for pair in pairs):
        # Frequencies are percentages such as 72.125, or counts such as 721,250.
        measure = PRIZE._replace(is_small=all("," not in n for _, n in pairs))
        often = {number(size, "multiplier", FACTOR): number(n, "frequency", measure) for size, n in pairs}
        if len(often) == len(pairs) and min(*often, *often.values()) > 0:
            return {size: n / sum(often.values()) for size, n in often.items()}
    raise UsageError(
        f"Give each multiplier once, with how often it comes up, such as 2:70 4:25 10:5, not {text!r}."
    )
