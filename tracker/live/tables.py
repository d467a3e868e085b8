"""One table as a HUD shows it, from its last hand and its players' counts."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from parsers.game.keys import digest
from reports import wording
from tracker.live import hindsight, panels, seats
from tracker.live.counters import Counts, SeatKey
from tracker.live.seats import Arrangement
from tracker.odds import ranges, starting_hands
from tracker.selection.one_hand import Row, StoredHand
from tracker.settings import Settings

Notes = Mapping[tuple[str, str], tuple[str, str]]  # the text and colour, by site and player


@dataclass(frozen=True)
class Seat:
    slot: int
    name: str
    player: str | None  # as stored, for notes and links; None if anonymous
    is_hero: bool
    hands: int | None  # None if not to be shown
    scope: str
    profile: str | None
    note: str
    colour: str
    mucked: str
    lines: list[list[panels.Group]]
    detail: list[tuple[str, str, str]]


@dataclass(frozen=True)
class Table:
    id: str
    hand: Row  # the last one
    title: str
    arrangement: Arrangement
    size: int
    numbers_only: bool
    seats: list[Seat]
    hero: dict[str, Any] | None  # how the last hand went, unless odds are hidden
    written_at: float


def table(
    stored: StoredHand,
    counts: Mapping[SeatKey, Counts],
    notes: Notes,
    settings: Settings,
    memory: Mapping[str, Any],
    written_at: float,
) -> Table:
    hand, options = stored.hand, settings.hud
    bare = hand["site"] in options.numbers_only
    arrangement = seats.arrangement(hand, stored.players, memory)
    found = []
    for player, slot in zip(stored.players, arrangement.slots(stored.players), strict=True):
        own, hidden = counts[hand["hand_key"], player["seat"]], player["is_anonymous"]
        note, colour = notes.get((hand["site"], player["player"]), ("", ""))
        found.append(
            Seat(
                slot=slot,
                name=f"Seat {player['seat']}" if hidden else player["player"],
                player=None if hidden else player["player"],
                is_hero=player["is_hero"],
                hands=own["hands"] if "hands" in options.stats else None,
                scope=own["scope"],
                profile=None if bare else own["profile"],
                note=note,
                colour=colour,
                mucked=player["cards"] if player["mucked"] else "",
                lines=panels.lines(own, player, settings, bare),
                detail=panels.detail(own, settings, bare),
            )
        )
    return Table(
        id=table_id(hand),
        hand=hand,
        title=_title(hand),
        arrangement=arrangement,
        size=max(arrangement.size, len(found)),
        numbers_only=bare,
        seats=sorted(found, key=lambda seat: seat.slot),
        hero=None if bare or options.hide_odds else _hero_review(stored),
        written_at=written_at,
    )


def _title(hand: Row) -> str:
    name = str(hand["table_name"] or hand["tournament_id"] or hand["site"])
    only_numbered = name.isdigit() and hand["tournament_id"] not in (None, name)
    return f"{hand['tournament_id']} {name}" if only_numbered else name


def table_id(hand: Row) -> str:
    # A tournament keeps its place when the hero is moved; fast-fold tables share a name, but not a file.
    table = [hand["tournament_id"]] if hand["tournament_id"] else [hand["table_name"], hand["source_file"]]
    parts = (hand["site"], *table)
    return f"{digest(repr(parts).encode()):x}"


def _hero_review(stored: StoredHand) -> dict[str, Any] | None:
    hero = next((player for player in stored.players if player["is_hero"] and player["cards"]), None)
    if not hero:
        return None
    rank = ""
    if stored.hand["game"] == "holdem" and len(hero["cards"]) == 4:
        kind = ranges.starting_hand(hero["cards"])
        rank = f"rank {starting_hands.rank(kind)} of 169, group {starting_hands.sklansky_group(kind)}"
    net = wording.money(hero["net"], hero["currency"], signed=True)
    return {
        "position": hero["position"],
        "cards": hero["cards"],
        "rank": rank,
        "net": net,
        "streets": hindsight.hero_streets(stored),
    }
