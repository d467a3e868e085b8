"""Work out the decisions that have no value yet. It is apart from `reviews`, since numba is slow to load."""

import os
import threading
import weakref
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from itertools import groupby
from typing import Any

import numpy as np
import polars as pl

from parsers.sites.table_notices import was_away
from tracker.coach import betting as b
from tracker.coach import deals, policy, stakes, verdicts
from tracker.coach.evidence import GROUPS, Evidence
from tracker.coach.policy import Policy
from tracker.coach.sentences import OUTSIDE
from tracker.coach.valuing import HandInPlay
from tracker.compiling import first_use
from tracker.odds import draws
from tracker.selection.population import Population

Row = dict[str, Any]
_CHUNK = 1_500  # decisions between saves, so that a long review that is stopped keeps its work
_FEWEST_RESULTS = 20


class Games:
    """One scope's hands over a span of hours, with the evidence that they give."""

    def __init__(
        self,
        population: Population,
        scope: str,
        hours: tuple[int, int],
        played: Mapping[Any, Row],
        net: Policy | None = None,
    ) -> None:
        self.net = net or policy.shipped()
        self._played = played
        self._snapshot = weakref.proxy(population.snapshot)
        self._turn = threading.Lock()  # the evidence is at one hour at a time
        first, last = hours
        span: Sequence[datetime | None]
        span = [datetime.fromtimestamp(3600 * hour, UTC) for hour in (first, last + 1)] if first else [None]
        self.loaded = deals.load(
            population.around(span).within(scope=scope), first_hour=first, last_hour=last
        )
        first_use("the coach", self._survey)
        self._numbers = {key: at for at, key in enumerate(self.loaded.hands["hand_key"])}
        self._seats = np.searchsorted(
            self.loaded.players["hand"].to_numpy(), np.arange(len(self._numbers) + 1)
        )

    def _survey(self) -> None:
        self.evidence = Evidence(self.net, self.loaded)

    def number_of(self, hand_key: int) -> int:
        return self._numbers[hand_key]

    def players(self, hand_key: int) -> pl.DataFrame:
        first, last = self._seats[self._numbers[hand_key] :][:2]
        return self.loaded.players[int(first) : int(last)]

    def hand(self, hand_key: int) -> HandInPlay | None:
        """It is quickest in order of play. None if the model cannot follow it."""
        with self._turn:
            return self._hand(hand_key)

    def _hand(self, hand_key: int) -> HandInPlay | None:
        if (at := self._numbers.get(hand_key)) is None:
            return None
        row = self.loaded.hands.row(at, named=True)
        dealt = self.loaded.deals
        at_stake = stakes.Stakes()
        self.evidence.move_to(row["hour"])
        if row["kind"] == "tournament":
            played = self._played.get((row["site"], row["tournament_id"]))
            printed = self.players(hand_key)["bounty"]
            at_stake = stakes.of_hand(played, dealt.stacks[at], row["big_blind"], printed.to_list())
        rake = np.zeros(2) if row["kind"] == "tournament" else self.evidence.rake(row["big_blind"])
        return HandInPlay(self.net, dealt, at, self.evidence.shifts(at), rake, at_stake)

    def place_of(self, hand_key: int, step: int) -> int:
        """Among the hand's actions in the arrays."""
        first, last = self.loaded.deals.first[self._numbers[hand_key] :][:2]
        return int(np.searchsorted(self.loaded.steps[first:last], step))

    def reviewed(self, wanted: pl.DataFrame) -> Iterator[list[Row]]:
        """A row for each of these decisions, some at a time."""
        with ThreadPoolExecutor(os.cpu_count()) as threads:
            for part in wanted.sort("hour", "hand_key", "step").iter_slices(_CHUNK):
                jobs = []
                for key, decisions in groupby(part.to_dicts(), lambda row: row["hand_key"]):
                    with self._turn:
                        hand = self._hand(key)
                        seen = self.evidence.seen(self._numbers[key]) if hand else None
                    jobs.append(threads.submit(self._judge, hand, list(decisions), seen))
                yield self._excused([row for job in jobs for row in job.result()])

    def _judge(self, hand: HandInPlay | None, decisions: list[Row], seen: Any) -> list[Row]:
        if not hand:
            sentence = "The file does not give every stack, or the whole board."
            return [row | {"verdict": OUTSIDE, "sentence": sentence} for row in decisions]
        found = []
        names = self.players(decisions[0]["hand_key"])["player"]
        for decision in decisions:
            row = verdicts.judged(hand, self.place_of(decision["hand_key"], decision["step"]), decision)
            row |= {"pool_decisions": seen[0], "opponent_decisions": int(seen[1][row["opponent"]])}
            if decision["facing"] != "none" and decision["street"] in ("flop", "turn"):
                row["outs"] = sum(
                    map(len, draws.outs("holdem", decision["cards"], decision["board"]).values())
                )
            found.append(decision | row | {"opponent": names[row["opponent"]]})
        return found

    def _excused(self, rows: list[Row]) -> list[Row]:
        """A fold that the room made for the player was no decision. Only the text tells."""
        blamed = [row for row in rows if row["action"] == "fold" and row["verdict"] in ("mistake", "close")]
        copies = (
            self._snapshot.text_rows({row["hand_key"]: row["played_at"] for row in blamed}) if blamed else []
        )
        texts = {copy["hand_key"]: copy["text"] for copy in copies}
        for row in blamed:
            if was_away(texts.get(row["hand_key"], ""), row["player"]):
                kept = {name: row[name] for name in ("hand_key", "seat", "step", "basis", "hour")}
                row.clear()
                row |= kept | {
                    "verdict": OUTSIDE,
                    "sentence": "Folded by the room, while sitting out or out of time.",
                }
        return rows

    def contradicted(self) -> list[tuple[str, int, int]]:
        """Each player, street and move for which the plays that strong players fold have clearly made money."""
        dealt, found = self.loaded.deals, self.evidence
        strong = found.strong @ GROUPS
        moves = np.minimum(found.choices, b.RAISE)
        is_loose = (strong[np.arange(len(moves)), moves] < verdicts.SELDOM) & (strong[:, b.FOLD] > 0.5)
        actions = pl.DataFrame(
            {
                "hand": found.hand_of,
                "place": dealt.seats,
                "street": dealt.streets,
                "move": moves,
                "chips": dealt.chips,
            }
        ).with_columns(before=pl.col("chips").cum_sum().over("hand", "place") - pl.col("chips"))
        made = pl.col("result") + pl.col("before")
        players = self.loaded.players.cast({"hand": pl.Int64, "place": pl.Int64})
        kinds = (
            actions.filter(is_loose & dealt.decides)
            .join(players, ["hand", "place"])
            .group_by("player", "street", "move")
            .agg(is_clear=(pl.len() >= _FEWEST_RESULTS) & (made.mean() > 2 * made.std() / pl.len().sqrt()))
        )
        return sorted(kinds.filter("is_clear").drop("is_clear").rows())
