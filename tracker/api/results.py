"""Questions about what was played."""

from collections.abc import Sequence
from typing import Any

import polars as pl

from tracker.analysis import opponents, scopes, stats, uncertainty
from tracker.api.reading import ReadableDatabase, most
from tracker.errors import one_of
from tracker.odds.starting_hands import Value
from tracker.queries import caveats, one_hand
from tracker.queries.filters import Filter

HAND_ORDERS = ("latest", "pot", "won", "lost")


class Results(ReadableDatabase):
    def stats(
        self, *players: str, by: str | None = None, min_hands: int = 1, detail: bool = False, **filters: Any
    ) -> pl.DataFrame:
        """The hero, these players, or `everyone=True`. `detail` adds counts, intervals and estimates."""
        chosen = Filter.of(filters)
        selection = self.select(chosen.but(player=(*players, *chosen.player)))
        frame = stats.player_stats(selection, by, min_hands=min_hands)
        if not detail:
            return frame
        # The pool's overall rate is no guide to a position's, or to a narrower spot's.
        compared = not by and not selection.filter.picks_spots and not frame["is_hero"].all()
        return stats.with_details(frame, stats.pools(selection) if compared else None)

    def sessions(self, *, limit: int | None = None, **filters: Any) -> pl.DataFrame:
        caveats.require_one_person(selection := self.select(filters))
        return selection.run("sessions")[: most(limit)]

    def hands(
        self, *, sort: str = "latest", limit: int | None = None, offset: int = 0, **filters: Any
    ) -> pl.DataFrame:
        return self.select(filters).run(
            "hands", sort=one_of(sort, HAND_ORDERS, "order"), limit=most(limit), offset=offset
        )

    def mucked(self, *, limit: int | None = None, **filters: Any) -> pl.DataFrame:
        """Everyone's mucked cards in the selected hands; with `player`, only theirs."""
        selection = self.select(filters, whole_hands=True)
        return selection.run("mucked", own=bool(selection.filter.player), limit=most(limit))

    def tournaments(
        self, *, totals: bool = False, by: str | None = None, limit: int | None = None, **filters: Any
    ) -> pl.DataFrame:
        """A row per tournament; with `totals` a row per currency, and with `by` one per group."""
        from tracker.analysis import tournaments

        selection = self.select(filters)
        if by:
            return tournaments.grouped(selection, by)[: most(limit)]
        rows = tournaments.played(selection)
        return (tournaments.totals(selection, rows) if totals else rows)[: most(limit)]

    def tournament_answers(self, **filters: Any) -> pl.DataFrame:
        """The totals of each person, room and format, with an `answer` in words."""
        from tracker.analysis import tournaments

        selection = self.select(filters)
        rows = tournaments.by_person(selection, tournaments.played(selection))
        return pl.DataFrame(tournaments.answers(selection, rows), infer_schema_length=None)

    def tournaments_left_out(self, **filters: Any) -> str | None:
        """A warning, if the filters drop tournaments that have only a summary."""
        return caveats.tournaments_left_out(self.select(filters))

    def opponents(
        self, *, sort: str = "weakest", min_hands: int = 20, limit: int | None = None, **filters: Any
    ) -> pl.DataFrame:
        """Those met in the selected hands, with stats from all their hands in those games and dates."""
        selection = self.select(filters)
        met = opponents.ranked(selection, stats.pools(selection)).filter(pl.col("hands") >= min_hands)
        return opponents.with_stats(selection, opponents.top(met, sort, most(limit)))

    def leaks(self, *, everything: bool = False, latest: bool = False, **filters: Any) -> pl.DataFrame:
        """Each scope is judged apart. `latest` gives only the one played most lately."""
        from tracker.analysis import leaks

        if latest:
            return leaks.in_scope(scopes.latest(self.select(filters)), everything=everything).drop("query")
        return leaks.leaks(self.select(filters), everything=everything).drop("query")

    def leaks_not_tested(self, **filters: Any) -> str:
        """In words, the comparisons that these filters rule out; empty if there are none."""
        from tracker.analysis import findings

        return findings.not_tested(self.select(filters))

    def bankroll(
        self,
        bankroll: str | None = None,
        *,
        risk: float = 5,
        horizon: int | None = None,
        adjusted: bool = False,
        withdraw: str | None = None,
        **filters: Any,
    ) -> pl.DataFrame:
        """One row. `bankroll` is such as `3000bb`, `500USD` or `100buyins`."""
        from tracker.analysis.bankroll import outlook

        found = outlook(
            self.select(filters), bankroll, risk=risk, horizon=horizon, adjusted=adjusted, withdraw=withdraw
        )
        return pl.DataFrame([found.figures | {"advice": found.advice}])

    def bankroll_page(
        self,
        bankroll: str | None = None,
        *,
        risk: float = 5,
        horizon: int | None = None,
        adjusted: bool = False,
        withdraw: str | None = None,
        **filters: Any,
    ) -> str:
        from tracker.pages import offline

        return offline.bankroll_page(
            self.select(filters), bankroll, risk=risk, horizon=horizon, adjusted=adjusted, withdraw=withdraw
        )

    def report(self, *, bankroll: str | None = None, stats: Sequence[str] = (), **filters: Any) -> str:
        """The HTML of a page that works offline. `stats` are those to draw over time."""
        from tracker.pages import offline

        return offline.report_page(
            self.select(filters), bankroll, [stats] if isinstance(stats, str) else stats
        )

    def replay(
        self,
        hand_id: str | int,
        *,
        site: str | None = None,
        in_bb: bool = False,
        hide_names: bool = False,
        four_colour: bool = True,
    ) -> str:
        """The HTML of a page that works offline. `hand_id` is a printed id, a `hand_key` or `last`."""
        from tracker.pages import offline

        selection = self.select({})
        return offline.replay_page(
            selection,
            one_hand.find(selection, hand_id, site),
            in_bb=in_bb,
            hide_names=hide_names,
            four_colour=four_colour,
        )

    def share(
        self,
        hand_id: str | int,
        *,
        site: str | None = None,
        in_bb: bool = True,
        hide_names: bool = False,
        hide_result: bool = False,
    ) -> str:
        """A hand as plain text, for a forum or a coach."""
        from tracker.pages import sharing

        selection = self.select({})
        (stored,) = one_hand.fetch(selection, [one_hand.find(selection, hand_id, site)])
        return sharing.as_text(stored, in_bb=in_bb, hide_names=hide_names, hide_result=hide_result)

    def starting_hand_values(self, hand: str) -> list[Value]:
        """What one hold'em hand has won by position, in 5- and 6-handed no-limit cash games."""
        chosen = {"everyone": True, "cards": hand, "kind": "cash", "betting": "nl", "dealt_in": "5-6"}
        found = []
        for row in self.select(chosen).run("starting_hands").to_dicts():
            margin = uncertainty.Z95 * (row["std_dev"] or 0) / row["hands"] ** 0.5
            found.append(
                Value(
                    row["position"], row["ev"], row["ev"] - margin, row["ev"] + margin, row["hands"], "yours"
                )
            )
        return found
