"""The two lines above the seats in the PokerStars layout: brand, game, stakes, time and table."""

import re
from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

from parsers.game.errors import CutOffError, HandError, quoted
from parsers.game.events import RawHand, Uncalled
from parsers.game.hand import PLAY_MONEY, Entry
from parsers.sites.pokerstars_brands import POKERSTARS, brand_of
from parsers.text import games, money, times
from parsers.text.formats import Context

_AMOUNT = money.AMOUNT
_NUMBER = r"[#№°º] ?([\w-]+)"
_ZONE = r"\(?\w*(?:[+-]\d\d?(?::?\d\d)?)?\)?"
_HEADER = re.compile(
    rf"([^#№°º]*){_NUMBER}[^:]*: *(.*?) - ({times.DATE_TIME}) ?({_ZONE})(?: \[({times.DATE_TIME}) (\w+)\])?.*"
)
_ANOTHER_HEADER = re.compile(rf"{_NUMBER}(?: de [\w ]+)? ?: .* - {times.DATE_TIME}")
_BLINDS = re.compile(rf"({_AMOUNT})/({_AMOUNT})")
_BUTTON_BLIND = re.compile(rf"Button Blind\W?({_AMOUNT})", re.I)
_CAP = re.compile(rf"({_AMOUNT}) Cap", re.I)
_BUY_IN = re.compile(rf"(?!6\+ |\d Card|\d+-Game)({_AMOUNT}(?:\+{_AMOUNT}){{0,2}}) ?([A-Z]{{2,3}}\b)?")
_MAX_SEATS = re.compile(r"(\d+)-max", re.I)
# The early client printed no returned bet, and never counted one as won. Allowing both would hide a lost bet.
_EARLY = replace(POKERSTARS.conventions, uncalled=Uncalled.RETURNED)
_EARLY_UNTIL = 2007


class _Level(NamedTuple):
    game: str
    betting: str | None
    currency: str | None
    small_blind: int
    big_blind: int
    cap: int
    entry: Entry | None


def printed_time(local: str, label: str, eastern: str | None, eastern_label: str | None) -> datetime:
    """Trust ET: the other label says CET in summer too."""
    if not eastern:
        return times.moment(local, label)
    trusted = times.moment(eastern, eastern_label or "")
    return times.agreeing(trusted, times.moment(local, label)) if trusted.hour == 1 else trusted


def _entry(tournament_id: str, text: str, free: bool) -> Entry:
    found = _BUY_IN.match(text)
    if not found:
        return Entry(tournament_id, buy_in=0, fee=0) if free else Entry(tournament_id)
    parts = [money.amount(part) for part in found[1].split("+")]
    fee = parts.pop() if len(parts) > 1 else 0
    currency = money.currency(found[0]) or found[2] or PLAY_MONEY
    bounty = sum(parts[1:]) or None
    return Entry(tournament_id, None, currency, sum(parts), fee, knockout=bool(bounty), bounty_buy_in=bounty)


class Header:
    """A table's level and name recur, so they are remembered.

    `in_english` holds patterns for what a language calls games and zones. Without it, the language is
    English, and the first words name the brand; only PokerStars itself writes the others.
    """

    def __init__(self, words: Mapping[str, str], in_english: Mapping[str, str] | None) -> None:
        self._words = words
        self._in_english = in_english
        self._level = lru_cache(maxsize=4096)(self._read_level)
        self._table = lru_cache(maxsize=4096)(self._read_table)

    def _search(self, pattern: str, text: str) -> re.Match[str] | None:
        return re.search(pattern.format_map(self._words), text, re.I)

    def _read_level(self, text: str) -> _Level:
        text, entry = re.sub(r"^\{.*\} *", "", text), None
        if tournament := self._search(r"(?:{tournament})(\d+), *(.*)", text):
            text = tournament[2]
            entry = _entry(tournament[1], text, bool(self._search("^(?:{freeroll})", text)))
        # A mixed game names the present one in brackets.
        mixed = re.search(r"\(([^()]*?Limit)", text, re.I)
        words = mixed[1] if mixed else re.split(rf"\(| - (?:{self._words['level']})", text, flags=re.I)[0]
        words = _BUY_IN.sub("", words, count=1) if entry and entry.currency and not mixed else words
        game, betting = games.game(words), games.betting(words)
        small = big = 0
        if button_blind := _BUTTON_BLIND.search(text):
            big = money.amount(button_blind[1])
        elif blinds := _BLINDS.findall(text):
            small, big = map(money.amount, blinds[-1])
            if betting == "fl":  # the header gives the bet sizes
                small, big = 0, small
        cap = _CAP.search(text)
        return _Level(
            game, betting, money.currency(text), small, big, money.amount(cap[1]) if cap else 0, entry
        )

    def _read_table(self, line: str) -> tuple[str | None, int | None, int | None, bool]:
        name = self._search("{table}", line)
        rest = line[name.end() :] if name else line
        size, button = _MAX_SEATS.search(rest), self._search("{button}", rest)
        play_money = bool(self._search("{play_money}", rest))
        return name and name[1], size and int(size[1]), button and int(button[1]), play_money

    def __call__(self, lines: list[str], context: Context) -> RawHand:
        first = lines[0]
        if self._in_english:
            for english, foreign in self._in_english.items():
                first = re.sub(rf"(?i)\b(?:{foreign})\b", english, first)
        found = _HEADER.fullmatch(first)
        if not found:
            raise HandError(f"the first line is not understood: {quoted(lines[0])}")
        if _ANOTHER_HEADER.search("\n".join(lines).replace("Tournament #", ""), found.end(2)):
            raise CutOffError("the hand is cut off, and runs into the next one")
        brand = brand_of(found[1]) if self._in_english is None else POKERSTARS
        level = self._level(found[3])
        table_name, max_seats, button, play_money = self._table(lines[1] if len(lines) > 1 else "")
        time = printed_time(*found.group(4, 5, 6, 7))
        return RawHand(
            brand.site,
            found[2],
            level.game,
            level.betting,
            _EARLY if time.year <= _EARLY_UNTIL and brand is POKERSTARS else brand.conventions,
            currency=None if play_money else level.currency,
            time=time,
            small_blind=level.small_blind,
            big_blind=level.big_blind,
            cap=level.cap,
            table_name=table_name,
            max_seats=max_seats,
            button=button,
            entry=level.entry,
        )
