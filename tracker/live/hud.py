"""The HUD's state: a view of each table whose file was written lately. It sees only finished hands."""

import threading
import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from parsers.game.keys import digest
from tracker import settings as settings_file
from tracker.errors import TrackerError
from tracker.live import counters, tables
from tracker.live.counters import Counts
from tracker.live.tables import Table
from tracker.selection import one_hand
from tracker.selection.one_hand import StoredHand
from tracker.selection.population import Population
from tracker.settings import Settings
from tracker.store import annotations, catalog
from tracker.store.catalog import Source
from tracker.store.snapshot import Snapshot

MOST_TABLES = 30
_LONGEST_SESSION = 36 * 3600
_UPDATES_PER_SNAPSHOT = 100  # DuckDB caches something of every file that it has read
_RESET = "hud/session_resets"


@dataclass(frozen=True)
class State:
    version: str = ""
    settings: Settings = field(default_factory=Settings)
    memory: dict[str, Any] = field(default_factory=dict)
    tables: list[Table] = field(default_factory=list)


class Hud:
    """Cheap to ask often, from any thread: it works only when something has changed."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._lock = threading.Lock()
        self._state = State()
        self._history = counters.History()
        self._snapshot: Snapshot | None = None
        self._updates = 0

    def state(self) -> State:
        with self._lock:
            settings = settings_file.load(self.folder)
            with catalog.connect(self.folder) as db:
                generation = catalog.generation(db)
                sources = catalog.recently_written(
                    db, time.time_ns() - int(settings.hud.idle_minutes * 60e9), MOST_TABLES
                )
            version = f"{generation}-{len(sources)}-{digest(repr(settings).encode()):x}"
            if version != self._state.version:
                memory = annotations.remembered(self.folder)
                self._state = State(version, settings, memory, self._tables(settings, sources, memory))
            return self._state

    def table(self, table_id: str) -> Table:
        found = next((table for table in self.state().tables if table.id == table_id), None)
        if not found:
            raise TrackerError("That table has gone idle.")
        return found

    def arrange(self, table_id: str, action: str, value: int) -> None:
        table = self.table(table_id)
        hero_slot = next((seat.slot for seat in table.seats if seat.is_hero), None)
        table.arrangement.changed(action, value, hero_slot).save(self.folder)

    def reset_session(self) -> None:
        """Session stats start again after the latest hand. The stored sessions do not change."""
        # By room, since each has a clock of its own.
        hands = sorted(
            (t.hand["played_at"].timestamp(), t.hand["site"])
            for t in self.state().tables
            if t.hand["played_at"]
        )
        annotations.remember(
            self.folder, _RESET, self.state().memory.get(_RESET, {}) | {site: at for at, site in hands}
        )

    def reset_all(self) -> None:
        """Every HUD option, seat and panel position. Notes stay."""
        settings_file.change(self.folder, {"hud": None})
        annotations.remember(self.folder, "hud/", None)

    def _caught_up(self, settings: Settings) -> Snapshot:
        """A snapshot of the latest commit, with the history up to it. Its lease keeps those files."""
        old, history = self._snapshot, self._history
        self._snapshot, self._history = None, counters.History()  # so that a failure starts afresh
        self._updates += 1
        is_alike = old and (old.settings, old.records("stat")) == (
            settings,
            annotations.records(self.folder, "stat"),
        )
        if old and is_alike and self._updates % _UPDATES_PER_SNAPSHOT:
            snapshot = old
            with snapshot.moving_on():
                history.update(snapshot)
        else:
            snapshot = Snapshot(self.folder, settings, batches=[])
            history.update(snapshot)
        self._snapshot, self._history = snapshot, history
        return snapshot

    def _tables(self, settings: Settings, sources: list[Source], memory: dict[str, Any]) -> list[Table]:
        snapshot = self._caught_up(settings)
        if not sources:
            return []
        times = [source.last_played_at for source in sources]
        near = [batch for batch in snapshot.batches if any(_is_near(batch, at) for at in times)]
        snapshot.show(near, ("hands", "player_hands", "actions"))
        recent = Population.of_everyone(snapshot)
        written = {
            source.last_hand: source.modified_ns / 1e9 for source in reversed(sources) if source.last_hand
        }
        latest = {
            tables.table_id(stored.hand): stored
            for stored in sorted(
                one_hand.fetch(recent, list(written)),
                key=lambda s: s.hand["played_at"].timestamp() if s.hand["played_at"] else 0,
            )
        }
        if not latest:
            return []
        counts = self._counts(recent, list(latest.values()), memory.get(_RESET, {}))
        notes = {
            (site, player): (note, colour) for site, player, note, colour in recent.source.rows("FROM notes")
        }
        found = [
            tables.table(stored, counts, notes, settings, memory, written[stored.hand["hand_key"]])
            for stored in latest.values()
        ]
        return sorted(found, key=lambda table: (table.title, table.id))

    def _counts(
        self, recent: Population, hands: list[StoredHand], reset_at: Mapping[str, float]
    ) -> dict[counters.SeatKey, Counts]:
        options = recent.settings.hud
        players = [player for stored in hands for player in stored.players]
        spans = counters.session_spans(recent, hands, reset_at)
        named = [player for player in players if not player["is_anonymous"]]
        briefly = [
            p for p in named if options.scope == "session" or (p["is_hero"] and options.hero_session_only)
        ]
        at_length = [player for player in named if player not in briefly]
        sizes = [
            size
            for (size,) in recent.source.rows(
                "SELECT table_class(unnest($1::INT[]))", [p["players"] for p in at_length]
            )
        ]
        found = (
            self._history.of(at_length, sizes)
            | counters.in_session(recent, briefly, spans)
            | counters.by_seat(recent, hands, spans)
        )
        keys = [(player["hand_key"], player["seat"]) for player in players]
        counts = dict(zip(keys, counters.rated(recent, [found.get(key, {}) for key in keys]), strict=True))
        for player, key in zip(players, keys, strict=True):
            span = "this session" if player in briefly else "in all"
            counts[key]["scope"] = "in this seat" if player["is_anonymous"] else span
        return counts


def warm_up() -> None:
    """Load the odds engine now, and not while the first hand's numbers are awaited."""
    from tracker.odds.equity import equity

    for samples in (None, 100):
        equity(["AhAd", "KsKc"], "2c3d4h", samples=samples)


def _is_near(batch: catalog.Batch, played_at: int | None) -> bool:
    if played_at is None or batch.first_at is None or batch.last_at is None:
        return played_at is None and "hands" in batch.files
    return batch.first_at <= played_at + _LONGEST_SESSION and batch.last_at >= played_at - _LONGEST_SESSION
