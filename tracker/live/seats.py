"""Where each seat is drawn. Slots go clockwise from the bottom of the table, which is slot 0."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from tracker.errors import UsageError
from tracker.selection.one_hand import Row
from tracker.store import annotations

TABLE_SIZES = (2, 3, 4, 5, 6, 7, 8, 9, 10)
_USUAL_SIZES = (2, 6, 9, 10, 12)


@dataclass(frozen=True)
class Arrangement:
    """The user's choices for one site's tables of one size."""

    key: str
    size: int
    follows_hero: bool = True  # the client always seats the hero in one place
    turn: int = 0  # the hero's slot if it does; else that of the first seat

    def slots(self, players: Sequence[Row]) -> list[int]:
        """For players given clockwise."""
        size = max(self.size, len(players))
        seats = [player["seat"] for player in players]
        first = 0 if 0 in seats else 1
        if max(seats) - first < size:
            places = [seat - first for seat in seats]
        else:  # the numbers are not places at this table, so the players are spread evenly
            lowest = seats.index(min(seats))
            places = [(n - lowest) % len(seats) * size // len(seats) for n in range(len(seats))]
        hero = next((place for place, player in zip(places, players, strict=True) if player["is_hero"]), 0)
        return [(place - hero * self.follows_hero + self.turn) % size for place in places]

    def changed(self, action: str, value: int, hero_slot: int | None) -> "Arrangement":
        """`rotate` by a step, `put_me` in a slot, set the number of `seats`, or `follow` the hero or not."""
        if action in ("rotate", "put_me"):
            step = value if action == "rotate" else value - (hero_slot or 0)
            return replace(self, turn=(self.turn + step) % self.size)
        if action == "seats" and value in TABLE_SIZES:
            return replace(self, size=value, turn=0)
        if action == "follow":
            return replace(self, follows_hero=bool(value), turn=(hero_slot or 0) if value else 0)
        raise UsageError(f"Seats cannot be arranged by {action} {value}.")

    def save(self, folder: Path) -> None:
        annotations.remember(folder, self.key, asdict(self))


def arrangement(hand: Row, players: Sequence[Row], memory: Mapping[str, Any]) -> Arrangement:
    highest = max(player["seat"] for player in players)
    size = hand["max_seats"] or next(
        n for n in _USUAL_SIZES if n >= max(len(players), highest * (highest <= 10))
    )
    key = f"hud/seats/{hand['site']}/{size}"
    return Arrangement(**memory[key]) if key in memory else Arrangement(key, size)


def spot(slot: int, size: int) -> tuple[float, float]:
    """A slot's usual place, as shares of the table's width and height."""
    if not slot:
        return 0.5, 0.885
    # The rest fill two sides and the top, where panels of any usual size do not overlap.
    on_top = 1 if size % 2 == 0 else 2 * (size > 3)
    per_side = (size - 1 - on_top) // 2
    if per_side < slot <= per_side + on_top:
        return 0.5 + (0.32 * (slot - per_side) - 0.48) * (on_top - 1), 0.115
    up = min(slot, size - slot) - 1
    heights = {1: (0.38, 0.38) if size == 3 else (0.5, 0.5), 2: (0.7, 0.36), 3: (0.78, 0.34)}
    lowest, highest = heights.get(per_side, (0.8, 0.2))
    y = lowest + (highest - lowest) * up / max(1, per_side - 1)
    return 0.115 if slot <= per_side else 0.885, round(y, 3)
