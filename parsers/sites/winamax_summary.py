"""Winamax's tournament summaries. Each re-entry adds a block to the file."""

import re
from collections.abc import Iterator

from parsers.game import limits
from parsers.game.errors import HandError, quoted
from parsers.game.hand import PLAY_MONEY, TournamentSummary
from parsers.sites.summary_blocks import (
    UNENDED,
    blocks,
    cut_off,
    first,
    lines_of,
    maybe_cut_off,
    start_time,
    whole_prizes,
)
from parsers.sites.winamax_prices import price, with_bounty
from parsers.text import money, times
from parsers.text.formats import Block, Context, Format

_START = "Winamax Poker - Tournament summary ?:"
_TITLE = re.compile(rf"^[ \t]*{_START} ?(?:(.{{0,300}})\((\d+)\))?", re.M)
_AMOUNT = re.compile(money.AMOUNT)
_PRICED_TICKET = re.compile(rf"Ticket ({money.AMOUNT})", re.I)

_WITHOUT_SIGN = re.compile(r"You won (?:.* \+ )?(?:Bounty )?[\d., ]+")
_PRIZE_ONLY = re.compile(r"You won (?!.*Bounty).*")
_OPEN_END = re.compile(r"You won (?:.* \+|(?:.* \+ )?(?:B|Bo|Bou|Boun|Bount|Bounty))")


def _split(text: str) -> Iterator[Block]:
    entries: dict[str, dict[tuple[str, ...], Block]] = {}
    for title, block in blocks(text, _TITLE):
        # The same result twice is a copy, not a re-entry.
        result = tuple(line for line in lines_of(block.text) if line.startswith("You "))
        entries.setdefault(title[2], {}).setdefault(result, block)
    for found in entries.values():
        cut_short = {result[:length] for result in found for length in range(min(len(result), 9))}
        kept = [block for result, block in found.items() if result not in cut_short]
        *_, final = found.values()
        if final not in kept and not any(block.text.startswith(final.text) for block in kept):
            kept.append(final)  # a re-entry that is cut off, and no copy
        yield Block("\n\n".join(block.text for block in kept), kept[0].line, kept[-1].preamble)


def _field(label: str, lines: list[str]) -> str:
    found = first(rf"(?:Mode ?: *\w*?)?{label} ?: *(.*)", lines)  # older files run the type into the mode
    return found[1] if found else ""


def _rebuy_cost(lines: list[str]) -> int | None:
    total = 0
    for word in ("rebuy", "addon"):
        count, cost = _field(f"Your {word}s", lines), _field(f"{word} cost", lines)
        if count != "0" and (count or cost):
            buy_in, fee, _ = price(cost)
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
    is_unsigned = money.currency(cost) and _WITHOUT_SIGN.fullmatch(last[-1])
    if "You won".startswith(last[-1]) or is_unsigned or _OPEN_END.fullmatch(last[-1]):
        raise cut_off()
    currency = money.currency(cost + _field("Prizepool", last))
    entrants = int(count) if (count := _field("Registered players", last)).isdigit() else None
    pool = money.amount(printed) if _AMOUNT.fullmatch(printed := _field("Prizepool", last)) else None
    finish = first(r"You finished in (\d+)\w* place", last)
    place = int(finish[1]) if finish else None
    cash, tickets, bounties = zip(*map(_winnings, entries), strict=True)
    prize, ticket = _total(list(cash)), _total(list(tickets))
    # A winner who is paid nothing has won a seat that the summary does not mention.
    if place is None or (place == 1 and not prize and not ticket):
        prize = ticket = None
    paid = price(cost)
    is_knockout = bool(_field("Type", last).lower() == "knockout" or paid.bounty_buy_in or any(bounties))
    # Only summaries that print the bounty's part of the price are sure to print the bounties won.
    bounties_told = any(bounties) or not is_knockout or (paid.bounty_buy_in and place)
    if block.preamble == UNENDED and paid.bounty_buy_in and _PRIZE_ONLY.fullmatch(last[-1]):
        raise maybe_cut_off()
    if is_knockout:  # some years' prize pools hold the bounties
        paid = with_bounty(paid, [pool / entrants - (paid.buy_in or 0)] if pool and entrants else [])
    return TournamentSummary(
        "winamax",
        titles[0][2],
        name=titles[0][1],
        player=_field("Player", last) or None,
        started_at=context.timestamp(times.moment(*started.groups()), "winamax"),
        currency=PLAY_MONEY if "_play_" in context.file_name else currency,
        buy_in=paid.buy_in,
        fee=paid.fee,
        bounty_buy_in=paid.bounty_buy_in,
        re_entries=len(entries) - 1,
        rebuy_cost=_total(list(map(_rebuy_cost, entries))),
        entrants=entrants,
        place=place,
        prize=prize,
        ticket=ticket,
        bounties=sum(bounties) if bounties_told else None,
        format="knockout" if is_knockout else None,
        prize_pool=pool,
        prizes=whole_prizes([prize], pool),
        speed=_field("Speed", last)[: limits.FIELD_CHARACTERS] or None,
    )


FORMATS = (Format("winamax.summary", "winamax", _START, _read, r"\((\d+)\)", _split, is_summary=True),)
