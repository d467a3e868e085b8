"""Full Tilt's tournament summaries: prices, a list of finishers, and last the hero's place."""

import re

from parsers.game import limits
from parsers.game.errors import CutOffError, HandError, quoted
from parsers.game.hand import PLAY_MONEY, TournamentSummary
from parsers.sites.fulltilt import CONVENTIONS, moment, tournament_id
from parsers.sites.summary_blocks import whole_prizes
from parsers.text import money
from parsers.text.formats import Block, Context, Format

_TITLE = re.compile(r".*? Tournament Summary (.*) \((\d+)\)(?: Match (\d+))?.*")
_FIELD = re.compile(r"(Buy-In|Rebuy|Add-On|Knockout Bounty|Total Prize Pool|Tournament started): (.*)")
_ENTRANTS = re.compile(r"(\d[\d,]*) Entries")
_COUNTED = re.compile(r".+ (?:performed|received) (\d{1,4}) (Rebuy|Add-On|Knockout Bounty)(?: Award)?s?")
_FINISHER = re.compile(r"(\d+): (.+)")
_FINISH = re.compile(r"(.+) finished in (\d+)(?:st|nd|rd|th) place")
_SUM = rf"(T?{money.AMOUNT}(?: FTPs?| Play Chips)?)"
_PRICE = re.compile(rf"{_SUM}(?: \+ {_SUM})?")
_AWARD = re.compile(rf"{_SUM}( .*(?:Ticket|Token|Entry|Package|Seat))?", re.I)


def _all(pattern: re.Pattern[str], lines: list[str]) -> list[re.Match[str]]:
    return list(filter(None, map(pattern.fullmatch, lines)))


def _currency(text: str) -> str:
    """Full Tilt Points are a currency of their own."""
    return "FTP" if "FTP" in text else money.currency(text) or PLAY_MONEY


def _awards(finishers: list[re.Match[str]], player: str, place: str) -> set[str]:
    """What the list gives for a place: "" is nothing, and places can be shared."""
    rows = [row[2] for row in finishers if row[1] == place]
    own = {row[len(player) + 2 :] for row in rows if row == player or row.startswith(f"{player}, ")}
    return own or {row.partition(", ")[2] for row in rows}


def _winnings(awards: list[set[str]], currency: str | None) -> tuple[int | None, int | None, str | None]:
    """Cash, tickets and their currency; unknown unless every award has a worth in the buy-in's currency."""
    cash = tickets = 0
    for listed in awards:
        if listed == {""}:
            continue
        found = _AWARD.fullmatch(min(listed)) if len(listed) == 1 else None
        if not found or currency not in (None, _currency(found[1])):
            return None, None, currency
        currency, worth = _currency(found[1]), money.amount(found[1])
        cash, tickets = (cash, tickets + worth) if found[2] else (cash + worth, tickets)
    return cash, tickets, currency


def _read(block: Block, context: Context) -> TournamentSummary:
    lines = [line.strip()[: limits.LINE_CHARACTERS] for line in block.text.split("\n")]
    title = _TITLE.fullmatch(lines[0])
    if not title:
        raise HandError(f"the header is not understood: {quoted(lines[0])}")
    fields = {found[1]: found[2] for found in _all(_FIELD, lines)}
    finishes = _all(_FINISH, lines)
    if not finishes and "Tournament is still in progress" not in lines:
        raise CutOffError("the summary is cut off before the result")

    price = _PRICE.fullmatch(fields.get("Buy-In", ""))
    buy_in, fee = (money.amount(part or "0") for part in price.groups()) if price else (None, None)
    currency = _currency(price[1]) if price and (buy_in or fee) else None

    # In a multi-entry tournament, each of the hero's entries has its own finish.
    finishers = _all(_FINISHER, lines)
    awards = [_awards(finishers, finish[1], finish[2]) for finish in finishes[:100]]
    prize, ticket, currency = _winnings(awards, currency) if finishes else (None, None, currency)

    counted = [(found[2], int(found[1])) for found in _all(_COUNTED, lines)]

    def worth(*kinds: str) -> int | None:
        own = [(fields.get(kind), count) for kind, count in counted if kind in kinds]
        sums = [count * money.amount(each) for each, count in own if each]
        return sum(sums) if len(sums) == len(own) else None

    started = moment(fields["Tournament started"]) if "Tournament started" in fields else None
    entrants = _all(_ENTRANTS, lines)
    pool = _winnings([{fields.get("Total Prize Pool", "")}], currency)[0] or None
    listed = (_winnings([{row[2].rpartition(", ")[2]}], currency)[:2] for row in finishers if ", " in row[2])
    return TournamentSummary(
        "fulltilt",
        tournament_id(title[2], title[3]),
        title[1][: limits.FIELD_CHARACTERS],
        player=finishes[0][1] if finishes else None,
        started_at=context.timestamp(started, "fulltilt", CONVENTIONS.time_zone),
        currency=currency or (money.currency(price[1]) if price else None),
        buy_in=buy_in,
        fee=fee,
        re_entries=len(finishes) - 1 if finishes else None,
        rebuy_cost=worth("Rebuy", "Add-On"),
        entrants=int(entrants[0][1].replace(",", "")) if entrants else None,
        place=min((int(finish[2]) for finish in finishes), default=None),
        prize=prize,
        ticket=ticket,
        bounties=worth("Knockout Bounty"),
        format="knockout" if "Knockout Bounty" in fields else None,
        bounty_buy_in=money.amount(fields["Knockout Bounty"]) if "Knockout Bounty" in fields else None,
        prize_pool=pool,
        prizes=whole_prizes(((cash or 0) + (ticket or 0) for cash, ticket in listed), pool),
    )


FORMATS = (
    Format(
        "fulltilt_summary",
        "fulltilt",
        r"Full ?Tilt ?Poker Tournament Summary ",
        _read,
        hand_id=r"\((\d{5,})\)",
        is_summary=True,
    ),
)
