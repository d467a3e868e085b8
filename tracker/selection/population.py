"""Exactly which play is meant. A feature that needs other play asks for it here by name, and never edits filters."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime
from decimal import Decimal
from typing import TYPE_CHECKING, Any

import polars as pl

from parsers.game.hand import STREETS
from tracker import definitions
from tracker.errors import UsageError
from tracker.selection import counting, dates, filters, user_sql
from tracker.selection.filters import Filters
from tracker.selection.lookups import ALL, LAST
from tracker.selection.options import OPTIONS, Trait
from tracker.selection.rates import Rates
from tracker.selection.source import Query, Source
from tracker.selection.values import DAWN, Period, Person, Session, is_typed
from tracker.settings import Settings
from tracker.store.snapshot import Snapshot
from tracker.text import quoted

if TYPE_CHECKING:
    import pyarrow as pa

    from tracker.selection.scopes import Scope

Row = dict[str, Any]
_RATES: Row = {"rate_site": str, "rate_currency": str, "rate_day": pl.Date, "rate": float, "target": str}
_DAYS_PLAYED = """SELECT DISTINCT site, currency, played_at::DATE FROM selected
UNION SELECT site, currency, started_at::DATE FROM selected_tournaments ORDER BY ALL"""
_MOST_REMEMBERED = 200
_NO_SESSION = Session(0, datetime.fromtimestamp(1, UTC), datetime.fromtimestamp(0, UTC))
# Columns that say which games were played, and nothing of how they went; and the tables to look them up in.
_OF_THE_GAME = {
    *("site", "played_at", "kind", "game", "betting", "currency", "max_seats", "scope", "source_file"),
    *("is_hero", "has_hero", "hero", "player", "hand_key", "hands", "player_hands", "tournaments"),
    *("tournament_id", "tournament_name", "name", "started_at"),
    *("buy_in", "fee", "entrants", "format", "speed"),
}
# In a tournament, these tell how far the player got.
_OF_A_CASH_GAME = {"hand_id", "table_name", "small_blind", "big_blind", "ante", "players"}
_SHOWN_CARDS = {*definitions.OF_CARDS, "made_hand"}
_OF_ONE_PLAYER = {*_SHOWN_CARDS, "is_hero", "cards_always_known"}
_STAT_FILTERS = ("did", "passed", "chance")
_OF_ENTRIES = {"site", "currency", "since", "until", "player"}


def _none_of(people: Iterable[Person]) -> str:
    """As a `where`, so that a link to the pool's hands leaves them out too."""
    return " AND ".join(
        f"(site, player) <> ({quoted(site)}, {quoted(name)})" if site else f"player <> {quoted(name)}"
        for person in people
        for site, name in person.accounts
    )


@dataclass(frozen=True, eq=False)
class Population:
    """Queries read it as `selected`, `selected_seats`, `selected_hands`, `selected_decisions`, `selected_nodes` and
    `selected_tournaments`. Other tables of hands are for joining to those, and may lack hands of other dates."""

    source: Source
    filters: Filters
    scopes: tuple["Scope", ...] = ()  # the games that it was narrowed to, for advice

    @classmethod
    def resolve(cls, source: Source, given: Mapping[str, Any]) -> "Population":
        """`last` is the latest session that the other filters match."""
        found = cls(source, filters.parse(given, source.lookups))
        if found.filters["session"] != (LAST,):
            return found
        rest = found._but(session=(), in_currency=())
        latest = rest.look_up("SELECT max(played_at) FROM selected WHERE has_hero") if rest.filters else None
        begun = [each for each in source.lookups.every_session() if latest is None or each.start <= latest]
        return found._but(session=begun[-1:] or [_NO_SESSION])

    @classmethod
    def of_everyone(cls, snapshot: Snapshot) -> "Population":
        return cls(Source(snapshot), Filters(everyone=[True]))

    @property
    def snapshot(self) -> Snapshot:
        return self.source.snapshot

    @property
    def settings(self) -> Settings:
        return self.source.settings

    @property
    def people(self) -> tuple[Person, ...]:
        """Those who are named; none means the hero, unless `is_crowd`."""
        return self.filters["player"]

    @property
    def is_crowd(self) -> bool:
        """Several people are meant as one sample."""
        return len(self.people) > 1 or (not self.people and bool(self.filters.only(Trait.PEOPLE)))

    def is_opponents(self) -> bool:
        """Whether it has hands, and none of them is a hero's."""
        return self.look_up("SELECT bool_or(is_hero) FROM selected") is False

    @property
    def situation(self) -> Filters:
        return self.filters.only(Trait.SITUATION)

    @property
    def session(self) -> Session | None:
        return next(iter(self.filters["session"]), None)

    @property
    def joins_scopes(self) -> bool:
        return len(self.filters["scope"]) > 1 or ALL in self.filters["scope"]

    @property
    def narrowing(self) -> set[str]:
        """The filters that can leave hands out."""
        idle = {"in_currency", "everyone"} | ({"scope"} if ALL in self.filters["scope"] else set())
        return set(self.filters) - idle

    @property
    def picks_by_cards(self) -> bool:
        """Whether a hand can be selected only if its cards are known."""
        chosen = self.filters
        named = {*chosen, *(name for step in chosen["path"] for name in step.chosen)}
        return (
            bool(named & definitions.OF_CARDS)
            or any(self._needs_cards(stats) for name in _STAT_FILTERS for stats in chosen[name])
            or any(self._reads(condition) & _SHOWN_CARDS for condition in chosen["where"])
        )

    @property
    def is_fair(self) -> bool:
        return self.filters["fair"] == (True,)

    def _but(self, **changes: Iterable[Any]) -> "Population":
        return replace(self, filters=self.filters.but(**changes))

    def within(self, **narrower: Any) -> "Population":
        """The part of it that these filters pick out: typed values, or words. None leaves a filter as it is."""
        typed = {name: values for name, values in narrower.items() if is_typed(values)}
        words = {name: values for name, values in narrower.items() if name not in typed}
        given = filters.parse(words, self.source.lookups).but(**typed)
        kept = {name: self.filters[name] for name in given if OPTIONS[name].traits & Trait.ALL_HOLD}
        return self._but(**{name: (*kept.get(name, ()), *values) for name, values in given.items()})

    def in_any(self, *names: str | Trait) -> "Population":
        """The same, whatever these filters, or those with these traits, would have said."""
        dropped: list[str] = []
        for each in names:
            dropped += [each] if isinstance(each, str) else self.filters.only(each)
        return self._but(**dict.fromkeys(dropped, ()))

    def all_play(self, *, everyone: bool = False) -> "Population":
        return Population(self.source, Filters(everyone=[True] if everyone else []))

    def everyone(self) -> "Population":
        """In the same games and dates. One session is too little to judge anyone by, so it stands for all before it."""
        found = self.filters.only(Trait.GAMES | Trait.DATES).but(everyone=[True])
        if session := self.session:
            found = found.but(until=[Period.at(session.end)])
        return replace(self, filters=found)

    def around(self, times: Sequence[datetime | None]) -> "Population":
        """Everyone, in play that holds the hands of these times. It spares reading the files of other dates."""
        known = [at for at in times if at]
        if not known or len(known) < len(times):
            return self.all_play(everyone=True)
        return self.all_play(everyone=True)._but(since=[Period.at(min(known))], until=[Period.at(max(known))])

    def earlier(self) -> "Population":
        """The play before its dates. Without dates there is none."""
        start = min((period.start for period in self.filters["since"]), default=DAWN.start)
        return self._but(since=(), until=[Period(start, start, start.isoformat())])

    def pool(self) -> "Population":
        return self.everyone()._but(everyone=(), pool=[True])

    def pool_in_spot(self) -> "Population":
        """In the same situations, whatever it held, and without the players and opponents who are named."""
        spot = self.filters.only(Trait.SPOT).without(Trait.PRIVATE)
        where = [each for each in spot["where"] if not self._reads(each) & _OF_ONE_PLAYER]
        for name in _STAT_FILTERS:
            spot = spot.but(**{name: [each for each in spot[name] if not self._needs_cards(each)]})
        if named := (*self.people, *spot["opponent"]):
            where.append(_none_of(named))
        if "street" not in spot and {"made", "draw"} & set(self.filters):  # which need a flop
            spot = spot.but(street=STREETS[1:])
        path = [step._replace(chosen=step.chosen.without(Trait.PRIVATE)) for step in spot["path"]]
        return self.pool()._but(**spot.but(where=where, path=path))

    def whole_hands(self) -> "Population":
        """For jobs on whole hands: a hero is needed only where a filter is about one player's play."""
        return self if self.filters.only(Trait.ONE_PLAYER) else self._but(everyone=[True])

    def whole_play(self, *, of_tournaments: bool = False) -> tuple["Population", str]:
        """Without the filters that pick hands or games by how they went; and those, in words."""
        whole = self.filters.without(Trait.SITUATION)
        if of_tournaments:
            whole = whole.but(stakes=(), dealt_in=())
        harmless = _OF_THE_GAME.union(() if of_tournaments else _OF_A_CASH_GAME)
        whole = whole.but(where=[each for each in self.filters["where"] if self._reads(each) <= harmless])
        aside = Filters(**{name: set(values) - set(whole[name]) for name, values in self.filters.items()})
        return replace(self, filters=whole), aside.in_words()

    def unconverted(self) -> "Population":
        return self._but(in_currency=())

    def one_person(self) -> "Population":
        """Several names may be summed as one person's, but not if they sat in the same hand."""
        names = sorted({name for person in self.people for _, name in person.accounts})
        if len(names) > 1 and self.look_up("SELECT count(*) - count(DISTINCT hand_key) FROM selected"):
            raise UsageError(
                f"Two of {', '.join(names)} played against each other, so their results cannot be added up. "
                "Name one, or compare them with `tracker stats`."
            )
        return self

    def _needs_cards(self, stats: Iterable[str]) -> bool:
        return any(self.snapshot.stats[stat].is_biased for stat in stats)

    def _reads(self, condition: str) -> set[str]:
        return user_sql.names_in(self.snapshot.cursor(), condition)

    def entries(self) -> list[Row] | None:
        """The money entries in these rooms, currencies and dates; None under a filter that an entry cannot answer."""
        if not self.narrowing <= _OF_ENTRIES:
            return None
        since, until = self.filters["since"], self.filters["until"]
        found = []
        for number, row in self.snapshot.records("money").items():
            at = dates.span(row["on"], self.settings)[0]
            if (
                all(period.start <= at for period in since)
                and all(at < period.end for period in until)
                and all(
                    row[name] in self.filters[name] for name in ("site", "currency") if name in self.filters
                )
            ):
                typed = {"amount": Decimal(row["amount"]), "on": date.fromisoformat(row["on"])}
                found.append({"entry": int(number), "player": None, **row, **typed})
        return sorted(found, key=lambda row: (row["on"], row["entry"]))

    @property
    def rates(self) -> Rates | None:
        """Set if results are converted."""
        if "in_currency" not in self.filters:
            return None
        self._daily_rates()  # so that its note is whole, even where the rows were remembered
        return self._rates()

    def _rates(self) -> Rates:
        (target,), known = self.filters["in_currency"], self.source.rates
        if target not in known:
            known[target] = self.source.rates_to(target)
        return known[target]

    def _daily_rates(self) -> pl.DataFrame:
        """For each room, currency and day of this play, in any situation."""
        play = self.in_any(Trait.SITUATION)
        known = self.source.daily_rates
        if play.filters not in known:
            rates = self._rates()
            rows = [
                (site, currency, day, float(rate), rates.target)
                for site, currency, day in play.unconverted().query(_DAYS_PLAYED).rows()
                if (rate := rates.of(currency, site, day))
            ]
            known[play.filters] = pl.DataFrame(rows, _RATES, orient="row")
        return known[play.filters]

    def _planned(self, text: str, /, more: Mapping[str, str] = {}, **given: Any) -> Query:
        if "in_currency" in self.filters:
            given["rates"] = self._daily_rates()
        return counting.plan(self.source, self.filters, text, more, given)

    def query(self, text: str, /, **given: Any) -> pl.DataFrame:
        """A frame among the values is a table for the query. `more` names further relations, as SQL."""
        return self.source.fetch(self._planned(text, **given))

    def run(self, name: str, /, **given: Any) -> pl.DataFrame:
        """A file of `sql/queries`."""
        return self.query(definitions.sql(f"queries/{name}"), **given)

    def look_up(self, text: str) -> Any:
        """One value on the way to a result, which `--show-sql` does not show."""
        return self.source.fetch(self._planned(text), is_shown=False).item()

    def remembered(self, name: str, /, **values: Any) -> pl.DataFrame:
        """As `run`, for a small result that takes a look at every hand, and that pages ask for often."""
        key = repr((name, self.filters, values))
        known = self.snapshot.results
        if "where" in self.filters or (found := known.get(key)) is None:  # a user's SQL may read the clock
            if len(known) >= _MOST_REMEMBERED:
                known.clear()
            found = known[key] = self.run(name, **values)
        return found

    def stream(self, text: str) -> Iterator["pa.RecordBatch"]:
        return self.source.stream(self._planned(text))

    def is_empty(self) -> bool:
        return not self.look_up("SELECT count(*) FROM (FROM selected LIMIT 1)")
