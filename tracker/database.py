"""The Python API. The commands and the web app are thin layers over it."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import polars as pl

from tracker.analysis import leaks, opponents, stats, uncertainty
from tracker.analysis.bankroll import outlook
from tracker.errors import TrackerError, UsageError, one_of
from tracker.keeper import Keeper
from tracker.odds.starting_hands import Value
from tracker.queries import caveats, one_hand, user_sql
from tracker.queries.filters import Filter
from tracker.queries.selection import Selection
from tracker.store import annotations, catalog
from tracker.store.snapshot import Snapshot
from tracker.upkeep import checking, deleting, exporting

if TYPE_CHECKING:
    import duckdb

HAND_ORDERS = ("latest", "pot", "won", "lost")


def _most(limit: int | None) -> int | None:
    if limit is not None and limit < 0:
        raise UsageError(f"A limit cannot be negative: {limit}. Give 0 or None for all rows.")
    return limit or None


class Database(Keeper):
    """A database folder. Each call sees the latest commit. `**filters` are the commands' filters."""

    on_query: Callable[[str], None] | None = None  # is given the SQL behind each result
    time_limit: float | None = None  # seconds, for each query

    def __init__(self, path: str | Path | None = None) -> None:
        super().__init__(path)
        self._snapshots: dict[bool, Snapshot] = {}

    def __enter__(self) -> "Database":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Let go of the files that were being read. The database can still be used afterwards."""
        self._snapshots = {}

    def _snapshot(self, *, confined: bool = True) -> Snapshot:
        with catalog.connect(self.path) as db:
            now = catalog.generation(db), self.settings
        snapshot = self._snapshots.get(confined)
        if snapshot is None or (snapshot.generation, snapshot.settings) != now:
            snapshot = self._snapshots[confined] = Snapshot(self.path, now[1], confined=confined)
        return snapshot

    def _select(self, filters: dict[str, Any] | Filter) -> Selection:
        chosen = filters if isinstance(filters, Filter) else Filter.of(filters)
        return Selection(self._snapshot(), chosen, self.on_query, self.time_limit)

    @property
    def connection(self) -> "duckdb.DuckDBPyConnection":
        """An in-memory DuckDB with the views, as of now. It stays whole until read again or closed."""
        return self._snapshot(confined=False).connection

    def sql(self, query: str, *, limit: int | None = None) -> pl.DataFrame:
        """The rows of one SELECT, which can read only the database."""
        snapshot = self._snapshot()  # held, so that its files stay until the query ends
        return user_sql.run(snapshot.cursor(), query, rows=limit, seconds=self.time_limit)

    def schema(self, table: str | None = None) -> pl.DataFrame:
        snapshot = self._snapshot()
        frame = pl.DataFrame(
            user_sql.schema(snapshot.cursor()), ["table", "column", "type", "meaning"], orient="row"
        )
        return frame.filter(pl.col("table") == one_of(table, frame["table"], "table")) if table else frame

    def why_empty(self, *, whole_hands: bool = False, **filters: Any) -> str | None:
        """Which filter leaves no hands; None if some match. `whole_hands` selects as `export` does."""
        chosen = Filter.of(filters)
        return caveats.why_empty(self._select(chosen.of_whole_hands() if whole_hands else chosen))

    def stats(
        self, *players: str, by: str | None = None, min_hands: int = 1, detail: bool = False, **filters: Any
    ) -> pl.DataFrame:
        """The hero, these players, or `everyone=True`. `detail` adds counts, intervals and estimates."""
        chosen = Filter.of(filters)
        selection = self._select(chosen.but(player=(*players, *chosen.player)))
        frame = stats.player_stats(selection, by, min_hands=min_hands)
        if not detail:
            return frame
        # The pool's overall rate is no guide to a position's, or to a narrower spot's.
        compared = not by and not selection.filter.picks_spots and not frame["is_hero"].all()
        return stats.with_details(frame, stats.pools(selection) if compared else None)

    def sessions(self, *, limit: int | None = None, **filters: Any) -> pl.DataFrame:
        caveats.require_one_person(selection := self._select(filters))
        return selection.run("sessions")[: _most(limit)]

    def hands(
        self, *, sort: str = "latest", limit: int | None = None, offset: int = 0, **filters: Any
    ) -> pl.DataFrame:
        return self._select(filters).run(
            "hands", sort=one_of(sort, HAND_ORDERS, "order"), limit=_most(limit), offset=offset
        )

    def mucked(self, *, limit: int | None = None, **filters: Any) -> pl.DataFrame:
        """Everyone's mucked cards in the selected hands; with `player`, only theirs."""
        selection = self._select(Filter.of(filters).of_whole_hands())
        return selection.run("mucked", own=bool(selection.filter.player), limit=_most(limit))

    def tournaments(self, *, totals: bool = False, limit: int | None = None, **filters: Any) -> pl.DataFrame:
        """A row per tournament, or with `totals` a row per currency."""
        return self._select(filters).run("tournament_totals" if totals else "tournaments")[: _most(limit)]

    def tournaments_left_out(self, **filters: Any) -> str | None:
        """A warning, if the filters drop tournaments that have only a summary."""
        return caveats.tournaments_left_out(self._select(filters))

    def opponents(
        self, *, sort: str = "weakest", min_hands: int = 20, limit: int | None = None, **filters: Any
    ) -> pl.DataFrame:
        """Those met in the selected hands, with stats from all their hands."""
        selection = self._select(filters)
        met = opponents.ranked(selection, stats.pools(selection)).filter(pl.col("hands") >= min_hands)
        return opponents.with_stats(selection, opponents.top(met, sort, _most(limit)))

    def leaks(self, *, everything: bool = False, **filters: Any) -> pl.DataFrame:
        return leaks.leaks(self._select(filters), everything=everything).drop("query")

    def bankroll(
        self,
        bankroll: str | None = None,
        *,
        risk: float = 5,
        horizon: int | None = None,
        adjusted: bool = False,
        **filters: Any,
    ) -> pl.DataFrame:
        """One row. `bankroll` is such as `3000bb`, `500USD` or `100buyins`."""
        found = outlook(self._select(filters), bankroll, risk=risk, horizon=horizon, adjusted=adjusted)
        return pl.DataFrame([found.figures | {"advice": found.advice}])

    def bankroll_page(
        self,
        bankroll: str | None = None,
        *,
        risk: float = 5,
        horizon: int | None = None,
        adjusted: bool = False,
        **filters: Any,
    ) -> str:
        from tracker.pages import offline

        return offline.bankroll_page(
            self._select(filters), bankroll, risk=risk, horizon=horizon, adjusted=adjusted
        )

    def report(self, *, bankroll: str | None = None, stats: Sequence[str] = (), **filters: Any) -> str:
        """The HTML of a page that works offline. `stats` are those to draw over time."""
        from tracker.pages import offline

        return offline.report_page(
            self._select(filters), bankroll, [stats] if isinstance(stats, str) else stats
        )

    def replay(
        self,
        hand_id: str | int,
        *,
        site: str | None = None,
        in_bb: bool = False,
        hide_names: bool = False,
        four_colour: bool = True,
    ) -> str:
        """The HTML of a page that works offline. `hand_id` is a printed id, a `hand_key` or `last`."""
        from tracker.pages import offline

        selection = self._select({})
        return offline.replay_page(
            selection,
            one_hand.find(selection, hand_id, site),
            in_bb=in_bb,
            hide_names=hide_names,
            four_colour=four_colour,
        )

    def starting_hand_values(self, hand: str) -> list[Value]:
        """What one hold'em hand has won by position, in 5- and 6-handed no-limit cash games."""
        chosen = {"everyone": True, "cards": hand, "kind": "cash", "betting": "nl", "dealt_in": "5-6"}
        found = []
        for row in self._select(chosen).run("starting_hands").to_dicts():
            margin = uncertainty.Z95 * (row["std_dev"] or 0) / row["hands"] ** 0.5
            found.append(
                Value(
                    row["position"], row["ev"], row["ev"] - margin, row["ev"] + margin, row["hands"], "yours"
                )
            )
        return found

    def note(
        self, player: str, text: str | None = None, *, colour: str | None = None, site: str | None = None
    ) -> None:
        """None leaves the text or colour as it is, and empty text clears it."""
        names = self._names(player, site)
        if len(names) > 1:
            raise UsageError(
                f"{player} plays on {' and '.join(room for room, _ in names)}. Say which with --site."
            )
        annotations.set_note(self.path, *names[0], text, colour)

    def tag(self, hand_id: str | int, *tags: str, remove: bool = False, site: str | None = None) -> None:
        annotations.set_tags(self.path, one_hand.find(self._select({}), hand_id, site), tags, remove=remove)

    def alias(self, alias: str, *players: str) -> None:
        """Join screen names, each `name` or `site:name`, as one person. Without names, remove the alias."""
        if not players:
            annotations.remove_alias(
                self.path, one_of(alias, self.sql("SELECT alias FROM aliases")["alias"], "alias")
            )
            return
        sites = set(self.sql("SELECT DISTINCT site FROM hands")["site"])
        parts = [
            (typed.partition(":")[2], typed.partition(":")[0])
            if typed.partition(":")[0] in sites and ":" in typed
            else (typed, None)
            for typed in players
        ]
        annotations.set_alias(self.path, alias, [name for part in parts for name in self._names(*part)])

    def _names(self, player: str, site: str | None) -> list[tuple[str, str]]:
        rows = self._select({"player": player, "site": site}).run("players").select("site", "player").rows()
        if not rows:
            raise TrackerError(
                f"There is no named player {player!r}{f' on {site}' if site else ''}. "
                "`tracker stats --all` lists everyone."
            )
        return [row for row in rows if row[1] == player] or rows

    def check(self) -> dict[str, Any]:
        if not (self.path / catalog.FILE_NAME).exists():
            raise TrackerError(
                f"There is no database in {self.path}. Check --db, or run `tracker import` first."
            )
        files, hands, faults = checking.check(self.path, self.settings)
        return {"files": files, "hands": hands, "faults": [fault._asdict() for fault in faults]}

    def export(self, folder: str | Path, form: str = "text", **filters: Any) -> list[Path]:
        """Write the selected hands (all, without a filter) as `text`, `parquet` or `csv`."""
        return exporting.export(self._select(Filter.of(filters).of_whole_hands()), Path(folder), form)

    def delete(self, *, confirm: Callable[[int, int], bool] = lambda *_: True, **filters: Any) -> int:
        """Remove what is selected, if `confirm` agrees to so many hands and summaries. Gives the hands."""
        hands, summaries = deleting.doomed(self._select(Filter.of(filters).of_whole_hands()))
        if not len(hands) + len(summaries) or not confirm(len(hands), len(summaries)):
            return 0
        self.close()  # else our own reading would keep the old files on disk
        with self._turn() as writer:
            deleting.delete(writer, hands, summaries)
        return len(hands)
