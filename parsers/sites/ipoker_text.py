"""iPoker hands as PokerTracker exports them. Ids, seats and names are the XML's, and so are the keys."""

import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise

from parsers.game.chips import UNIT
from parsers.game.errors import HandError, quoted
from parsers.game.events import TABLE, Conventions, Event, PrintedPot, RawHand, Uncalled, Verb
from parsers.game.hand import Entry
from parsers.sites.table_notices import LEAVES, TABLE_NOTICES, mark_if_called_off
from parsers.sites.turn_order import put_in_turn
from parsers.sites.unclear_blinds import find_big_blind, name_all_in_posts
from parsers.text import games, money, times
from parsers.text.cards import cards
from parsers.text.formats import Block, Context
from parsers.text.lines import Layout

# Older clients count an uncalled bet as won. A player who antes and then sits out gets no fold.
CONVENTIONS = Conventions(Uncalled.EITHER, PrintedPot.WITHOUT_FEES, silent_folds=True)
_RETURNS_BETS = replace(CONVENTIONS, uncalled=Uncalled.RETURNED)

_AMOUNT = money.AMOUNT
_HEADER = re.compile(
    rf"GAME #(\d+):?(?: Version:\S+)?(?: Uncalled:\w)? (.*?)(?: -)? ({times.DATE_TIME})(?:[ /](.*))?"
)
_STAKES = re.compile(rf"({_AMOUNT})/({_AMOUNT})")
_TABLE = re.compile(r"Table (?!Size\b|Info:)(.*?)((?:, \d{5,}\b[^,(]*?)*)(?: ?\(Tournament: (.*)\))?")
_SIZE = re.compile(r"Table (?:Info: )?Size:? (\d+)")
_NUMBER = re.compile(r"(?:, |\(#)(\d{5,})")
_PRICE = re.compile(rf"{_AMOUNT}(?: ?\+ ?{_AMOUNT}){{0,2}}")
_STACK = re.compile(r"\(([^()\n]*) in chips\)")
_DEALER = re.compile(r"^ *Seat (\d+): .* in chips\) +DEALER *$", re.M)
_UNKNOWN_STACK = 100_000 * UNIT  # given to everyone, where the source had no stacks
_DEAL = (TABLE, Event(Verb.DEALT))  # the line that heads the hole cards
_STREETS = (Verb.FLOP, Verb.TURN, Verb.RIVER)
_LIVE = (Verb.SMALL_BLIND, Verb.BIG_BLIND, Verb.POST, Verb.STRADDLE, Verb.CALL, Verb.ADD, Verb.TOTAL)


def _entry(table: re.Match[str] | None) -> Entry:
    """The table's own number comes before the tournament's. Of a price's parts, the fee is the least."""
    numbers = _NUMBER.findall(table[1] + table[2]) if table else []
    if not table or not numbers:
        raise HandError("the tournament's number is missing")
    name, _, price = (table[3] or "").partition("Buy-In:")
    entry = Entry(numbers[-1], name.strip() or table[1])
    if not _PRICE.fullmatch(price.strip()):
        return entry
    parts = [money.amount(part) for part in price.split("+")]
    paid = [part for part in parts if part]
    fee = parts[1] if len(parts) == 2 else min(paid) if len(paid) > 1 else 0
    return entry._replace(currency=money.currency(price), buy_in=sum(parts) - fee, fee=fee)


def _header(lines: list[str], context: Context) -> RawHand:
    found = _HEADER.fullmatch(lines[0])
    if not found:
        raise HandError(f"the first line is not understood: {quoted(lines[0])}")
    table, size = next(filter(None, map(_TABLE.fullmatch, lines)), None), _SIZE.search("\n".join(lines))
    stakes = _STAKES.search(found[2])
    words = found[2][: stakes.start()] if stakes else found[2]
    betting = games.betting(words) or ("fl" if "L" in words.split() else None)
    small, big = map(money.amount, stakes.groups()) if stakes else (0, 0)
    if betting == "fl":  # the header gives the bet sizes
        small, big = 0, small
    return RawHand(
        "ipoker",
        found[1],
        games.game(words),
        betting,
        _RETURNS_BETS if " Uncalled:Y " in lines[0] else CONVENTIONS,
        currency=money.currency(found[2]),
        time=times.moment(found[3], found[4] or ""),
        small_blind=small,
        big_blind=big,
        table_name=table[1] if table else None,
        max_seats=int(size[1]) if size else None,
        entry=_entry(table) if "Tournament" in found[2] or (table and table[3]) else None,
    )


def _cards(text: str) -> str:
    """Suits come first here, as in `D10`."""
    return cards(" ".join([card[1:] + card[0] for card in re.findall(r"[^\s\[\]]+", text)]))


def _name_posts(raw: RawHand) -> None:
    """A newcomer's post is printed as one more big blind, with any dead small blind added to it."""
    if _DEAL in raw.events:
        deal = raw.events.index(_DEAL)
        raw.events[: deal + 1] = name_all_in_posts(raw.events[:deal])
    full = raw.big_blind = raw.big_blind or find_big_blind(raw)
    bigs = [at for at, (_, event) in enumerate(raw.events) if event.verb is Verb.BIG_BLIND]
    due = min(bigs, key=lambda at: raw.events[at][1].amount > full, default=None)
    for at in bigs:
        player, event = raw.events[at]
        if at != due:
            verb = Verb.STRADDLE if event.amount >= 2 * full else Verb.BOTH_BLINDS
            raw.events[at] = player, event._replace(verb=verb)


def _find_all_ins(raw: RawHand) -> None:
    """Without stacks, only a call for less than the bet tells that a player had no more."""
    put_in, bets = Counter[int](), Counter[int]()
    for player, (verb, chips, _, _) in raw.events:
        if verb in _STREETS:
            bets.clear()
        elif verb is Verb.ANTE:
            put_in[player] += chips
        elif verb in _LIVE or verb is Verb.BOTH_BLINDS:
            chips -= bets[player] if verb is Verb.TOTAL else 0
            put_in[player] += chips
            bets[player] += min(chips, raw.big_blind) if verb is Verb.BOTH_BLINDS else chips
            if verb in (Verb.CALL, Verb.ADD) and bets[player] < max(bets.values()):
                raw.seats[player] = raw.seats[player]._replace(stack=put_in[player])


def _read(block: Block, context: Context) -> RawHand:
    raw = LAYOUT.read(block, context)
    stack, dealer = _STACK.search(block.text), _DEALER.search(block.text)
    raw.currency = raw.currency or (money.currency(stack[1]) if stack else None)
    raw.button = int(dealer[1]) if dealer else None
    heroes = {player for player, event in raw.events if event.verb is Verb.DEALT and event.cards}
    named = {player for player, seat in enumerate(raw.seats) if seat.name != f"Player {seat.number}"}
    raw.anonymous = len(named) < 2 and named <= heroes
    _name_posts(raw)
    mark_if_called_off(raw)
    # Hands that came through a converter can list a call above its bet.
    if any(a.verb in _STREETS and b.verb is Verb.CALL for (_, a), (_, b) in pairwise(raw.events)):
        put_in_turn(raw)
    if not raw.entry and all(seat.stack == _UNKNOWN_STACK for seat in raw.seats):
        _find_all_ins(raw)
    return raw


LAYOUT = Layout(
    header=_header,
    seat=r"Seat (\d{1,2}): (.+) \(({amount}) in chips\)(?: +DEALER)?",
    player=(
        ": Fold{fold}",
        ": Check{check}",
        ": Call {call}",
        r": Raise \(NF\) {total}",
        ": (?:Bet|All-?in|Raise(?: to)?) {add}",  # `Raise to` is chips added, too
        ": (?:Post )?Ante {ante}",
        ": (?:Post )?SB {small_blind}",
        ": (?:Post )?BB {big_blind}",
        ": (?:Post )?Straddle {straddle}",
        r": Shows \[{show}\].*",
        r": Mucks \[{holds}\].*",
        ": wins {win}",
        ":?" + LEAVES,
    ),
    table=(
        r"\*\*\* HOLE CARDS \*\*\*{dealt}",
        r"Dealt to {name} \[{dealt}\]",
        r"\*\*\* FLOP \*\*\* \[{flop}\]",
        r"\*\*\* TURN \*\*\* \[{turn}\]",
        r"\*\*\* RIVER \*\*\* \[{river}\]",
        r"\*\*\* .*",
        r"Uncalled bet \({returned}\) returned to {name}",
        "Total pot {pot} Rake {fee}{end}",
        *TABLE_NOTICES,
    ),
    read_cards=_cards,
)
FORMATS = (replace(LAYOUT.format("ipoker.text", "ipoker", r"GAME #(?<!\wGAME #)\d+:? "), read=_read),)
