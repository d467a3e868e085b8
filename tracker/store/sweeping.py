"""What may be removed from a database's folder, and what nothing explains.

A file in `data` is removed only when the catalog says that it is retired, no reader needs it, and what took
its place is sound. Files in `incoming` belong to no commit.
"""

import contextlib
import shutil
from collections.abc import Collection
from pathlib import Path

from tracker.store import catalog, commits, leases
from tracker.store.catalog import INCOMING


def data_files(folder: Path) -> list[Path]:
    return sorted(folder.glob("data/*/*.parquet"))


def unexplained(folder: Path) -> list[Path]:
    """Data files that the catalog does not list. They may be the only copy of some hands."""
    # In this order, a commit or a sweep that is under way makes no file seem so.
    found, unfinished = data_files(folder), commits.unfinished(folder)
    with catalog.connect(folder) as db:
        listed = [
            *catalog.live_batches(db),
            *catalog.retired_batches(db),
            *(unfinished.add if unfinished else ()),
        ]
    known = {(table, batch.name) for batch in listed for table in batch.files}
    return [path for path in found if (path.parent.name, path.stem) not in known and path.exists()]


def caveat(folder: Path) -> str:
    """What goes with every answer while there are such files. The folder is not named: a report may be sent on."""
    if not (strays := unexplained(folder)):
        return ""
    return (
        "Hands may be missing until you run `tracker check --repair`: the database has data files that its "
        f"catalog does not list, such as {strays[0].relative_to(folder)}."
    )


def sweep(folder: Path, keep_incoming: Collection[str] = ()) -> None:
    from tracker.store import batches

    if not commits.unfinished(folder):
        # Format 2 unpacked backups in `restoring-*`.
        for path in [*folder.glob(f"{INCOMING}/*"), *folder.glob("restoring-????????")]:
            if path.name.partition(".")[0] not in keep_incoming:
                with contextlib.suppress(OSError):
                    shutil.rmtree(path) if path.is_dir() else path.unlink()
    oldest = leases.oldest_generation(folder)
    with catalog.connect(folder) as db:
        if catalog.version(db) < catalog.FORMAT_VERSION or not (
            retired := catalog.retired_batches(db, oldest)
        ):
            return
        since = "SELECT name FROM batches WHERE added >= (SELECT min(retired) FROM batches)"
        newer, live = {name for (name,) in db.execute(since)}, catalog.live_batches(db)
    for batch in live:
        is_there = batch.path(folder, batch.text_table).exists()
        if not is_there or (batch.name in newer and batches.fault(folder, batch, batch.text_table)):
            return  # a repair may need the old files
    gone = []
    for batch in retired:
        with contextlib.suppress(OSError):  # on Windows, while another program has it open
            for table in sorted(batch.files, key=lambda table: table == batch.text_table):
                batch.path(folder, table).unlink(missing_ok=True)
            gone.append([batch.name])
    with catalog.connect(folder, write=True) as db:
        db.executemany("DELETE FROM batches WHERE name = ?", gone)
        catalog.reseal(db)
