"""Which zone a printed time is in, where the text alone does not say."""

import re
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta, timezone, tzinfo

from parsers.game.errors import HandError
from parsers.text import times

OWN = ""  # in place of a room's zone: it prints the clock of the player's computer

_AMBIGUOUS = ("CST", "PST", "IST")  # `times` reads them as most rooms mean them: in America, and in India
# These rooms label a time as the player's computer does, and those apps mean China and the Philippines.
_LABELLED_BY_COMPUTER = frozenset({"partypoker", "coinpoker", "ggpoker", "clubgg", "ipoker", "unibet", "phh"})
_ASIAN_APPS = frozenset({"pokermaster", "pppoker"})
USE_OWN_ZONE = _LABELLED_BY_COMPUTER | {"888"}  # the sites whose times may change with the user's zone

_STAMPED_NAME = re.compile(r"(?:^|[\\/])GG(\d{4})(\d\d)(\d\d)-(\d\d)(\d\d) - [^\\/]*$")
_UNZONED_HEADER = re.compile(rf"^Poker Hand #.{{1,300}} - ({times.DATE_TIME}) *$", re.M)
# In minutes. Nepal's is the one offset in wide use that is no whole number of half hours.
_OFFSETS = frozenset({*range(-11 * 60, 14 * 60 + 1, 60), -210, -150, 210, 270, 330, 345, 390, 570, 630})


def zone_of(time: datetime, site: str, set_for_site: str | None, rooms: str, own: str) -> tzinfo:
    """A printed zone leads, then the user's setting for the site, then the room's habit."""
    if time.tzinfo is None:
        return times.zone(set_for_site or rooms or own) or UTC
    label = time.tzname()
    if label not in _AMBIGUOUS or not isinstance(time.tzinfo, timezone):
        return time.tzinfo
    users = times.zone(set_for_site or (own if site in _LABELLED_BY_COMPUTER else ""))
    if users and users.tzname(time.replace(tzinfo=None)) == label:
        return users
    return timezone(timedelta(hours=8)) if site in _ASIAN_APPS and label != "IST" else time.tzinfo


def names_its_start(path: str) -> bool:
    """Whether a file's name gives its earliest hand in UTC, so that its hands must be read together."""
    return bool(_STAMPED_NAME.search(path))


def earliest(texts: Iterable[str]) -> str:
    """Of some hands of such a file, the first line of the one played first; empty if none has a time."""
    headers = (found for text in texts for found in _UNZONED_HEADER.finditer(text))
    return min(((found[1], found[0]) for found in headers), default=("", ""))[1]


def zone_by_name(path: str, texts: Iterable[str]) -> str:
    """The zone of a file's hands, from all of them. Empty unless the earliest is at the minute in its name.

    >>> zone_by_name("GG20260311-1842 - Ochre.txt", ["Poker Hand #1: Hold'em - 2026/03/12 02:42:31"])
    'UTC+08:00'
    """
    name = _STAMPED_NAME.search(path)
    header = name and _UNZONED_HEADER.match(earliest(texts))
    if not name or not header:
        return ""
    try:
        ahead = times.moment(header[1]) - times.moment("{}/{}/{} {}:{}".format(*name.groups()))
    except HandError:
        return ""
    minutes = ahead // timedelta(minutes=1)
    return str(timezone(timedelta(minutes=minutes))) if minutes in _OFFSETS else ""
