"""What users save under a name: stats of their own, and filters."""

from typing import Any

import polars as pl

from tracker.database import own_stats
from tracker.database.reading import ReadableDatabase
from tracker.definitions import Stat
from tracker.errors import UsageError, one_of
from tracker.selection.filters import as_options, texts_of, with_saved
from tracker.store import annotations


class Saved(ReadableDatabase):
    def define(self, name: str, *, chance: str, taken: str, label: str = "") -> str:
        """A stat of one's own, or a new meaning for one. Gives its column's name."""
        stat = own_stats.checked(self.select(), name, chance, taken, label)
        annotations.set_record(self.path, "stat", stat.name, own_stats.stored(stat))
        return stat.name

    def preview_stat(self, *, chance: str, taken: str, **filters: Any) -> list[dict[str, Any]]:
        population = self.select(filters)
        return own_stats.preview(population, own_stats.checked(population, "own_preview", chance, taken))

    def _own_stats(self) -> list[Stat]:
        return [Stat(name, **fields) for name, fields in self._snapshot().records("stat").items()]

    def definitions(self) -> pl.DataFrame:
        columns = dict.fromkeys(("name", "label", "chance", "taken"), str)
        return pl.DataFrame([stat[:4] for stat in self._own_stats()], columns, orient="row")

    def undefine(self, name: str) -> None:
        name = one_of(name, self._snapshot().records("stat"), "stat of your own")
        annotations.set_record(self.path, "stat", name, None)
        if name in (shown := self.settings.hud.stats):
            self.configure({"hud.stats": [each for each in shown if each != name]})

    def export_definitions(self) -> str:
        """As TOML, which `import_definitions` reads."""
        return own_stats.as_toml(self._own_stats())

    def import_definitions(self, text: str) -> list[str]:
        """All of them, or none if one is wrong."""
        found = own_stats.from_toml(self.select(), text)
        for stat in found:
            annotations.set_record(self.path, "stat", stat.name, own_stats.stored(stat))
        return [stat.name for stat in found]

    def save_filters(self, name: str, /, **filters: Any) -> None:
        """`saved=name` then stands for them."""
        population = self.select(filters)
        if not population.filters:
            raise UsageError("Give the filters to save, such as --position BB --versus BTN.")
        population.is_empty()  # refuses a wrong condition now
        # As typed, so that `7d` and `last` move with the days.
        typed = with_saved(texts_of(filters), population.snapshot.records("filter"))
        annotations.set_record(self.path, "filter", name, typed)

    def saved_filters(self) -> pl.DataFrame:
        rows = [
            (name, as_options((key, text) for key, texts in texts_of(values).items() for text in texts))
            for name, values in self._snapshot().records("filter").items()
        ]
        return pl.DataFrame(rows, {"name": str, "filters": str}, orient="row")

    def remove_filters(self, name: str) -> None:
        name = one_of(name, self._snapshot().records("filter"), "saved filter")
        annotations.set_record(self.path, "filter", name, None)
