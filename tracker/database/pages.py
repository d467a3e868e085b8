"""What is made to be kept or sent on: pages that work offline, and a hand as text."""

from collections.abc import Sequence
from typing import Any

from reports.blocks import Replayer, quiet
from tracker.answers import FEATURES
from tracker.answers.answer import Answer, ask
from tracker.database.reading import ReadableDatabase
from tracker.selection import one_hand, scopes


def as_file(title: str, answer: Answer) -> str:
    from reports import rendering

    games = quiet(scopes.label(answer.population))
    notes = map(quiet, answer.every_note())
    return rendering.as_file(title, [games, *answer.show(answer.table.to_dicts()), *notes])


class Pages(ReadableDatabase):
    def report(
        self, bankroll: str | None = None, *, stats: Sequence[str] = (), private: bool = False, **filters: Any
    ) -> str:
        """`private` adds the balance and your notes, which a report for others leaves out."""
        from reports import rendering
        from tracker.answers import report

        return rendering.as_file(*report.as_file(self.select(filters), bankroll, stats, private))

    def bankroll_page(self, bankroll: str | None = None, **given: Any) -> str:
        """Takes what `bankroll` does."""
        feature = FEATURES["bankroll"]
        options = feature.take_options(given) | {"bankroll": bankroll}
        (answer,) = ask(feature, self.select(given), options)
        return as_file(feature.heading, answer)

    def replay(
        self,
        hand_id: str | int,
        *,
        site: str | None = None,
        in_bb: bool = False,
        hide_names: bool = False,
        four_colour: bool = True,
    ) -> str:
        """`hand_id` is a printed id, a `hand_key` or `last`."""
        from reports import rendering
        from tracker.answers import replay

        population = self.select()
        hands = replay.replays(population, [one_hand.find(population, hand_id, site)], hide_names=hide_names)
        options = {"in_bb": in_bb, "hide_names": hide_names, "four_colour": four_colour}
        return rendering.as_file("Replay", [Replayer(hands, options)])

    def share(
        self,
        hand_id: str | int,
        *,
        site: str | None = None,
        in_bb: bool = True,
        hide_names: bool = True,
        hide_result: bool = False,
    ) -> str:
        """A hand as plain text, for a forum or a coach."""
        from tracker.answers import sharing

        population = self.select()
        (hand,) = one_hand.as_played(population, [one_hand.find(population, hand_id, site)])
        return sharing.as_text(hand, in_bb=in_bb, hide_names=hide_names, hide_result=hide_result)
