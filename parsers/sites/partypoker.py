"""partypoker and its skins: the client's own layout, and that of e-mailed and exported hands."""

import re
from dataclasses import replace
from datetime import datetime

from parsers.game.errors import CutOffError, HandError, quoted
from parsers.game.events import Conventions, Fees, MostRake, RawHand, Uncalled
from parsers.game.hand import PLAY_MONEY, Entry
from parsers.sites import partypoker_implied as implied
from parsers.sites.table_notices import LEAVES, TABLE_NOTICES
from parsers.text import games, money, times
from parsers.text.formats import Block, Context
from parsers.text.lines import Layout

_MOST_RAKE = MostRake(0.07, 0.02, cap=6)  # the French skins pass on a tax, with or without a flop
CONVENTIONS = Conventions(
    Uncalled.IN_WINNINGS, fees=Fees.INFERRED_IF_ABSENT, most_rake=_MOST_RAKE, time_zone="ET"
)
# After an all-in, uncalled chips are paid as a last side pot. Its line may be left out when the hero busts.
_AFTER_ALL_IN = replace(CONVENTIONS, uncalled=Uncalled.EITHER)

_AMOUNT = money.AMOUNT
_TITLE = re.compile(r"\*{5} Hand History for Game (\w+) \*{5}(?: \((.*)\))?", re.I)
_TIME = re.compile(r"([^\W\d]{3})[^\W\d]{0,9} (\d\d?),? (\d\d?:\d\d:\d\d) ?(\S*) (\d{4})")
_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
# The client prints the zone of the player's computer. Russia's "summer" names were kept all year.
_STAKES = re.compile(rf"({_AMOUNT})/({_AMOUNT})")
_LEVEL = re.compile(rf"Blinds(?:-Antes)? ?\(({_AMOUNT})/({_AMOUNT})(?: ?- ?({_AMOUNT}))?\)")
_NUMBER = re.compile(r"(?:Trny: ?|Tournament #)(\d+)")
_BUY_IN = re.compile(rf"({_AMOUNT})(?: [A-Z]{{3}})? Buy-in(?: \+ ({_AMOUNT}))?")
_EXPORTED_BUY_IN = re.compile(rf"\(Buyin ({_AMOUNT}(?: \+ {_AMOUNT}){{0,2}})\)")
_EXTRAS = re.compile(r"\((?:[\w ]{0,30}Tournament #|Buyin ).*|Trny:.*|Level:.*")
_TABLE = re.compile(r"Table (.*?) ?\( ?(Real|Play) Money ?\).*", re.I)
_TOURNAMENT_TABLE = re.compile(r"(.*?) ?\((\d+)\) Table #\d+")
_BUTTON = re.compile(r"Seat (\d+) is the button")
_MAX_SEATS = re.compile(r"Total number of players ?: ?\d+ ?/ ?(\d+)")
_LEVEL_LINES = re.compile(r"\n(Trny: ?\d+ +Level: ?\d+) *\n+(Blinds.*)")
_GLUED = re.compile(
    r"( does not show cards\.| is sitting out)(?=[^\s.][^:\n]{0,40} (?:wins|posts) )"
)  # on a Mac
_HAND_MADE = re.compile(r"\] \[ [a-z][^\[\]\n]* -- [^\[\]\n]*\]", re.I)
_SPACED_PLACE = re.compile(r"( finished in \d{1,3})[ ,.](\d{3})\b")
_BARE_WIN = re.compile(r" wins \D{0,6}[\d.,]*\Z")
_STACK = re.compile(r"\n[Ss]eat \d+: .*\(([^()\n]*)\)")


def _time(text: str) -> datetime | None:
    found = _TIME.search(text)
    if not found or found[1].title() not in _MONTHS:
        return None
    date = f"{found[5]}/{_MONTHS.index(found[1].title()) + 1}/{found[2]}"
    return times.moment(f"{date} {found[3]}", found[4])


def _entry(level: str, table: str, text: str, play: bool) -> Entry:
    """A price given as one amount includes the fee."""
    titled, number = _TOURNAMENT_TABLE.fullmatch(table), _NUMBER.search(text)
    if not (tournament_id := number[1] if number else titled[2] if titled else None):
        raise HandError("the tournament's number is missing")
    entry = Entry(tournament_id, titled[1] or None if titled else None)
    if price := _EXPORTED_BUY_IN.search(level):
        parts = price[1].split("+")
    elif price := _BUY_IN.search(level):
        parts = list(filter(None, price.groups()))
    else:
        return entry._replace(buy_in=0, fee=0) if "freeroll" in table.lower() else entry
    amounts = [money.amount(part) for part in parts]
    fee = min(amounts[1:], default=0)
    currency = PLAY_MONEY if play else money.currency(price[0])
    return entry._replace(currency=currency, buy_in=sum(amounts) - fee, fee=fee)


def _header(lines: list[str], context: Context) -> RawHand:
    lines = [" ".join(line.split()) for line in lines]
    title, table = _TITLE.fullmatch(lines[0]), next(filter(None, map(_TABLE.fullmatch, lines)), None)
    if title and title[2] and "party" not in title[2].lower():
        raise HandError(f"this hand was converted from another room, {quoted(title[2])}; import the original")
    if not title or not table or len(lines) < 3:
        raise HandError(f"the header is not understood: {quoted(' '.join(lines[1:3]))}")
    level, _, when = lines[1].rpartition(" - ")
    words, text = _EXTRAS.sub("", _BUY_IN.sub("", _STAKES.sub("", level))), "\n".join(lines)
    in_tournament = bool(_NUMBER.search(text)) or "Buy-in" in level or "Tourney" in level
    play, betting = table[2].lower() == "play", games.betting(words) or "fl"  # early limit games do not say
    button, size = _BUTTON.search(text), _MAX_SEATS.search(text)
    raw = RawHand(
        "partypoker",
        title[1],
        games.game(words),
        betting,
        CONVENTIONS,
        currency=None if play else money.currency(level) or "USD",
        time=_time(when),
        table_name=table[1],
        max_seats=int(size[1]) if size else None,
        button=int(button[1]) if button else None,
        entry=_entry(level, table[1], text, play) if in_tournament else None,
    )
    if blinds := _LEVEL.findall(text):  # when the level changes, the first line is out of date
        raw.small_blind, raw.big_blind, raw.ante = (money.amount(size or "0") for size in blinds[-1])
    elif stakes := _STAKES.match(level):
        small, big = money.amount(stakes[1]), money.amount(stakes[2])
        raw.small_blind, raw.big_blind = (0, small) if betting == "fl" else (small, big)
    return raw


def _tidy(text: str) -> str:
    # The level is printed below the seats, but belongs to the header.
    level, seats = _LEVEL_LINES.search(text), _STACK.search(text)
    if level and seats and seats.start() < level.start():
        text = text[: seats.start()] + level[0] + text[seats.start() : level.start()] + text[level.end() :]
    text = _HAND_MADE.sub("]", _GLUED.sub("\\1\n", text))
    text = _SPACED_PLACE.sub(r"\1\2", text)
    return implied.with_real_names(text)


def _read(block: Block, context: Context) -> RawHand:
    raw = LAYOUT.read(block, context)
    stack = found[1].strip() if (found := _STACK.search(block.text)) else ""
    if raw.currency == "USD":  # exports give the currency only with the stacks
        raw.currency = money.currency(stack) or "USD"
    # Chips balance exactly, so the amounts tell. Cash could hide a small bet in the rake, so the words must.
    if raw.entry or ("from the main pot" in block.text and "from the side pot" not in block.text):
        raw.conventions = _AFTER_ALL_IN
    # Where amounts end in a code, one without it is still being written, and would pass for more rake.
    if stack[-3:].isalpha() and _BARE_WIN.search(block.text[-40:]):
        raise CutOffError
    return raw


def _sum(verb: str) -> str:
    """An amount in either kind of bracket, with or without its currency's code."""
    return rf" *[\[(] *{{{verb}}}(?: +[A-Z]{{3}})? *[\])]\.?"


_UNIT = "(?: +(?:[A-Z]{3}|chips?))?"
_HOLDING = r"[^\[]*(?:\[{show}\].*)?"
_NOTICES = (
    r"has (?:joined|left) the table|is sitting out|(?:did|could) not respond in time.*"
    "|will be using (?:his|her|their) time bank.*|has been (?:re|dis)connected.*|is disconnected.*"
)
LAYOUT = Layout(
    header=_header,
    seat=r"Seat +(\d{1,2}): (.+) \( *({amount})(?: +[A-Z]{3})? *\)(?: - VPIP.*)?",
    player=(
        r" folds{fold}\.?",
        r" checks{check}\.?",
        " calls" + _sum("call"),
        " (?:bets|raises|is all-In)" + _sum("add"),
        r" raises {add} to {amount}\.?",
        " posts ante(?: of)?" + _sum("ante"),
        " posts small blind" + _sum("small_blind"),
        " posts big blind" + _sum("big_blind"),
        r" posts big blind ?\+ ?dead" + _sum("both_blinds"),
        " posts button blind" + _sum("button_blind"),
        " (?:posts )?straddles?" + _sum("straddle"),
        r" shows *\[{show}\].*",
        r" (?:doesn't show|mucks) *\[{holds}\].*",
        r" shows ?[\w,]+ +for low\.?",
        r" wins (?:(?:Lo|Hi) \()?{win}" + _UNIT + r"\)?(?: +from .*|\.)?",
        " Cashed out +balance {final_stack}, " + _HOLDING,
        " balance {final_stack}, (?:bet {amount}, collected {win}, )?" + _HOLDING,
        r" Cashout Amount is {cash_out}",
        r" (?:Cash-out Premium % is|probabili?ty is) [\d.]+| opted for cash-out",
        r" finished in {place}(?: place)?\.?",
        r" has knocked out .* and won an? {bounty}" + _UNIT + r" bounty prize\.?",
        LEAVES,
        rf" (?:{_NOTICES}|is all-In|Forward Folds|does not show cards)\.?",
        ": .*",
    ),
    table=(
        r"Dealt to {name} \[{dealt}\]",
        r"\*\* Dealing Flop \*\*[ :]*\[{flop}\]",
        r"\*\* Dealing Turn \*\*[ :]*\[{turn}\]",
        r"\*\* Dealing River \*\*[ :]*\[{river}\]",
        r"\*\* (?:Dealing down cards|Summary) \*\*",
        r"Main Pot: {amount}(?: Side Pot \d+: {amount})*(?: Rake: {fee})?",
        r"Board: \[{board}\]",
        r"Creating (?:Main|Side) Pot .*",
        r"Player {name} finished in {place}(?: place)?"
        r"(?: and received (?:{prize}(?: +[A-Z]{3}| chips|(?=\.))|.*{unpriced_prize}))?\.?",
        "Congratulations to player {name} for winning tournament{champion}.*",
        r"Player .* has been moved from table .*",
        r"Game #\w+ starts\.|#Game No ?:.*",  # these open the next hand
        r"Your time bank .*|>?You have options at .*|Trny: ?\d+ .*|Blinds(?:-Antes)? ?\(.*",
        rf".{{1,40}} (?:{_NOTICES})\.?",
        "[^:]{1,40}: .*",
        *TABLE_NOTICES,
    ),
    separator=" ",
    needs_end=False,
    tidy=_tidy,
    complete=implied.complete,
)
_START = r"\*\*\*\*\* Hand History [Ff]or Game \w"
FORMATS = (replace(LAYOUT.format("partypoker", "partypoker", _START, r"or Game (\w+)"), read=_read),)
