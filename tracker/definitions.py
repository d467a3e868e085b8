"""The SQL files, and the stats that they define. Labels and meanings come from here and nowhere else."""

import re
import tomllib
from functools import cache
from importlib.resources import files
from typing import NamedTuple

_DEFINITION = re.compile(r"-- ([^|\n]+) \| ([^|\n]+) \| (.+)\n.* AS (\w+),?$", re.MULTILINE)

# What is shown unless more is asked for.
MAIN_STATS = (
    "vpip", "pfr", "three_bet_plus", "three_bet", "fold_to_three_bet", "steal", "fold_to_steal", "cbet",
    "fold_to_cbet", "wtsd", "won_showdown",
)  # fmt: skip


class Stat(NamedTuple):
    name: str
    label: str
    taken: str
    chance: str

    @property
    def meaning(self) -> str:
        return f"{self.taken}. Chance: {self.chance}."


@cache
def sql(name: str) -> str:
    """The text of a file in `sql/`, such as `views/sessions`."""
    return (files("tracker.sql") / f"{name}.sql").read_text("utf-8")


@cache
def stats() -> dict[str, Stat]:
    """Every stat with a column in `player_hands`, the main ones first."""
    text = "".join(sql(f"facts/{name}") for name in ("preflop", "postflop", "parts"))
    found = {
        name: Stat(name, label, taken, chance) for label, taken, chance, name in _DEFINITION.findall(text)
    }
    return {name: found[name] for name in MAIN_STATS} | found


@cache
def _meanings() -> dict[str, dict[str, str]]:
    return tomllib.loads((files("tracker.sql") / "columns.toml").read_text("utf-8"))


def examples() -> dict[str, str]:
    """The cookbook's queries, by the question that each answers."""
    return dict(re.findall(r"^-- (.+)\n([^;]+);", sql("cookbook"), re.MULTILINE))


def tables() -> dict[str, str]:
    """What users can query, and what a row of each is."""
    return _meanings()["tables"]


def meaning(table: str, column: str) -> str:
    """What a column holds. One with the same meaning in several tables is described once."""
    if stat := stats().get(column):
        return stat.meaning if table == "player_hands" else f"{stat.label}, as a percentage of its chances."
    if stat := stats().get(column.removesuffix("_chances")):
        return f"The sample behind {stat.label}."
    return _meanings().get(table, {}).get(column) or _meanings()["anywhere"].get(column, "")
