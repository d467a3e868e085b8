"""The counts behind a HUD's stats: over all history, over the session, or for a seat's present holder."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC, datetime, timedelta
from typing import Any

import polars as pl

from tracker import definitions
from tracker.selection.one_hand import Row, StoredHand
from tracker.selection.population import Population
from tracker.store.catalog import Batch
from tracker.store.snapshot import Snapshot

Counts = dict[str, Any]
SeatKey = tuple[int, int]  # hand key and seat
Spans = dict[int, dict[str, float]]  # by hand key: when its session began and ended, in seconds

_WHO = ("scope", "player")
_MOST_SUMS = 100
_WITHOUT_SESSION = timedelta(hours=6)  # how far back "this session" goes at a table that is only watched


def counted_stats(snapshot: Snapshot) -> list[str]:
    return [
        name
        for name in snapshot.stats
        if name in definitions.MAIN_STATS or name in snapshot.settings.hud.stats
    ]


def _counted(relation: str) -> dict[str, str]:
    return {"counted": definitions.sql(f"queries/{relation}")}


class History:
    """Every player's totals, kept in memory. Batches never change, so an update reads only those that
    came or went, and costs the same however long the history is."""

    def __init__(self) -> None:
        self._terms: tuple[Any, ...] = ()
        self._batches: dict[str, Batch] = {}
        self._sums: list[pl.DataFrame] = []

    def update(self, snapshot: Snapshot) -> None:
        """The last update's files must still exist, since retired ones are read once more."""
        options = snapshot.settings.hud
        today = datetime.now(UTC).replace(hour=0, minute=0, second=0, microsecond=0)
        terms = (
            counted_stats(snapshot),
            options.history_same_size,
            today - timedelta(options.history_days) if options.history_days else None,
            snapshot.records("stat"),
        )
        if terms != self._terms:
            self._terms, self._batches, self._sums = terms, {}, []
        live = {batch.name: batch for batch in snapshot.batches if "hands" in batch.files}
        sums = []
        for sign, these, those in ((1, live, self._batches), (-1, self._batches, live)):
            if changed := [batch for name, batch in these.items() if name not in those]:
                snapshot.show(changed, ["player_hands", "actions"])
                found = Population.of_everyone(snapshot).run(
                    "counters", more=_counted("hud_history"), stats=terms[0], by_size=terms[1], since=terms[2]
                )
                sums.append(
                    found.with_columns(pl.exclude("who") * sign)
                    .with_columns(pl.col("net").cast(pl.Decimal(38, 4)))
                    .unnest("who")
                )
        self._batches, self._sums = live, self._sums + sums
        if len(self._sums) > _MOST_SUMS:
            self._sums[1:] = [_summed(pl.concat(self._sums[1:]))]

    def of(self, players: Sequence[Row], sizes: Sequence[str]) -> dict[SeatKey, Counts]:
        if not self._sums:
            return {}
        names = list({player["player"] for player in players})
        found = _summed(pl.concat(self._sums).filter(pl.col("player").is_in(names))).to_dicts()
        totals = {tuple(row.pop(column) for column in (*_WHO, "size")): row for row in found}
        keys = [
            (*(player[column] for column in _WHO), size if self._terms[1] else "")
            for player, size in zip(players, sizes, strict=True)
        ]
        return {
            (player["hand_key"], player["seat"]): totals[key]
            for player, key in zip(players, keys, strict=True)
            if key in totals
        }


def _summed(frame: pl.DataFrame) -> pl.DataFrame:
    return frame.group_by(*_WHO, "size").sum()


def session_spans(recent: Population, hands: Iterable[StoredHand], reset_at: Mapping[str, float]) -> Spans:
    """A table may be behind the latest of all hands, so a session has an end too."""
    spans = recent.source.rows("SELECT started_at, ended_at FROM spans")
    found = {}
    for hand, _, _ in hands:
        at = hand["played_at"] or datetime.now(UTC)
        start, end = next((span for span in spans if span[0] <= at <= span[1]), (at - _WITHOUT_SESSION, at))
        found[hand["hand_key"]] = {
            "since": max(start.timestamp(), reset_at.get(hand["site"], 0) + 1),
            "until": end.timestamp(),
        }
    return found


def _counts(recent: Population, relation: str, wanted: list[dict[str, Any]]) -> dict[SeatKey, Counts]:
    if not wanted:
        return {}
    found = recent.run(
        "counters", more=_counted(relation), wanted=wanted, stats=counted_stats(recent.snapshot)
    )
    return {tuple(row.pop("who").values()): row for row in found.to_dicts()}


def in_session(recent: Population, players: Sequence[Row], spans: Spans) -> dict[SeatKey, Counts]:
    wanted = [
        {column: p[column] for column in _WHO}
        | {"key": p["hand_key"], "seat": p["seat"], **spans[p["hand_key"]]}
        for p in players
    ]
    return _counts(recent, "hud_session", wanted)


def by_seat(recent: Population, hands: Iterable[StoredHand], spans: Spans) -> dict[SeatKey, Counts]:
    """Where names are hidden: each seat's hands, back to when its present holder sat down."""
    wanted = []
    for hand, players, _ in hands:
        holders = {player["seat"]: player["stack"] for player in players if player["is_anonymous"]}
        if not holders:
            continue
        key = hand["hand_key"]
        table = {
            "site": hand["site"],
            "name": hand["table_name"],
            "tournament": hand["tournament_id"],
            "key": key,
        }
        rows = recent.run("hud_at_table", **table, played_at=hand["played_at"], since=spans[key]["since"])
        for (earlier,), seats in rows.group_by("hand_key", maintain_order=True):
            still_seated = [
                s
                for s in seats.to_dicts()
                if s["seat"] in holders and (earlier == key or _is_same_player(s, holders[s["seat"]], hand))
            ]
            holders = {seat["seat"]: seat["stack"] for seat in still_seated}
            wanted += [{"hand_key": earlier, "seat": seat, "key": key} for seat in holders]
            if not holders:
                break
    return _counts(recent, "hud_tenure", wanted)


def _is_same_player(before: Row, next_stack: Any, hand: Row) -> bool:
    """They did not leave, and their chips carried over or were topped up to a round buy-in."""
    carried = before["stack"] + before["net"]
    topped_up = (
        hand["kind"] != "tournament" and next_stack > carried and next_stack % (10 * hand["big_blind"]) == 0
    )
    return not before["left_table"] and (next_stack == carried or topped_up)


def rated(recent: Population, counts: Sequence[Counts]) -> list[Counts]:
    """With AF and the profile, by the same SQL as everywhere else. A missing count is zero."""
    needed = ("hands", "vpip", "vpip_chances", "wtsd", "wtsd_chances", "bets_raises", "calls")
    found = recent.run("profiles", counters=[{name: each.get(name, 0) for name in needed} for each in counts])
    return [defaultdict(int, each | extra) for each, extra in zip(counts, found.to_dicts(), strict=True)]
