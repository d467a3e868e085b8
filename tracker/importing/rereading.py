"""Read stored hands again when a setting that they depend on has changed, however it was changed."""

import json
from pathlib import Path
from typing import TYPE_CHECKING

from tracker import notices, settings
from tracker.errors import TrackerError
from tracker.notices import Progress
from tracker.settings import Settings
from tracker.store import catalog
from tracker.store.catalog import Batch

if TYPE_CHECKING:
    from tracker.store.writer import Writer

_BY_SITE = ("time_zones", "heroes", "code_pages")


def read_with(options: Settings) -> str:
    """The user's zone counts only as it is set: a computer that travels leaves past hands where they were."""
    return json.dumps({name: getattr(options, name) for name in ("time_zone", *_BY_SITE)}, sort_keys=True)


def is_due(folder: Path) -> bool:
    """Every command asks this, so it loads nothing heavy."""
    try:
        now = read_with(settings.load(folder))
    except TrackerError:  # whatever needs the settings will say so
        return False
    with catalog.connect(folder) as db:
        return catalog.read_with(db) != now and bool(catalog.live_batches(db))


def catch_up(writer: "Writer", options: Settings, progress: Progress | None = None) -> None:
    """Only the batches of the sites concerned are read, and one commit takes them all."""
    from tracker.importing import rebuilding, renaming

    with catalog.connect(writer.folder) as db:
        before, now = catalog.read_with(db), read_with(options)
    if before == now:
        return
    old = writer.having("texts")
    if before:
        changed = _sites_concerned(before, now)
        old = [batch for batch in old if changed & _sites_in(writer.folder, batch)]
    if old:
        notices.say("Reading the stored hands again, with the settings as they are now.")
        writer.replace(old, [])
        pieces, rows = rebuilding.pieces_of(writer.folder, old), sum(batch.rows for batch in old)
        with notices.progress_bar("Reading") as bar:
            rebuilding.derive_into(writer, options, pieces, rows, progress=progress or bar)
    names = renaming.changed(writer.folder, old, writer.batches)
    writer.commit(read_with=now)
    renaming.follow(writer.folder, names)


def _sites_concerned(before: str, now: str) -> set[str]:
    from parsers.text import clocks

    old, new = json.loads(before), json.loads(now)
    sites = {
        site
        for name in _BY_SITE
        for site in old[name] | new[name]
        if old[name].get(site) != new[name].get(site)
    }
    return sites if old["time_zone"] == new["time_zone"] else sites | clocks.USE_OWN_ZONE


def _sites_in(folder: Path, batch: Batch) -> set[str]:
    """A brand's hands have a site of their own, beside that of their format."""
    from parsers.splitting import formats
    from tracker.store import batches

    def values(table: str, column: str) -> list[str]:
        return list(batches.read(folder, batch, table, [column])[column].unique().to_pylist())

    own = {site for table in ("hands", "summaries") if table in batch.files for site in values(table, "site")}
    return own | {formats()[name].site for name in values("texts", "format") if name}
