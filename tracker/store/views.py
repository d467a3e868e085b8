"""A connection's views, macros and small tables. Each is made when a query first names it, since parsing them all
would be a tenth of a quick command's time."""

import json
import re
import threading
from collections.abc import Mapping, Sequence
from functools import lru_cache

import duckdb

Rows = Sequence[Sequence[object]]
_WORD = re.compile(r"'[^']*'|--.*|((?:stored\.)?\w+)")
_MACRO = re.compile(r"^CREATE MACRO (\w+).+?(?:;$|\Z)", re.MULTILINE | re.DOTALL)


def view(name: str, query: str) -> str:
    return f"CREATE OR REPLACE VIEW {name} WITH (DEFER_BINDING = true) AS\n{query}"


def read_files(paths: str) -> str:
    """`paths` is SQL for a list of them. A folder with = in its name is no partition."""
    return f"FROM read_parquet({paths}, hive_partitioning = false)"


@lru_cache(maxsize=256)
def _words(text: str) -> frozenset[str]:
    return frozenset(_WORD.findall(text.lower()))


class Views:
    def __init__(self, db: duckdb.DuckDBPyConnection) -> None:
        self._db, self._turn = db, threading.Lock()
        self._statements: dict[str, tuple[str, Rows | None]] = {}  # with a table's rows
        self._made: set[str] = set()

    def _add(self, name: str, statement: str, rows: Rows | None = None) -> None:
        self._statements[name] = statement, rows
        self._made.discard(name)

    def add(self, name: str, text: str) -> None:
        """A query, which becomes a view of that name; or any number of macros."""
        macros = list(_MACRO.finditer(text))
        for macro in macros:
            self._add(macro[1], macro[0])
        if not macros:
            self._add(name, view(name, text))

    def add_table(self, name: str, columns: Mapping[str, str], rows: Rows) -> None:
        """Through JSON, which is quick without Arrow."""
        fields = ", ".join(
            f"(row ->> {at})::{kind} AS {name}" for at, (name, kind) in enumerate(columns.items())
        )
        listed = """(SELECT unnest(from_json($1, '["JSON"]')) AS row)"""
        self._add(name, f"CREATE OR REPLACE TABLE {name} AS SELECT {fields} FROM {listed}", rows)

    def make(self, query: str | None = None) -> None:
        """All that the query may read; without one, everything."""
        with self._turn:
            self._make(frozenset(self._statements) if query is None else _words(query), set())

    def _make(self, words: frozenset[str], seen: set[str]) -> None:
        for name, (statement, rows) in self._statements.items():
            if name in words and name not in seen:
                seen.add(name)
                self._make(_words(statement), seen)
                if name not in self._made:
                    self._db.execute(statement, [] if rows is None else [json.dumps(rows)])
                    self._made.add(name)
