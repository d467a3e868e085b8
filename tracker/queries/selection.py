"""The rows that a filter selects, and named queries over them."""

import re
from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from decimal import Decimal
from functools import cached_property
from typing import Any

import polars as pl
import pyarrow as pa

from tracker import definitions
from tracker.errors import TrackerError, UsageError, suggestion
from tracker.queries import conditions, user_sql
from tracker.queries.conditions import Condition
from tracker.queries.filters import Filter
from tracker.store.snapshot import Snapshot

_TOURNAMENT_FILTERS = ("site", "currency", "tournament", "since", "until")
_LEADING_WITH = re.compile(r"\A((?:--.*\n)*)(WITH )?")
_PARAMETER = re.compile(r"'(?:[^']|'')*'|\"[^\"]*\"|--.*|\$(\w+)")


class Selection:
    """Queries read the selected rows of `player_hands` as `selected`."""

    def __init__(
        self,
        snapshot: Snapshot,
        filter: Filter,
        on_query: Callable[[str], None] | None = None,
        seconds: float | None = None,
    ) -> None:
        self.snapshot, self.filter, self.settings = snapshot, filter, snapshot.settings
        self._on_query, self._seconds = on_query, seconds
        self._db = snapshot.cursor()

    def refiltered(self, filter: Filter) -> "Selection":
        return Selection(self.snapshot, filter, self._on_query, self._seconds)

    def narrowed(self, **changes: Any) -> "Selection":
        """The same selection with more filters. `last` keeps meaning the session that it meant here."""
        session = {"session": str(self.session[0])} if self.filter.session else {}
        return self.refiltered(self.filter.but(**session | changes))

    def rows(self, query: str, *values: Any) -> list[tuple[Any, ...]]:
        with user_sql.time_limit(self._db, self._seconds), user_sql.explained(self._db):
            return self._db.execute(query, values).fetchall()

    def run(self, name: str, /, *, more: dict[str, str] | None = None, **values: Any) -> pl.DataFrame:
        """A file of `sql/queries`. `more` names further relations for it to read."""
        return self.query(definitions.sql(f"queries/{name}"), more, **values)

    def query(self, text: str, more: dict[str, str] | None = None, **values: Any) -> pl.DataFrame:
        return self._fetch(*self._bound(text, more, values))

    def stream(self, text: str) -> Iterator[pa.RecordBatch]:
        """For results too large to hold at once. The first batch may be empty, and has the columns."""
        text, values = self._bound(text, None, {})
        with user_sql.explained(self._db):
            reader = self._db.sql(text, params=values).to_arrow_reader(100_000)
            yield pa.RecordBatch.from_pylist([], reader.schema)
            yield from reader

    def _bound(
        self, text: str, more: dict[str, str] | None, values: dict[str, Any]
    ) -> tuple[str, dict[str, Any]]:
        tournaments = "selected_tournaments" in text
        found = [c for name, c in self._conditions if not (tournaments and name in _TOURNAMENT_FILTERS)]
        relations = {"selected": _select("player_hands", found)} | (more or {})
        if tournaments:
            found += (own := self._tournament_conditions())
            relations["selected_tournaments"] = _select(
                "(SELECT *, started_at AS played_at FROM tournaments)", own, "* EXCLUDE (played_at)"
            )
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
            found: pl.DataFrame = self._db.sql(text, params=values).pl()
            return found

    def _scalar(self, text: str, found: list[Condition]) -> Any:
        """A look-up on the way to a result, which `--show-sql` does not show."""
        return self._fetch(
            *self._compose(text, {"selected": _select("player_hands", found)}, found, {})
        ).item()

    @cached_property
    def _plain_conditions(self) -> list[tuple[str, Condition]]:
        filter = self.filter
        found: list[tuple[str, Condition]] = []
        if filter.player:
            found.append(("player", self._named("player", filter.player)))
        elif not filter.everyone:
            found.append(("hero", ("is_hero", {})))
        if filter.opponent:
            sql, bound = self._named("opponent", filter.opponent)
            found.append(
                ("opponent", (f"hand_key IN (SELECT hand_key FROM player_hands WHERE {sql})", bound))
            )
        for name, text in filter.pairs():
            if name == "where":
                user_sql.check_condition(self._db, text)
                found.append((name, (f"{text}\n    ", {})))
            elif name not in ("player", "opponent", "session"):
                found.append((name, conditions.condition(name, text, self.settings)))
        return found

    @cached_property
    def _conditions(self) -> list[tuple[str, Condition]]:
        if not self.filter.session:
            return self._plain_conditions
        span = dict(zip(("session_from", "session_to"), self.session[1:], strict=True))
        return [
            *self._plain_conditions,
            ("session", ("has_hero AND played_at BETWEEN $session_from AND $session_to", span)),
        ]

    @cached_property
    def session(self) -> tuple[int, datetime, datetime]:
        """The number, start and end of the filter's session. `last` is the last that the rest matches."""
        typed = (self.filter.session or "last").strip().lower()
        if typed != "last" and not re.fullmatch(r"[0-9]{1,9}", typed):
            raise UsageError(f"{typed!r} is not a session. Give `last`, or a number from `tracker sessions`.")
        spans = self.rows("FROM session_spans ORDER BY session_id")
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

    def _named(self, role: str, names: tuple[str, ...]) -> Condition:
        """A name that belongs to an alias stands for all of that person's names."""
        tests: list[str] = []
        bound: dict[str, str] = {}
        for n, typed in enumerate(names, 1):
            joined = self.rows(
                "SELECT site, player FROM aliases WHERE alias IN "
                "(SELECT alias FROM aliases WHERE $1 IN (alias, player))",
                typed,
            )
            for k, (site, player) in enumerate(joined, 1):
                tests.append(f"site = ${role}_{n}_site_{k} AND player = ${role}_{n}_name_{k}")
                bound |= {f"{role}_{n}_site_{k}": site, f"{role}_{n}_name_{k}": player}
            tests.append(f"player = ${role}_{n}")
            bound[f"{role}_{n}"] = typed if joined else self._known_name(typed)
        return " OR ".join(tests), bound

    def _known_name(self, typed: str) -> str:
        if not self.snapshot.batches or self.rows(
            "SELECT 1 FROM stored.player_hands WHERE player = $1 LIMIT 1", typed
        ):
            return typed
        names = [
            name
            for (name,) in self.rows(
                "SELECT DISTINCT player FROM player_hands WHERE NOT is_anonymous "
                "UNION SELECT alias FROM aliases"
            )
        ]
        same = [name for name in names if name.lower() == typed.lower()]
        if len(same) == 1:
            return str(same[0])
        hint = suggestion(typed, names) or " `tracker stats --all` lists everyone."
        raise TrackerError(f"There is no player called {typed!r}.{hint}")

    def _tournament_conditions(self) -> list[Condition]:
        """A summary needs no hands, so the filters that it can answer are put to it directly."""
        found = [condition for name, condition in self._conditions if name in _TOURNAMENT_FILTERS]
        others = {name for name, _ in self._conditions} - {"hero", *_TOURNAMENT_FILTERS}
        if self.filter.kind == "tournament":
            others.remove("kind")
        in_hands = (
            "(site, tournament_id) IN "
            "(SELECT (site, tournament_id) FROM selected WHERE is_hero AND tournament_id IS NOT NULL)"
        )
        if others == {"player"}:
            sql, bound = dict(self._conditions)["player"]
            # A summary that names nobody is theirs if the room has no other hero.
            own_rooms = (
                f"SELECT site FROM tournaments WHERE player NOTNULL GROUP BY site HAVING bool_and({sql})"
            )
            return [*found, (f"{sql} OR {in_hands} OR player IS NULL AND site IN ({own_rooms})", bound)]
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


def _select(table: str, found: list[Condition], columns: str = "*") -> str:
    where = "\n        AND ".join(f"({sql})" for sql, _ in found)
    return f"SELECT {columns} FROM {table}" + (f"\n    WHERE {where}" if where else "")


def _literal(value: Any) -> str:
    """For showing a query only; what runs has its values bound."""
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_literal, value))}]"
    if value is None or isinstance(value, bool | int | float | Decimal):
        return "NULL" if value is None else str(value)
    text = "'" + str(value).replace("'", "''") + "'"
    return f"TIMESTAMPTZ {text}" if isinstance(value, datetime) else text
