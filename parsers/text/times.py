"""Printed times and zone names, read into datetimes."""

import re
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from functools import lru_cache
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from parsers.game.errors import HandError, quoted

# Labels that rooms print all year round, whatever the season.
_REGIONS = {
    "ET": "America/New_York",
    "CT": "America/Chicago",
    "MT": "America/Denver",
    "PT": "America/Los_Angeles",
    "AT": "America/Halifax",
    "NT": "America/St_Johns",
    "AKT": "America/Anchorage",
    "CET": "Europe/Paris",
    "WET": "Europe/Lisbon",
    "EET": "Europe/Athens",
    "MSK": "Europe/Moscow",
    "BRT": "America/Sao_Paulo",
    "AET": "Australia/Sydney",
    "ACT": "Australia/Adelaide",
    "NZT": "Pacific/Auckland",
}
_HOURS = {
    "UTC": 0,
    "GMT": 0,
    "Z": 0,
    "BST": 1,
    "WEST": 1,
    "MEZ": 1,
    "CEST": 2,
    "MESZ": 2,
    "EEST": 3,
    "MSD": 4,
    "MSKS": 4,
    "IST": 5.5,
    "CCT": 8,
    "AWT": 8,
    "JST": 9,
    "AEST": 10,
    "AEDT": 11,
    "ART": -3,
    "BRST": -2,
    "ADT": -3,
    "AST": -4,
    "EDT": -4,
    "EST": -5,
    "CDT": -5,
    "CST": -6,
    "MDT": -6,
    "MST": -7,
    "PDT": -7,
    "PST": -8,
    "HT": -10,
    "HST": -10,
    "YEKT": 5,
    "YEKST": 6,
    "OMST": 6,
    "OMSST": 7,
    "NOVST": 7,
    "KRAT": 7,
    "KRAST": 8,
    "IRKST": 9,
    "VLAT": 10,
    "VLAST": 11,
    "FET": 3,
    "TRT": 3,
    "ICT": 7,
    "SGT": 8,
    "HKT": 8,
    "AWST": 8,
    "KST": 9,
    "ACST": 9.5,
    "NZST": 12,
    "NZDT": 13,
    "SAST": 2,
    "OEZ": 2,
    "OESZ": 3,
    "COT": -5,
    "PET": -5,
    "NST": -3.5,
    "NDT": -2.5,
    "AKST": -9,
    "AKDT": -8,
    "IDT": 3,
    "CLT": -4,
    "CLST": -3,
    "SAMT": 4,
    "NOVT": 7,
    "IRKT": 8,
    "WIB": 7,
    "WITA": 8,
    "PKT": 5,
    "WAT": 1,
    "CAT": 2,
    "EAT": 3,
    "MYT": 8,
    "PHT": 8,
    "GET": 4,
    "AZT": 4,
    "UZT": 5,
    "ALMT": 6,
    "NPT": 5.75,
    "UYT": -3,
    "VET": -4,
    "BOT": -4,
    "ECT": -5,
    "ACDT": 10.5,
    "WEZ": 0,
    "WESZ": 1,
}
# Windows spells its zones out.
_STANDARD_HOURS = {
    "GMT": 0,
    "W. Europe": 1,
    "Romance": 1,
    "Central Europe": 1,
    "Central European": 1,
    "Atlantic": -4,
    "Eastern": -5,
    "US Eastern": -5,
    "Central": -6,
    "Mountain": -7,
    "US Mountain": -7,
    "Pacific": -8,
    "Alaskan": -9,
    "Hawaiian": -10,
}
_SPELLED = re.compile(r"(.+) (Standard|Daylight) Time")
_IANA = re.compile(r"[\w+-]{1,30}(?:/[\w+-]{1,30}){0,2}")
_OFFSET = re.compile(r"(?:UTC|GMT)? ?([+-])([01]?\d)(?::?([0-5]\d))?")

DATE_TIME = r"\d{1,4}[-/.]\d\d?[-/.]\d{1,4}[ T-]{1,3}\d\d?:\d\d?(?::\d\d?)?"
_NUMBERS = re.compile(r"\d+")


@lru_cache(maxsize=256)
def zone(label: str) -> tzinfo | None:
    """The zone of an abbreviation, an offset, a Windows name or an IANA name; None if unknown."""
    label = label.strip(" ()")
    if label in _REGIONS:
        return ZoneInfo(_REGIONS[label])
    if label in _HOURS:
        return timezone(timedelta(hours=_HOURS[label]), label)  # `clocks` settles those with several meanings
    if (spelled := _SPELLED.fullmatch(label)) and spelled[1] in _STANDARD_HOURS:
        return timezone(timedelta(hours=_STANDARD_HOURS[spelled[1]] + (spelled[2] == "Daylight")))
    if offset := _OFFSET.fullmatch(label):
        span = timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0))
        return timezone(-span if offset[1] == "-" else span)
    try:
        return ZoneInfo(label) if _IANA.fullmatch(label) else None
    except (ZoneInfoNotFoundError, ValueError, OSError):
        return None


def moment(text: str, label: str = "") -> datetime:
    """Read an all-digit date and time, year first or day first. It is naive without a known zone.

    >>> moment("27-08-2025 7:47:43", "ET").astimezone(UTC).hour
    11
    """
    try:
        if text[-6:-5] == ":" == text[-3:-2] and (clock := text[-5:-3] + text[-2:]).isdigit():
            year, month, day, hour, _, _, place = _parts(text[:-5] + "0", label)  # an hour's hands share this
            return datetime(year, month, day, hour, int(clock[:2]), int(clock[2:]), 0, place)
        year, month, day, hour, minute, second, place = _parts(text, label)
        return datetime(year, month, day, hour, minute, second, 0, place)
    except (ValueError, OverflowError):
        raise HandError(f"{quoted(text)} is not a date and time") from None


@lru_cache(maxsize=256)
def _parts(text: str, label: str) -> tuple[int, int, int, int, int, int, tzinfo | None]:
    first, month, last, hour, minute, second = map(int, [*_NUMBERS.findall(text), "0"][:6])
    year, day = (first, last) if first > 31 else (last, first)
    if not 1990 <= year <= 2200:
        raise ValueError(year)
    return year, month, day, hour, minute, second, zone(label) if label else None


def agreeing(trusted: datetime, other: datetime) -> datetime:
    """Use a second printed clock to tell which of a repeated hour (when clocks go back) is meant."""
    later = trusted.replace(fold=1)
    if other.tzinfo and later.astimezone(UTC) == other.astimezone(UTC):
        return later
    return trusted
