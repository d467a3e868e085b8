"""Find one hand by its id, and fetch all that is stored of it."""

import re
from collections.abc import Sequence
from datetime import datetime
from typing import Any, NamedTuple

from parsers.game.hand import Hand
from tracker.errors import TrackerError, UsageError
from tracker.selection.population import Population
from tracker.selection.values import POSITIONS

Row = dict[str, Any]


class StoredHand(NamedTuple):
    hand: Row
    players: list[Row]  # clockwise, from the small blind
    actions: list[Row]


def find(population: Population, typed: str | int, site: str | None = None) -> int:
    """The key of the hand with this printed id or this key; `last` is the hero's latest."""
    text = str(typed).strip().removeprefix("#")
    if text == "last":
        query = (
            "SELECT hand_key, site, played_at FROM hands WHERE has_hero AND site = coalesce($1, site) "
            "ORDER BY played_at DESC NULLS LAST, hand_id DESC LIMIT 1"
        )
        found = population.source.rows(query, site)
    else:
        query = (
            "SELECT hand_key, site, played_at FROM hands WHERE (hand_id = $1 OR hand_key = $2) "
            "AND site = coalesce($3, site)"
        )
        digits = text.replace("_", "")  # as CSV has it
        key = int(digits) if re.fullmatch(r"[0-9]{1,19}", digits) and int(digits) < 2**63 else None
        found = population.source.rows(query, text, key, site)
    if not found and text == "last":
        raise TrackerError("There is no hand of the hero's here. `tracker hands --player NAME` lists others.")
    if not found:
        raise TrackerError(f"There is no hand {text!r}. `tracker hands` lists them with their ids.")
    if len(found) > 1:
        choices = "\n".join(f"  {key}  {room}  {when or 'undated'}" for key, room, when in found[:10])
        raise UsageError(
            f"{len(found)} hands have the id {text}. Add --site, or give one of these keys:\n{choices}"
        )
    return int(found[0][0])


def _clockwise(player: Row) -> int:
    # Not by seat: some rooms print entrant numbers there.
    return (POSITIONS.index(player["position"]) - POSITIONS.index("SB")) % len(POSITIONS)


def fetch(population: Population, keys: Sequence[int]) -> list[StoredHand]:
    """In the order asked for."""
    everything = population.all_play(everyone=True)

    def by_hand(table: str, order: str, times: Sequence[datetime | None] = (None,)) -> dict[int, list[Row]]:
        """Their times spare reading the files of other dates."""
        dated = " AND played_at IN (SELECT unnest($times::TIMESTAMPTZ[]))" * all(times)
        query = f"FROM {table} WHERE hand_key IN (SELECT unnest($keys::BIGINT[])){dated} ORDER BY {order}"
        rows: dict[int, list[Row]] = {}
        for row in everything.query(f"SELECT * {query}", keys=list(keys), times=list(times)).to_dicts():
            rows.setdefault(row["hand_key"], []).append(row)
        return rows

    hands = by_hand("hands", "hand_key")
    players = by_hand("player_hands", "seat", [rows[0]["played_at"] for rows in hands.values()])
    actions = by_hand("actions", "step")
    return [
        StoredHand(hands[key][0], sorted(players[key], key=_clockwise), actions[key])
        for key in keys
        if key in hands
    ]


def as_played(population: Population, keys: Sequence[int]) -> list[Hand]:
    """As the ledger has them, in the order asked for. Only the files that hold their text are read."""
    from tracker.importing import stored_hands

    stored = "SELECT hand_key, site, hand_id, hero, epoch(played_at)::BIGINT AS seconds FROM hands"
    about = population.query(f"{stored} WHERE hand_key IN (SELECT unnest($keys::BIGINT[]))", keys=list(keys))
    copies: dict[int, list[Row]] = {}
    known = {row["hand_key"]: row for row in about.to_dicts()}
    for text in population.snapshot.text_rows(keys):
        copies.setdefault(text.hand_key, []).append(text._asdict() | known[text.hand_key])
    return [stored_hands.of_copies(copies[key]) for key in keys]
