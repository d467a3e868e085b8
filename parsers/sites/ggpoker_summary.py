"""GGPoker's tournament summaries. What the hero received includes any bounties."""

import re
from collections.abc import Iterable

from parsers.game.hand import PLAY_MONEY, TournamentSummary
from parsers.sites.ggpoker import CONVENTIONS
from parsers.sites.summary_blocks import blocks, cut_off, first, lines_of, start_time, whole_prizes
from parsers.text import money, times
from parsers.text.formats import Block, Context, Format

_START = r"Tournament #(\d+), (.{0,300})\nBuy-in:"
_TITLE = re.compile(rf"^[ \t]*{_START}", re.M)
_SUM = r"([^\d\s+]{0,4}) ?(\d[\d,]*(?:\.\d+)?)"
_AWARD = re.compile(rf"{money.NO_PRIZE_POOL}{_SUM}( .*(?:Entry|Ticket).*| Entry.*| Ticket.*)?", re.I)
_NO_CHIPS = re.compile(r"0 chips?", re.I)  # out before the second day


def _split(text: str) -> Iterable[Block]:
    return {title[1]: block for title, block in blocks(text, _TITLE)}.values()


def _amount(digits: str) -> int:
    """Buy-ins do have three decimals here, as in `$1.125`."""
    return money.exact(digits.replace(",", ""))


def _price(text: str) -> tuple[int | None, int | None, int | None]:
    """Buy-in, fee and bounty part, from prize pool, fee and bounty. A lone amount is the whole cost."""
    if text.lower().startswith("free"):
        return 0, 0, None
    parts = [re.fullmatch(_SUM, part.strip()) for part in text.split("+")]
    amounts = [_amount(part[2]) for part in parts if part]
    if len(amounts) < len(parts):
        return None, None, None
    fee = amounts.pop(1) if len(amounts) > 1 else 0
    return sum(amounts), fee, sum(amounts[1:]) or None


def _winnings(text: str, currency: str | None) -> tuple[int | None, int | None]:
    """Cash and tickets; unknown if any part is something else, such as chips for a second day."""
    cash = tickets = 0
    for part in text.split("+"):
        if _NO_CHIPS.fullmatch(part.strip()):
            continue
        found = _AWARD.fullmatch(part.strip())
        if not found:
            return None, None
        amount = _amount(found[2])
        if amount and (money.currency(found[1]) or PLAY_MONEY) != currency:
            return None, None
        cash, tickets = (cash, tickets + amount) if found[3] else (cash + amount, tickets)
    return cash, tickets


def _listed_award(lines: list[str]) -> re.Match[str] | None:
    """Spin & Gold ends with the place, and gives the prize only in the list. A cut sentence may hide more."""
    told = [line for line in lines if line.startswith("Y")]
    whole = len(told) == 1 and first(r"You finished .* place\.?$", told)
    return first(r"\d+\w* : Hero, (.*)", lines) if whole else None


def _read(block: Block, context: Context) -> TournamentSummary:
    title, cost, *lines = lines_of(block.text)
    number, _, name = title.removeprefix("Tournament #").partition(", ")
    cost = cost.removeprefix("Buy-in:").strip()
    started = start_time(rf" ({times.DATE_TIME}) ?(\w*)", lines)
    buy_in, fee, bounty_buy_in = _price(cost)
    entrants = first(r"(\d[\d,]*) Players", lines)
    pool = first(r"Total Prize Pool: (.*)", lines)
    currency = money.currency(cost) or (PLAY_MONEY if buy_in else money.currency(pool[1] if pool else ""))
    finish = first(r"You finished (?:the tournament )?in (\d+)\w* place", lines)
    received = first(r"You .*?received a total of (.*)\.$", lines)
    # A decimal point looks like the full stop, but the list of places gives the same amount.
    if received and first(rf"\d+\w* : Hero, {re.escape(received[1])}\.\d*[1-9]", lines):
        raise cut_off()
    re_entries = first(r"You made (\d+) re-?(?:entr|buy)", lines)
    advanced = first(r"You .*(?:advanced|qualified) (?:to|for) .*\bDay", lines)
    award = received or _listed_award(lines)
    prize, ticket = _winnings(award[1], currency) if award and not advanced else (None, None)
    prize_pool = _winnings(pool[1], currency)[0] if pool else None
    return TournamentSummary(
        "ggpoker",
        number,
        name=name.rpartition(", ")[0] or None,
        player="Hero",
        started_at=context.timestamp(times.moment(*started.groups()), "ggpoker", CONVENTIONS.time_zone),
        currency=currency,
        buy_in=buy_in,
        fee=fee,
        re_entries=int(re_entries[1]) if re_entries else 0 if award else None,
        entrants=int(entrants[1].replace(",", "")) if entrants else None,
        place=int(finish[1]) if finish and not advanced else None,
        prize=prize,
        ticket=ticket,
        bounties=None if prize is None else 0,
        format="knockout" if bounty_buy_in else None,
        prize_pool=prize_pool,
        prizes=whole_prizes([prize], prize_pool),
        bounty_buy_in=bounty_buy_in,
        bounties_in_prize=True,
        own_clock=not started[2],
    )


FORMATS = (Format("ggpoker.summary", "ggpoker", _START, _read, split=_split, is_summary=True),)
