"""A choice of filters. Values are text as typed, the same in commands, URLs and Python."""

import os
import shlex
import subprocess
from collections.abc import Mapping
from typing import Any

from tracker.errors import one_of
from tracker.queries.options import OPTIONS, Trait, flag, having


class Filter:
    """Which rows of `player_hands` to look at. Commas separate alternatives: `position="CO,BTN"`.

    Each option is an attribute: a tuple if it repeats, else text or None. `everyone` stands in place of the
    hero, when no player is named.
    """

    def __init__(self, *, everyone: bool = False, **values: Any) -> None:
        self.everyone = everyone
        self._values = {name: values[name] for name in OPTIONS if values.get(name)}

    def __getattr__(self, name: str) -> Any:
        if name not in OPTIONS:
            raise AttributeError(name)
        return self._values.get(name, () if OPTIONS[name].traits & Trait.REPEATS else None)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Filter) and (self.everyone, self._values) == (other.everyone, other._values)

    def __hash__(self) -> int:
        return hash((self.everyone, *self.pairs()))

    @classmethod
    def of(cls, values: Mapping[str, Any]) -> "Filter":
        """From keyword arguments or a URL's query. Empty values are no filter."""
        found: dict[str, Any] = {}
        for key, value in values.items():
            name = one_of(key, [*OPTIONS, "everyone"], "filter")
            items = value if isinstance(value, list | tuple) else [value]
            if not (many := [str(item) for item in items if item not in ("", None) and item is not False]):
                continue
            if name == "everyone":
                found[name] = many[-1].lower() in ("1", "true", "on")
            elif name == "where" and len(many) > 1:
                found[name] = " AND ".join(f"({condition}\n)" for condition in many)
            elif OPTIONS[name].traits & Trait.LAST_WINS:
                found[name] = many[-1] if OPTIONS[name].metavar else many[-1].lower()
            else:
                found[name] = tuple(many) if OPTIONS[name].traits & Trait.REPEATS else ", ".join(many)
        return cls(**found)

    def but(self, **changes: Any) -> "Filter":
        return Filter(**{"everyone": self.everyone} | self._values | changes)

    def also_where(self, condition: str) -> "Filter":
        gap = "\n" * ("--" in (self.where or ""))
        return self.but(where=f"({self.where}{gap}) AND {condition}" if self.where else condition)

    def names(self, traits: Trait) -> list[str]:
        """Those that are set, and have any of these traits."""
        return [name for name in having(traits) if name in self._values]

    def only(self, traits: Trait) -> "Filter":
        return Filter(**{name: self._values[name] for name in self.names(traits)})

    def without(self, traits: Trait) -> "Filter":
        return self.but(**dict.fromkeys(having(traits)))

    @property
    def is_of_hero(self) -> bool:
        """Nobody else is asked for."""
        return not (self.player or self.everyone or self.profile or self.pool)

    @property
    def picks_spots(self) -> bool:
        """Whether it picks out situations within the play, and not only when and where it took place."""
        return bool(self.names(Trait.SPOT | Trait.PRIVATE))

    @property
    def narrowing(self) -> set[str]:
        """Those that are set and can leave hands out, which a conversion and `scope="all"` cannot."""
        is_every_scope = (self.scope or "").strip().lower() == "all"
        return set(self._values) - {"in_currency", *["scope"] * is_every_scope}

    def of_whole_hands(self) -> "Filter":
        """For jobs on whole hands: a hero is needed only where the filter is about one player's play."""
        return self if self.names(Trait.ONE_PLAYER) else self.but(everyone=True)

    def pairs(self) -> list[tuple[str, str]]:
        """What is set, with a pair for each value of a repeatable filter."""
        return [
            (name, one)
            for name, value in self._values.items()
            for one in (value if isinstance(value, tuple) else [value])
        ]

    def as_keywords(self) -> dict[str, Any]:
        return self._values | ({"everyone": True} if self.everyone else {})

    def as_options(self) -> str:
        """The same filter, ready to paste after a command."""
        words = [
            word
            for name, value in self.pairs()
            for word in (flag(name), value)[: 2 if OPTIONS[name].metavar else 1]
        ]
        return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)

    def in_words(self) -> str:
        return ", ".join(
            name.replace("_", " ") + f" {value}" * bool(OPTIONS[name].metavar) for name, value in self.pairs()
        )
