"""CoinPoker. Amounts are in USDT; since 2026 the hero is `Hero`, and opponents get new ids in every hand."""

import re

from parsers.game.errors import HandError, quoted
from parsers.game.events import Conventions, RawHand, Uncalled
from parsers.game.hand import Entry
from parsers.sites import coinpoker_implied as implied
from parsers.sites.table_notices import LEAVES, TABLE_NOTICES, mark_if_called_off
from parsers.text import games, money, times
from parsers.text.formats import Context
from parsers.text.lines import Layout

# The layout of 2025 may leave an uncalled bet in the pot.
CONVENTIONS = Conventions(Uncalled.EITHER)

_HEADER = re.compile(rf"CoinPoker Hand #(\d+): *(.*)\(([^()]*)\)[ -]*({times.DATE_TIME}) ?(.*)")
_TABLE = re.compile(
    r"(?:Tournament '(.*)' '(\d+)'|Table '(.*)') (\d+)-max (?:\((.*)\) )?Seat #(\d+) is the button"
)
# Earlier clients name the tournament in the first line, before the game.
_TITLED = re.compile(r"Tournament #(\d+), *(?:(.*) )?((?:Hold'em|Omaha).*)")
_AMOUNTS = re.compile(money.AMOUNT)
_ALIAS = re.compile(r"Hero|[0-9a-f]{8}")


def _header(lines: list[str], context: Context) -> RawHand:
    found = _HEADER.fullmatch(lines[0])
    table = _TABLE.fullmatch(lines[-1])
    if not found or not table:
        raise HandError(f"the header is not understood: {quoted(lines[-1 if found else 0])}")
    number, name, words = table[2], table[1], found[2]
    if titled := _TITLED.fullmatch(words):
        number, name, words = titled.groups()
    small, big, ante = [*map(money.amount, _AMOUNTS.findall(found[3])), 0, 0, 0][:3]
    play_money = "play" in f"{found[3]} {table[5]}".lower()
    return RawHand(
        "coinpoker",
        found[1],
        games.game(words),
        games.betting(words),
        CONVENTIONS,
        currency=None if play_money else money.currency(found[3]) or "USDT",
        time=times.moment(found[4], found[5]),
        small_blind=small,
        big_blind=big,
        ante=ante,
        table_name=table[3] or table[2],
        max_seats=int(table[4]),
        button=int(table[6]),
        # An amount in a name may be the price or the guarantee, so it tells only the currency.
        entry=Entry(number, name, money.currency(name or "")) if number else None,
    )


def _complete(raw: RawHand) -> None:
    raw.anonymous = all(_ALIAS.fullmatch(seat.name) for seat in raw.seats)
    mark_if_called_off(raw)
    implied.complete(raw)


LAYOUT = Layout(
    header=_header,
    seat=r"Seat (\d{1,2}): (.+) \(({amount}) in chips(?:, [^()]*)?\)(?: [a-z].*)?",
    player=(
        ": folds{fold}",
        ": checks{check}",
        ": calls {call}{all_in}",
        ": bets {add}{all_in}",
        ": ALLIN {add}",
        ": raises (?:{amount} )?to {total}{all_in}",
        ": raises {add}{all_in}",
        ": posts (?:the )?ante {ante}{all_in}",
        ": posts small blind {small_blind}{all_in}",
        ": posts big blind {big_blind}{all_in}",
        ": (?:AUTOBB|posts auto big blind) {post}{all_in}",
        ": (?:posts )?straddles? {straddle}{all_in}",
        ": RETURN {returned}",
        r": shows \[{show}\].*",
        ": (?:mucks|doesn't show) hand",
        r" collected {win} from (?:main |side[ -])?pot(?:[ -]\d+)?",
        ":?" + LEAVES,
    ),
    table=(
        r"Dealt to {name} \[{dealt}\]",
        "Dealt to {name}(?<!\\]){dealt}",
        r"\*\*\* (?:FIRST )?FLOP \*\*\* +\[{flop}\]",
        r"\*\*\* (?:FIRST )?TURN \*\*\* +\[{turn}\]",
        r"\*\*\* (?:FIRST )?RIVER \*\*\* +\[{river}\]",
        r"\*\*\* (?:SECOND|THIRD) RIVER \*\*\* +\[{other_board}\]",
        r"\*\*\* .*",
        r"Uncalled bet \({returned}\) returned to {name}",
        "(?:MEGA )?SPLASH dropped {house}",
        "Total pot {pot}" + r"(?: \| (?:Rake {fee}|[A-Za-z ]+ {jackpot}))?" * 4 + "{end}",
        r"(?:FIRST )?Board \[{board}\]",
        r"(?:SECOND|THIRD) Board \[.*",
        "Hand was run .*|Game ended: .*",
        *TABLE_NOTICES,
    ),
    # The summary says `showed` of every hand that the file knows, turned up or not.
    summary=(
        r"(?: \([a-z ]+\))*(?: (?:showed|mucked) \[{holds}\])?"
        r"(?: (?:and )?(?:won|collected) \({summary_win}\))?(?:[ ,].*)?",
    ),
    all_in=r" (?:ALLIN|and is all-in)",
    complete=_complete,
)
FORMATS = (LAYOUT.format("coinpoker", "coinpoker", r"CoinPoker Hand #\d+:"),)
