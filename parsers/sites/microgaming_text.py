"""Cash games of the Microgaming network as PokerTracker exports them. Every seat gives its closing stack."""

import re

from parsers.game.errors import HandError, quoted
from parsers.game.events import Conventions, Fees, RawHand, Uncalled
from parsers.sites.table_notices import mark_if_called_off
from parsers.text import games, money, times
from parsers.text.cards import cards
from parsers.text.formats import Context
from parsers.text.lines import Layout

CONVENTIONS = Conventions(Uncalled.IN_WINNINGS, fees=Fees.INFERRED_IF_ABSENT)

_AMOUNT = money.AMOUNT
_TITLE = re.compile(rf"\*\* Game ID (\d+)(?: Version:\d+)? starting - ({times.DATE_TIME})")
_TABLE = re.compile(
    rf"\*\* (.*) \[(.*)\] \(({_AMOUNT})\|({_AMOUNT}) ([^-]*)- (.*)"
    r"Cash Game(?: seats:(\d+))?.*\) (Real|Play) Money"
)
_SEAT = re.compile(
    rf"^ *- (.+) sitting in seat (\d\d?) with {_AMOUNT} at end ({_AMOUNT})( \[Dealer\])?(?: \[.*\])? *$", re.M
)
_LAST_LINE = re.compile(r"^ *End of game \d", re.M)


def _header(lines: list[str], context: Context) -> RawHand:
    title, table = _TITLE.fullmatch(lines[0]), _TABLE.fullmatch(lines[-1])
    if not title or not table:
        raise HandError(f"the header is not that of a cash game: {quoted(lines[-1 if title else 0])}")
    return RawHand(
        "microgaming",
        title[1],
        games.game(table[2]),
        games.betting(table[5]),
        CONVENTIONS,
        currency=money.currency(table[6]) if table[8] == "Real" else None,
        time=times.moment(title[2]),
        small_blind=money.amount(table[3]),
        big_blind=money.amount(table[4]),
        table_name=table[1],
        max_seats=int(table[7]) if table[7] else None,
        anonymous=table[1].startswith("Anonymous"),
    )


def _tidy(text: str) -> str:
    """A seat's line also gives the closing stack and the button; each gets a line of its own."""
    closing = "".join(
        f"{name} ends with {end}\n" + f"Button {number}\n" * bool(dealer)
        for name, number, end, dealer in _SEAT.findall(text)
    )
    return _LAST_LINE.sub(lambda last: closing + last[0], text, count=1)


def _cards(text: str) -> str:
    return cards(text.replace(" of ", ""))


LAYOUT = Layout(
    header=_header,
    seat=r"- (?=.* sitting in seat (\d\d?) with )(.+) sitting in seat \d+ with ({amount}) at end .*",
    player=(
        " folded{fold}",
        " checked{check}",
        " called - {call}",
        " (?:bet|raised|went all-in) - {add}",
        " posted (?:the )?ante - {ante}",
        " posted the small blind - {small_blind}",
        " posted the big blind - {big_blind}",
        " posted to play - {both_blinds}",
        " shows:{show}",
        " mucks:{holds}",
        r" wins {win} from (?:the )?(?:main|side) pot(?: \d+)?",
        " ends with {final_stack}",
    ),
    table=(
        r"\*\* Dealing cards? to {name}: {dealt}",
        r"\*\* Dealing the flop: {flop}",
        r"\*\* Dealing the turn: {turn}",
        r"\*\* Dealing the river: {river}",
        "Button {button}",
        r"End of game \d+{end}",
    ),
    separator=" ",
    read_cards=_cards,
    tidy=_tidy,
    complete=mark_if_called_off,
)
# A hand whose first line is lost starts at its second, so that it is counted.
_START = r"\*\* (?:Game ID \d.{0,80}(?:\s{1,9}\*\* .{1,200})?|.{1,120}\] \([\d.,]+\|)"
FORMATS = (LAYOUT.format("microgaming.text", "microgaming", _START, r"Game ID (\d+)"),)
