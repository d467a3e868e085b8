"""Bovada, Ignition and Bodog, with Zone. Players are named by position, and every holding is printed."""

import re
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from parsers.game.errors import HandError, UnsupportedGameError, quoted
from parsers.game.events import Conventions, Fees, MostRake, RawHand, Uncalled
from parsers.game.hand import Entry
from parsers.sites.bovada_implied import complete
from parsers.sites.unclear_blinds import find_big_blind
from parsers.text import games, money, times
from parsers.text.formats import Block, Context
from parsers.text.lines import Layout

# A walk pays the whole big blind as winnings. A tournament's seat numbers are entrant numbers.
CONVENTIONS = Conventions(
    Uncalled.EITHER,
    fees=Fees.INFERRED_IF_ABSENT,
    most_rake=MostRake(0.05, 0, cap=5),
    seats_listed_clockwise=True,
    time_zone="ET",
)

_AMOUNT = money.AMOUNT
_HEADER = re.compile(rf"[^#]*#C?(\d+):? +(.*) - ({times.DATE_TIME}) ?(\w*)")
_CASH = re.compile(r"(?:TBL#|(Zone) Poker ID#)(\S+) (.*)")
_TOURNAMENT = re.compile(r"(.*?) ?Tournament #(\w[\w-]*) TBL#(\w+),? ?(.*)")
_LEVEL = re.compile(rf"\(({_AMOUNT})/({_AMOUNT})")
_STAKES = re.compile(rf"Stakes: ({_AMOUNT})-({_AMOUNT})")
_HERO = re.compile(r"\nSeat (\d+): [^\[\n]*\[ME\]")
_BEST_FIVE = re.compile(r"-(?:\w\w ){4}\w\w ?\]")  # follows a holding in the summary
_STACK = re.compile(r"\(([^()\n]*) in chips\)")
_FILE_AMOUNTS = re.compile(rf" - (?:TT)?({_AMOUNT})-({_AMOUNT})(?= -)")
_FILE_TITLE = re.compile(r"\b(?:MTT|STT|SNG)\b[^-]*- (.+)")
_FILE_BETTING = re.compile(r" - ([NPF]L) -")
_FILE_NUMBER = re.compile(r"Tourney No\.((?:[A-Z]+-)?\d+)")


class _FileName(NamedTuple):
    """`HH20250701-200100 - 12 - MTT - Title - $10-$1 - HOLDEM - NL -Tourney No.34.txt`"""

    amounts: tuple[int, int] | None  # the stakes, or the buy-in and fee
    currency: str | None
    title: str | None
    betting: str | None
    tournament_id: str | None


@lru_cache(maxsize=64)
def _file_name(name: str) -> _FileName:
    name = name.replace("_", " ")
    *_, pair = None, *_FILE_AMOUNTS.finditer(name)
    title = _FILE_TITLE.search(name, 0, pair.start()) if pair else None
    betting, number = _FILE_BETTING.search(name), _FILE_NUMBER.search(name)
    return _FileName(
        (money.amount(pair[1]), money.amount(pair[2])) if pair else None,
        money.currency(pair[1]) if pair else None,
        title[1] if title else None,
        betting[1].lower() if betting else None,
        number[1] if number else None,
    )


def _header(lines: list[str], context: Context) -> RawHand:
    found = _HEADER.fullmatch(lines[0])
    cash, tournament = (pattern.fullmatch(found[2]) if found else None for pattern in (_CASH, _TOURNAMENT))
    named, entry = _file_name(context.file_name), None
    if found and tournament:
        words, table = tournament[1], f"{tournament[2]} {tournament[3]}"
        betting, level = games.betting(tournament[4]), _LEVEL.search(tournament[4])
        blinds = (money.amount(level[1]), money.amount(level[2])) if level else (0, 0)
        entry = Entry(tournament[2])
        if named.amounts and named.tournament_id in (None, tournament[2]):
            entry = Entry(tournament[2], named.title, named.currency, *named.amounts)
    elif found and cash:
        words, table = cash[3], f"Zone {cash[2]}" if cash[1] else cash[2]
        betting, stakes = games.betting(words), _STAKES.search(lines[-1])
        blinds = (money.amount(stakes[1]), money.amount(stakes[2])) if stakes else named.amounts or (0, 0)
        if betting == "fl":  # stated as the two bet sizes
            blinds = 0, blinds[0]
    else:
        raise HandError(f"the header is not understood: {quoted(lines[0])}")
    game = games.game(words)
    # A tournament may print its speed where the limit belongs. Told from the bets, min-raises would pass
    # for a limit game.
    betting = betting or named.betting or ("pl" if game.startswith("omaha") else "nl")
    return RawHand(
        "bovada",
        found[1],
        game,
        betting,
        CONVENTIONS,
        time=times.moment(found[3], found[4]),
        small_blind=blinds[0],
        big_blind=blinds[1],
        table_name=table,
        entry=entry,
        anonymous=True,
    )


def _tidy(text: str) -> str:
    """The summary leaves the hero's mark out, so positions alone serve as names while reading."""
    return _BEST_FIVE.sub("]", text.replace("  [ME]", "").replace(" [ME]", ""))


def _read(block: Block, context: Context) -> RawHand:
    if "7CARD" in block.text.partition("\n")[0]:  # its seats are written another way
        raise UnsupportedGameError("7 Card Stud")
    raw = LAYOUT.read(block, context)
    raw.big_blind = raw.big_blind or find_big_blind(raw)
    stack = _STACK.search(block.text)
    raw.currency = money.currency(stack[1]) if stack else None
    if marked := _HERO.search(block.text):
        raw.hero = [seat.number for seat in raw.seats].index(int(marked[1]))
        raw.seats[raw.hero] = raw.seats[raw.hero]._replace(name="Hero")
    return raw


_WHY = r"(?: ?\([a-z -]+\))?"  # "(timeout)", "(auth-disconnect)"
_PRESENCE = (
    r"Enter\(Auto\)|Table enter user|Seat (?:sit down|sit out|re-join)|Sit ?out.*|Re-join"
    "|Table deposit {amount}|Set dealer.*"
)
_LEAVING = r"Leave\(Auto\)|Table leave user|(?:Seat )?stand"
LAYOUT = Layout(
    header=_header,
    seat=r"Seat (\d{1,6}): (.+) \(({amount}) in chips\)",
    player=(
        r" : Card dealt to a spot \[{dealt}\]",
        " : Folds?{fold}" + _WHY,
        r" : Folds? & shows{fold} \[{holds}\] Show\d \[{show}\]",
        r" : Folds? & shows{fold} \[{show}\]",
        " : Checks?{check}" + _WHY,
        f" : Calls?{_WHY} {{call}}",
        f" : Bets?(?: chip info)?{_WHY} {{add}}",
        rf" : (?:Raises?{_WHY}|All-in ?\(raise[a-z -]*\)) (?:{{amount}} to )?{{total}}",
        f" : All-in{_WHY} {{add}}",
        " : Ante chip {ante}",
        " : (?:Ante/)?Small blind {small_blind}",
        " : Big blind(?:/Bring in)? {big_blind}",
        " : Posts? chip {post}",
        " : Posts? dead chip {both_blinds}",
        " : Return uncalled portion of bet {returned}",
        r" : (?:Does not show|Mucks) \[{holds}\](?: Show\d \[{show}\])?(?: ?\(.*\))?",
        r" : Showdown(?: ?\[[^\]]*\])?{show}(?: ?\(.*\))?",  # the best five cards, not the holding
        " : Hand result(?:-Side pot)? {win}",
        " : Ranking {place}",
        r" : Prize Cash \[{prize}\]",
        " : Prize .*{unpriced_prize}",
        r" : Bounty prize \[{bounty}\]",
        " : (?:Rebuyin|Addon) {rebuy}",
        " : Double rebuys (?={rebuy}){rebuy}",
        f" : (?:{_LEAVING}){{leave}}",
        f" : (?:{_PRESENCE}|Draw for dealer .*)",
    ),
    table=(
        r"\*\*\* HOLE CARDS \*\*\*{dealt}",
        r"(?:\*\*\* FLOP \*\*\*|Card (?:dealt )?to (?:the )?table) \[{flop}\]",
        r"\*\*\* TURN \*\*\* \[{turn}\]",
        r"\*\*\* RIVER \*\*\* \[{river}\]",
        r"\*\*\* SUMMARY \*\*\*{end}",
        r"Total Pot ?\({pot}\)(?: \| Rake ?\({fee}\))?",
        r"Board \[{board}\]",
        f"(?:[^:]{{0,30}}: )?(?:{_PRESENCE}|{_LEAVING})",
        "(?:Player|Table) Info: .*",
    ),
    summary=(
        r"(?: +(?:HI )?{summary_win}(?= ))?"
        r"(?:[a-z ]*(?:\[Mucked\] )?\[(?=\w\w ){holds}\])?"
        r"(?: +LOW? {summary_win})?(?: .*)?",
    ),
    separator=" : ",
    seat_word="Seat",
    tidy=_tidy,
    complete=complete,
)
_START = r"(?:Bovada|Ignition|Bodog)(?:\.[a-z]{2,3}| [A-Z][A-Za-z]{1,8}|88)? Hand #C?\d"
FORMATS = (replace(LAYOUT.format("bovada", "bovada", _START), read=_read),)
