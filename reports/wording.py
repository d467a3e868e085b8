"""Numbers, dates and names as they are shown, in pages and in terminals alike. None is shown as blank."""

import math
from collections.abc import Mapping
from datetime import datetime, tzinfo
from decimal import ROUND_HALF_UP, Decimal
from typing import Any

Number = float | Decimal | None

_SYMBOLS = {"USD": "$", "EUR": "€", "GBP": "£", "INR": "₹", "USDT": "₮"}
_GAMES = {"holdem": "hold'em", "shortdeck": "short deck", "omaha": "Omaha", "omaha_hilo": "Omaha hi/lo"}
_TABLES = {"headsup": "heads-up", "3to4max": "3- or 4-max", "6max": "6-max", "fullring": "full ring"}
SUITS = {"c": "♣", "d": "♦", "h": "♥", "s": "♠"}
FORMATS = {
    "lottery": "Spin & Go and Expresso",
    "sit_and_go": "Sit & Go",
    "multi_table": "multi-table tournaments",
    "knockout": "knockouts",
    "satellite": "satellites",
    "unknown": "tournaments of unknown format",
}
SHOWDOWN_BIAS = (
    "It reads the cards, and an opponent's are seen mostly at showdown, so theirs is a biased sample."
)
CALLED_BETS = (
    "Called river bets are a fair sample of what opponents hold when they bet, "
    "but not of how often they bet, nor of what they win."
)


def number(value: Number, digits: int = 0, *, signed: bool = False) -> str:
    """
    >>> number(1234.56, 1), number(-0.01, 1, signed=True), number(float("inf"))
    ('1,234.6', '0.0', 'Inf')
    """
    if value is None or math.isnan(value):
        return ""
    if math.isinf(value):
        return "Inf"
    exact = Decimal(str(value))
    rounded = exact.quantize(Decimal(10) ** -digits, ROUND_HALF_UP) if abs(exact) < 10**20 else exact
    return f"{rounded or abs(rounded):{'+' if signed and rounded else ''},.{digits}f}"


def percent(value: Number, digits: int = 1) -> str:
    return "" if value is None else f"{number(value, digits)}%"


def money(value: Number, currency: str | None, *, signed: bool = False) -> str:
    """
    >>> money(-2.5, "EUR"), money(1500, "chips", signed=True), money(3, "CAD")
    ('-€2.50', '+1,500', '3.00 CAD')
    """
    if value is None:
        return ""
    whole = currency in ("chips", "play") and (value == round(value) or abs(float(value)) >= 100)
    text = number(value, 0 if whole else 2, signed=signed)
    digits = text.lstrip("+-")
    if currency in _SYMBOLS:
        return text.removesuffix(digits) + _SYMBOLS[currency] + digits
    return text if currency in (None, "chips", "play") else f"{text} {currency}"


def stakes(small_blind: Number, big_blind: Number) -> str:
    """
    >>> stakes(0.05, 0.1), stakes(500, 1000)
    ('0.05/0.10', '500/1,000')
    """
    blinds = (f"{float(blind):,.12g}" for blind in (small_blind, big_blind) if blind)
    return "/".join(f"{blind}0" if blind[-2:-1] == "." else blind for blind in blinds)


def money_kind(kind: str, currency: str) -> str:
    """What sort of money this is."""
    return {"tournament": "tournaments", "play": "play money"}.get(kind, f"cash {currency}")


def game(key: str | None) -> str:
    return _GAMES.get(key or "", "")


def scope(key: str, player: str | None = None) -> str:
    """
    >>> scope("ggpoker/cash/holdem/nl/6max/micro/USD")
    "ggpoker, cash USD, NL hold'em, 6-max, micro stakes"
    """
    site, kind, *rest = key.split("/")
    site = f"{player} on {site}" if player else site
    if kind == "results":
        return ", ".join([site, FORMATS[rest[0]], *(rest[1:] or ["free"])])
    name, betting, size, *band = rest
    currency = band[-1] if band else ""
    words = f"{site}, {money_kind(kind, currency)}, {betting.upper()} {game(name)}, {_TABLES[size]}"
    return f"{words}, {band[0]} stakes" if band else words


def hud_line(stats: Mapping[str, Any]) -> str:
    """
    >>> hud_line({"vpip": 24.2, "pfr": 19, "three_bet_plus": None})
    '24/19/-'
    """
    return "/".join(number(stats[name]) or "-" for name in ("vpip", "pfr", "three_bet_plus"))


def when(moment: datetime | None, zone: tzinfo, pattern: str = "%Y-%m-%d %H:%M") -> str:
    return moment.astimezone(zone).strftime(pattern) if moment else "undated"


def names(every: list[str], most: int = 8) -> str:
    """
    >>> names(["Amber", "Flint", "Mica"], 2)
    'Amber, Flint and 1 more'
    """
    listed = ", ".join(every[:most])
    return f"{listed} and {len(every) - most:,} more" if len(every) > most else listed


def duration(hours: float) -> str:
    return "{}:{:02}".format(*divmod(round(hours * 60), 60))


def count(n: int, noun: str, plural: str | None = None) -> str:
    return f"{n:,} {noun if n == 1 else plural or noun + 's'}"


def odds_against(chance: float) -> str:
    """
    >>> odds_against(25), odds_against(80)
    ('3.0:1', '1:4.0')
    """
    if not 0 < chance < 100:
        return "never" if chance <= 0 else "always"
    return f"{100 / chance - 1:,.1f}:1" if chance <= 50 else f"1:{chance / (100 - chance):,.1f}"


def cell(value: object) -> str:
    """Any value from a query."""
    if isinstance(value, Decimal):
        return f"{value.normalize():f}"
    if isinstance(value, float):
        return f"{value:.4f}".rstrip("0").rstrip(".") if abs(value) >= 0.01 else f"{value:.3g}"
    if isinstance(value, datetime):
        return f"{value:%Y-%m-%d %H:%M:%S}"
    if isinstance(value, bool):
        return str(value).lower()
    return "" if value is None else str(value)
