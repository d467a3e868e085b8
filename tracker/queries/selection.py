"""The rows that a filter selects, and named queries over them."""

import re
from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from decimal import Decimal
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

import duckdb
import polars as pl

from tracker import definitions
from tracker.errors import UsageError
from tracker.queries import user_sql
from tracker.queries.conditions import Condition
from tracker.queries.filters import Filter
from tracker.queries.lookups import Lookups, is_of_results
from tracker.queries.options import OPTIONS, Trait, having
from tracker.queries.rates import Rates
from tracker.queries.saved import with_saved
from tracker.store.snapshot import Snapshot

if TYPE_CHECKING:
    import pyarrow as pa

_HAND_FILTERS = having(Trait.SCOPE | Trait.DATES)
_TOURNAMENT_FILTERS = having(Trait.SUMMARY)
# What a row of `selected_decisions` has of the player's hand, beside the columns of `decisions`.
_BESIDE = """hand_key, seat, site, hand_id, kind, game, betting, currency, scope, small_blind, big_blind,
    players, tournament_id, position_group, stack, cards, starting_hand, at_showdown, net_bb, adjusted_net_bb,
    is_anonymous, m_zone, pot_type AS final_pot_type, board AS final_board"""
_HAND_MONEY = ("net", "adjusted_net", "rake_paid", "pot")
_TOURNAMENT_MONEY = (
    "buy_in",
    "fee",
    "rebuy_cost",
    "prize",
    "ticket",
    "bounties",
    "cost",
    "winnings",
    "profit",
    "prize_pool",
)
_RATES: dict[str, Any] = {
    "rate_site": str,
    "rate_currency": str,
    "rate_day": pl.Date,
    "rate": float,
    "target": str,
}
_IN_SESSION = "played_at BETWEEN $session_from AND $session_to"
_MOST_REMEMBERED = 100
_LEADING_WITH = re.compile(r"\A((?:--.*\n)*)(WITH )?")
_PARAMETER = re.compile(r"'(?:[^']|'')*'|\"[^\"]*\"|--.*|\$(\w+)")


class Selection:
    """Queries read the selected rows of `player_hands` as `selected`, and of `decisions` as `selected_decisions`."""

    def __init__(
        self,
        snapshot: Snapshot,
        filter: Filter,
        on_query: Callable[[str], None] | None = None,
        seconds: float | None = None,
    ) -> None:
        self.snapshot, self.settings = snapshot, snapshot.settings
        self.filter = with_saved(filter, snapshot.records("filter"))
        self._on_query, self._seconds = on_query, seconds
        self._db = snapshot.cursor()
        # Not a method: a cycle would keep the snapshot, and so its files, until the collector came.
        self.rows = partial(_rows, self._db, seconds)
        self.lookups = Lookups(snapshot, self.rows)

    def refiltered(self, filter: Filter) -> "Selection":
        return Selection(self.snapshot, filter, self._on_query, self._seconds)

    def narrowed(self, **changes: Any) -> "Selection":
        """The same selection with more filters. `last` keeps meaning the session that it meant here."""
        session = {"session": str(self.session[0])} if self.filter.session and self.session[0] else {}
        return self.refiltered(self.filter.but(**session | changes))

    def widened(self, traits: Trait = Trait.NONE) -> "Selection":
        """Everyone, in the same games and dates, and in filters of these traits.

        One session is too little to judge anyone by, so it stands for all play up to its end.
        """
        wider = self.filter.only(Trait.SCOPE | Trait.DATES | traits).but(everyone=True)
        return self.refiltered(wider.but(until=self.session[2].isoformat()) if self.filter.session else wider)

    def pool(self, traits: Trait = Trait.NONE) -> "Selection":
        """The same, without the hero."""
        return self.widened(traits).narrowed(pool="true")

    def register(self, name: str, frame: pl.DataFrame) -> None:
        """A table for this selection's queries alone."""
        self._db.register(name, frame.to_arrow())

    def run(self, name: str, /, *, more: dict[str, str] | None = None, **values: Any) -> pl.DataFrame:
        """A file of `sql/queries`. `more` names further relations for it to read."""
        return self.query(definitions.sql(f"queries/{name}"), more, **values)

    def remembered(self, name: str, /, **values: Any) -> pl.DataFrame:
        """As `run`, for a small result that takes a look at every hand, and that a page asks for often."""
        text, values = self._bound(definitions.sql(f"queries/{name}"), None, values)
        key, known = repr((text, values)), self.snapshot.results
        if self.filter.where or (found := known.get(key)) is None:  # a user's SQL may read the clock
            if len(known) >= _MOST_REMEMBERED:
                known.clear()
            found = known[key] = self._fetch(text, values)
        return found

    def query(self, text: str, more: dict[str, str] | None = None, **values: Any) -> pl.DataFrame:
        return self._fetch(*self._bound(text, more, values))

    def stream(self, text: str) -> Iterator["pa.RecordBatch"]:
        """For results too large to hold at once. The first batch may be empty, and has the columns."""
        import pyarrow as pa

        text, values = self._bound(text, None, {})
        with user_sql.explained(self._db):
            reader = self._db.sql(text, params=values).to_arrow_reader(100_000)
            yield pa.RecordBatch.from_pylist([], reader.schema)
            yield from reader

    def _bound(
        self, text: str, more: dict[str, str] | None, values: dict[str, Any]
    ) -> tuple[str, dict[str, Any]]:
        found = [condition for _, condition in self._conditions]
        relations = {"selected": _select("player_hands", found)} | (more or {})
        if self.rates:
            relations["selected"] = _converted(relations["selected"], "played_at", _HAND_MONEY)
        if "selected_decisions" in text + "".join((more or {}).values()):
            players = _select(
                "player_hands", [c for name, c in self._conditions if name != "decision"], _BESIDE
            )
            in_session: list[Condition] = [(_IN_SESSION, {})] if self.filter.session else []
            chosen = _select("decisions", [*self._whose_decisions, *in_session, *self._on_decisions])
            joined = f"SELECT * FROM ({chosen}) JOIN ({players}) USING (hand_key, seat)"
            relations = {"selected_decisions": joined} | relations
        if "selected_hands" in text:  # anyone's, in the same games and dates; far fewer rows than `selected`
            relations["selected_hands"] = _select(
                "hands", [condition for name, condition in self._conditions if name in _HAND_FILTERS]
            )
        if "selected_tournaments" in text:
            by_hands = [condition for name, condition in self._conditions if name not in _TOURNAMENT_FILTERS]
            relations["tournament_hands"] = _select("player_hands", by_hands)
            found += (own := self._tournament_conditions())
            relations["selected_tournaments"] = _select(
                "(SELECT *, started_at AS played_at FROM tournaments)", own, "* EXCLUDE (played_at)"
            )
            if self.rates:
                chosen = relations["selected_tournaments"]
                relations["selected_tournaments"] = _converted(chosen, "started_at", _TOURNAMENT_MONEY)
        text, values = self._compose(text, relations, found, values)
        if self._on_query:
            self._on_query(_PARAMETER.sub(lambda m: _literal(values[m[1]]) if m[1] in values else m[0], text))
        return text, values

    def _compose(
        self, text: str, relations: dict[str, str], found: list[Condition], values: dict[str, Any]
    ) -> tuple[str, dict[str, Any]]:
        head = ",\n".join(f"{name} AS NOT MATERIALIZED (\n    {sql}\n)" for name, sql in relations.items())
        text = _LEADING_WITH.sub(lambda m: f"{m[1]}WITH {head}{',' if m[2] else ''}\n", text)
        values |= {"zone": self.settings.zone_name, "day_starts_at": self.settings.day_starts_at}
        values |= {key: value for _, bound in found for key, value in bound.items()}
        return text, {name: values[name] for name in _PARAMETER.findall(text) if name in values}

    def _fetch(self, text: str, values: dict[str, Any]) -> pl.DataFrame:
        with user_sql.time_limit(self._db, self._seconds), user_sql.explained(self._db):
            # Polars takes the stream itself, which spares loading Arrow and NumPy.
            return pl.DataFrame(self._db.sql(text, params=values))

    def _scalar(self, text: str, found: list[Condition]) -> Any:
        """A look-up on the way to a result, which `--show-sql` does not show."""
        return self._fetch(
            *self._compose(text, {"selected": _select("player_hands", found)}, found, {})
        ).item()

    def rates_to(self, currency: str) -> Rates:
        query = " UNION ".join(
            f"SELECT site FROM {table} WHERE currency = 'play'" for table in ("hands", "stored.summaries")
        )
        return Rates(
            self.settings, currency, {site for (site,) in self.rows(query)} if self.settings.rates else ()
        )

    @cached_property
    def rates(self) -> Rates | None:
        """Set if results are to be converted. Queries then have the rates as a table."""
        if not self.filter.in_currency:
            return None
        rates = self.rates_to(self.filter.in_currency)
        days = "SELECT DISTINCT site, currency, {}::DATE FROM {}"
        plain = self.refiltered(self.filter.but(in_currency=None))
        query = f"{days.format('played_at', 'selected')} UNION {days.format('started_at', 'selected_tournaments')}"
        rows = [
            (site, currency, day, float(rate), rates.target)
            for site, currency, day in plain.query(f"{query} ORDER BY ALL").rows()
            if (rate := rates.of(currency, site, day))
        ]
        self.register("rates", pl.DataFrame(rows, _RATES, orient="row"))
        return rates

    def _condition(self, name: str, text: str) -> Condition:
        """Remembered, since a page asks much the same of many selections."""
        make, known = OPTIONS[name].sql, self.snapshot.conditions
        assert make
        if OPTIONS[name].traits & Trait.DATES:  # `today` moves on
            return make(text, self.lookups)
        if (name, text) not in known:
            known[name, text] = make(text, self.lookups)
        return known[name, text]

    @cached_property
    def _on_decisions(self) -> list[Condition]:
        return [
            self._condition(name, getattr(self.filter, name)) for name in self.filter.names(Trait.DECISION)
        ]

    @cached_property
    def _plain_conditions(self) -> list[tuple[str, Condition]]:
        filter = self.filter
        found: list[tuple[str, Condition]] = []
        if filter.player:
            found.append(("player", self.lookups.named("player", filter.player)))
        elif filter.is_of_hero:
            found.append(("hero", ("is_hero", {})))
        if filter.opponent:
            sql, bound = self.lookups.named("opponent", filter.opponent)
            found.append(
                ("opponent", (f"hand_key IN (SELECT hand_key FROM player_hands WHERE {sql})", bound))
            )
        for name, text in filter.pairs():
            if OPTIONS[name].sql and not OPTIONS[name].traits & Trait.DECISION:
                found.append((name, self._condition(name, text)))
        if self._on_decisions:
            chosen = _select("decisions", [*self._whose_decisions, *self._on_decisions], "hand_key, seat")
            bound = {key: value for _, values in self._on_decisions for key, value in values.items()}
            found.append(("decision", (f"(hand_key, seat) IN ({chosen})", bound)))
        return found

    @property
    def _whose_decisions(self) -> list[Condition]:
        """It only serves speed: the join would leave the others out anyway."""
        found = [self._condition(name, getattr(self.filter, name)) for name in self.filter.names(Trait.DATES)]
        return [*found, ("is_hero", {})] if self.filter.is_of_hero else found

    @cached_property
    def _conditions(self) -> list[tuple[str, Condition]]:
        if not self.filter.session:
            return self._plain_conditions
        span = dict(zip(("session_from", "session_to"), self.session[1:], strict=True))
        return [
            *self._plain_conditions,
            ("session", (f"has_hero AND {_IN_SESSION}", span)),
        ]

    @cached_property
    def session(self) -> tuple[int, datetime, datetime]:
        """The number, start and end of the filter's session. `last` is the last that the rest matches."""
        typed = (self.filter.session or "last").strip().lower()
        if typed != "last" and not re.fullmatch(r"[0-9]{1,9}", typed):
            raise UsageError(f"{typed!r} is not a session. Give `last`, or a number from `tracker sessions`.")
        if (spans := self.snapshot.results.get("session_spans")) is None:
            spans = self.snapshot.results["session_spans"] = self.rows(
                "FROM session_spans ORDER BY session_id"
            )
        if typed == "last":
            found = [condition for _, condition in self._plain_conditions]
            latest = self._scalar("SELECT max(played_at) FROM selected WHERE has_hero", found)
            spans = [span for span in spans if latest is None or span[1] <= latest]
            return spans[-1] if spans else (0, datetime.now(UTC), datetime.fromtimestamp(0, UTC))
        if int(typed) and int(typed) <= len(spans):
            return spans[int(typed) - 1]
        raise UsageError(
            f"There is no session {typed}; there are {len(spans)}. `tracker sessions` lists them."
        )

    def _tournament_conditions(self) -> list[Condition]:
        """A summary needs no hands, so the filters that it can answer are put to it directly."""
        found = [condition for name, condition in self._conditions if name in _TOURNAMENT_FILTERS]
        if (self.filter.currency or "").lower() == "chips":  # that of every tournament's hands
            found.remove(dict(self._conditions)["currency"])
        others = {name for name, _ in self._conditions} - {"hero", *_TOURNAMENT_FILTERS}
        if (self.filter.scope or "").lower() == "all" or is_of_results(self.filter.scope):
            found.append(dict(self._conditions)["scope"])
            others.remove("scope")
        if self.filter.kind == "tournament":
            others.remove("kind")
        in_hands = (
            "(site, tournament_id) IN "
            "(SELECT (site, tournament_id) FROM tournament_hands WHERE is_hero AND tournament_id IS NOT NULL)"
        )
        if others == {"player"}:
            sql, bound = dict(self._conditions)["player"]
            owners = "SELECT site, tournament_id, counts_for AS player FROM tournaments"
            theirs = f"(site, tournament_id) IN (SELECT (site, tournament_id) FROM ({owners}) WHERE {sql})"
            return [*found, (f"{theirs} OR {in_hands}", bound)]
        return [*found, (in_hands, {})] if others else found

    def counts_by_filter(self) -> Iterator[tuple[str, int]]:
        """Each filter in turn, with the hands that are left once it is added."""
        for at, (name, _) in enumerate(self._conditions, 1):
            so_far = [condition for _, condition in self._conditions[:at]]
            yield name, self._scalar("SELECT count(DISTINCT hand_key) FROM selected", so_far)

    def is_empty(self) -> bool:
        return not self._scalar(
            "SELECT count(*) FROM (FROM selected LIMIT 1)", [c for _, c in self._conditions]
        )


def _rows(
    db: duckdb.DuckDBPyConnection, seconds: float | None, query: str, *values: Any
) -> list[tuple[Any, ...]]:
    with user_sql.time_limit(db, seconds), user_sql.explained(db):
        return db.execute(query, values).fetchall()


def _select(table: str, found: list[Condition], columns: str = "*") -> str:
    where = "\n        AND ".join(f"({sql})" for sql, _ in found)
    return f"SELECT {columns} FROM {table}" + (f"\n    WHERE {where}" if where else "")


def _converted(query: str, day: str, columns: tuple[str, ...]) -> str:
    """Rows without a rate stay in their own currency."""
    amounts = ", ".join(f"coalesce(({name} * rate)::DECIMAL(18, 4), {name}) AS {name}" for name in columns)
    return (
        f"SELECT s.* REPLACE ({amounts}, coalesce(target, currency) AS currency) FROM ({query}) s LEFT JOIN rates "
        f"ON (rate_site, rate_currency) = (site, currency) AND rate_day IS NOT DISTINCT FROM {day}::DATE"
    )


def _literal(value: Any) -> str:
    """For showing a query only; what runs has its values bound."""
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_literal, value))}]"
    if value is None or isinstance(value, bool | int | float | Decimal):
        return "NULL" if value is None else str(value)
    text = "'" + str(value).replace("'", "''") + "'"
    return f"TIMESTAMPTZ {text}" if isinstance(value, datetime) else text
