"""BetOnline's layout up to 2016, shared with ActionPoker, Gear Poker and PayNoRake.

Today's client is reported to write the PokerStars layout, which `pokerstars` reads.
"""

import re

from parsers.game.cards import each
from parsers.game.errors import HandError, quoted
from parsers.game.events import Conventions, Event, Fees, MostRake, PrintedPot, RawHand, Verb
from parsers.game.hand import Entry
from parsers.sites.table_notices import LEAVES, TABLE_NOTICES, mark_if_called_off
from parsers.text import games, money, times
from parsers.text.formats import Context
from parsers.text.lines import Layout

CONVENTIONS = Conventions(
    printed_pot=PrintedPot.WITHOUT_FEES,
    fees=Fees.UNDERSTATED,
    most_rake=MostRake(0.081, 0, cap=5),  # with the bad beat jackpot's drop
    silent_folds=True,
    run_outs_omitted=True,
    game_from_cards=True,
    time_zone="ET",
)

_HEADER = re.compile(rf".*? Game #(\d+): (?:Tournament #(\d+): )?(.*?) - ({times.DATE_TIME}) ?(.*)")
_BLINDS = re.compile(rf"\(?({money.AMOUNT})/({money.AMOUNT})")
_TABLE = re.compile(
    r"Table '?(.*?)'?(?: (\d+)-Max,)?(?: \((Real|Play) Money\))? Seat #(\d+) is the button", re.I
)


def _header(lines: list[str], context: Context) -> RawHand:
    found = _HEADER.fullmatch(lines[0])
    table = next(filter(None, map(_TABLE.fullmatch, lines)), None)
    if not found or not table:
        raise HandError(f"the header is not understood: {quoted(lines[-1 if found else 0])}")
    blinds = _BLINDS.search(found[3])
    words = found[3][: blinds.start()] if blinds else found[3]
    # The skins number a tournament's tables after it, and say no more.
    tournament_id = found[2] or (
        table[1].partition("-")[0] if re.fullmatch(r"\d{6,}-\d+", table[1]) else None
    )
    return RawHand(
        "betonline",
        found[1],
        games.game(words),
        games.betting(words),
        CONVENTIONS,
        currency=None if table[3] == "Play" else money.currency(found[3]) or "USD",
        time=times.moment(found[4], found[5]),
        small_blind=money.amount(blinds[1]) if blinds else 0,
        big_blind=money.amount(blinds[2]) if blinds else 0,
        table_name=table[1],
        max_seats=int(table[2]) if table[2] else None,
        button=int(table[4]),
        entry=Entry(tournament_id) if tournament_id else None,
    )


def _complete(raw: RawHand) -> None:
    mark_if_called_off(raw)
    events = [event for _, event in raw.events]
    board = set(each("".join(e.cards for e in events if e.verb in (Verb.FLOP, Verb.TURN, Verb.RIVER))))
    small_blind = raw.small_blind or next((e.amount for e in events if e.verb is Verb.SMALL_BLIND), 0)
    # Each side pot gets a total of its own, and each total repeats the whole hand's rake.
    one_pot = len({event.amount for event in events if event.verb is Verb.POT}) == 1
    spelled, fee_seen = [], False
    for player, event in raw.events:
        if event.verb is Verb.BOTH_BLINDS:  # only the live part is printed
            spelled += [(player, Event(Verb.DEAD, small_blind)), (player, event._replace(verb=Verb.POST))]
        elif event.verb is Verb.SHOW and len(event.cards) == 10:  # the skins show the best five cards
            own = [card for card in each(event.cards) if card not in board] if board else []
            spelled.append((player, event._replace(cards="".join(own))))
        elif not (event.verb is Verb.FEE and fee_seen) and (one_pot or event.verb is not Verb.POT):
            spelled.append((player, event))
        fee_seen |= event.verb is Verb.FEE
    raw.events = spelled


LAYOUT = Layout(
    header=_header,
    seat=r"Seat (\d{1,2}): (.*) \(({amount}) in chips\)(?: - .*)?",
    player=(
        r": folds{fold}\.?",
        r": checks{check}\.?",
        r": calls {call}{all_in}\.?",
        r": (?:bets|raises) {add}(?: to {amount})?{all_in}\.?",
        r": (?:ante processed|posts? ante|antes) {ante}{all_in}\.?",
        r": posts small blind {small_blind}{all_in}\.?",
        r": posts big blind {big_blind}{all_in}\.?",
        r": posts? now {post}{all_in}\.?",
        r": posts? dead {both_blinds}{all_in}\.?",
        r":? shows \[?{show}\]?\.?",
        LEAVES,
        ' said,? ".*',
    ),
    table=(
        r"Dealt to .* \[\]",
        r"Dealt to {name} \[{dealt}\]",
        r"\*\*\* FLOP \*\*\* \[{flop}\]",
        r"\*\*\* TURN \*\*\* \[{turn}\]",
        r"\*\*\* RIVER \*\*\* \[{river}\]",
        r"\*\*\* SUMMARY \*\*\*{end}",
        r"\*\*\* .*",
        r"Uncalled bet \({returned}\) returned to {name}",
        r"Total pot {pot}(?: \| Rake {fee})?",
        r"Board \[{board}\]",
        '.+ said,? ".*',
        r".*(?:joins the table at seat #\d+|has left the table)",
        *TABLE_NOTICES,
    ),
    summary=(
        r"(?:.*? (?:showed \[{show}\]|mucked \[{holds}\]))?"
        r"(?:.*? (?:won|collected) \({summary_win}\))?(?:[ .].*)?",
    ),
    complete=_complete,
)
FORMATS = (
    LAYOUT.format(
        "betonline",
        "betonline",
        r"(?:BetOnline Poker|ActionPoker\.com|Gear Poker|PayNoRake(?:\.com)?) Game #\d+:",
    ),
)
