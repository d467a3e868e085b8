"""What the user typed: notes, tags, aliases and the HUD's memory. These need no writer's turn."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from tracker.errors import UsageError, one_of
from tracker.store import catalog, typed

COLOURS = ("red", "orange", "yellow", "green", "blue", "purple")
LONGEST_NOTE = 10_000
LONGEST_WORD = 60


def _change(folder: Path, statement: str, rows: Iterable[tuple[Any, ...]]) -> None:
    with typed.editing(folder) as db:
        db.executemany(statement, rows)


def _word(text: str, what: str) -> str:
    if not 0 < len(text.strip()) <= LONGEST_WORD:
        raise UsageError(f"{what} needs 1 to {LONGEST_WORD} characters.")
    return text.strip()


def set_note(folder: Path, site: str, player: str, note: str | None, colour: str | None) -> None:
    """None leaves that part as it is, and empty text clears it."""
    if len(note or "") > LONGEST_NOTE:
        raise UsageError(f"A note can have {LONGEST_NOTE:,} characters at most.")
    colour = colour and one_of(colour, COLOURS, "colour")
    with typed.editing(folder) as db:
        db.execute("INSERT OR IGNORE INTO notes VALUES (?, ?, '', '')", (site, player))
        db.execute(
            "UPDATE notes SET note = coalesce(?, note), colour = coalesce(?, colour) WHERE site = ? "
            "AND player = ?",
            (note, colour, site, player),
        )
        db.execute("DELETE FROM notes WHERE note = '' AND colour = ''")


def set_tags(folder: Path, hand_key: int, tags: Iterable[str], *, remove: bool = False) -> None:
    statement = (
        "DELETE FROM tags WHERE hand_key = ? AND tag = ?" if remove else "REPLACE INTO tags VALUES (?, ?)"
    )
    _change(folder, statement, [(hand_key, _word(tag, "A tag")) for tag in tags])


def set_alias(folder: Path, alias: str, names: Iterable[tuple[str, str]]) -> None:
    _change(
        folder, "REPLACE INTO aliases VALUES (?, ?, ?)", [(*name, _word(alias, "An alias")) for name in names]
    )


def remove_alias(folder: Path, alias: str) -> None:
    _change(folder, "DELETE FROM aliases WHERE alias = ?", [(alias,)])


def remember(folder: Path, key: str, value: Any) -> None:
    """None forgets every key that starts with this one."""
    with catalog.connect(folder, write=True) as db:
        if value is None:
            db.execute("DELETE FROM memory WHERE instr(key, ?) = 1", [key])
        else:
            db.execute("REPLACE INTO memory VALUES (?, ?)", [key, json.dumps(value)])
        catalog.advance(db)


def remembered(folder: Path) -> dict[str, Any]:
    with catalog.connect(folder) as db:
        return {key: json.loads(value) for key, value in db.execute("SELECT * FROM memory")}


def set_record(folder: Path, kind: str, name: str, value: Any) -> None:
    """A saved filter, a stat of the user's own and the like, as JSON. None removes it."""
    if value is None:
        _change(folder, "DELETE FROM records WHERE kind = ? AND name = ?", [(kind, name)])
    else:
        _change(
            folder,
            "REPLACE INTO records VALUES (?, ?, ?)",
            [(kind, _word(name, "A name"), json.dumps(value))],
        )


def add_record(folder: Path, kind: str, value: Any) -> int:
    """Under the next number, which it gives."""
    with typed.editing(folder) as db:
        (last,) = db.execute(
            "SELECT max(CAST(name AS INTEGER)) FROM records WHERE kind = ?", [kind]
        ).fetchone()
        db.execute(
            "INSERT INTO records VALUES (?, ?, ?)", (kind, str(number := (last or 0) + 1), json.dumps(value))
        )
    return number


def records(folder: Path, kind: str) -> dict[str, Any]:
    with catalog.connect(folder) as db:
        found = typed.rows(db).get("records", [])
    return {name: json.loads(value) for each, name, value in found if each == kind}
