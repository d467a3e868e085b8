"""BetRivers' cash games. The layout is near PokerStars', and the room may splash the pot."""

import re

from parsers.game.errors import HandError, quoted
from parsers.game.events import Conventions, RawHand, Uncalled
from parsers.sites.table_notices import LEAVES, TABLE_NOTICES
from parsers.text import games, money, times
from parsers.text.formats import Context
from parsers.text.lines import FOLDED, Layout

CONVENTIONS = Conventions(Uncalled.EITHER, time_zone="ET")

_HEADER = re.compile(
    rf"BetRivers Poker Hand #(\d+): ([^()]*) \((({money.AMOUNT})/({money.AMOUNT})[^()]*)\)"
    rf" - ({times.DATE_TIME}) ?(\S*)"
)
_TABLE = re.compile(r"Table (?:ID )?'(.*)' (\d+)-Max Seat #(\d+) is the button", re.I)


def _header(lines: list[str], context: Context) -> RawHand:
    if "Tournament" in lines[0]:
        raise HandError("BetRivers' tournaments are in a layout that is not read")
    found, table = _HEADER.fullmatch(lines[0]), _TABLE.fullmatch(lines[-1])
    currency = found and money.currency(found[3])
    if not found or not currency or not table:
        raise HandError(f"the header is not understood: {quoted(lines[-1 if currency else 0])}")
    return RawHand(
        "betrivers",
        found[1],
        games.game(found[2]),
        games.betting(found[2]),
        CONVENTIONS,
        currency=currency,
        time=times.moment(found[6], found[7]),
        small_blind=money.amount(found[4]),
        big_blind=money.amount(found[5]),
        table_name=table[1],
        max_seats=int(table[2]),
        button=int(table[3]),
    )


LAYOUT = Layout(
    header=_header,
    seat=r"Seat (\d\d?): (.+) \(({amount}) in chips\)(?: \[hero\])?(?: is sitting out)?",
    player=(
        ": folds{fold}",
        ": checks{check}",
        ": calls {call}{all_in}",
        ": bets {add}{all_in}",
        ": raises {amount} to {total}{all_in}",
        ": posts (?:the )?ante {ante}{all_in}",
        ": posts small blind {small_blind}{all_in}",
        ": posts big blind {big_blind}{all_in}",
        ": posts small & big blinds {both_blinds}{all_in}",
        ": posts straddle {straddle}{all_in}",
        r":? shows \[{show}\](?: [^\[].*)?",
        r" collected {win} from (?:the )?(?:main |side )?pot(?:[ -]\d+)?",
        LEAVES,
    ),
    table=(
        r"Dealt to {name} \[{dealt}\]",
        "STP Added: {house}",
        r"\*\*\* FLOP \*\*\* \[{flop}\]",
        r"\*\*\* TURN \*\*\* \[{turn}\]",
        r"\*\*\* RIVER \*\*\* \[{river}\]",
        r"\*\*\* .*",
        r"Uncalled bet \({returned}\) returned to {name}",
        r"Total pot {pot}(?: \| [^|]*)*? \| Rake {fee}{end}",
        r"Board \[{board}\]",
        r".{1,40} joins the table.*",
        *TABLE_NOTICES,
    ),
    summary=(r"(?:.*? (?:showed \[{show}\]|mucked \[{holds}\]))?(?: .*)?",),
    idle_endings=FOLDED,
)
FORMATS = (LAYOUT.format("betrivers", "betrivers", r"BetRivers Poker Hand #\d"),)
