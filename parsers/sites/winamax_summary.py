"""Winamax's tournament summaries. Each re-entry adds a block to the file."""

import re
from collections.abc import Iterator

from parsers.game import limits
from parsers.game.errors import HandError, quoted
from parsers.game.hand import PLAY_MONEY, TournamentSummary
from parsers.sites.summary_blocks import blocks, cut_off, first, lines_of, start_time, whole_prizes
from parsers.sites.winamax import price
from parsers.text import money, times
from parsers.text.formats import Block, Context, Format

_START = "Winamax Poker - Tournament summary ?:"
_TITLE = re.compile(rf"^[ \t]*{_START} ?(?:(.{{0,300}})\((\d+)\))?", re.M)
_AMOUNT = re.compile(money.AMOUNT)
_PRICED_TICKET = re.compile(rf"Ticket ({money.AMOUNT})", re.I)

_WITHOUT_SIGN = re.compile(r"You won (?:.* \+ )?(?:Bounty )?[\d., ]+")


def _split(text: str) -> Iterator[Block]:
    entries: dict[str, dict[tuple[str, ...], Block]] = {}
    for title, block in blocks(text, _TITLE):
        # The same result twice is a copy, not a re-entry.
        result = tuple(line for line in lines_of(block.text) if line.startswith("You "))
        entries.setdefault(title[2], {}).setdefault(result, block)
    for found in entries.values():
        cut_short = {result[:length] for result in found for length in range(min(len(result), 9))}
        kept = [block for result, block in found.items() if result not in cut_short]
        yield Block("\n\n".join(block.text for block in kept), kept[0].line)


def _field(label: str, lines: list[str]) -> str:
    found = first(rf"{label} ?: *(.*)", lines)
    return found[1] if found else ""


def _rebuy_cost(lines: list[str]) -> int | None:
    total = 0
    for word in ("rebuy", "addon"):
        count, cost = _field(f"Your {word}s", lines), _field(f"{word} cost", lines)
        if count != "0" and (count or cost):
            buy_in, fee = price(cost)
            if buy_in is None or fee is None or not count.isdigit():
                return None
            total += int(count) * (buy_in + fee)
    return total


def _winnings(lines: list[str]) -> tuple[int | None, int | None, int]:
    """One entry's cash, tickets and bounties. Something won without a price leaves the first two unknown."""
    cash = tickets = bounties = 0
    priced = True
    for line in lines:
        for part in line[8:].split(" + ") if line.startswith("You won ") else ():
            if _AMOUNT.fullmatch(part):
                cash += money.amount(part)
            elif part.lower().startswith("bounty "):
                bounties += money.amount(part[7:])
            elif (ticket := _PRICED_TICKET.fullmatch(part)) and money.currency(part):
                tickets += money.amount(ticket[1])
            else:
                priced = False
    return (cash, tickets, bounties) if priced else (None, None, bounties)


def _total(amounts: list[int | None]) -> int | None:
    return None if None in amounts else sum(filter(None, amounts))


def _read(block: Block, context: Context) -> TournamentSummary:
    titles, entries = zip(
        *((title, lines_of(b.text)) for title, b in blocks(block.text, _TITLE)), strict=True
    )
    last = entries[-1]
    if not titles[0][2]:
        raise HandError(f"the tournament has no number: {quoted(last[0])}")
    started = start_time(rf" ({times.DATE_TIME}) ?(\w*)", last)
    cost = _field("Buy-In", last)
    if "You won".startswith(last[-1]) or (money.currency(cost) and _WITHOUT_SIGN.fullmatch(last[-1])):
        raise cut_off()
    buy_in, fee = price(cost)
    currency = money.currency(cost + _field("Prizepool", last))
    entrants = _field("Registered players", last)
    finish = first(r"You finished in (\d+)\w* place", last)
    place = int(finish[1]) if finish else None
    cash, tickets, bounties = zip(*map(_winnings, entries), strict=True)
    prize, ticket = _total(list(cash)), _total(list(tickets))
    # A winner who is paid nothing has won a seat that the summary does not mention.
    if place in (None, 1) and not prize and not ticket:
        prize = ticket = None
    # Summaries that leave the bounty out of the buy-in leave it out of the winnings too.
    bounties_told = any(bounties) or cost.count("+") > 1 or _field("Type", last) != "knockout"
    pool = money.amount(printed) if _AMOUNT.fullmatch(printed := _field("Prizepool", last)) else None
    return TournamentSummary(
        "winamax",
        titles[0][2],
        name=titles[0][1],
        player=_field("Player", last) or None,
        started_at=context.timestamp(times.moment(*started.groups()), "winamax"),
        currency=PLAY_MONEY if "_play_" in context.file_name else currency,
        buy_in=buy_in,
        fee=fee,
        re_entries=len(entries) - 1,
        rebuy_cost=_total(list(map(_rebuy_cost, entries))),
        entrants=int(entrants) if entrants.isdigit() else None,
        place=place,
        prize=prize,
        ticket=ticket,
        bounties=sum(bounties) if bounties_told else None,
        format="knockout" if _field("Type", last) == "knockout" else None,
        prize_pool=pool,
        prizes=whole_prizes([prize], pool),
        speed=_field("Speed", last)[: limits.FIELD_CHARACTERS] or None,
    )


FORMATS = (Format("winamax.summary", "winamax", _START, _read, r"\((\d+)\)", _split, is_summary=True),)
