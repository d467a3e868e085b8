"""The SQL files, and the stats that they define. Labels and meanings come from here and nowhere else."""

import re
import tomllib
import zlib
from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

from reports.wording import SHOWDOWN_BIAS

# Raise it when a parser or a rule of the game is corrected, and with any release that changes `sql/facts` or a
# stat. Databases with a lower number are derived again from their stored text.
DERIVED_VERSION = 4
# In the order that they read each other. The last three are stored.
FACTS = ("wagers", "streets", "opponents", "hands", "actions", "player_hands")
OFFLINE: dict[str, str | bool | int | float | list[str]] = {
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
}

# A sentence, then the lines of one column of a SELECT.
_COLUMN = re.compile(r"^    -- (.+\.)\n(?:.+\n(?:     .+\n)+)?.*\b(\w+),?$", re.MULTILINE)

# What is shown unless more is asked for.
MAIN_STATS = (
    "vpip",
    "pfr",
    "three_bet_plus",
    "three_bet",
    "fold_to_three_bet",
    "steal",
    "fold_to_steal",
    "cbet",
    "fold_to_cbet",
    "wtsd",
    "won_showdown",
)

# Columns and groupings that need the hole cards.
OF_CARDS = {
    "made",
    "kicker",
    "draw",
    "flush_draw",
    "straight_draw",
    "starting_hand",
    "cards",
    "overcards",
    "straight_outs",
    "nut_flush_draw",
    "backdoor_flush_draw",
    "backdoor_straight_draw",
    "missed_flush_draw",
    "missed_straight_draw",
}


class Stat(NamedTuple):
    """Built-in or the user's own. `chance` and `taken` are SQL conditions on the table that it is `on`."""

    name: str
    label: str
    chance: str
    taken: str
    on: str = "decisions"
    chance_in_words: str = ""
    taken_in_words: str = ""

    @property
    def meaning(self) -> str:
        words = f"{self.taken_in_words or self.taken}. Chance: {self.chance_in_words or self.chance}."
        return f"{words} {SHOWDOWN_BIAS}" if self.is_biased else words

    @property
    def is_biased(self) -> bool:
        """For opponents: a stat of the user's own that reads cards, and not only those that are always known."""
        named = set(re.findall(r"\w+", f"{self.chance} {self.taken}".lower()))
        return not self.chance_in_words and bool(named & OF_CARDS) and "cards_always_known" not in named

    @property
    def outcome(self) -> str:
        """For one row: NULL without a chance, else whether it was taken."""
        return f"CASE WHEN ({self.chance}\n) THEN ({self.taken}\n) IS TRUE END"


def with_stats(player_hands: str, wanted: Iterable[Stat]) -> str:
    """A query for this relation with a column more for each stat."""
    columns, counted = ["p.*"], []
    for stat in wanted:
        if stat.on == "decisions":
            # A user's condition that fails on some later hand must not break every query.
            outcome = stat.outcome if stat.chance_in_words else f"TRY({stat.outcome})"
            counted.append(f'bool_or({outcome}) AS "{stat.name}"')
        columns.append(f'd."{stat.name}"' if stat.on == "decisions" else f'{stat.outcome} AS "{stat.name}"')
    decided = f"SELECT hand_key, seat, {', '.join(counted)} FROM decisions GROUP BY hand_key, seat"
    join = f" LEFT JOIN ({decided}) d USING (hand_key, seat)" if counted else ""
    return f"SELECT {', '.join(columns)} FROM {player_hands} p{join}"


@cache
def sql(name: str) -> str:
    """The text of a file in `sql/`, such as `views/sessions`."""
    return (files("tracker.sql") / f"{name}.sql").read_text("utf-8")


@cache
def views() -> dict[str, str]:
    """The files of `sql/views`, by name. Some of them define macros."""
    names = sorted(
        file.name[:-4] for file in (files("tracker.sql") / "views").iterdir() if file.name.endswith(".sql")
    )
    return {name: sql(f"views/{name}") for name in names}


@cache
def stats() -> dict[str, Stat]:
    """Every built-in stat, the main ones first."""
    return {name: Stat(name, **fields) for name, fields in _toml("stats").items()}


@cache
def derivation() -> str:
    """Names the way that stored tables are derived: the version, and a digest of the SQL that does it."""
    texts = [sql(f"facts/{name}") for name in ("macros", *FACTS)] + [sql("views/decisions")]
    code = re.sub(r"--.*|\s", "", "\n".join([*texts, with_stats("", stats().values())]))
    return f"{DERIVED_VERSION}.{zlib.crc32(code.encode()):08x}"


@cache
def _toml(name: str) -> dict[str, dict[str, Any]]:
    return tomllib.loads((files("tracker.sql") / f"{name}.toml").read_text("utf-8"))


@cache
def _meanings() -> dict[str, dict[str, str]]:
    """Those of columns.toml, and those written above a column in the SQL that makes it."""
    found = {table: dict(columns) for table, columns in _toml("columns").items()}
    for table, names in (
        ("hands", ["facts/hands"]),
        ("player_hands", ["facts/player_hands", "views/player_hands"]),
        ("decisions", ["facts/actions", "views/decisions"]),
    ):
        for name in names:
            found[table] |= {column: text for text, column in _COLUMN.findall(sql(name))}
    return found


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
    related = ("decisions", "actions", "player_hands") if table in ("decisions", "reviews") else ("hands",)
    return next(
        (text for each in (table, "anywhere", *related) if (text := _meanings().get(each, {}).get(column))),
        "",
    )
