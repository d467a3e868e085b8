"""PokerStars, and the rooms and converters that write its layout, in each language of the word table."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime
from functools import lru_cache
from importlib.resources import files
from typing import NamedTuple

from parsers.game.errors import CutOffError, HandError, quoted
from parsers.game.events import Conventions, Event, PrintedPot, RawHand, Uncalled, Verb
from parsers.game.hand import PLAY_MONEY, Entry
from parsers.sites.pokerstars_languages import is_foreign, refuse
from parsers.text import games, money, times
from parsers.text.formats import Block, Context, Format
from parsers.text.lines import FOLDED, Layout

# Old files and converters print no returned bet, and some leave the rake out of the total.
CONVENTIONS = Conventions(Uncalled.EITHER, PrintedPot.EITHER, time_zone="ET")

_AMOUNT = money.AMOUNT
_HEADER = re.compile(
    rf"(\D*)(\d+)([^:]*): *(.*?) - ({times.DATE_TIME}) ?(\(?\w*\)?)(?: \[({times.DATE_TIME}) (\w+)\])?.*"
)
_BLINDS = re.compile(rf"({_AMOUNT})/({_AMOUNT})")
_BUTTON_BLIND = re.compile(rf"Button Blind\W?({_AMOUNT})", re.I)
_CAP = re.compile(rf"({_AMOUNT}) Cap", re.I)
_BUY_IN = re.compile(rf"(?!6\+ |\d Card|\d+-Game)({_AMOUNT}(?:\+{_AMOUNT}){{0,2}}) ?([A-Z]{{2,3}}\b)?")
_MAX_SEATS = re.compile(r"(\d+)-max", re.I)
_SKINS = {"Full Tilt": "fulltilt", "BetOnline": "betonline"}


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
    return Entry(tournament_id, None, money.currency(found[0]) or found[2] or PLAY_MONEY, sum(parts), fee)


class _Header:
    """Reads the two lines above the seats. A table's level and name recur, so they are remembered."""

    def __init__(self, words: Mapping[str, str]) -> None:
        self._words = words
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
        found = _HEADER.fullmatch(lines[0])
        if not found:
            raise HandError(f"the first line is not understood: {quoted(lines[0])}")
        level = self._level(found[4])
        table_name, max_seats, button, play_money = self._table(lines[1] if len(lines) > 1 else "")
        return RawHand(
            _SKINS.get(found[1][:9], "pokerstars"),
            found[2],
            level.game,
            level.betting,
            CONVENTIONS,
            currency=None if play_money else level.currency,
            time=printed_time(*found.group(5, 6, 7, 8)),
            small_blind=level.small_blind,
            big_blind=level.big_blind,
            cap=level.cap,
            table_name=table_name,
            max_seats=max_seats,
            button=button,
            entry=level.entry,
        )


_GUARDS = {
    "priced": money.NO_PRIZE_POOL,
    "in_money": r"(?![.,]?\d| ?(?:StarsCoin|SC\b|FPP|ticket|chip))",  # a prize may be counted in other things
}
_WAGER = "{all_in}(?: <capped>{capped})?"
_WON = r"(?>.*? <won> \(?{summary_win}\)?(?!\w))?"
PLAYER = (
    r": <folds>{fold}(?: \[{show}\]| \(\w+\))?",
    ": <checks>{check}",
    ": <calls> {call}" + _WAGER,
    ": <bets> {add}" + _WAGER,
    ": <raises> (?:{amount} )?<to> {total}" + _WAGER,
    ": <ante> {ante}{all_in}",
    ": <small_blind> {small_blind}{all_in}",
    ": <big_blind> {big_blind}{all_in}",
    ": <button_blind> {button_blind}{all_in}",
    ": <both_blinds> {both_blinds}{all_in}",
    ": <straddle> {straddle}{all_in}",
    r": <shows> \[{show}\].*",
    " <collected>",
    r" <cashed_out> {cash_out}(?: \|.*)?",
    " {finished}<finished>",
    " {champion}<champion>",
    " <bounty>",
    " <ticket>",
    " <rebuy>",
    ' <said>,? ".*',
    r":? <notices>|: \D*",
)
TABLE = (
    r"<dealt_to> {name} \[{dealt}\]",
    r"\*\*\* (?:<first> )?<flop> \*\*\* +\[{flop}\]",
    r"\*\*\* (?:<first> )?<turn> \*\*\* +\[{turn}\]",
    r"\*\*\* (?:<first> )?<river> \*\*\* +\[{river}\]",
    r"\*\*\* .*",
    "<returned> {name}",
    r"<total_pot> {pot}[^|]*\| <rake> {fee}(?: \| [^|\d]+ {fee})?{end}",
    r"(?:<first> )?<board> \[{board}\]",
    r"<second> <board> \[{other_board}\]",
    "<cancelled>{cancelled}",
    '.+ <said>,? ".*',
    ".+:? <notices>",
    ".+ <elsewhere>.*",
    r".+: Table (?:deposit|enter|leave).*",
)
SUMMARY = (rf"(?:.*? (?:<showed> \[{{show}}\]|<mucked> \[{{holds}}\]))?{_WON * 3}(?: .*|[.,].*)?",)


def _price_prizes(raw: RawHand, text: str, paid: re.Pattern[str]) -> None:
    """A freeroll takes its prizes' currency. Against a buy-in of points or chips, money has no worth."""
    entry = raw.entry
    if not entry or money.currency(entry.currency or "") or not (sign := paid.search(text)):
        return
    if not entry.currency:
        raw.entry = entry._replace(currency=money.SYMBOLS[sign[1]])
        return
    raw.events = [
        (player, Event(Verb.UNPRICED_PRIZE) if event.verb in (Verb.PRIZE, Verb.TICKET) else event)
        for player, event in raw.events
    ]


def _format(language: str, words: dict[str, str]) -> Format:
    def say(pattern: str) -> str:
        return re.sub(r"(?<!\?P)<(\w+)>", lambda word: f"(?:{say((_GUARDS | words)[word[1]])})", pattern)

    layout = Layout(
        header=_Header(words),
        seat=say(r"<seat> (\d{1,2}): (.+) \(({amount}) <in_chips>(?:, [^()]*)?\)(?: [a-z].*)?"),
        player=tuple(map(say, PLAYER)),
        table=tuple(map(say, TABLE)),
        summary=tuple(map(say, SUMMARY)),
        idle_endings=FOLDED,
        seat_word=f"{words['seat']} ",
        all_in=say(" <all_in>"),
    )

    paid = re.compile(say(rf"<paid>.*?([{''.join(money.SYMBOLS)}])"))

    def read(block: Block, context: Context) -> RawHand:
        try:
            raw = layout.read(block, context)
        except CutOffError:
            if is_foreign(block.text):  # some languages keep the English first words
                refuse(block, context)
            raise
        _price_prizes(raw, block.text, paid)
        return raw

    plain = layout.format(f"pokerstars.{language}", "pokerstars", words["start"], hand_id=r"(\d+)")
    return replace(plain, read=read, start_ends=words["start_ends"])


_LANGUAGES = tomllib.loads((files("parsers.sites") / "pokerstars_words.toml").read_text("utf-8"))
FORMATS = tuple(_format(name, _LANGUAGES["english"] | words) for name, words in _LANGUAGES.items())
