"""Results that took long to work out, kept by a digest of all that went into them. Losing it loses only time."""

import contextlib
import json
import sqlite3
import zlib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

FILE_NAME = "cache.sqlite"
_MOST_ROWS = 500_000


def _connect(folder: Path) -> contextlib.closing[sqlite3.Connection]:
    db = sqlite3.connect(folder / FILE_NAME, timeout=2)
    try:
        db.execute("CREATE TABLE IF NOT EXISTS results (key INTEGER UNIQUE, value TEXT, checksum INTEGER)")
    except sqlite3.Error:
        db.close()
        raise
    return contextlib.closing(db)


def read(folder: Path, keys: Sequence[int]) -> dict[int, Any]:
    with contextlib.suppress(sqlite3.Error, ValueError), _connect(folder) as db:
        rows = db.execute(
            "SELECT * FROM results WHERE key IN (SELECT value FROM json_each(?))", [json.dumps(keys)]
        )
        return {
            key: json.loads(text) for key, text, crc in rows if zlib.crc32(f"{key}{text}".encode()) == crc
        }
    return {}


def write(folder: Path, results: Mapping[int, Any]) -> None:
    texts = {key: json.dumps(value) for key, value in results.items()}
    try:
        with _connect(folder) as db, db:
            rows = ((key, text, zlib.crc32(f"{key}{text}".encode())) for key, text in texts.items())
            db.executemany("REPLACE INTO results VALUES (?, ?, ?)", rows)
            db.execute(
                "DELETE FROM results WHERE rowid <= (SELECT max(rowid) FROM results) - ?", [_MOST_ROWS]
            )
    except sqlite3.OperationalError:
        pass  # busy, full or read-only: the work is done again next time
    except (sqlite3.DatabaseError, ValueError):
        with contextlib.suppress(OSError):
            (folder / FILE_NAME).unlink()


def latest(folder: Path, name: str) -> Any:
    """For results of which only the last is wanted."""
    return read(folder, [key := zlib.crc32(name.encode())]).get(key)


def keep_latest(folder: Path, name: str, value: Any) -> None:
    write(folder, {zlib.crc32(name.encode()): value})
