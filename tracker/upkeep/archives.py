"""A backup is one zip: the catalog, the live files and the settings, with a checksum for each."""

import contextlib
import json
import re
import sqlite3
import tomllib
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from hashlib import sha256
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from tracker import config_file
from tracker.errors import TrackerError
from tracker.store import catalog, disk, typed
from tracker.store.records import NOTE, SESSION, Record, Records

_MANIFEST = "backup.json"
_MEMBER = re.compile(
    rf"data/[a-z_]+/[0-9a-f-]+\.parquet|{catalog.FILE_NAME}|{config_file.FILE_NAME}|{typed.SPARE}"
)
_UNSOUND = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, ValueError, TypeError, RuntimeError, OSError)


def write(path: Path, members: Iterable[tuple[str, bytes]]) -> None:
    """And read it back."""
    path.touch(0o600, exist_ok=False)  # as private as the database
    with path.open("wb") as file:
        with zipfile.ZipFile(file, "w") as archive:
            sums = {}
            for name, data in members:
                archive.writestr(name, data, zipfile.ZIP_STORED if "/" in name else zipfile.ZIP_DEFLATED)
                sums[name] = sha256(data).hexdigest()
            archive.writestr(_MANIFEST, json.dumps({"files": sums}))
        disk.flush(file)
    for _ in verified(path):
        pass


def is_backup(path: Path) -> bool:
    with contextlib.suppress(*_UNSOUND), zipfile.ZipFile(path) as archive:
        return {_MANIFEST, catalog.FILE_NAME} <= set(archive.namelist())
    return False


def verified(path: Path) -> Iterator[tuple[str, bytes]]:
    try:
        with zipfile.ZipFile(path) as archive:
            sums = _sums(archive)
            for name in {catalog.FILE_NAME, *sums}:
                too_large = archive.getinfo(name).file_size > 1000 * path.stat().st_size
                if (
                    too_large
                    or not _MEMBER.fullmatch(name)
                    or sha256(data := archive.read(name)).hexdigest() != sums[name]
                ):
                    raise ValueError(f"{name} is not as it was written")
                yield name, data
    except _UNSOUND as error:
        raise TrackerError(
            f"{path} is damaged, or is no backup of ours ({error}). Nothing was changed."
        ) from None


def _sums(archive: zipfile.ZipFile) -> dict[str, str]:
    return dict(json.loads(archive.read(_MANIFEST))["files"])


def only_in(older: Path, newer: Path) -> str | None:
    """Something that would be lost with the older backup, in words."""
    try:
        with zipfile.ZipFile(older) as old, zipfile.ZipFile(newer) as new:
            (old_format, old_records), (new_format, new_records) = _typed(old), _typed(new)
            if old_format != new_format:
                return "the database as another release wrote it"
            if _texts(old, new) - _texts(new, old):
                return "hands that the new one lacks"
            if not all(_lives_on(record, new_records) for record in old_records.values()):
                return "notes or entries that the new one lacks"
            return None if _is_within(_settings(old), _settings(new)) else "settings that the new one lacks"
    except (*_UNSOUND, sqlite3.Error, pa.ArrowException):
        return "parts that cannot be read to compare them"


def _texts(archive: zipfile.ZipFile, other: zipfile.ZipFile) -> set[int]:
    """Digests of the texts in the files that the other backup does not have as well."""
    found: set[int] = set()
    for name, _ in _sums(archive).items() - _sums(other).items():
        if name.startswith(("data/texts/", "data/bin/")):
            rows = pq.read_table(pa.py_buffer(archive.read(name)), columns=["format", "text"]).to_pydict()
            found.update(hash(text) for format, text in zip(*rows.values(), strict=True) if format)
    return found


def _typed(archive: zipfile.ZipFile) -> tuple[int, Records]:
    with catalog.in_memory(archive.read(catalog.FILE_NAME)) as db:
        data = archive.read(typed.SPARE) if typed.SPARE in archive.namelist() else catalog.typed_data(db)
        if (records := typed.decoded(data)) is None:
            raise ValueError("what was typed is damaged")
        return catalog.version(db), records


def _lives_on(old: Record, records: Records) -> bool:
    """A drill's score and the like are replaced by later ones. Words and money that were written over are not."""
    new = records.get(old[:2])
    if old.value is None or old.kind == SESSION or (new and new.value == old.value):
        return True
    return (
        bool(new and new.value and {*old.edits} < {*new.edits}) and old.kind != NOTE and not old.is_numbered
    )


def _settings(archive: zipfile.ZipFile) -> dict[str, Any]:
    has_some = config_file.FILE_NAME in archive.namelist()
    return tomllib.loads(archive.read(config_file.FILE_NAME).decode("utf-8-sig")) if has_some else {}


def _is_within(part: object, whole: object) -> bool:
    if isinstance(part, dict) and isinstance(whole, dict):
        return all(_is_within(value, whole.get(key, {})) for key, value in part.items())
    return part == whole
