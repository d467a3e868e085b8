"""Full Tilt's own layout, used until the room moved to the PokerStars client in 2016."""

import re
from datetime import datetime

from parsers.game.errors import CutOffError, HandError, quoted
from parsers.game.events import Conventions, RawHand, Verb
from parsers.game.hand import Entry
from parsers.sites.table_notices import LEAVES, TABLE_NOTICES, mark_if_called_off
from parsers.text import games, money, times
from parsers.text.formats import Context
from parsers.text.lines import Layout

CONVENTIONS = Conventions(time_zone="ET")

_AMOUNT = money.AMOUNT
_HEADER = re.compile(r"Full ?Tilt(?: ?Poker)? Game #(\d+): (.*?) - (\d\d?:\d\d(?::\d\d)? .*)")
_STAKES = re.compile(rf"({_AMOUNT})/({_AMOUNT})(?: Ante ({_AMOUNT}))?", re.I)
_CAP = re.compile(rf"({_AMOUNT}) (?:Cap\b|(?:No|Pot) Limit)", re.I)
_TOURNAMENT = re.compile(r"(.*) \((\d+)\), (?:Table (.*)|Match (\d+).*)")
_TABLE = re.compile(r"Table (.*?)(?: \(([^()]*)\))?")
_MAX_SEATS = re.compile(r"(\d+) max|heads up", re.I)
_PRICE = re.compile(r"([$€£][\d,.]+) ?\+ ?([$€£][\d,.]+)(?![\d,.]*[KM])")

_CLOCK = re.compile(r"(\d\d?:\d\d(?::\d\d)?) ?([A-Z]{2,5}\b)?")
_DATE = re.compile(r"(\d{4}/\d\d?/\d\d?)|([A-Z][a-z]{2})[a-z]{0,6} (\d\d?), (\d{4})")
_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")


def moment(text: str) -> datetime:
    """A clock and a date in either order. ET, where it follows in brackets, is the one to trust."""
    local, _, eastern = text.partition("[")
    if eastern:
        return times.agreeing(moment(eastern[:60].replace("[", "")), moment(local))
    clock, date = _CLOCK.search(text), _DATE.search(text)
    if not clock or not date or not (date[1] or date[2] in _MONTHS):
        raise HandError(f"{quoted(text)} is not a date and time")
    day = date[1] or f"{date[4]}/{_MONTHS.index(date[2]) + 1}/{date[3]}"
    return times.moment(f"{day} {clock[1]}", clock[2] or "")


def tournament_id(number: str, match: str | None) -> str:
    """A Matrix's matches share its number, but each has its own price, places and prizes."""
    return f"{number}-{match}" if match else number


def _entry(found: re.Match[str]) -> Entry:
    entry = Entry(tournament_id(found[2], found[4]), found[1])
    price = None if found[4] else _PRICE.search(found[1])
    if not price:
        return entry
    return entry._replace(
        currency=money.currency(price[1]), buy_in=money.amount(price[1]), fee=money.amount(price[2])
    )


def _header(lines: list[str], context: Context) -> RawHand:
    found = _HEADER.fullmatch(lines[0])
    parts = found[2].rsplit(" - ", 2) if found else []
    if not found or len(parts) < 3:
        raise HandError(f"the header is not understood: {quoted(lines[0])}")
    place, level, words = parts
    if not _STAKES.match(level):  # the two changed places in 2013
        level, words = words, level
    game, betting = games.game(words), games.betting(words)
    stakes, tournament, table = _STAKES.match(level), _TOURNAMENT.fullmatch(place), _TABLE.fullmatch(place)
    if not stakes or not (tournament or table):
        raise HandError(f"the header is not understood: {quoted(found[2])}")
    if "(partial)" in found[3]:
        raise CutOffError("the client saw only a part of this hand")

    small, big, ante = (money.amount(size or "0") for size in stakes.groups())
    cap = _CAP.match(words)
    raw = RawHand(
        "fulltilt",
        found[1],
        game,
        betting,
        CONVENTIONS,
        currency=money.currency(level),
        time=moment(found[3]),
        small_blind=0 if betting == "fl" else small,  # limit games state their two bet sizes
        big_blind=small if betting == "fl" else big,
        ante=ante,
        cap=money.amount(cap[1]) if cap else 0,
    )
    if tournament:
        raw.entry, raw.table_name = (
            _entry(tournament),
            f"{tournament[2]} {tournament[3] or tournament[4]}",
        )
    elif table:
        raw.table_name = table[1]
        if size := _MAX_SEATS.search(table[2] or ""):
            raw.max_seats = int(size[1] or 2)
    return raw


def _complete(raw: RawHand) -> None:
    """A hand run twice has a summary for each board; the second is already known from its river."""
    mark_if_called_off(raw)
    boards = [at for at, (_, event) in enumerate(raw.events) if event.verb is Verb.BOARD]
    for at in reversed(boards[1:]):
        del raw.events[at]


_LIMIT = "{all_in}(?:, and is capped{capped})?"
_POT_SO_FAR = r"(?: \(.*\))?"
_NOTICES = (
    r"has \d+ seconds left to (?:act|reconnect)|has (?:been disconnected|reconnected|returned|timed out)"
    "|has requested TIME|is (?:sitting out|feeling [a-z]+)|sits down|stands up"
    "|adds {amount}"  # the chips play from the next hand
)
LAYOUT = Layout(
    header=_header,
    seat=r"Seat (\d{1,2}): (.+) \(({amount})\)(?:, is sitting out)?",
    player=(
        " folds{fold}",
        " checks{check}",
        " calls {call}" + _LIMIT,
        " bets {add}" + _LIMIT,
        " raises to {total}" + _LIMIT,
        " (?:antes|posts (?:an|the) ante of) {ante}" + _LIMIT,
        " posts the small blind of {small_blind}" + _LIMIT,
        " posts the big blind of {big_blind}" + _LIMIT,
        " posts a dead small blind of {dead}" + _LIMIT,
        " posts {post}" + _LIMIT,
        " (?:straddles|posts a straddle of) {straddle}" + _LIMIT,
        r" shows \[{show}\].*",
        r" shows [^\[]*",
        " mucks",
        r" (?:wins|ties for) [a-z ]*pot(?: #?\d+){0,2} \({win}\).*",
        " stands up{leave}",
        LEAVES,
        f" (?:{_NOTICES})",
        ": .*",
    ),
    table=(
        r"Dealt to {name} \[{dealt}\]",
        r"The button is in seat #{button}",
        r"\*\*\* FLOP(?: 1)? \*\*\* \[{flop}\]" + _POT_SO_FAR,
        r"\*\*\* TURN(?: 1)? \*\*\* \[{turn}\]" + _POT_SO_FAR,
        r"\*\*\* RIVER(?: 1)? \*\*\* \[{river}\]" + _POT_SO_FAR,
        r"\*\*\* RIVER 2 \*\*\* \[{other_board}\]" + _POT_SO_FAR,
        r"\*\*\* .*",
        "Uncalled bet of {returned} returned to {name}",
        r"Total pot {pot}(?: [^|]*)? \| Rake {fee}{end}",
        r"Board: \[{board}\]",
        *TABLE_NOTICES,
        r"Duration \d+s|Pot \d {amount}.*|\d+ seconds left to act|Seats: \d+",
        r"The blinds are now .*|Time has expired",
        f".{{1,40}} (?:{_NOTICES})",
        ".{1,40}: .*",
    ),
    summary=(
        r"(?: \([a-z ]+\))*(?: showed \[{show}\]| mucked \[{holds}\])?"
        r"(?: (?:and won|collected) \({summary_win}\))?(?:[ ,].*)?",
    ),
    separator=" ",
    complete=_complete,
)
FORMATS = (LAYOUT.format("fulltilt", "fulltilt", r"Full ?Tilt ?Poker Game #\d+: "),)
