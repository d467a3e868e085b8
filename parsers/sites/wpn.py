"""The Winning Poker Network (ACR, Black Chip, Ya Poker, True Poker), as written since 2019."""

import re
from collections import Counter
from functools import lru_cache
from itertools import pairwise

from parsers.game.chips import shown
from parsers.game.errors import HandError, quoted
from parsers.game.events import Conventions, Event, PrintedPot, RawHand, Uncalled, Verb
from parsers.game.hand import PLAY_MONEY, Entry
from parsers.sites.table_notices import LEAVES, TABLE_NOTICES, mark_if_called_off
from parsers.text import games, money, times
from parsers.text.formats import Context
from parsers.text.lines import Layout

# A walk prints no returned bet.
CONVENTIONS = Conventions(Uncalled.EITHER, PrintedPot.WITHOUT_FEES)

_HEADER = re.compile(
    rf"(?:Game )?Hand #(\d+) - (?:(.* )?Tournament #(\d+) - )?([^()]*\([^()]*\))"
    rf" - (.*?) ?- ({times.DATE_TIME}) ?(\w*)"
)
_BLINDS = re.compile(rf"({money.AMOUNT})/({money.AMOUNT})")
_TABLE = re.compile(r"(?:Table '(.*)'|(.*)) (\d+)-max(?: \((.*)\))?(?: Seat #(\d+) is the button)?")
_FILE_NAME = re.compile(r"(?:-G(\d+)T\d+)?[ _-]TN-(.*)[ _]GAMETYPE(?:.*CUR-([A-Z]+))?")
_ESCAPES = {"{FULLSTOP}": ".", "{BACKSLASH}": "/", "{COLON}": ":"}
_WAITING = re.compile(r"^Seat \d+: .* will be allowed to play after the button *$", re.M)
_BUTTON_DRAW = re.compile(r"^Dealt to (.+) \[\w\w\] *$", re.M)
_ANTES = re.compile(r"\*\*\* HOLE CARDS \*\*\*\s+Main pot (\S+)")
_PAID = frozenset(
    {
        Verb.ANTE,
        Verb.SMALL_BLIND,
        Verb.BIG_BLIND,
        Verb.POST,
        Verb.DEAD,
        Verb.BOTH_BLINDS,
        Verb.STRADDLE,
        Verb.CALL,
        Verb.ADD,
    }
)


@lru_cache(maxsize=256)
def _entry(number: str, file_name: str) -> Entry:
    """Only the file's name has the tournament's. Its `BUYIN-0` is there whatever the price."""
    found = _FILE_NAME.search(file_name)
    if not found or found[1] not in (None, number):
        return Entry(number)
    name = found[2]
    for escape, character in _ESCAPES.items():
        name = name.replace(escape, character)
    return Entry(number, name, {"REAL": "USD", "PLAY": PLAY_MONEY}.get(found[3]))


def _header(lines: list[str], context: Context) -> RawHand:
    found = _HEADER.fullmatch(lines[0])
    table = _TABLE.fullmatch(lines[-1])
    if not found or not table:
        raise HandError(f"the header is not understood: {quoted(lines[-1 if found else 0])}")
    game, betting = games.game(found[4]), games.betting(found[4])
    blinds = _BLINDS.search(found[5])
    small, big = map(money.amount, blinds.groups()) if blinds else (0, 0)
    if betting == "fl" and not found[3]:  # the header gives the bet sizes
        small, big = 0, small
    play_money = "CUR-PLAY" in context.file_name or "play" in (table[4] or "").lower()
    return RawHand(
        "wpn",
        found[1],
        game,
        betting,
        CONVENTIONS,
        currency=None if play_money else money.currency(found[5]),
        time=times.moment(found[6], found[7]),
        small_blind=small,
        big_blind=big,
        table_name=table[1] or table[2],
        max_seats=int(table[3]),
        button=int(table[5]) if table[5] else None,
        entry=_entry(found[3], context.file_name) if found[3] else None,
    )


def _tidy(text: str) -> str:
    if "will be allowed" in text:  # such a line has no stack, and would end the list of seats
        text = _WAITING.sub("", text)
    # A table's first hand may print a draw for the button in place of the antes, and only their sum.
    if drawn := _BUTTON_DRAW.findall(text):
        antes = None if " posts ante " in text else _ANTES.search(text)
        ante = shown(money.amount(antes[1]) // len(drawn)) if antes else ""
        text = _BUTTON_DRAW.sub(rf"\1 posts ante {ante}" if ante else "", text)
    return text


def find_cap(raw: RawHand) -> None:
    """No header states the cap, and only the first player to reach it is said to."""
    for at, ((bettor, bet), (player, event)) in enumerate(pairwise(raw.events), 1):
        if event.verb is Verb.CAPPED and bet.verb is Verb.ADD and bettor == player:
            raw.cap = sum(e.amount for p, e in raw.events[:at] if p == player and e.verb in _PAID)
            return


def _separate_side_pot(raw: RawHand) -> None:
    """A side pot that all others fold out of may be printed as part of the returned bet."""
    stakes, folded = Counter[int](), set()
    for player, event in raw.events:
        if event.verb in _PAID:
            stakes[player] += event.amount
        elif event.verb is Verb.FOLD:
            folded.add(player)
    if len(stakes.keys() - folded) < 2:
        return
    (bettor, first), (_, second) = stakes.most_common(2)
    all_in = max(chips for player, chips in stakes.items() if player != bettor and player not in folded)
    side_pot = sum(max(0, min(chips, second) - all_in) for chips in stakes.values())
    printed = bettor, Event(Verb.RETURNED, first - second + side_pot)
    if side_pot and printed in raw.events:
        # The printed total then holds only the others' part of that pot, so it checks nothing.
        raw.events = [pair for pair in raw.events if pair != printed and pair[1].verb is not Verb.POT]
        raw.events.append((bettor, Event(Verb.WIN, side_pot)))
        raw.events.append((bettor, Event(Verb.RETURNED, first - second)))


def _complete(raw: RawHand) -> None:
    mark_if_called_off(raw)
    verbs = {event.verb for _, event in raw.events}
    if Verb.CAPPED in verbs:
        find_cap(raw)
    if Verb.WIN in verbs:  # the summary gives only the first of a player's pots
        raw.events = [pair for pair in raw.events if pair[1].verb is not Verb.SUMMARY_WIN]
        if Verb.RETURNED in verbs:
            _separate_side_pot(raw)


LAYOUT = Layout(
    header=_header,
    seat=r"Seat (\d{1,2}): (.+) \(({amount})(?:, [^()]*)?\)(?: is sitting out)?",
    player=(
        " folds{fold}",
        " checks{check}",
        " calls {call}{all_in}",
        " bets {add}{all_in}",
        " raises {add} to {amount}{all_in}",
        " caps {add}{capped}(?: and is all-in)?",
        " posts (?:the )?ante {ante}{all_in}",
        " posts (?:the )?small blind {small_blind}{all_in}",
        " posts (?:the )?big blind {big_blind}{all_in}",
        " posts {post}{all_in}",
        " posts dead {both_blinds}{all_in}",
        " (?:posts (?:the |a )?straddle|straddles?) {straddle}{all_in}",
        r" shows \[{show}\](?: \(.*)?",
        r" collected {win} from (?:main |side )?pot(?:[ -]\d+|\(\d+\)){0,2}",
        " (?:does not show|mucks hand|sits out|waits for big blind)",
        LEAVES,
    ),
    table=(
        r"Dealt to {name} \[{dealt}\]",
        r"\*\*\* FLOP(?: 1)? \*\*\* \[{flop}\]",
        r"\*\*\* TURN(?: 1)? \*\*\* \[{turn}\]",
        r"\*\*\* RIVER(?: 1)? \*\*\* \[{river}\]",
        r"\*\*\* RIVER [2-9] \*\*\* \[{other_board}\]",
        r"\*\*\* .*",
        r"(?:Main|Side) pot(?: ?\(\d+\))?(?: \d)?(?: ?\(\d+\))? {amount}(?: \| .*)?",
        r"Uncalled bet \({returned}\) returned to {name}",
        "Total pot {pot}" + r"(?: \| (?:Rake {fee}|[A-Za-z ]+ {jackpot}))?" * 3 + "{end}",
        r"Board(?: 1)? \[{board}\]",
        r"Board [2-9] \[.*",
        ".+ (?:sits out|waits for big blind)",
        *TABLE_NOTICES,
    ),
    summary=(
        r"(?: \([a-z ]+\))* (?:showed \[{show}\]|did not show) and won {summary_win}(?: with .*)?",
        r"(?: \([a-z ]+\))* (?:showed \[{show}\].*|mucked(?: \[{holds}\])?.*|(?:folded|did not show).*)",
    ),
    separator=" ",
    tidy=_tidy,
    complete=_complete,
)
FORMATS = (LAYOUT.format("wpn", "wpn", r"(?:Game Hand|Hand(?<!Unibet Hand)) #\d+ - "),)
