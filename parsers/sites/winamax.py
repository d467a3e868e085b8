"""Winamax. No line returns a bet: those chips are inside `collected`. The printed pot is after rake."""

import re
from collections import Counter
from dataclasses import replace
from functools import lru_cache

from parsers.game.errors import HandError, quoted
from parsers.game.events import Conventions, PrintedPot, RawHand, Uncalled, Verb
from parsers.game.hand import PLAY_MONEY, Entry
from parsers.sites.seat_bounties import note_bounties
from parsers.sites.table_notices import LEAVES, TABLE_NOTICES, mark_if_called_off
from parsers.sites.winamax_prices import Price, price, with_bounty
from parsers.text import games, money, times
from parsers.text.formats import Block, Context
from parsers.text.lines import Layout

CONVENTIONS = Conventions(Uncalled.IN_WINNINGS, PrintedPot.WITHOUT_FEES)
_LIVE_BLINDS = replace(CONVENTIONS, dead_blinds_in_raises=True)

_HEADER = re.compile(
    rf"Winamax Poker - (.*) - HandId: #([\d-]+) - ([^()]*)\(([^()]*)\) - ({times.DATE_TIME}) ?(\w*)"
)
_TABLE = re.compile(r"Table:? '(.*)' (\d+)-max(?: \((real|play) money\))?(?: Seat #?(\d+) is the button)?")
_TOURNAMENT = re.compile(r'Tournament "(.*)" buyIn: (.*?)(?: level: \d+)?')
_TOURNAMENT_ID = re.compile(r"\((\d+)\)#\d+$")
_ADDED = frozenset(
    {Verb.SMALL_BLIND, Verb.BIG_BLIND, Verb.POST, Verb.STRADDLE, Verb.CALL, Verb.ADD, Verb.BOTH_BLINDS}
)


@lru_cache(maxsize=1024)
def _entry(title: str, table_name: str, currency: str | None) -> Entry:
    found, number = _TOURNAMENT.fullmatch(title), _TOURNAMENT_ID.search(table_name)
    if not found or not number:
        raise HandError(f"the tournament is not understood: {quoted(table_name if found else title)}")
    currency = money.currency(found[2]) or currency or PLAY_MONEY
    cost = price(found[2])
    return Entry(number[1], found[1], currency, knockout=bool(cost.bounty_buy_in), **cost._asdict())


def _header(lines: list[str], context: Context) -> RawHand:
    found = _HEADER.fullmatch(lines[0])
    if not found:
        raise HandError(f"the first line is not understood: {quoted(lines[0])}")
    game, betting = games.game(found[3]), games.betting(found[3])
    table = next(filter(None, map(_TABLE.fullmatch, lines)), None)
    if not table:
        raise HandError(f"the table line is not understood: {quoted(lines[-1])}")
    ante, small, big = [0, 0, *map(money.amount, found[4].split("/"))][-3:]
    if betting == "fl":  # the header gives the bet sizes
        small, big = 0, small
    # Exports drop the euro sign.
    currency = money.currency(found[4]) or ("EUR" if table[3] == "real" else None)
    currency = None if table[3] == "play" else currency
    return RawHand(
        "winamax",
        found[2],
        game,
        betting,
        CONVENTIONS,
        currency=currency,
        time=times.moment(found[5], found[6]),
        small_blind=small,
        big_blind=big,
        ante=ante,
        table_name=table[1],
        max_seats=int(table[2]),
        button=int(table[4]) if table[4] else None,
        entry=_entry(found[1], table[1], currency) if found[1].startswith("Tournament") else None,
    )


def _surplus(raw: RawHand) -> int:
    """What went into the pot beyond what came out, if blinds posted out of position were dead."""
    bets: Counter[int] = Counter()
    surplus = 0
    for player, (verb, amount, *_) in raw.events:
        if verb is Verb.TOTAL or verb in _ADDED:
            amount -= bets[player] if verb is Verb.TOTAL else 0
            bets[player] += min(amount, raw.big_blind) if verb is Verb.BOTH_BLINDS else amount
            surplus += amount
        elif verb in (Verb.DEAD, Verb.ANTE, Verb.HOUSE):
            surplus += amount
        elif verb in (Verb.WIN, Verb.FEE):
            surplus -= amount
        elif verb in (Verb.FLOP, Verb.TURN, Verb.RIVER):
            bets.clear()
    return surplus


def _complete(raw: RawHand) -> None:
    mark_if_called_off(raw)
    raw.anonymous = any(re.fullmatch(r"Incognito \d+", seat.name) for seat in raw.seats)
    missed = [(at, player, event) for at, (player, event) in enumerate(raw.events) if event.verb is Verb.DEAD]
    for at, player, event in missed:
        # Both missed blinds may be printed as one small blind, followed by a big blind of nothing.
        if event.amount > raw.big_blind:
            raw.events[at] = player, event._replace(verb=Verb.BOTH_BLINDS)
    if missed and _surplus(raw):
        raw.conventions = _LIVE_BLINDS


_RAKE = r" \| (?:No rake|Rake {fee}){end}"
LAYOUT = Layout(
    header=_header,
    seat=r"Seat (\d{1,2}): (.+) \(({amount})(?:, [^()]*)?\)",
    player=(
        " folds{fold}",
        " checks{check}",
        " calls {call}{all_in}",
        " bets {add}{all_in}",
        " raises (?:{amount} )?to {total}{all_in}",
        " posts ante {ante}{all_in}",
        " posts small blind {small_blind}{all_in}",
        " posts big blind {big_blind}{all_in}",
        " posts small blind {dead}{all_in} out of position(?: and is all-in)?",
        " posts big blind {post}{all_in} out of position(?: and is all-in)?",
        " (?:posts straddle|straddles) {straddle}{all_in}",
        r" shows \[{show}\](?: \(.*)?",
        r" collected {win} from (?:main |side )?pot(?: \d+)? ?(?:\((?:HI|LO)\))?",
        LEAVES,
        r" den(?:y|ies) (?:\w+ blind|[SB]B(?: 0€?)?)",
    ),
    table=(
        r"Dealt to {name} \[{dealt}\]",
        r"\*\*\* FLOP \*\*\* \[{flop}\]",
        r"\*\*\* TURN \*\*\* \[{turn}\]",
        r"\*\*\* RIVER \*\*\* \[{river}\]",
        r"\*\*\* .*",
        "(?:Escape|Hold-up|Splash|Drop)(?: to)? Pot ?: (?:total )?{house}",
        r"Total pot [\d.,]+[kM]€?" + _RAKE,  # rounded, so it checks nothing
        "Total pot {pot}" + _RAKE,
        r"Board: \[{board}\]",
        *TABLE_NOTICES,
        r".+ den(?:y|ies) (?:\w+ blind|[SB]B(?: 0€?)?)",
    ),
    summary=(
        r"(?: \([a-z ]+\))* (?:showed \[{show}\] and )?won {summary_win}(?: with .*)?",
        r"(?: \([a-z ]+\))* (?:showed \[{show}\].*|mucked(?: \[{holds}\])?.*|folded.*)",
    ),
    separator=" ",
    complete=_complete,
)


def _read(block: Block, context: Context) -> RawHand:
    raw = LAYOUT.read(block, context)
    note_bounties(raw, block.text)
    if raw.bounties and (entry := raw.entry):
        printed = Price(entry.buy_in, entry.fee, entry.bounty_buy_in)
        raw.entry = entry._replace(**with_bounty(printed, [min(raw.bounties.values())])._asdict())
    return raw


_PLAIN = LAYOUT.format("winamax", "winamax", r"Winamax Poker - (?!Tournament summary)", r"HandId: #([\d-]+)")
FORMATS = (replace(_PLAIN, read=_read),)
