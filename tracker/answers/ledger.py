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

    def of(self, currency: str | None) -> list[Line]:
        return [line for line in self.lines if line.currency == currency]

    def figures(self) -> dict[str, Any]:
        others = sorted({line.currency for line in self.lines} - {str(self.currency)})
        return {
            "currency": self.currency,
            **totals(self.of(self.currency)),
            "players": sorted(
                {f"{line.player} on {line.site}" for line in self.lines if line.player and line.played}
            ),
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
    return max(sorted(filter(None, weights)), key=weights.__getitem__, default=None)


def _played(population: Population) -> list[Line]:
    return [Line(*row) for row in population.unconverted().remembered("money").rows()]


def main_players(population: Population) -> dict[str, str | None]:
    """In each room, and under NO_ROOM in all, the hero who has played most. An entry that names nobody is theirs."""
    real = [line for line in _played(population.all_play()) if line.currency != "play"]
    rooms = {site: [line for line in real if line.site == site] for site in {line.site for line in real}}
    return {site: _most_played(lines, "player") for site, lines in (rooms | {NO_ROOM: real}).items()}


def _typed(population: Population, main: dict[str, str | None], notes: list[str]) -> list[Line]:
    if (entries := population.entries()) is None:
        hidden = population.filters.but(player=(), in_currency=()).in_words()
        notes.append(f"This is only the play that the filters pick ({hidden}), without your entries.")
        return []
    aliases = {name: alias for _, name, alias in population.source.rows("FROM aliases")}
    lines = [
        Line(
            row["on"],
            site,
            player,
            row["currency"],
            ENTRY_KINDS[row["kind"]],
            row["amount"],
            row["on"],
            0,
            True,
        )
        for row in entries
        for site in [row["site"] or NO_ROOM]
        for player in [aliases.get(row["player"], row["player"]) or main.get(site, main[NO_ROOM])]
    ]
    if "site" in population.filters and any(
        not row["site"] for row in population.in_any("site").entries() or ()
    ):
        notes.append("Entries that name no room are left out.")
    if not population.people:
        return lines
    names = {aliases.get(name, name) for person in population.people for _, name in person.accounts}
    return [line for line in lines if line.player in names]


def _with_rakeback(lines: list[Line], population: Population, notes: list[str]) -> list[Line]:
    """A room's rate estimates what is still to come, so it stops at the last payment that was recorded."""
    paid = [row for row in population.all_play().entries() or () if row["kind"] == "rakeback"]
    found = [line for line in lines if line.kind != "rakeback" or line.is_typed]
    for site, text in population.settings.rakeback.items():
        share, last = (
            percentage(text),
            max((row["on"] for row in paid if row["site"] in (site, None)), default=None),
        )
        due = [
            line._replace(amount=round(line.amount * share / 100, 2))
            for line in lines
            if (line.site, line.kind, line.is_typed) == (site, "rakeback", False)
            and (not last or (line.day or date.min) > last)
        ]
        found += due
        since = f" after {last}, when the last was recorded" * bool(last)
        notes += [f"Rakeback includes {share:f}% of the cash-game rake at {site}{since}."] * bool(due)
    return found


def of(population: Population) -> Money:
    """In the currency asked for, else the home currency; else nothing is converted, and the main play's leads."""
    population, notes, main = population.one_person(), list[str](), main_players(population)
    target = next(iter(population.filters["in_currency"]), population.settings.currency)
    rates = population.source.rates_to(target) if target else None
    lines = [
        line
        for line in _played(population)
        if line.currency != "play" or (rates and rates.counts_as_money(line.site))
    ]
    if population.people and population.look_up("SELECT NOT bool_or(is_hero) FROM selected"):
        notes.append("This is an opponent, in the hands that you have. Your entries are left out.")
    else:
        lines += _typed(population, main, notes)
    if not population.people and not population.is_crowd:
        # Two heroes in one room are two people, unless an alias says otherwise.
        here = {
            site: _most_played([x for x in lines if x.site == site and x.played], "player")
            for site in {x.site for x in lines}
        }
        owners = {site: player or main.get(site, main[NO_ROOM]) for site, player in here.items()}
        apart = {
            (x.player, x.site) for x in lines if owners[x.site] not in (x.player, None) and x.site != NO_ROOM
        }
        apart |= {
            (x.player, x.site)
            for x in lines
            if x.site == NO_ROOM and x.player not in (*main.values(), *owners.values())
        }
        lines = [line for line in lines if (line.player, line.site) not in apart]
        names = wording.names(
            sorted(f"{player or 'summaries without a name'} on {site}" for player, site in apart)
        )
        notes += [
            f"Kept apart: {names}. Choose a player to see theirs; an alias joins one person's names."
        ] * bool(apart)
    lines = sorted(
        (_converted(line, rates) for line in _with_rakeback(lines, population, notes)),
        key=lambda line: line.day or date.min,
    )
    if unknown := population.unconverted().look_up(
        "SELECT count(*) FROM selected_tournaments WHERE profit ISNULL"
    ):
        notes.append(
            f"Left out, since the cost or result is unknown: {wording.count(unknown, 'tournament')}."
        )
    currency = rates.target if rates else _most_played(lines, "currency")
    if rates and rates.note:
        notes.append(rates.note)
    elif any(line.currency != currency for line in lines):
        notes.append("Other currencies are listed apart. Choose one to convert to, and they are added up.")
    return Money(currency, lines, notes, rates.note if rates else "")


def _converted(line: Line, rates: Rates | None) -> Line:
    """To the cent, so that every row and column that is printed adds up."""
    # What the user typed is in real money, whatever a club's chips are worth.
    rate = rates and rates.of(line.currency, None if line.is_typed else line.site, line.rate_day)
    if not (rates and rate) or (rate == 1 and line.currency == rates.target):
        return line
    return line._replace(currency=rates.target, amount=round(line.amount * rate, 2))
