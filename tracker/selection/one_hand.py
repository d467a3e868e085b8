"""Find one hand by its id, and fetch all that is stored of it."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from parsers.game.hand import Hand
from tracker.errors import TrackerError, UsageError
from tracker.selection.population import Population
from tracker.selection.values import POSITIONS

Row = dict[str, Any]
_AMONG_KEYS = "hand_key IN (SELECT unnest($keys::BIGINT[]))"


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


def _rows(population: Population, keys: Sequence[int]) -> dict[int, Row]:
    """Of `hands`. Those asked for are usually of its session, which is quicker to search than all play."""
    query = f"FROM selected_hands WHERE {_AMONG_KEYS}"
    found = []
    if session := population.session:
        found = population.around([session.start, session.end]).query(query, keys=list(keys)).to_dicts()
    if len(found) < len(set(keys)):
        found = population.all_play().query(query, keys=list(keys)).to_dicts()
    return {row["hand_key"]: row for row in found}


def near(population: Population, keys: Sequence[int]) -> Population:
    """Everyone's play from the first of these hands to the last."""
    return population.around([row["played_at"] for row in _rows(population, keys).values()])


def fetch(population: Population, keys: Sequence[int]) -> list[StoredHand]:
    """In the order asked for."""
    hands = _rows(population, keys)
    then = population.around([row["played_at"] for row in hands.values()])
    found = {key: StoredHand(hands[key], [], []) for key in keys if key in hands}
    for row in sorted(
        then.query(f"FROM selected WHERE {_AMONG_KEYS}", keys=list(keys)).to_dicts(), key=_clockwise
    ):
        found[row["hand_key"]].players.append(row)
    actions = f"FROM actions SEMI JOIN selected_hands USING (hand_key) WHERE {_AMONG_KEYS} ORDER BY step"
    for row in then.query(actions, keys=list(keys)).to_dicts():
        found[row["hand_key"]].actions.append(row)
    return list(found.values())


def copies(population: Population, keys: Sequence[int]) -> list[list[Row]]:
    """For each key, the stored texts of that hand, with its row. Only the files that hold them are read."""
    hands = _rows(population, keys)
    found: dict[int, list[Row]] = {key: [] for key in keys}
    for text in population.snapshot.text_rows({key: row["played_at"] for key, row in hands.items()}):
        row = hands[text["hand_key"]]
        seconds = row["played_at"] and int(row["played_at"].timestamp())
        found[text["hand_key"]].append(row | text | {"seconds": seconds})
    return [found[key] for key in keys]


def as_played(population: Population, keys: Sequence[int]) -> list[Hand]:
    """As the ledger has them, in the order asked for."""
    from tracker.importing import stored_hands

    return list(map(stored_hands.of_copies, copies(population, keys)))
