"""The Winning Poker Network until 2019. It prints no zone, limit, table size or tournament number."""

import re
from dataclasses import replace

from parsers.game.chips import CENT
from parsers.game.errors import HandError, quoted
from parsers.game.events import Conventions, Fees, MostRake, PrintedPot, RawHand, Uncalled, Verb
from parsers.game.hand import Entry
from parsers.sites.table_notices import LEAVES, TABLE_NOTICES, mark_if_called_off
from parsers.sites.wpn import find_cap
from parsers.text import games, money, times
from parsers.text.formats import Context
from parsers.text.lines import Layout

CONVENTIONS = Conventions(Uncalled.EITHER, PrintedPot.WITHOUT_FEES, time_zone="ET")
# The jackpot drop was taken before it was printed.
_EARLY_CONVENTIONS = replace(
    CONVENTIONS, fees=Fees.UNDERSTATED, most_rake=MostRake(0.05, 0, cap=3), hidden_fee=25 * CENT
)
_JACKPOT_PRINTED_FROM = 2016

_STARTED = re.compile(rf"Game started at: ({times.DATE_TIME}) ?(\w*)")
_GAME = re.compile(r"Game ID: (\d+) ([\d.,]+)/([\d.,]+) (.*)\(([^()]*)\)(?: (\d+)-max)?")
_BUTTON = re.compile(r"Seat (\d+) is the button")
_TOURNAMENT_TABLE = re.compile(r"(.*), Table \d+")
_FILE_NAME = re.compile(r"(?<![A-Za-z\d])T(\d+)-G\d")
_FIXED_LIMIT = re.compile(r"\b(?:FL|Fixed|(?<!No.)(?<!Pot.)Limit)\b", re.I)
_PREFIX = re.compile(r"^[ \t]*\*?Player ", re.M)
_NAMELESS = re.compile(
    r"^\*?Player  (?:has|ante|posts|straddle|folds|checks|calls|bets|raises|allin)\b", re.M
)
_RESULTS = frozenset({Verb.SUMMARY_PUT_IN, Verb.SUMMARY_GAIN, Verb.SUMMARY_LOSS})
_LIVE = frozenset({Verb.SMALL_BLIND, Verb.BIG_BLIND, Verb.BOTH_BLINDS, Verb.STRADDLE, Verb.CALL, Verb.ADD})


def _entry(title: str, day: str, file_name: str) -> Entry | None:
    table, number = _TOURNAMENT_TABLE.fullmatch(title), _FILE_NAME.search(file_name)
    if title and not table and not number:
        return None
    name = table[1] if table else title
    # The number is only in the file's name. If that was changed, the title and day stand in.
    return Entry(number[1] if number else f"{day} {name}".strip(), name or None)


def _header(lines: list[str], context: Context) -> RawHand:
    started = _STARTED.fullmatch(lines[0])
    found = next(filter(None, map(_GAME.fullmatch, lines)), None)
    if not started or not found:
        raise HandError(f"the header is not understood: {quoted(lines[:2][-1 if started else 0])}")
    time, title, button = times.moment(*started.groups()), found[4].strip(), _BUTTON.fullmatch(lines[-1])
    return RawHand(
        "wpn",
        found[1],
        games.game(found[5]),
        "fl" if _FIXED_LIMIT.search(title) else None,
        CONVENTIONS if time.year >= _JACKPOT_PRINTED_FROM else _EARLY_CONVENTIONS,
        currency=None if title.startswith(("PM ", "Play Money")) else "USD",
        time=time,
        small_blind=money.amount(found[2]),
        big_blind=money.amount(found[3]),
        table_name=title or None,
        max_seats=int(found[6]) if found[6] else None,
        button=int(button[1]) if button else None,
        entry=_entry(title, time.date().isoformat(), context.file_name),
    )


def _tidy(text: str) -> str:
    if _NAMELESS.search(text):
        raise HandError("the room left out the name of a player who takes part")
    return _PREFIX.sub("", text)


def _overbets(raw: RawHand) -> bool:
    """Whether someone bets more than pot limit allows."""
    pot, bets = raw.big_blind, dict[int, int]()  # a blind's leeway for short and missing blinds
    for player, (verb, chips, _, _) in raw.events:
        if verb in (Verb.FLOP, Verb.TURN, Verb.RIVER):
            bets.clear()
        elif verb in (Verb.ANTE, Verb.DEAD):
            pot += chips
        elif verb in _LIVE:
            own = bets.get(player, 0)
            if verb is Verb.ADD and chips > pot + 2 * (max(bets.values(), default=0) - own):
                return True
            pot, bets[player] = pot + chips, own + chips
    return False


def _complete(raw: RawHand) -> None:
    mark_if_called_off(raw)
    find_cap(raw)
    # Files of observed hands can leave everything in the summary at zero, but for what is collected.
    if not any(event.amount for _, event in raw.events if event.verb in _RESULTS):
        raw.events = [pair for pair in raw.events if pair[1].verb not in _RESULTS]
    # At fixed limit the header gives the bet sizes, which are twice the blinds.
    halves = {Verb.SMALL_BLIND: raw.small_blind // 2, Verb.BIG_BLIND: raw.small_blind}
    antes = {player: event.amount for player, event in raw.events if event.verb is Verb.ANTE}
    full = [
        event
        for player, event in raw.events
        if event.verb in halves and event.amount + antes.get(player, 0) < raw.seats[player].stack
    ]
    if full and raw.small_blind < raw.big_blind and all(e.amount <= halves[e.verb] for e in full):
        raw.betting, raw.small_blind, raw.big_blind = "fl", 0, raw.small_blind
    elif raw.betting is None:
        raw.betting = "pl" if raw.game.startswith("omaha") and not _overbets(raw) else "nl"


_RESULT = (
    r"\. ?Bets: {summary_put_in}\. Collects: {summary_win}\. "
    r"(?:Wins: {summary_gain}|Loses: {summary_loss})\.?"
)
LAYOUT = Layout(
    header=_header,
    seat=r"Seat (\d{1,2}): (.+) \(({amount})\)\.?",
    player=(
        " folds{fold}",
        " checks{check}",
        r" calls \({call}\)",
        r" (?:bets|raises|allin) \({add}\)",
        r" caps \({add}\){capped}",
        " allin{capped}",  # disconnect protection
        r" (?:posts )?ante \({ante}\)",
        r" has small blind \({small_blind}\)",
        r" has big blind \({big_blind}\)",
        r" posts \({both_blinds}\)",
        r" posts \({dead}\) as a dead bet",
        r" straddles? \({straddle}\)",
        r" received card: \[{dealt}\]",
        r" received a card\.{holds}",
        r" shows: [^\[\]]*\[{show}\][^\[\]:]*?" + _RESULT,
        r" mucks \(does not show: \[{holds}\]\)" + _RESULT,
        r" (?:mucks \(does not show cards\)|does(?: not|n't) show cards)" + _RESULT,
        r" (?:mucks cards|sitting out|wait BB|is timed out\.|is disconnected\D*)",
        LEAVES,
    ),
    table=(
        r"\*\*\* FLOP \*\*\*: \[{flop}\]",
        r"\*\*\* TURN \*\*\*: \[{turn}\]",
        r"\*\*\* RIVER \*\*\*: \[{river}\]",
        r"\*\*\* .*|-+ Summary -+",
        r"Uncalled bet \({returned}\) returned to {name}",
        r"Pot: {pot}(?:\. Rake:? {fee})?(?:\. JP fee:? {jackpot})?\.?",
        r"Board: \[{board}\]",
        "Game ended at: .*{end}",
        # Players who sat down during the hand are listed too.
        r".*show cards\. ?Bets: 0\. Collects: 0\. (?:Wins|Loses): 0\.?",
        r".+ (?:sitting out|wait BB|is timed out\.)",
        *TABLE_NOTICES,
    ),
    separator=" ",
    tidy=_tidy,
    complete=_complete,
)
FORMATS = (LAYOUT.format("wpn.old", "wpn", r"Game started at: \d", r"Game ID: (\d+)"),)
