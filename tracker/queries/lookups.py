"""What reading a filter may need to ask the database: names, stats, sites and scopes."""

from collections.abc import Callable
from typing import Any

from parsers.text import money
from reports.icons import PROFILES
from tracker.errors import UsageError, one_of, suggestion
from tracker.queries import user_sql
from tracker.queries.conditions import Condition, among, chosen, words
from tracker.store.snapshot import Snapshot


def is_of_results(scope: str | None) -> bool:
    """Tournaments' results have scopes of their own, since a summary does not tell game or table size."""
    return "/results/" in (scope or "").lower()


class Lookups:
    profiles: tuple[str, ...] = PROFILES

    def __init__(self, snapshot: Snapshot, rows: Callable[..., list[tuple[Any, ...]]]) -> None:
        self.snapshot: Snapshot = snapshot
        self.settings, self.rows = snapshot.settings, rows

    def stat_name(self, typed: str) -> str:
        """A stat's column, from that or from its label."""
        stats = self.snapshot.stats
        by_label = {stat.label.lower(): name for name, stat in reversed(stats.items())}
        by_label |= {name: name for name in stats}  # a stat of one's own may be named as another is labelled
        return by_label.get(typed.strip().lower()) or one_of(typed.replace("-", "_"), stats, "stat")

    def checked(self, condition: str) -> Condition:
        user_sql.check_condition(self.snapshot.cursor(), condition)
        return f"{condition}\n    ", {}

    def known(self, text: str, column: str) -> list[str]:
        """Sites or currencies. One that is neither in the database nor known to the parsers is a mistake."""
        query = f"SELECT DISTINCT {column} FROM hands UNION SELECT {column} FROM stored.summaries"
        here = [value for (value,) in self.rows(query) if value]
        here += [entry[column] for entry in self.snapshot.records("money").values() if entry.get(column)]
        found = []
        for word in words(text):
            if match := next((value for value in here if value.lower() == word.lower()), None):
                found.append(match)
            elif column == "currency":
                found.append(
                    money.currency(word.upper()) or one_of(word, sorted({*here, "play", "chips"}), column)
                )
            else:
                from parsers.splitting import formats

                found.append(
                    one_of(word, sorted({*here, *(each.site for each in formats().values())}), column)
                )
        return found

    def in_scopes(self, text: str) -> Condition:
        if text.strip().lower() == "all":
            return "true", {}
        query = "SELECT DISTINCT scope FROM {} ORDER BY ALL"
        of_results = self.rows(query.format("tournaments")) if is_of_results(text) else []
        known = [scope for (scope,) in of_results or self.rows(query.format("hands"))]
        sql, bound = among("scope", "scope", [one_of(word, known, "scope") for word in words(text)])
        if of_results:
            sql = f"(site, tournament_id) IN (SELECT site, tournament_id FROM tournaments WHERE {sql})"
        return sql, bound

    def of_profiles(self, text: str) -> Condition:
        """By all of a player's hands in that room, kind, game and currency."""
        sql, bound = among("profile", "profile", chosen(text, list(PROFILES), "profile"))
        who = "site, player, kind, game, currency"
        return f"NOT is_hero AND ({who}) IN (SELECT {who} FROM player_stats WHERE {sql})", bound

    def named(self, role: str, names: tuple[str, ...]) -> Condition:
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
            "SELECT 1 FROM (SELECT player FROM stored.player_hands UNION ALL SELECT player FROM stored.summaries) "
            "WHERE player = $1 LIMIT 1",
            typed,
        ):
            return typed
        names = [
            name
            for (name,) in self.rows(
                "SELECT DISTINCT player FROM player_hands WHERE NOT is_anonymous "
                "UNION SELECT player FROM stored.summaries WHERE player NOTNULL UNION SELECT alias FROM aliases"
            )
        ]
        same = [name for name in names if name.lower() == typed.lower()]
        if len(same) == 1:
            return str(same[0])
        hint = suggestion(typed, names) or " `tracker stats --all` lists everyone."
        raise UsageError(f"There is no player called {typed!r}.{hint}")
