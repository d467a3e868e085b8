"""What reading a filter must ask the database: names, stats, rooms, scopes and sessions."""

import re
from collections.abc import Callable
from typing import Any

from parsers.text import money
from tracker import currencies
from tracker.errors import UsageError, one_of, suggestion
from tracker.selection import dates, steps, user_sql
from tracker.selection.values import Period, Person, Session, words
from tracker.store.snapshot import Snapshot

LAST, ALL = "last", "all"


def is_of_results(scope: str) -> bool:
    """Tournaments' results have scopes of their own, since a summary does not tell game or table size."""
    return "/results/" in scope.lower()


class Lookups:
    def __init__(self, snapshot: Snapshot, rows: Callable[..., list[tuple[Any, ...]]]) -> None:
        self.snapshot, self._rows = snapshot, rows
        self.known_scopes: set[str] = set()  # those just listed, which spare a look at every hand

    def _column(self, query: str) -> list[Any]:
        """Remembered, since every page asks much the same."""
        if (found := self.snapshot.results.get(query)) is None:
            rows = self._rows(query)
            found = self.snapshot.results[query] = [row[0] if len(row) == 1 else row for row in rows]
        return list(found)

    def columns(self, table: str) -> list[str]:
        return self._column(f"SELECT column_name FROM (DESCRIBE {table})")

    def stat_name(self, typed: str) -> str:
        """A stat's column, from that or from its label."""
        stats = self.snapshot.stats
        by_label = {stat.label.lower(): name for name, stat in reversed(stats.items())}
        by_label |= {name: name for name in stats}  # a stat of one's own may be named as another is labelled
        return by_label.get(typed.strip().lower()) or one_of(typed.replace("-", "_"), stats, "stat")

    def period(self, text: str) -> Period:
        return Period(*dates.span(text, self.snapshot.settings), text.strip())

    def conditions(self, text: str) -> list[str]:
        user_sql.check_condition(self.snapshot.cursor(), text)
        return [text]

    def path(self, text: str) -> list[steps.Step]:
        return steps.path(text, self)

    def targets(self, text: str) -> list[str]:
        return [currencies.code(text, self.snapshot.settings.rates)]

    def _here(self, column: str) -> list[str]:
        stored = self._column(
            f"SELECT DISTINCT {column} FROM hands UNION SELECT {column} FROM stored.summaries"
        )
        typed = [entry.get(column) for entry in self.snapshot.records("money").values()]
        return sorted(set(filter(None, [*stored, *typed])))

    def sites(self, text: str) -> list[str]:
        known = self._here("site")
        if not set(words(text.lower())) <= set(known):
            from parsers.splitting import formats

            known = sorted({*known, *(each.site for each in formats().values())})
        return [one_of(word, known, "site") for word in words(text)]

    def currencies(self, text: str) -> list[str]:
        known = {name.lower(): name for name in (*self._here("currency"), "play", "chips")}
        return [
            known.get(word.lower())
            or money.currency(word.upper())
            or one_of(word, known.values(), "currency")
            for word in words(text)
        ]

    def scopes(self, text: str) -> list[str]:
        if text.strip().lower() == ALL:
            return [ALL]
        return [self._scope(word) for word in words(text)]

    def _scope(self, word: str) -> str:
        if word in self.known_scopes:
            return word
        table = "tournaments" if is_of_results(word) else "hands"
        return one_of(word, self._column(f"SELECT DISTINCT scope FROM {table} ORDER BY ALL"), "scope")

    def every_session(self) -> list[Session]:
        query = "SELECT session_id, started_at, ended_at FROM session_spans ORDER BY started_at"
        return [Session(*row) for row in self._column(query)]

    def sessions(self, text: str) -> list[Session | str]:
        if (typed := text.strip().lower().removeprefix("#")) == LAST:
            return [LAST]
        if not re.fullmatch(r"[0-9]{1,9}", typed):
            raise UsageError(f"{text!r} is not a session. Give `last`, or a number from `tracker sessions`.")
        if not (found := [each for each in self.every_session() if each.number == int(typed)]):
            raise UsageError(f"There is no session {typed}. `tracker sessions` lists them.")
        return [*found]

    def people(self, typed: str) -> list[Person]:
        """A name that belongs to an alias stands for all of that person's names."""
        if joined := self._aliased(typed):
            return [Person(typed, (*joined, (None, typed)))]
        name = self._known_name(typed)
        return [Person(name, (*self._aliased(name), (None, name)))]

    def _aliased(self, name: str) -> list[tuple[str, str]]:
        rows = self._column("SELECT site, player, alias FROM aliases ORDER BY ALL")
        aliases = {alias for _, player, alias in rows if name in (player, alias)}
        return [(site, player) for site, player, alias in rows if alias in aliases]

    def _known_name(self, typed: str) -> str:
        everyone = "SELECT player FROM stored.player_hands UNION ALL SELECT player FROM stored.summaries"
        if not self.snapshot.batches or self._rows(f"FROM ({everyone}) WHERE player = $1 LIMIT 1", typed):
            return typed
        names = self._column(
            "SELECT DISTINCT player FROM player_hands WHERE NOT is_anonymous "
            "UNION SELECT player FROM stored.summaries WHERE player NOTNULL UNION SELECT alias FROM aliases"
        )
        if len(same := [name for name in names if name.lower() == typed.lower()]) == 1:
            return str(same[0])
        hint = suggestion(typed, names) or " `tracker stats --all` lists everyone."
        raise UsageError(f"There is no player called {typed!r}.{hint}")
