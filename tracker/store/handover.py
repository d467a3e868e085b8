"""The numbers that an older release showed, which it did not store, but which users may have copied."""

import contextlib
import glob

import duckdb

from tracker import definitions
from tracker.errors import DamageError
from tracker.store import batches, bins, catalog, disk, sessions, typed
from tracker.store.contents import Contents
from tracker.store.records import DELETION, Records


def keep_numbers(old: Contents, session_gap: int) -> None:
    """Call it before the hands are derived again. The older release ignores the file that this writes."""
    with catalog.connect(old.folder) as db:
        if catalog.version(db) > 2:
            return
    numbers = Records()
    for batch in old.bins:
        with contextlib.suppress(DamageError):
            numbers.add(DELETION, None, bins.about(old.folder, batch).get("deletion", 0))
    sessions.assign(numbers, _spans(old, session_gap), {})
    disk.replace(old.folder / typed.HANDOVER, typed.encoded(numbers))


def _spans(old: Contents, gap: int) -> list[sessions.Span]:
    sound = [batch for batch in old.having("hands") if not batches.fault(old.folder, batch, "hands")]
    if not sound:
        return []
    with duckdb.connect(config=definitions.OFFLINE) as db:
        db.execute("CREATE SCHEMA stored; USE stored")
        paths = [glob.escape(str(batch.path(old.folder, "hands"))) for batch in sound]
        db.read_parquet(paths, hive_partitioning=False).create_view("hands")
        db.execute(f"USE main; CREATE TABLE thresholds AS SELECT {gap:d} AS session_gap")
        db.execute(definitions.sql("views/macros"))
        db.execute(f"CREATE VIEW spans AS\n{definitions.sql('views/spans')}")
        return sessions.spans_of(lambda query: db.execute(query).fetchall())
