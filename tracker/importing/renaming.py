"""A name that was read in the wrong code page changes when it is read again. What was typed about it follows."""

import contextlib
import json
from collections.abc import Sequence
from pathlib import Path

import pyarrow.compute as pc

from tracker.errors import DamageError
from tracker.store import batches, catalog, typed
from tracker.store.catalog import Batch
from tracker.store.records import ALIAS, NOTE, Record, pair

Account = tuple[str, str]  # a site and a screen name
_SEAT = ["site", "hand_key", "seat", "player"]


def _account(record: Record) -> Account | None:
    if record.value is not None and record.kind in (NOTE, ALIAS):
        site, player = json.loads(record.name)
        return site, player
    if record.value is not None and record.kind == "money":
        entry = json.loads(record.value)
        return entry["site"], entry.get("player") or ""
    return None


def _foreign_seats(folder: Path, some: Sequence[Batch]) -> dict[tuple[int, int], Account]:
    """By hand and seat. Every code page reads ASCII alike."""
    found = {}
    for batch in some:
        if "player_hands" not in batch.files:
            continue
        with contextlib.suppress(DamageError):  # the hands are read again from their text
            table = batches.read(folder, batch, "player_hands", _SEAT)
            for row in table.filter(pc.invert(pc.string_is_ascii(table["player"]))).to_pylist():
                found[row["hand_key"], row["seat"]] = row["site"], row["player"]
    return found


def changed(folder: Path, old: Sequence[Batch], new: Sequence[Batch]) -> dict[Account, str]:
    """The new name of each account that something was typed about, and that has no hand left."""
    with catalog.connect(folder) as db:
        accounts = set(map(_account, typed.load(db, folder).values()))
    if all(account is None or account[1].isascii() for account in accounts):
        return {}
    before = {seat: account for seat, account in _foreign_seats(folder, old).items() if account in accounts}
    after = _foreign_seats(folder, new) if before else {}
    gone = accounts - set(after.values())
    return {account: after[seat][1] for seat, account in before.items() if account in gone and seat in after}


def follow(folder: Path, names: dict[Account, str]) -> None:
    """A note or an alias that the new name has already is not replaced."""
    if not names:
        return
    with typed.editing(folder) as records:
        for record in list(records.values()):
            if not (account := _account(record)) or account not in names:
                continue
            value = json.loads(str(record.value))
            if record.kind == "money":
                records.put(record, value | {"player": names[account]})
            elif (renamed := records.named(record.kind, pair(account[0], names[account]))).value is None:
                records.put(renamed, value)
                records.put(record, None)
