"""SQL that a user typed: checked to be one harmless SELECT, and run within limits."""

import contextlib
import json
import re
import threading
from collections.abc import Iterator
from typing import Any

import duckdb
import polars as pl

from tracker import definitions
from tracker.errors import TrackerError, UsageError, suggestion

Connection = duckdb.DuckDBPyConnection

# Other table functions can write logs or change settings, even from inside a SELECT.
_TABLE_FUNCTIONS = frozenset(
    {
        "range",
        "generate_series",
        "unnest",
        "json_each",
        "json_tree",
        "repeat",
        "duckdb_columns",
        "duckdb_views",
        "duckdb_tables",
        "duckdb_functions",
        "pragma_table_info",
        "stat_counts",
        "stats_from",
        "sessions_of",
    }
)
_FOREIGN_TYPES = re.compile("INTERVAL|UNION|BIT|VARIANT|BIGNUM|TIME WITH|UUID|BLOB")
_PYTHON_DAYS = (-719_162, 2_932_896)  # from 1970; beyond them Polars panics when giving rows
_MISSING = re.compile(
    r'(?:column|Table with name|column named) "?([^"\s]+)"?(?: was)?(?: not found| does not exist|$)',
    re.I | re.M,
)


def check(db: Connection, query: str, *, subqueries: bool = True) -> None:
    """Refuse anything but one SELECT over the database."""
    for node in _parts(db, query):
        if node.get("class") == "SUBQUERY" and not subqueries:
            raise UsageError("A stat's condition looks at one decision, so it cannot hold a SELECT.")
        if node.get("type") == "TABLE_FUNCTION":
            name = node["function"].get("function_name", "")
            if name.lower() not in _TABLE_FUNCTIONS:
                raise UsageError(f"{name}() is not available: a query can read only the database.")


def names_in(db: Connection, condition: str) -> set[str]:
    """The columns and tables that a condition reads."""
    check_condition(db, condition)
    parts = list(_parts(db, f"SELECT 1 WHERE {condition}\n"))
    columns = [node["column_names"][-1] for node in parts if node.get("class") == "COLUMN_REF"]
    tables = [node["table_name"] for node in parts if node.get("type") == "BASE_TABLE"]
    return {name.lower() for name in (*columns, *tables)}


def _parts(db: Connection, query: str) -> Iterator[dict[str, Any]]:
    """Every node of one SELECT, as DuckDB parses it."""
    with explained(db):
        statements = db.extract_statements(query)
        if len(statements) != 1 or statements[0].type != duckdb.StatementType.SELECT:
            raise UsageError(
                "Give one SELECT statement; a PIVOT must list its values with IN. "
                "The database is read-only from SQL."
            )
        ((text,),) = db.execute("SELECT json_serialize_sql($1::VARCHAR)", [query]).fetchall()
    try:
        tree = json.loads(text)
    except RecursionError:
        raise UsageError("That query is nested too deeply. Split it up with WITH.") from None
    if tree.get("error"):
        raise UsageError(f"Give one SELECT statement ({tree.get('error_message')}).")
    waiting: list[Any] = [tree]
    while waiting:
        node = waiting.pop()
        if isinstance(node, dict):
            yield node
            waiting.extend(node.values())
        elif isinstance(node, list):
            waiting.extend(node)


def check_condition(
    db: Connection, condition: str, table: str = "player_hands", *, subqueries: bool = True
) -> None:
    """Refuse a `--where` that is more than one condition."""
    # It must stand both bare and in brackets, so it cannot close a bracket that it did not open.
    for wrapped in (f"{condition}\n", f"({condition}\n)"):
        check(db, f"SELECT 1 FROM {table} WHERE {wrapped}", subqueries=subqueries)


def run(db: Connection, query: str, *, rows: int | None = None, seconds: float | None = None) -> pl.DataFrame:
    check(db, query)
    with time_limit(db, seconds), explained(db):
        result = db.sql(query)
        return frame(result if rows is None else result.limit(rows))


def frame(result: duckdb.DuckDBPyRelation) -> pl.DataFrame:
    """Polars has no type for a few of DuckDB's; those become text."""
    columns, names = [], set()
    for n, (name, kind) in enumerate(zip(result.columns, result.types, strict=True), 1):
        name = f"{name}_{n}" if name in names else name  # a join can repeat a name
        names.add(name)
        cast = "::VARCHAR" if _FOREIGN_TYPES.search(str(kind)) else ""
        columns.append(f'#{n}{cast} AS "{name.replace(chr(34), chr(34) * 2)}"')
    found: pl.DataFrame = result.select(", ".join(columns)).pl()
    for times in found.select(pl.selectors.date() | pl.selectors.datetime()):
        if not times.dt.epoch("d").is_between(*_PYTHON_DAYS).all():
            raise UsageError(f"{times.name} holds a time outside the years 1 to 9999. Cast it to VARCHAR.")
    return found


@contextlib.contextmanager
def time_limit(db: Connection, seconds: float | None) -> Iterator[None]:
    timer = threading.Timer(seconds or 0, db.interrupt)
    if seconds:
        timer.start()
    try:
        yield
    finally:
        timer.cancel()


@contextlib.contextmanager
def _out_of_polars() -> Iterator[None]:
    """An error that comes while Polars is reading a result arrives as only its words."""
    try:
        yield
    except pl.exceptions.ComputeError as error:
        words = str(error).removeprefix("got external error: ")
        kinds = {"INTERRUPT": duckdb.InterruptException, "Out of Memory": duckdb.OutOfMemoryException}
        raise kinds.get(words.partition(" Error")[0], duckdb.Error)(words) from None


@contextlib.contextmanager
def explained(db: Connection) -> Iterator[None]:
    """Turn DuckDB's errors into ours, with a suggestion for a mistyped name."""
    try:
        with _out_of_polars():
            yield
    except duckdb.InterruptException:
        raise TrackerError(
            "The query ran out of time and was stopped. Narrow it, or use `tracker sql`."
        ) from None
    except duckdb.OutOfMemoryException:
        raise TrackerError(
            "The query ran out of memory and was stopped. Narrow it, or group its rows."
        ) from None
    except duckdb.PermissionException:
        raise UsageError(
            "A query can read only the database. Use tracker.open() to join other files."
        ) from None
    except duckdb.Error as error:
        message = str(error).split("\n\nLINE")[0].strip()
        if ".parquet" in message or "TProtocol" in message or "ZSTD" in message:
            raise TrackerError(f"{message}\nRun `tracker check --repair` to mend the database.") from None
        if missing := _MISSING.search(message):
            known = [*definitions.tables(), *(row[1] for row in schema(db))]
            if hint := suggestion(missing[1], set(known) - {missing[1]}):
                message = f"{message.splitlines()[0]}{hint}"
            message += "\n`tracker sql --schema` lists the tables and columns."
        raise UsageError(message) from None


def schema(db: Connection) -> list[tuple[str, str, str, str]]:
    """Table, column, type and meaning. `reviews` is there only once it has been asked for."""
    present = {name for (name,) in db.execute("SHOW TABLES").fetchall()}
    return [
        (table, column, kind, definitions.meaning(table, column))
        for table in definitions.tables()
        if table in present
        for column, kind, *_ in db.execute(f"DESCRIBE {table}").fetchall()
    ]


def reads_reviews(query: str) -> bool:
    """That table is worked out only for a query that names it."""
    return bool(re.search(r"(?i)\breviews\b", query))
