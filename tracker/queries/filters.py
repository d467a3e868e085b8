"""The one set of filters. Values are text as typed, the same in commands, URLs and Python."""

import os
import shlex
import subprocess
from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any

from tracker.errors import one_of


def _option(help: str, metavar: str = "TEXT") -> Any:
    return field(default=None, metadata={"help": help, "metavar": metavar})


def _repeatable(help: str, metavar: str) -> Any:
    return field(default=(), metadata={"help": help, "metavar": metavar})


@dataclass(frozen=True)
class Filter:
    """Which rows of `player_hands` to look at. Commas separate alternatives: `position="CO,BTN"`."""

    player: tuple[str, ...] = _repeatable("A screen name or alias; the hero if left out.", "NAME")
    site: str | None = _option("A room, such as pokerstars.")
    kind: str | None = _option("cash, play or tournament.")
    game: str | None = _option("holdem, shortdeck, omaha, omaha_hilo.")
    betting: str | None = _option("nl, pl or fl.")
    currency: str | None = _option("Such as USD.")
    stakes: str | None = _option("0.01/0.02, 0.02 or NL2.")
    since: str | None = _option("2025-09-01, today, yesterday or 7d.", "WHEN")
    until: str | None = _option("The same; that day is included.", "WHEN")
    session: str | None = _option("last, or a session's number.", "ID")
    table_size: str | None = _option("Seats at the table: 6, or 7-10.", "N")
    dealt_in: str | None = _option("Players dealt in: 2, or 5-6.", "N")
    position: str | None = _option("Such as BTN or SB,BB; or early (from the blinds), middle, late.")
    cards: str | None = _option("Hole cards or a range: AhKh, QQ+,AKs.", "RANGE")
    pot_type: str | None = _option("walk, limped, raised, 3-bet, 4-bet.")
    stack: str | None = _option("Effective stack in bb: 10-20, or 100+.", "BB")
    board: str | None = _option("Flop textures that all hold: paired,rainbow.")
    opponent: tuple[str, ...] = _repeatable("Hands that this player was dealt into.", "NAME")
    did: tuple[str, ...] = _repeatable("A stat taken, such as three_bet.", "STAT")
    passed: tuple[str, ...] = _repeatable("A stat whose chance was passed up.", "STAT")
    chance: tuple[str, ...] = _repeatable("A stat whose chance came up.", "STAT")
    tag: str | None = _option("Hands with this tag.")
    tournament: str | None = _option("A tournament's number.", "ID")
    where: str | None = _option("A condition on player_hands, in SQL.", "SQL")
    everyone: bool = False  # in place of the hero, when no player is named

    @classmethod
    def of(cls, values: Mapping[str, Any]) -> "Filter":
        """From keyword arguments or a URL's query. Empty values are no filter."""
        known = {each.name: each.default for each in fields(cls)}
        found: dict[str, Any] = {}
        for key, value in values.items():
            name = one_of(key, known, "filter")
            many = [
                str(item) for item in (value if isinstance(value, list | tuple) else [value]) if item != ""
            ]
            if value is None or not many:
                continue
            if name == "everyone":
                found[name] = many[-1].lower() in ("1", "true", "on")
            elif name == "where" and len(many) > 1:
                found[name] = " AND ".join(f"({condition}\n)" for condition in many)
            elif name in _ONE_VALUE:
                found[name] = many[-1]
            else:
                found[name] = tuple(many) if known[name] == () else ", ".join(many)
        return cls(**found)

    def but(self, **changes: Any) -> "Filter":
        return replace(self, **changes)

    @property
    def picks_spots(self) -> bool:
        """Whether it picks out situations within the play, and not only when and where it took place."""
        return any(getattr(self, name) for name in (*SPOT_FILTERS, "cards", "where", "tag"))

    def of_whole_hands(self) -> "Filter":
        """For jobs on whole hands: a hero is needed only where the filter is about one player's play."""
        return self if any(getattr(self, name) for name in _ABOUT_A_PLAYER) else self.but(everyone=True)

    def pairs(self) -> list[tuple[str, str]]:
        """What is set, with a pair for each value of a repeatable filter."""
        values = [(name, getattr(self, name)) for name in OPTIONS]
        return [
            (name, one)
            for name, value in values
            for one in (value if isinstance(value, tuple) else [value])
            if one
        ]

    def as_options(self) -> str:
        """The same filter, ready to paste after a command."""
        words = [word for name, value in self.pairs() for word in (flag(name), value)]
        return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)


SPOT_FILTERS = ("position", "pot_type", "stack", "board", "did", "passed", "chance")
_ABOUT_A_PLAYER = ("position", "cards", "stack", "did", "passed", "chance", "where")
_ONE_VALUE = ("since", "until", "session")
OPTIONS = {each.name: each for each in fields(Filter) if each.metadata}


def flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"
