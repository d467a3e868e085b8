"""Studying play: spots, ranges, saved filters and stats of one's own."""

from typing import Any

import polars as pl

from tracker.analysis import charts, own_stats, scopes, spots
from tracker.api.reading import ReadableDatabase, most
from tracker.definitions import Stat
from tracker.errors import UsageError, one_of
from tracker.queries.filters import Filter
from tracker.store import annotations


class Study(ReadableDatabase):
    def spots(
        self, *, by: str | list[str] | None = None, latest: bool = False, **filters: Any
    ) -> pl.DataFrame:
        """A row per scope and group. `pool=True` looks at everyone but the hero."""
        return spots.spots(
            self.select(filters), ",".join(by) if isinstance(by, list | tuple) else by, latest=latest
        )

    def pool_spots(self, *, by: str | None = None, **filters: Any) -> pl.DataFrame:
        """The pool in the same spot and scope as `spots` gives for the latest scope."""
        scope = scopes.latest(self.select(filters))
        return spots.in_scope(scope._replace(selection=spots.pool_of(scope.selection)), by)

    def ranges(self, *, chart: str | None = None, **filters: Any) -> pl.DataFrame:
        """A row per starting hand, in the latest scope. `chart` is such as `raise: 99+; call: 22-88`."""
        return charts.by_starting_hand(scopes.latest(self.select(filters)), chart)

    def outliers(
        self, stat: str, *, min_chances: int = 5, limit: int | None = None, **filters: Any
    ) -> pl.DataFrame:
        """Opponents in the latest scope, by how surely their rate of a stat is above the pool's."""
        return spots.outliers(scopes.latest(self.select(filters)).selection, stat, min_chances)[: most(limit)]

    def review(
        self, *, everything: bool = False, latest: bool = False, limit: int | None = None, **filters: Any
    ) -> pl.DataFrame:
        """Decisions that cost something, the costliest first; with `everything`, every bet or raise faced."""
        from tracker.analysis import review

        return review.review(self.select(filters), everything=everything, latest=latest)[: most(limit)]

    def review_basis(self, **filters: Any) -> str:
        """What the estimates of the latest scope rest on, in words."""
        from tracker.analysis import review

        return review.rests_on(scopes.latest(self.select(filters)))

    def define(self, name: str, *, chance: str, taken: str, label: str = "") -> str:
        """A stat of one's own, or a new meaning for one. Gives its column's name."""
        stat = own_stats.checked(self.select({}), name, chance, taken, label)
        annotations.set_record(self.path, "stat", stat.name, own_stats.stored(stat))
        return stat.name

    def preview_stat(self, *, chance: str, taken: str, **filters: Any) -> list[dict[str, Any]]:
        selection = self.select(filters)
        return own_stats.preview(selection, own_stats.checked(selection, "own_preview", chance, taken))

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
        found = own_stats.from_toml(self.select({}), text)
        for stat in found:
            annotations.set_record(self.path, "stat", stat.name, own_stats.stored(stat))
        return [stat.name for stat in found]

    def save_filters(self, name: str, /, **filters: Any) -> None:
        """`saved=name` then stands for them."""
        selection = self.select(filters)
        if not selection.filter.pairs():
            raise UsageError("Give the filters to save, such as --position BB --versus BTN.")
        selection.is_empty()  # refuses a wrong value now
        annotations.set_record(self.path, "filter", name, selection.filter.as_keywords())

    def saved_filters(self) -> pl.DataFrame:
        rows = [
            (name, Filter.of(values).as_options())
            for name, values in self._snapshot().records("filter").items()
        ]
        return pl.DataFrame(rows, {"name": str, "filters": str}, orient="row")

    def remove_filters(self, name: str) -> None:
        annotations.set_record(
            self.path, "filter", one_of(name, self._snapshot().records("filter"), "saved filter"), None
        )
