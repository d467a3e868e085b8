"""One true figure for the money: what play won, what was paid and given back, and what the user typed in."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from datetime import UTC, date, datetime
from decimal import Decimal
from typing import Any, NamedTuple

from reports import wording
from tracker.amounts import percentage
from tracker.errors import one_of
from tracker.queries import dates
from tracker.queries.conditions import words
from tracker.queries.filters import Filter
from tracker.queries.rates import Rates
from tracker.queries.selection import Selection

# What the user may record, with the figure that each adds to.
ENTRY_KINDS = {
    "deposit": "deposits",
    "withdrawal": "withdrawals",
    "rakeback": "rakeback",
    "bonus": "bonuses",
    "live": "live",
    "expense": "expenses",
}
# How each figure moves the balance. Rake and fees are already out of the winnings.
SIGNS = {
    "cash_winnings": 1,
    "tournament_winnings": 1,
    "rake_paid": 0,
    "tournament_fees": 0,
    "rakeback": 1,
    "bonuses": 1,
    "live": 1,
    "expenses": -1,
    "deposits": 1,
    "withdrawals": -1,
}
NO_ROOM = "elsewhere"
_FOR_ENTRIES = {"site", "currency", "since", "until", "player"}


class Line(NamedTuple):
    day: date | None
    site: str
    currency: str
    kind: str  # one of SIGNS
    amount: Decimal
    rate_day: date | None  # in UTC, where `day` is the user's
    is_typed: bool = False


GROUPS: dict[str, Callable[[Line], str]] = {
    "room": lambda line: line.site,
    "year": lambda line: f"{line.day:%Y}" if line.day else "undated",
    "month": lambda line: f"{line.day:%Y-%m}" if line.day else "undated",
    "day": lambda line: f"{line.day}" if line.day else "undated",
}


class Money(NamedTuple):
    currency: str | None
    lines: list[Line]  # in order of day; those in other currencies could not or were not to be converted
    players: list[str]
    notes: list[str]
    conversion: str = ""  # the one of the notes that names the rates

    def of(self, currency: str | None) -> list[Line]:
        return [line for line in self.lines if line.currency == currency]

    def figures(self) -> dict[str, Any]:
        others = sorted({line.currency for line in self.lines} - {str(self.currency)})
        return {
            "currency": self.currency,
            **totals(self.of(self.currency)),
            "players": self.players,
            "rooms": [row for row in self.by("room") if row["currency"] == self.currency],
            "other_currencies": [{"currency": each, **totals(self.of(each))} for each in others],
            "notes": self.notes,
        }

    def by(self, group: str) -> list[dict[str, Any]]:
        """A row per group and currency. `balance` is what that room or period added."""
        group = one_of({"site": "room"}.get(group, group), GROUPS, "grouping")
        found: dict[tuple[str, str], list[Line]] = defaultdict(list)
        for line in self.lines:
            found[GROUPS[group](line), line.currency].append(line)
        return [{group: key[0], "currency": key[1], **totals(found[key])} for key in sorted(found)]


def totals(lines: Iterable[Line]) -> dict[str, Decimal]:
    sums = dict.fromkeys(SIGNS, Decimal(0))
    for line in lines:
        sums[line.kind] += line.amount
    balance = sum((SIGNS[kind] * amount for kind, amount in sums.items()), Decimal(0))
    profit = balance - sums["deposits"] + sums["withdrawals"]
    winnings = sums["cash_winnings"] + sums["tournament_winnings"]
    return {"winnings": winnings, **sums, "profit": profit, "balance": balance}


def entries(selection: Selection) -> list[dict[str, Any]]:
    """Everything that the user has recorded, in order of day."""
    rows = [
        {"entry": int(number), **row, "amount": Decimal(row["amount"]), "on": date.fromisoformat(row["on"])}
        for number, row in selection.snapshot.records("money").items()
    ]
    return sorted(rows, key=lambda row: (row["on"], row["entry"]))


def _typed_lines(selection: Selection, roomless: bool) -> list[Line]:
    filter, settings = selection.filter, selection.settings
    ends = [
        dates.span(text, settings)[end] if text else default.replace(tzinfo=UTC)
        for end, text, default in ((0, filter.since, datetime.min), (1, filter.until, datetime.max))
    ]
    their_rooms = "SELECT site FROM selected WHERE is_hero UNION SELECT site FROM selected_tournaments"
    rooms = (
        filter.player
        and selection.refiltered(Filter(player=filter.player)).query(their_rooms)["site"].to_list()
    )
    return [
        Line(
            row["on"],
            row["site"] or NO_ROOM,
            row["currency"],
            ENTRY_KINDS[row["kind"]],
            row["amount"],
            row["on"],
            True,
        )
        for row in entries(selection)
        if ends[0] <= dates.span(str(row["on"]), settings)[0] < ends[1]
        and (not filter.site or row["site"] in words(filter.site.lower()) or (roomless and not row["site"]))
        and (not filter.player or row["site"] in (*rooms, None))
        and (not filter.currency or row["currency"] in words(filter.currency.upper()))
    ]


def money(selection: Selection, *, roomless: bool = False) -> Money:
    """In the currency asked for, else the home currency; else nothing is converted, and the latest leads.

    `roomless` keeps the entries that name no room, even under a filter by room.
    """
    settings, target = selection.settings, selection.filter.in_currency or selection.settings.currency
    rates, plain = selection.rates_to(target) if target else None, selection.narrowed(in_currency=None)
    lines = [Line(*row) for row in plain.run("money").rows()]
    lines = [
        line for line in lines if line.currency != "play" or (rates and rates.counts_as_money(line.site))
    ]
    notes = []
    for site, text in settings.rakeback.items():
        share = percentage(text)
        if paid := [line for line in lines if (line.site, line.kind) == (site, "rake_paid")]:
            lines += [line._replace(kind="rakeback", amount=line.amount * share / 100) for line in paid]
            notes.append(f"Rakeback includes {share:f}% of the cash-game rake at {site}.")
    if selection.filter.player and plain.query("SELECT NOT bool_or(is_hero) FROM selected").item():
        notes.append("This is an opponent, in the hands that you have. Your entries are left out.")
    elif selection.filter.narrowing <= _FOR_ENTRIES:
        lines += _typed_lines(selection, roomless)
    elif entries(selection):
        notes.append("Your entries are left out, since they can be filtered only by room, currency and date.")
    lines = sorted((_converted(line, rates) for line in lines), key=lambda line: line.day or date.min)

    if unknown := plain.query("SELECT count(*) FROM selected_tournaments WHERE profit ISNULL").item():
        notes.append(
            f"Left out, since the cost or result is unknown: {wording.count(unknown, 'tournament')}."
        )
    currency = rates.target if rates else lines[-1].currency if lines else None
    if rates and rates.note:
        notes.append(rates.note)
    elif any(line.currency != currency for line in lines):
        notes.append("Other currencies are listed apart. Choose one to convert to, and they are added up.")
    names = plain.query(
        "SELECT DISTINCT player || ' on ' || site FROM "
        "(SELECT player, site FROM selected WHERE kind = 'cash' UNION SELECT player, site FROM selected_tournaments) "
        "WHERE player NOTNULL ORDER BY ALL"
    )
    return Money(currency, lines, names.to_series().to_list(), notes, rates.note if rates else "")


def _converted(line: Line, rates: Rates | None) -> Line:
    # What the user typed is in real money, whatever a club's chips are worth.
    rate = rates and rates.of(line.currency, None if line.is_typed else line.site, line.rate_day)
    if rates and rate:
        line = line._replace(currency=rates.target, amount=line.amount * rate)
    return line._replace(amount=round(line.amount, 4))
