"""PokerStars, and the rooms and converters that write its layout, in each language of the word table."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property, partial
from importlib.resources import files
from typing import Any

from parsers.game.errors import CutOffError
from parsers.game.events import RawHand
from parsers.sites import own_exports
from parsers.sites.pokerstars_brands import ANY_START, BRANDS, POKERSTARS, start_of
from parsers.sites.pokerstars_header import Header
from parsers.sites.pokerstars_languages import is_foreign, refuse
from parsers.sites.pokerstars_prizes import price_prizes, share_bounty
from parsers.sites.pokerstars_rake import MENDS
from parsers.sites.seat_bounties import note_bounties
from parsers.text import money
from parsers.text.formats import Block, Context, Format
from parsers.text.lines import FOLDED, Layout

_HAND_ID = r"[#№°º] ?(\w[\w-]*)"
_GUARDS = {
    "priced": money.NO_PRIZE_POOL,
    "in_money": r"(?![.,]?\d| ?(?:StarsCoin|SC\b|FPP|ticket|chip))",  # a prize may be counted in other things
    # Of a cash-out: its fee follows, or it has all its decimals. A line cut within the amount has neither.
    "whole": r" \|.*|(?<=\.\d\d)|(?<=[€$£])",
}
_WAGER = "{all_in}(?: <capped>{capped})?"
_WON = r"(?>.*? <won> \(?{summary_win}\)?(?!\w))?"
_NOTE = r"(?: \{[^{}]*\})?"  # such as the rake so far
_OTHER_FEE = r"(?: \| [^|\d]+ {jackpot})?"
_CHAT = '.+ <said>(?:,| ?:)? ["«].*'
PLAYER = (
    r"<colon> <folds>{fold}(?: \[{show}\]| \(\w+\))?",
    "<colon> <checks>{check}",
    "<colon> <calls> {call}" + _WAGER,
    "<colon> <bets> {add}" + _WAGER,
    "<colon> <raises> <by_and_to> {total}" + _WAGER,
    "<colon> <ante> {ante}{all_in}",
    "<colon> <small_blind> {small_blind}{all_in}",
    "<colon> <big_blind> {big_blind}{all_in}",
    "<colon> <button_blind> {button_blind}{all_in}",
    "<colon> <both_blinds> {both_blinds}{all_in}",
    "<colon> <straddle> {straddle}{all_in}",
    r"<colon> <shows> \[{show}\].*",
    " <collected>",
    " <cashed_out> {cash_out}<whole>",
    r": Pays Cashout Risk \({deal_loss}\)",  # converters leave GGPoker's lines as they are
    r": Receives Cashout \({deal_gain}\)",
    " {finished}<finished>",
    " {champion}<champion>",
    " <bounty>",
    " <ticket>",
    " <rebuy>",
    _CHAT.removeprefix(".+"),
    " <leaves>{leave}",
    r"<colon>? <notices>|<colon> \D*",
)
TABLE = (
    r"<dealt_to> {name} \[{dealt}\]",
    "<dealt_to> {name}",
    r"\*\*\* (?:<first> )?<flop> \*\*\* +\[{flop}\]" + _NOTE,
    r"\*\*\* (?:<first> )?<turn> \*\*\* +\[{turn}\]" + _NOTE,
    r"\*\*\* (?:<first> )?<river> \*\*\* +\[{river}\]" + _NOTE,
    r"\*\*\* .*",
    "<returned> {name}",
    r"<total_pot><colon>? {pot}(?:[^|]*\| <rake><colon>? {fee}" + _OTHER_FEE * 5 + ")?{end}",
    "Cash Drop to Pot ?: total {house}",
    r"(?:<first> )?<board><colon>? \[{board}\]",
    r"<second> <board><colon>? \[{other_board}\]",
    "<cancelled>{cancelled}",
    _CHAT,
    ".+ <split_bounty>.*",  # it names several players, so it is read apart
    ".+:? <notices>",
    ".+ <leaves>",
    ".+ <elsewhere>.*",
    r".+: Table (?:deposit|enter|leave).*",
)
SUMMARY = (
    r"(?:.*? (?:<showed> \[{show}\]|<mucked> \[{holds}\]))?"
    + _WON * 3
    + r"(?>.*<has_cashed_out>{summary_cashed_out}|.*, Cashout Risk \({summary_deal_loss}\))?(?: .*|[.,].*)?",
)


class _Language:
    def __init__(self, name: str, table: dict[str, Any]) -> None:
        in_english = table.pop("in_english", None if name == "english" else {})
        self._words: dict[str, str] = _GUARDS | table
        self._is_english = in_english is None
        say, words = self._say, self._words
        self._layout = Layout(
            header=Header(words, in_english),
            seat=say(
                r"<seat> (\d{1,2})<colon> (.+) \(({amount}) <in_chips>(?:, [^()]*)?\)(?: [a-zа-яéà].*)?"
            ),
            player=tuple(map(say, PLAYER)),
            table=tuple(map(say, TABLE)),
            summary=tuple(map(say, SUMMARY)),
            idle_endings=FOLDED,
            separator=words["separator"],
            seat_word=words["seat_word"],
            all_in=say(" <all_in>"),
            tidy=None if words["seat_word"] == f"{words['seat']} " else self._one_seat_word,
        )
        # Each search stops where `start_ends` does. Unanchored, a cut header would hide one close behind it.
        plain = self._layout.format(f"pokerstars.{name}", POKERSTARS.site, words["start"] + r"\Z", _HAND_ID)
        self.format = replace(plain, read=self._read, start_ends=words["start_ends"])

    def _say(self, pattern: str) -> str:
        return re.sub(r"(?<!\?P)<(\w+)>", lambda word: f"(?:{self._say(self._words[word[1]])})", pattern)

    def _one_seat_word(self, text: str) -> str:
        return re.sub(rf"(?m)^(?:{self._words['seat']}) (?=\d\d? ?: )", self._words["seat_word"], text)

    @cached_property
    def _paid(self) -> re.Pattern[str]:
        return re.compile(self._say(rf"<paid>.*?([{''.join(money.SYMBOLS)}])"))

    @cached_property
    def _split_bounty(self) -> re.Pattern[str]:
        return re.compile(self._say(" <split_bounty>").replace("{amount}", f"({money.AMOUNT})"))

    def _share_bounties(self, raw: RawHand, text: str) -> None:
        for line in dict.fromkeys(map(str.strip, text.split("\n"))):
            if (found := self._split_bounty.search(line)) and not re.match(self._say(_CHAT), line):
                share_bounty(raw, line[: found.start()], found[1], self._words["between_names"])

    def _read(self, block: Block, context: Context) -> RawHand:
        try:
            raw = self._layout.read(block, context)
        except CutOffError:
            if self._is_english and is_foreign(block.text):  # some languages keep the English first words
                refuse(block, context)
            raise
        if raw.entry:
            note_bounties(raw, block.text)
            price_prizes(raw, block.text, self._paid)
            if self._split_bounty.search(block.text):
                self._share_bounties(raw, block.text)
        if raw.site in BRANDS and (rake := BRANDS[raw.site].rake):
            MENDS[rake](raw)
        own_exports.restore_from_chat(raw, block.text)
        return raw


def _formats() -> Iterator[Format]:
    tables = tomllib.loads((files("parsers.sites") / "pokerstars_words.toml").read_text("utf-8"))
    languages = {name: _Language(name, tables["english"] | table).format for name, table in tables.items()}
    yield from languages.values()
    # All brands share one reader, and so its compiled patterns and its memory of lines.
    branded = partial(replace, languages["english"], start_ends=None)
    for site, brand in BRANDS.items():
        yield branded(name=f"pokerstars.{site}", site=site, start=start_of(brand))
    yield branded(name="pokerstars.other_brand", start=ANY_START, last_resort=True)


FORMATS = tuple(_formats())
