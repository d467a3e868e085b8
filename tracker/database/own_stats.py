"""Stats that the user defines. They are conditions on `decisions`, like the built-in ones."""

import re
import tomllib
from collections.abc import Iterable
from typing import Any

import tomli_w

from tracker import definitions
from tracker.definitions import Stat
from tracker.errors import UsageError
from tracker.selection import user_sql
from tracker.selection.population import Population

_NAME = re.compile(r"[a-z][a-z0-9_]{0,39}")
_RESERVED_ENDS = ("_chances", "_taken", "_low", "_high", "_pool", "_estimate")
_LONGEST = 2_000
_OTHER_COLUMNS = {
    *("group", "grouping_key", "who", "rate", "target", "weakness", "minutes", "showdown", "size", "key"),
    *("since", "until", "alias", "joins_scopes"),
}


def column_name(typed: str) -> str:
    return typed.strip().lower().replace("-", "_").replace(" ", "_")


def checked(population: Population, name: str, chance: str, taken: str, label: str = "") -> Stat:
    """Raises `UsageError` unless it can be worked out for every stored hand."""
    name = column_name(name)
    if not _NAME.fullmatch(name) or name.endswith(_RESERVED_ENDS):
        raise UsageError(f"{name!r} cannot name a stat. Use letters, digits and _, such as river_bluff.")
    columns = {
        row[0]
        for table in ("player_hands", "player_stats", "decisions", "hands")
        for row in population.source.rows(f"DESCRIBE {table}")
    }
    if name in columns | _OTHER_COLUMNS and name not in population.snapshot.records("stat"):
        raise UsageError(f"{name} is a built-in column already. Choose another name.")
    for condition in (chance, taken):
        if not 0 < len(condition.strip()) <= _LONGEST:
            raise UsageError(
                f"The chance and what counts as taken each need a condition of up to {_LONGEST:,} characters."
            )
        user_sql.check_condition(population.snapshot.cursor(), condition, "decisions", subqueries=False)
    stat = Stat(name, label.strip()[:60] or name, chance.strip(), taken.strip())
    population.source.rows(f"SELECT count({stat.outcome}), count(TRY({stat.outcome})) FROM decisions")
    return stat


def preview(population: Population, stat: Stat) -> list[dict[str, Any]]:
    """Its rate for the hero and for everyone else, in the selected games."""
    rows = definitions.with_stats(
        "(SELECT hand_key, seat, is_hero FROM selected)", [stat._replace(name="own")]
    )
    query = f"SELECT is_hero, count(own) AS chances, 100 * avg(own::INT) AS rate FROM ({rows})"
    found = population.everyone().query(f"{query} GROUP BY ALL ORDER BY is_hero DESC").to_dicts()
    return [row | {"biased": stat.is_biased and not row["is_hero"]} for row in found]


def stored(stat: Stat) -> dict[str, str]:
    return {"label": stat.label, "chance": stat.chance, "taken": stat.taken}


def as_toml(stats: Iterable[Stat]) -> str:
    return tomli_w.dumps({stat.name: stored(stat) for stat in stats})


def from_toml(population: Population, text: str) -> list[Stat]:
    try:
        tables = tomllib.loads(text)
        parts = [
            (name, str(t["chance"]), str(t["taken"]), str(t.get("label", ""))) for name, t in tables.items()
        ]
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        raise UsageError(
            f"That is not a file of stats: each needs a [name], a chance and a taken ({error})."
        ) from None
    return [checked(population, *each) for each in parts]
