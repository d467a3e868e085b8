"""Whose hand it is, by the name that heads the PokerStars layout."""

import re
import tomllib
from difflib import SequenceMatcher
from functools import lru_cache
from importlib.resources import files
from typing import NamedTuple

from parsers.game.errors import HandError, quoted
from parsers.game.events import Conventions, PrintedPot, Uncalled
from parsers.game.hand import Hand, Seat
from parsers.game.keys import hand_key


class Brand(NamedTuple):
    site: str
    name: str
    conventions: Conventions
    rake: str | None = None  # how it is misprinted; see `pokerstars_rake`


def _brand(site: str, name: str, zone: str = "UTC", rake: str | None = None) -> Brand:
    # Old files and converters print no returned bet, and some leave the rake out of the total.
    return Brand(site, name, Conventions(Uncalled.EITHER, PrintedPot.EITHER, time_zone=zone), rake)


POKERSTARS = _brand("pokerstars", "PokerStars", "ET")
_TABLE = tomllib.loads((files("parsers.sites") / "pokerstars_brands.toml").read_text("utf-8"))
BRANDS = {site: _brand(site, **line) for site, line in _TABLE.items()}
# These two have layouts of their own as well, and their hands in this one are stored as PokerStars' English.
_SKINS = (_brand("fulltilt", "Full Tilt", "ET"), _brand("betonline", "BetOnline", "ET"))
_KNOWN = {brand.site: brand for brand in (POKERSTARS, *_SKINS, *BRANDS.values())}

_TITLE = r" (?:Zoom |ZOOM |Rush |Home Game |Home )?(?:Hand|Game|HAND|GAME) "
_ID = r"#\w[\w-]{0,39}:"
# Rooms whose layouts are so like this one that a hand with a damaged name could balance.
_GGPOKER = "Poker"
_ALIKE = ("CoinPoker", "BetOnline Poker", "ActionPoker.com", "Gear Poker", "PayNoRake", "PayNoRake.com")
TAKEN = "|".join(map(re.escape, [_GGPOKER, *_ALIKE, *(brand.name for brand in _KNOWN.values())]))
ANY_NAME = r"[A-Za-z\d][A-Za-z\d .&'!_-]{0,29}?"
# Many rooms open with a name and a number, so the table's line must follow, unless the hand ends first.
ANY_START = (
    rf"(?m)^ *(?!(?:{TAKEN}){_TITLE}){ANY_NAME}{_TITLE}{_ID}"
    r"""(?=.{0,300}+(?:\s{1,9}Table ['"]|\s{0,9}\Z))"""
)


def start_of(brand: Brand) -> str:
    return f"{re.escape(brand.name)}{_TITLE}{_ID}"


@lru_cache(maxsize=64)
def brand_of(heading: str) -> Brand:
    """`heading` is what stands before the hand's number. An unknown name makes a site of its own.

    >>> brand_of("PokerStars Zoom Hand ").site, brand_of("Elm Club Hand ").site
    ('pokerstars', 'elmclub')
    """
    name = re.sub(f"{_TITLE}$", "", heading)
    site = _key(name)
    if known := _KNOWN.get(site) or BRANDS.get(f"{site}poker"):  # Suprema is SupremaPoker
        return known
    if _is_damaged(site):
        raise HandError(f"the room's name seems to be damaged: {quoted(name)}")
    return _brand(site, name)


def key_if_mistaken(hand: Hand, text: str) -> int | None:
    """A format 1 database holds a brand whose name ends in `Poker` as GGPoker's, without the rest of the name."""
    if text.find(f"{_GGPOKER} Hand #", 1, 50) < 0 or hand.site == "coinpoker":
        return None
    return hand_key("ggpoker", hand.hand_id, [Seat(p.seat, p.name, p.stack) for p in hand.players], True)


def _key(name: str) -> str:
    return re.sub(r"[\W_]", "", name).lower()


def _is_damaged(site: str) -> bool:
    """Whether a name is a piece of a known heading, holds a known name, or is a slip away from one."""
    if any(site in f"{POKERSTARS.site}{title}" for title in ("zoom", "rush", "homegame")):
        return True
    if len(site) <= len(_GGPOKER) and _shared(site, _GGPOKER.lower()) >= len(_GGPOKER) - 1:
        return True  # but a longer name with that word in it is most likely a room
    for known in (*_KNOWN, *map(_key, _ALIKE)):
        shared = _shared(site, known)
        only_gaps = shared == len(site) > len(known) * 2 / 3
        if site in known or known in site or only_gaps or shared >= max(len(site), len(known)) - 1:
            return True
    return False


def _shared(one: str, other: str) -> int:
    return sum(block.size for block in SequenceMatcher(None, one, other).get_matching_blocks())
