"""PokerStars' tournament summaries, as the client saves them and as the room mails them; other brands' too.

A summary lists every entrant. The hero is the one in the place that `You finished` names.
"""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from parsers.game.errors import CutOffError
from parsers.game.hand import PLAY_MONEY, TournamentSummary
from parsers.sites.pokerstars_brands import ANY_NAME, BRANDS, TAKEN, brand_of
from parsers.sites.pokerstars_header import printed_time
from parsers.sites.summary_blocks import blocks, first, lines_of, start_time, whole_prizes
from parsers.text import money, times
from parsers.text.formats import Block, Context, Format

_TITLE = r" Tournament #(\d+),"
_OWN = "PokerStars|Full Tilt"
_FIELD_FOLLOWS = r"(?=.*+(?:\n.*+){0,8}?\n *\d+ players)"  # an unknown name alone proves nothing
_OPENING = re.compile(rf"^[ \t]*({ANY_NAME}){_TITLE}", re.M)
_SENTENCES = re.compile(r"(?<=\.) ?(?=You )")
_ROW = re.compile(r"(\d{1,7}): (.+) \((?:[^()]|\([^()]*\))*\),(.*)")
_RE_ENTRY = re.compile(r" \[\d+\]$")
_SUM = rf"(?:[A-Z]{{3}} )?{money.AMOUNT}(?: ?[A-Z]{{2,3}}\b)?"
_CASH = re.compile(rf"({_SUM})(?: \([\d.,]+ ?%\))?")
_TICKET = re.compile(rf"{money.NO_PRIZE_POOL}({money.AMOUNT}) .*Ticket(?: \([\d.,]+ ?%\))?", re.I)
_REBUYS = re.compile(rf"You made (?!.*re-?entr).*(?:re-?buy|add-?on).* total of ({_SUM})", re.I)
_POINTS = re.compile(r"\d ?(FPP|SC)\b")
_QUALIFIED = "(qualified for the target tournament)"
_PLAYING = "still playing"
_MOST_IN_A_SPIN = 8


class _Row(NamedTuple):
    place: int
    name: str
    award: str


def _split(text: str) -> Iterable[Block]:
    """The last summary of each tournament."""
    return {found.groups(): block for found, block in blocks(text, _OPENING)}.values()


def _currency(text: str) -> str | None:
    points = _POINTS.search(text)
    return points[1] if points else money.currency(text)


def _price(text: str) -> tuple[int | None, int | None]:
    parts = [part.strip() for part in re.split("[/+]", text)]
    if not all(re.fullmatch(_SUM, part) for part in parts):
        return None, None
    amounts = list(map(money.amount, parts))
    fee = amounts.pop() if len(amounts) > 1 else 0
    return sum(amounts), fee


def _bounty_part(price: str) -> int | None:
    """The middle one of three."""
    return sum(map(money.amount, re.split("[/+]", price)[1:-1])) or None


def _worth(text: str, currency: str | None) -> int | None:
    """An amount, unless it is in another currency than the buy-in. A bare `$` is any dollar."""
    named = _currency(text) or PLAY_MONEY
    if named != currency and not ("$" in text and "USD" not in text and currency in ("CAD", "AUD")):
        return None
    buy_in, fee = _price(text)
    return None if buy_in is None or fee is None else buy_in + fee


def _winnings(award: str, currency: str | None, notes: list[str]) -> tuple[int | None, int | None]:
    """Cash and tickets; both unknown if something was won whose worth is not stated."""
    cash: int | None = 0
    ticket: int | None = 0
    if _QUALIFIED in award:
        target = first(r"Target Tournament #\d+ Buy-In: (.*)", notes)
        award, ticket = award.replace(_QUALIFIED, "").strip(), _worth(target[1], currency) if target else None
    if found := _CASH.fullmatch(award):
        cash = _worth(found[1], currency)
    elif (found := _TICKET.fullmatch(award)) and money.currency(found[1]) and "+" not in award:
        ticket = _worth(found[1], currency)
    elif award:
        cash = None
    return (None, None) if cash is None or ticket is None else (cash, ticket)


def _hero(rows: list[_Row], place: int | None, names: Iterable[str]) -> str | None:
    # Those still playing are numbered too, but in alphabetical order.
    placed = {row.name for row in rows if row.place == place and row.award != _PLAYING}
    known = {row.name for row in rows}.intersection(names)
    found = (placed & known or placed) if placed else known
    return found.pop() if len(found) == 1 else None


def _with_result(
    summary: TournamentSummary, rows: list[_Row], notes: list[str], context: Context
) -> TournamentSummary:
    finish = first(r"You finished (?:the tournament )?in (\d+)\w* place", notes)
    place = int(finish[1]) if finish else None
    greeting = first(r"Dear (.+),$", notes)
    name = greeting[1] if greeting else _hero(rows, place, context.heroes.get(summary.site, ()))
    own = [row for row in rows if row.name == name]
    finished = first("You finished", notes)
    stated = first(r"You made (\d+) re-?entr", notes)
    re_entries = max(int(stated[1]) if stated else 0, len(own) - 1) if stated or own or finished else None
    summary = summary._replace(player=name, re_entries=re_entries)
    if any(row.award == _PLAYING for row in own) or first("You are still playing", notes):
        return summary

    # Without the hero's name, the prize is known if all who might be the hero won the same.
    possible = {row.award for row in rows if row.award != _PLAYING and place in (None, row.place)}
    credited = first(rf".*\bAn? ({_SUM}) award has been credited", notes)
    if own:
        awards = [row.award for row in own]
        place = place or min(row.place for row in own)
    elif credited:
        awards = [credited[1]]
    elif finished and len(possible) == 1:
        awards = list(possible)
    else:
        return summary._replace(place=place)
    won = [_winnings(award, summary.currency, notes) for award in awards]
    prize, ticket = sum(cash or 0 for cash, _ in won), sum(ticket or 0 for _, ticket in won)
    if (None, None) in won or (place == 1 and not prize + ticket):
        return summary._replace(place=place)
    return summary._replace(place=place, prize=prize, ticket=ticket)


def _is_knockout(summary: TournamentSummary, pool: int | None) -> bool:
    """Nothing says so, but the prize pool leaves the bounties out. A Spin & Go's is some times the price."""
    if not (pool and summary.buy_in and summary.entrants):
        return False
    is_spin = summary.entrants <= _MOST_IN_A_SPIN and not pool % (summary.buy_in + (summary.fee or 0))
    return pool < 0.9 * summary.buy_in * summary.entrants and not is_spin


def _read(block: Block, context: Context) -> TournamentSummary:
    title = _OPENING.match(block.text.lstrip())
    if not title:
        raise CutOffError("the summary's first line is missing")
    brand = brand_of(title[1])
    rows, notes, lines = [], [], lines_of(block.text)
    for line in lines:
        if row := _ROW.fullmatch(line):
            rows.append(_Row(int(row[1]), _RE_ENTRY.sub("", row[2]), row[3].strip()))
        else:
            notes += _SENTENCES.split(line)
    clock = rf"({times.DATE_TIME}) ?(\(?\w*\)?)"
    started = start_time(rf"[ -]+{clock}(?: \[{clock}\])?", lines)
    time = printed_time(*started.groups())

    cost, pool = first(r"Buy-In: *(.*)", notes), first(r"Total Prize Pool: *(.*)", notes)
    free = first(r"(?:Buy-In: *)?Freeroll", notes)
    buy_in, fee = (0, 0) if free else _price(cost[1]) if cost else (None, None)
    currency = _currency(cost[1] if cost else "") or (PLAY_MONEY if buy_in else None)
    entrants = first(r"(\d+) players", notes)
    if entrants and _ROW.fullmatch(lines[-1]) and len(rows) < int(entrants[1]) and rows[-1].award != _PLAYING:
        rows[-1] = rows[-1]._replace(award="unknown")  # the file ends here, perhaps within the prize
    rebuys = list(filter(None, map(_REBUYS.match, notes)))
    bounties = first(rf"You (?:collected|won|received) \d+ bount.* total of ({_SUM})", notes)
    summary = TournamentSummary(
        brand.site,
        title[2],
        started_at=context.timestamp(time, brand.site, brand.conventions.time_zone),
        currency=currency or _currency(pool[1] if pool else ""),
        buy_in=buy_in,
        fee=fee,
        bounty_buy_in=_bounty_part(cost[1]) if cost and buy_in else None,
        rebuy_cost=sum(money.amount(found[1]) for found in rebuys) if rebuys else None,
        entrants=int(entrants[1]) if entrants else None,
    )
    prize_pool = sum(filter(None, _winnings(pool[1], summary.currency, notes))) or None if pool else None
    listed = (
        _winnings(row.award, summary.currency, notes) for row in rows if row.award not in ("", _PLAYING)
    )
    prizes = whole_prizes(((cash or 0) + (ticket or 0) for cash, ticket in listed), prize_pool)
    is_knockout = summary.bounty_buy_in or _is_knockout(summary, prize_pool)
    is_satellite = first(r"Target Tournament|.*\bSatellite$", notes[:8])
    format = "satellite" if is_satellite else "knockout" if is_knockout or bounties else None
    summary = summary._replace(prize_pool=prize_pool, prizes=prizes, format=format)
    if bounties:
        summary = summary._replace(bounties=money.amount(bounties[1]))
    elif not is_knockout:
        summary = summary._replace(bounties=0)
    return _with_result(summary, rows, notes, context)


_FORMAT = Format(
    "pokerstars.summary", "pokerstars", f"(?:{_OWN}){_TITLE}", _read, split=_split, is_summary=True
)
FORMATS = (
    _FORMAT,
    *(
        replace(_FORMAT, name=f"pokerstars.{site}_summary", site=site, start=re.escape(brand.name) + _TITLE)
        for site, brand in BRANDS.items()
    ),
    replace(
        _FORMAT,
        name="pokerstars.other_summary",
        start=rf"(?m)^ *(?!(?:{TAKEN}){_TITLE}){ANY_NAME}{_TITLE}{_FIELD_FOLLOWS}",
        last_resort=True,
    ),
)
