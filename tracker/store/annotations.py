"""What the user typed: notes, tags, aliases and the HUD's memory. These need no writer's turn."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from tracker.errors import TrackerError, UsageError, one_of
from tracker.store import catalog, typed
from tracker.store.records import ALIAS, DELETION, NOTE, TAG, pair

COLOURS = ("red", "orange", "yellow", "green", "blue", "purple")
LONGEST_NOTE = 10_000
LONGEST_WORD = 60


def _word(text: str, what: str) -> str:
    if not 0 < len(text.strip()) <= LONGEST_WORD:
        raise UsageError(f"{what} needs 1 to {LONGEST_WORD} characters.")
    return text.strip()


def set_note(folder: Path, site: str, player: str, note: str | None, colour: str | None) -> None:
    """None leaves that part as it is, and empty text clears it."""
    if len(note or "") > LONGEST_NOTE:
        raise UsageError(f"A note can have {LONGEST_NOTE:,} characters at most.")
    colour = colour and one_of(colour, COLOURS, "colour")
    with typed.editing(folder) as found:
        record = found.named(NOTE, pair(site, player))
        old_note, old_colour = json.loads(record.value or '["", ""]')
        parts = [old_note if note is None else note, old_colour if colour is None else colour]
        found.put(record, parts if any(parts) else None)


def set_tags(folder: Path, hand_key: int, tags: Iterable[str], *, remove: bool = False) -> None:
    with typed.editing(folder) as found:
        for tag in tags:
            found.put(found.named(TAG, pair(hand_key, _word(tag, "A tag"))), None if remove else True)


def set_alias(folder: Path, alias: str, names: Iterable[tuple[str, str]]) -> None:
    with typed.editing(folder) as found:
        for name in names:
            found.put(found.named(ALIAS, pair(*name)), _word(alias, "An alias"))


def remove_alias(folder: Path, alias: str) -> None:
    with typed.editing(folder) as found:
        for record in found.live(ALIAS):
            if record.value == json.dumps(alias):
                found.put(record, None)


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
    with typed.editing(folder) as found:
        found.put(found.named(kind, name if value is None else _word(name, "A name")), value)


def add_record(folder: Path, kind: str, value: Any) -> int:
    """Under a number that was never given before, which it gives."""
    with typed.editing(folder) as found:
        return found.add(kind, value)


def records(folder: Path, kind: str) -> dict[str, Any]:
    with catalog.connect(folder) as db:
        return typed.load(db, folder).by_name(kind)


def next_deletion(folder: Path) -> int:
    """A number for a deletion of hands. Records in the bin are numbered in the same series."""
    return add_record(folder, DELETION, None)


def delete_record(folder: Path, kind: str, name: str, description: str) -> int:
    """Put it in the bin, described as in "Brought back ...". Gives the deletion's number."""
    with typed.editing(folder) as found:
        if (record := found.named(kind, name)).value is None:
            raise TrackerError(f"There is no {kind} {name}.")
        found.put(record, None)
        return found.to_bin(record, description)


def deleted_records(folder: Path) -> list[dict[str, Any]]:
    """The `deletion`, `deleted_at` and `description` of each one in the bin."""
    return [
        {"deletion": int(number), "deleted_at": about["deleted_at"], "description": about["description"]}
        for number, about in records(folder, DELETION).items()
    ]


def undelete_records(folder: Path, deletions: Iterable[int]) -> None:
    """Each comes back under its own name or number. What has taken that name since goes to the bin."""
    with typed.editing(folder) as found:
        for deletion in (found.named(DELETION, str(number)) for number in deletions):
            if deletion.value:
                kind, id_, value = json.loads(deletion.value)["record"]
                if (present := found[kind, id_]).value not in (None, value):
                    found.to_bin(present, present.as_a_version())
                found.put(present, json.loads(value))
                found.put(deletion, None)
        found.number_apart()


def forget_deleted_records(folder: Path) -> None:
    with typed.editing(folder) as found:
        for deletion in found.live(DELETION):
            found.put(deletion, None)
