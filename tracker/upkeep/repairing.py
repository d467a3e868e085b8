"""Mend a database from what is on its disk. The text is the truth; all else is made again from it."""

import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path

import numpy as np

from reports.wording import count
from tracker import definitions
from tracker.errors import DamageError
from tracker.importing import rebuilding
from tracker.importing.pieces import Piece, Unread
from tracker.notices import Progress
from tracker.settings import Settings
from tracker.store import batches, bins, catalog, handover, keys, sweeping, typed, versions
from tracker.store.catalog import Batch
from tracker.store.contents import Contents
from tracker.store.salvage import as_text_rows, lies_within, salvage
from tracker.store.schema import texts_table
from tracker.store.writer import Writer
from tracker.upkeep import checking
from tracker.upkeep.recataloguing import DAMAGED, recatalogue, set_aside

_LOST = "its stored text was damaged beyond repair; import its file again, or restore a backup"


@dataclass
class Repair:
    repaired: list[str] = field(default_factory=list)  # what was done, in words
    lost: list[dict[str, str | None]] = field(default_factory=list)  # hands and summaries, one by one
    also_lost: list[str] = field(default_factory=list)  # what cannot be listed so, in words


def repair(folder: Path, settings: Settings, progress: Progress) -> Repair:
    """The writer's lock must be held."""
    done = Repair()
    try:
        checking.verify_catalog(folder)
    except DamageError:
        done.also_lost += recatalogue(folder)
        done.repaired.append("Made the catalog again from the data files")
    with Writer(folder).writing() as writer:
        _Mending(writer, settings, done).run(progress)
    with catalog.connect(folder) as db:
        if typed.is_behind(db, folder):
            done.repaired.append("Put back notes, tags and other entries from their spare copy")
    with typed.editing(folder):
        pass
    return done


class _Mending:
    def __init__(self, writer: Writer, settings: Settings, done: Repair) -> None:
        self.writer, self.folder, self.settings, self.done = writer, writer.folder, settings, done
        with catalog.connect(self.folder) as db:
            self.retired = catalog.retired_batches(db)
            query = "SELECT name, footer FROM batches"
            self.footers = dict(db.execute(query)) if catalog.version(db) > 1 else {}
        unlisted: dict[str, dict[str, str]] = defaultdict(dict)
        for path in sweeping.unexplained(self.folder):
            unlisted[path.stem][path.parent.name] = ""
        known = {batch.name for batch in (*writer.batches, *self.retired)}
        self.unlisted = [
            Batch(name, 0, None, None, files) for name, files in unlisted.items() if name not in known
        ]
        self.incomplete: list[tuple[Batch, int]] = []  # with the rows that were saved of each
        self.binned: dict[int, int] = {}  # when each deleted key was put there

    def run(self, progress: Progress) -> None:
        folder = self.folder
        live = self.writer.batches
        is_old = versions.needs_upgrade(self.folder)
        damaged = [b for b in live if any(batches.fault(folder, b, table) for table in b.files)]
        kept = [b for b in live if b not in damaged and (not is_old or "bin" in b.files)]
        unread = [b for b in live if b not in kept] + self.unlisted
        if not unread and not is_old:
            return
        handover.keep_numbers(self.writer, self.settings.session_gap)
        if any(batches.fault(folder, b, b.text_table) for b in damaged):
            unread += self.retired  # not yet swept, and they may hold what is now lost
        unread.sort(key=lambda batch: batches.written_at(batch.name), reverse=True)

        new = Contents(folder, [batch for batch in kept if "texts" in batch.files])
        bin_ = self._bins([b for b in kept if "bin" in b.files], [b for b in unread if "bin" in b.files])
        # Where a hand is both stored and in the bin, the later file tells which the user did last.
        for batch in list(new.batches):
            stored = keys.listing(folder, batch).stored.tolist()
            new.remove(np.array([key for key in stored if self._was_deleted(key, batch)], np.int64))
        texts = [batch for batch in unread if "bin" not in batch.files]
        rows = sum(
            b.rows or b.path(folder, "texts").stat().st_size // 200
            for b in texts
            if b.path(folder, "texts").exists()
        )
        rebuilding.derive_into(new, self.settings, self._pieces(texts), rows, progress=progress)
        deleted = np.fromiter(self.binned, np.int64)
        bin_.remove(deleted[new.index.stored.has(deleted)], "bin")
        new.replace([], bin_.batches)
        if notices := self._losses(new):
            rebuilding.derive_into(new, self.settings, notices, 0)

        self.writer.adopt(new)
        forget = bool(self.incomplete) or is_old
        self.writer.commit(
            derivation=definitions.derivation(), forget_sources=forget, also_retire=self.unlisted
        )
        if damaged:
            self.done.repaired.append(
                f"Derived {count(len(damaged), 'batch', 'batches')} of hands again from the text"
            )
        if self.unlisted:
            files = sum(len(batch.files) for batch in self.unlisted)
            self.done.repaired.append(
                f"Took in the hands of {count(files, 'file')} that the catalog did not list"
            )
        if self.incomplete:
            self.done.repaired.append(f"Kept what could not be read in {folder / DAMAGED}")

    def _was_deleted(self, key: int, batch: Batch) -> bool:
        return self.binned.get(key, -1) > batches.written_at(batch.name)

    def _saved(self, batch: Batch) -> list[dict[str, object]]:
        rows, whole = salvage(self.folder, batch, batch.text_table, self.footers.get(batch.name))
        if not whole and batch not in self.retired and not self._was_merged(batch):
            self.incomplete.append((batch, len(rows)))
            for table in batch.files:
                set_aside(self.folder, batch.path(self.folder, table))
        return rows

    def _was_merged(self, batch: Batch) -> bool:
        """An old catalog that was put back lists files that have since been merged into newer ones."""
        footer = self.footers.get(batch.name)
        return bool(footer and "texts" in batch.files and lies_within(footer, self._unlisted_keys))

    @cached_property
    def _unlisted_keys(self) -> list[int]:
        return [row["hand_key"] for each in self.unlisted for row in salvage(self.folder, each, "texts").rows]

    def _bins(self, kept: list[Batch], unread: list[Batch]) -> Contents:
        found = Contents(self.folder, [*kept, *bins.from_format_1(self.folder)])
        for batch in found.batches:
            stored = keys.listing(self.folder, batch).stored.tolist()
            self.binned |= dict.fromkeys(stored, batches.written_at(batch.name))
        for batch in unread:
            if rows := [row for row in self._saved(batch) if row["hand_key"] not in self.binned]:
                texts = as_text_rows(self.folder, batch, rows)
                self.binned |= dict.fromkeys((row.hand_key for row in texts), batches.written_at(batch.name))
                found.replace([], [bins.write(self.folder, texts_table(texts), _about(rows[0]["deletion"]))])
        return found

    def _pieces(self, unread: list[Batch]) -> Iterator[Piece]:
        for batch in unread:
            rows = as_text_rows(self.folder, batch, self._saved(batch))
            yield from (row for row in rows if not self._was_deleted(row.hand_key, batch))

    def _losses(self, new: Contents) -> list[Piece]:
        """Name what is gone, from the tables that were derived from it. Gives a rejection for each."""
        notices: dict[int, Piece] = {}
        for batch, saved in self.incomplete:
            told = {
                table: salvage(self.folder, batch, table)
                for table in ("hands", "summaries")
                if table in batch.files
            }
            if "hands" in told and not told["hands"].whole:
                told["hands"] = salvage(self.folder, batch, "player_hands")
            rows = {row["hand_key"]: row for each in told.values() if each.whole for row in each.rows}
            listed = np.fromiter(rows, np.int64)
            for key in listed[~new.index.stored.has(listed) & ~new.index.deleted.has(listed)].tolist():
                if key not in notices:
                    notices[key] = self._name(rows[key])
            if not rows or not all(each.whole for each in told.values()):
                self.done.also_lost.append(self._describe(batch, saved))
        return list(notices.values())

    def _name(self, row: dict[str, object]) -> Unread:
        site, path = str(row["site"]), str(row.get("source_file") or "")
        name = str(row.get("hand_id") or f"summary {row['tournament_id']}")
        when = row.get("played_at") or row.get("started_at")
        played_at = when.isoformat() if isinstance(when, datetime) else None
        self.done.lost.append(
            {"site": site, "hand_id": name, "played_at": played_at, "source_file": path or None}
        )
        return Unread(path, f"{name} of {site} is lost: {_LOST}", False, site=site, hand_id=name)

    def _describe(self, batch: Batch, saved: int) -> str:
        what = "deleted hands" if "bin" in batch.files else "hands, summaries and rejections"
        span = [
            f"{datetime.fromtimestamp(at, UTC):%Y-%m-%d %H:%M}" for at in batch[2:4] if isinstance(at, int)
        ]
        many = f"{batch.rows - saved:,} of the" if batch.rows else "some"
        words = f"{many} {what} of {batch.path(self.folder, batch.text_table)}"
        words += f", played from {span[0]} to {span[1]} UTC" if span else ""
        is_replaced = any(
            batches.written_at(b.name) >= batches.written_at(batch.name) for b in self.unlisted if b != batch
        )
        return f"{words}, unless they are among those taken in from newer files" if is_replaced else words


def _about(text: object) -> bins.About:
    """It lies outside the rows' checksums."""
    try:
        found = json.loads(str(text))
    except ValueError:
        found = None
    return found if isinstance(found, dict) else {"deletion": 0}
