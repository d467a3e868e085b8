"""The typed values of filters, and how each is read. `str` of a value is a spelling that reads back as it."""

import math
import re
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from typing import NamedTuple

from parsers.game.cards import each
from parsers.game.chips import UNIT
from parsers.game.errors import HandError
from parsers.text import money
from tracker.errors import UsageError, one_of

POSITIONS = ("UTG", *(f"UTG+{n}" for n in range(1, 6)), "LJ", "HJ", "CO", "BTN", "SB", "BB")
ACTIONS = ("fold", "check", "call", "bet", "raise")
FACING = ("unopened", "limp", "none", "bet", "raise", "3-bet", "4-bet")
# Their edges lie between the usual sizes, so that rounding moves no bet across one.
SIZES = {
    "small": (0, 0.4),
    "half": (0.4, 0.62),
    "large": (0.62, 0.9),
    "pot": (0.9, 1.15),
    "overbet": (1.15, math.inf),
}
_SPAN = re.compile(r"(\d*\.?\d+)(%?)(?:(\+)|-(\d*\.?\d+)(%?))?")
_NAMED_STAKE = re.compile(r"(NLH?E?|PLO?) ?(\d+)|(\d+) ?(NL|PLO?)")
_THOUSANDS_OR_DECIMALS = re.compile(r"(?<![\d.])[1-9]\d*\.\d{3}(?!\d)")


class Span(NamedTuple):
    """Both ends are included, but a named size stops short of the next."""

    least: float
    most: float
    name: str = ""

    def __str__(self) -> str:
        upto = "+" if self.most == math.inf else f"-{self.most:.12g}"
        end = "" if self.most == self.least else upto
        return self.name or f"{self.least:.12g}{end}"


class Stake(NamedTuple):
    big_blind: Decimal
    small_blind: Decimal | None = None
    family: str = ""  # NL, PL or PLO, where the stake was named as NL10 is

    def __str__(self) -> str:
        if self.family:
            return f"{self.family}{100 * self.big_blind:.0f}"
        # A fourth decimal, since three could be taken for thousands.
        blinds = (f"{blind:f}" for blind in (self.small_blind, self.big_blind) if blind is not None)
        return "/".join(re.sub(r"(\.\d{3})$", r"\g<1>0", blind) for blind in blinds)


class Period(NamedTuple):
    start: datetime
    end: datetime  # just after it
    name: str  # such as 7d, which moves on with the clock

    @classmethod
    def at(cls, second: datetime) -> "Period":
        return cls(second, second + timedelta(seconds=1), second.isoformat())

    def __str__(self) -> str:
        return self.name


DAWN = Period.at(datetime(1, 1, 2, tzinfo=UTC))  # before any hand


class Session(NamedTuple):
    number: int
    start: datetime
    end: datetime

    def __str__(self) -> str:
        return str(self.number)


class Person(NamedTuple):
    name: str
    accounts: tuple[tuple[str | None, str], ...]  # site and screen name; without a site, in any room

    def __str__(self) -> str:
        return self.name


class AnyStat(tuple[str, ...]):
    def __str__(self) -> str:
        return ",".join(self)


class Holdings(NamedTuple):
    """One term of `--cards`: cards that must all be held, or a range."""

    name: str
    cards: tuple[str, ...] = ()
    combinations: frozenset[str] = frozenset()

    def __str__(self) -> str:
        return self.name


def is_typed(values: object) -> bool:
    """Whether these are values that have been read already."""
    return (
        isinstance(values, list | tuple) and bool(values) and all(isinstance(each, tuple) for each in values)
    )


def words(text: str) -> list[str]:
    return [word.strip() for word in text.split(",")]


def chosen(text: str, choices: Sequence[str], what: str) -> list[str]:
    """Case, spaces, hyphens and underscores make no difference: `top pair`, `3bet`."""
    plain = {re.sub("[-_ ]", "", choice).lower(): choice for choice in choices}
    return [
        plain.get(re.sub("[-_ ]", "", word).lower()) or one_of(word, choices, what) for word in words(text)
    ]


def switch(text: str) -> bool:
    answers = ("true", "yes", "on", "1", "false", "no", "off", "0")
    return one_of(text, answers, "answer") in answers[:4]


def _plain(word: str) -> str:
    return re.sub(r"\s|bb|-?max", "", word.lower())


def _span(word: str, examples: str = "6, 10-20 or 100+") -> Span:
    found = _SPAN.fullmatch(_plain(word))
    if not found or float(found[4] or found[1]) < float(found[1]):
        raise UsageError(f"{word!r} is not a number or a span. Try {examples}.")
    scale = 100 if found[2] or found[5] else 1
    return Span(float(found[1]) / scale, math.inf if found[3] else float(found[4] or found[1]) / scale)


def _listed(text: str) -> list[str]:
    """Commas separate numbers. The one in 0,5 or 1,05 can only be a decimal one, and that in 2,5 may be either."""
    dotted = re.sub(r"(?<![\d.])0,(?=\d)|(?<=\d),(?=0\d(?!\d))", lambda found: found[0][:-1] + ".", text)
    for part in re.split(r",\s", dotted):
        as_one = re.sub(r",(?=\d{3})", "", part).replace(",", ".")
        if "," in part and _SPAN.fullmatch(_plain(part.replace(",", "."))):
            raise UsageError(
                f"{part!r} could mean two things. Write {as_one}, or {part.replace(',', ', ')!r} for a list."
            )
    return words(dotted)


def counts(text: str) -> list[Span]:
    """Of whole things, such as players, so every comma separates."""
    return [_span(word) for word in words(text)]


def spans(text: str) -> list[Span]:
    return [_span(word) for word in _listed(text)]


def prices(text: str) -> list[Span]:
    """
    >>> [str(span) for span in prices("€0,50, 1-5,000")]
    ['0.5', '1-5000']
    """
    plain = re.sub(r"[$€£₹]|(?<=\d),(?=0\d\d\b)", "", text)
    if found := _THOUSANDS_OR_DECIMALS.search(plain):
        raise UsageError(
            f"{found[0]!r} could mean two things. Write {found[0].replace('.', '')} or {found[0]}0."
        )
    return spans(plain)


def shares(text: str) -> list[Span]:
    """Of the pot: 0.5, 50%, 50-75% or 1+. One number takes a tenth either way, since bets are rounded to chips."""
    found = []
    for word in _listed(text.lower()):
        if word in SIZES:
            found.append(Span(*SIZES[word], word))
            continue
        least, most, _ = _span(word, f"0.5, 50-75%, 1+ or {', '.join(SIZES)}")
        if "%" not in word and (least if most == math.inf else most) >= 20:  # nobody means 50 times the pot
            least, most = least / 100, most / 100
        slack = 0.1 * least if least == most else 0
        found.append(Span(round(least - slack, 9), round(most + slack, 9)))
    return found


def numbers(text: str) -> list[str]:
    """As rooms print them, of hands or tournaments: `#123`, or `Hand #123:` as it is copied."""
    return [word.rpartition("#")[2].strip(" :") for word in words(text)]


def _stake(text: str) -> Stake | None:
    if named := _NAMED_STAKE.fullmatch(text.strip().upper()):
        family = named[1] or named[4]
        return Stake(Decimal(named[2] or named[3]) / 100, None, "NL" if family[0] == "N" else family)
    try:
        *small, big = (Decimal(money.amount(blind)) / UNIT for blind in text.split("/"))
    except HandError:
        return None
    return Stake(big, *small[:1]) if len(small) < 2 else None  # type: ignore[arg-type]


def stakes(text: str) -> list[Stake]:
    # A comma is part of an amount (0,01/0,02 or 500/1,000) wherever it can be read so.
    typed = [one for part in re.split(r",\s", text) for one in ([part] if _stake(part) else words(part))]
    if wrong := [word for word in typed if not _stake(word)]:
        raise UsageError(f"{wrong[0]!r} is not a stake. Try 0.01/0.02, 0.02 or NL2.")
    return list(filter(None, map(_stake, typed)))


def holdings(text: str) -> list[Holdings]:
    """Commas separate alternatives: `Ah,Kh` is either card, and `AhKh` both."""
    from tracker.odds import cards, ranges

    found = []
    for word in filter(None, words(text)):
        if not cards.is_cards(word):
            found.append(Holdings(word, combinations=frozenset(ranges.parse(word))))
        elif len(set(held := each(cards.parse(word)))) < len(held):
            raise UsageError(f"{word!r} holds the same card twice.")
        else:
            found.append(Holdings("".join(held), tuple(held)))
    return found


def lines(text: str) -> list[str]:
    found = words(text.lower().replace(" ", ""))
    if wrong := [word for word in found if not re.fullmatch(r"[fxcbr/?*]{1,60}", word)]:
        raise UsageError(f"{wrong[0]!r} is not a line. Use f x c b r, with / between streets, as in r/b/xc.")
    return found
