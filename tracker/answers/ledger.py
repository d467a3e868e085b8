"""One true figure for one person's money: what play won, what was paid and given back, and what they typed in."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from datetime import date
from decimal import Decimal
from typing import Any, NamedTuple

from reports import wording
from tracker.amounts import percentage
from tracker.errors import one_of
from tracker.selection.population import Population
from tracker.selection.rates import Rates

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
    **dict.fromkeys(("cash_winnings", "tournament_winnings", "rakeback", "bonuses", "live"), 1),
    "expenses": -1,
    "deposits": 1,
    "withdrawals": -1,
    "rake_paid": 0,
    "tournament_fees": 0,
}
NO_ROOM = "elsewhere"
_UNKNOWN = "unknown_results"  # the kind of a line that counts tournaments, and holds no money
Owners = dict[str, str | None]  # a player for each room


class Line(NamedTuple):
    day: date | None
    site: str
    player: str | None
    currency: str
    kind: str  # one of SIGNS
    amount: Decimal
    rate_day: date | None  # in UTC, where `day` is the user's
    played: int = 0  # in hands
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
    notes: list[str]
    conversion: str = ""  # the one of the notes that names the rates
    not_counted: str = ""  # and the one that names the entries that are elsewhere

    def of(self, currency: str | None) -> list[Line]:
        return [line for line in self.lines if line.currency == currency]

    def figures(self) -> dict[str, Any]:
        others = sorted({line.currency for line in self.lines} - {str(self.currency)})
        players = {f"{line.player} on {line.site}" for line in self.lines if line.player and line.played}
        return {
            "currency": self.currency,
            **totals(self.of(self.currency)),
            "players": sorted(players),
            "rooms": [row for row in self.by("room") if row["currency"] == self.currency],
            "other_currencies": [{"currency": each, **totals(self.of(each))} for each in others],
            "notes": self.notes,
        }

    def by(self, group: str) -> list[dict[str, Any]]:
        """A row per group and currency. `balance` is what that room or period added."""
        group = one_of(group, GROUPS, "grouping")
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
    return {
        **sums,
        "winnings": sums["cash_winnings"] + sums["tournament_winnings"],
        "profit": profit,
        "balance": balance,
    }


def _most_played(lines: Iterable[Line], part: str) -> Any:
    """Without any play, the commonest among the entries."""
    weights: Counter[Any] = Counter()
    for line in lines:
        weights[getattr(line, part)] += 1000 * line.played + line.is_typed
    return max(sorted(filter(None, +weights)), key=weights.__getitem__, default=None)


def _played(population: Population) -> list[Line]:
    return [Line(*row) for row in population.unconverted().remembered("money").rows()]


def _owners(lines: list[Line]) -> Owners:
    played = [line for line in lines if line.played]
    rooms = {line.site for line in played}
    return {site: _most_played((line for line in played if line.site == site), "player") for site in rooms}


def main_players(population: Population) -> Owners:
    """In each room, and under NO_ROOM in all, the hero who has played most. An entry that names nobody is theirs."""
    real = [line for line in _played(population.all_play()) if line.currency != "play"]
    return _owners(real) | {NO_ROOM: _most_played(real, "player")}


def _aliases(population: Population) -> dict[str, str]:
    return dict(population.source.rows("SELECT player, alias FROM aliases"))


def _entries(population: Population, main: Owners) -> list[Line]:
    """Everyone's, in its rooms, currencies and dates."""
    aliases, lines = _aliases(population), []
    for row in population.entries() or ():
        site = row["site"] or NO_ROOM
        day = row["on"]
        kind = ENTRY_KINDS[row["kind"]]
        player = aliases.get(row["player"], row["player"]) or main.get(site, main[NO_ROOM])
        lines.append(Line(day, site, player, row["currency"], kind, row["amount"], day, is_typed=True))
    return lines


def _own_entries(population: Population, main: Owners) -> tuple[list[Line], str]:
    """And a note of those that one might look for here in vain."""
    if population.entries() is None:
        picked = population.filters.but(player=(), in_currency=()).in_words()
        return [], f"This is only the play that the filters pick ({picked}), without your entries."
    if population.people and population.is_opponents():
        return [], "This is an opponent, in the hands that you have. Your entries are left out."
    aliases = _aliases(population)
    names = {aliases.get(name, name) for person in population.people for _, name in person.accounts}
    own = [line for line in _entries(population, main) if not names or line.player in names]
    loose = [row for row in population.in_any("site").entries() or () if not row["site"]]
    if loose and "site" in population.filters:
        return own, "Entries that name no room are left out."
    if names and main[NO_ROOM] not in names and any(not row["player"] for row in loose):
        return own, f"Entries that name no room and no player count for {main[NO_ROOM] or 'nobody'}."
    return own, ""


def _of_one_person(lines: list[Line], main: Owners) -> tuple[list[Line], str]:
    """Two heroes in one room are two people, unless an alias says otherwise. The one who played most stays."""
    owners = main | {site: player for site, player in _owners(lines).items() if player}

    def is_own(line: Line) -> bool:
        if line.site == NO_ROOM:
            return line.player in (*main.values(), *owners.values())
        return owners.get(line.site, main[NO_ROOM]) in (line.player, None)

    apart = {
        f"{line.player or 'summaries without a name'} on {line.site}"
        for line in lines
        if not is_own(line) and line.kind != _UNKNOWN
    }
    names = wording.names(sorted(apart), 4)
    note = f"Kept apart: {names}. Choose a player to see theirs; an alias joins one person's names."
    return list(filter(is_own, lines)), note if apart else ""


def _with_rakeback(lines: list[Line], population: Population, main: Owners) -> tuple[list[Line], list[str]]:
    """A room's rate estimates what is still to come, so it stops at the last payment that was recorded.

    Until then, a line of rakeback that was not typed holds the rake that the rate is paid on.
    """
    paid = [line for line in _entries(population.all_play(), main) if line.kind == "rakeback"]
    raked = [line for line in lines if line.kind == "rakeback" and not line.is_typed]
    found = [line for line in lines if line.kind != "rakeback" or line.is_typed]
    notes = []
    for site, player in sorted({(line.site, line.player or "") for line in raked}):
        if site not in population.settings.rakeback:
            continue
        share = percentage(population.settings.rakeback[site])
        days = [line.day for line in paid if line.site in (site, NO_ROOM) and line.player == player]
        last = max(filter(None, days), default=None)
        due = [
            line._replace(amount=round(line.amount * share / 100, 2))
            for line in raked
            if (line.site, line.player) == (site, player) and (not last or (line.day or date.min) > last)
        ]
        if due:
            since = f" after {last}, when the last was recorded" if last else ""
            notes.append(f"Rakeback includes {share:f}% of the cash-game rake at {site}{since}.")
            found += due
    return found, notes


def of(population: Population) -> Money:
    """In the currency asked for, else the home currency; else nothing is converted, and the main play's leads."""
    population, main = population.one_person(), main_players(population)
    target = next(iter(population.filters["in_currency"]), population.settings.currency)
    rates = population.source.rates_to(target) if target else None
    lines = [
        line
        for line in _played(population)
        if line.currency != "play" or (rates and rates.counts_as_money(line.site))
    ]
    entries, not_counted = _own_entries(population, main)
    lines, apart = lines + entries, ""
    if not population.people and not population.is_crowd:
        lines, apart = _of_one_person(lines, main)
    unknown = int(sum(line.amount for line in lines if line.kind == _UNKNOWN))
    lines, of_rakeback = _with_rakeback([line for line in lines if line.kind != _UNKNOWN], population, main)
    lines = sorted((_converted(line, rates) for line in lines), key=lambda line: line.day or date.min)
    currency = rates.target if rates else _most_played(lines, "currency")
    conversion = rates.note if rates else ""
    left_out = f"Left out, since the cost or result is unknown: {wording.count(unknown, 'tournament')}."
    notes = [left_out if unknown else "", not_counted, apart, *of_rakeback, conversion]
    if not conversion and any(line.currency != currency for line in lines):
        notes.append("Other currencies are listed apart. Choose one to convert to, and they are added up.")
    return Money(currency, lines, list(filter(None, notes)), conversion, not_counted)


def _converted(line: Line, rates: Rates | None) -> Line:
    """To the cent, so that every row and column that is printed adds up."""
    # What the user typed is in real money, whatever a club's chips are worth.
    rate = rates and rates.of(line.currency, None if line.is_typed else line.site, line.rate_day)
    if not (rates and rate) or (rate == 1 and line.currency == rates.target):
        return line
    return line._replace(currency=rates.target, amount=round(line.amount * rate, 2))
