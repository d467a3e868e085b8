"""Which decisions cost money, and the queue of hands that are worth a look."""

from typing import Annotated

import polars as pl

from reports import wording
from reports.blocks import (
    Blocks,
    Button,
    Finding,
    Form,
    Link,
    Links,
    Pairs,
    Para,
    Section,
    Text,
    holding,
    quiet,
)
from tracker.answers import hands
from tracker.answers.answer import Answer, Row, link
from tracker.answers.feature import Ask
from tracker.coach import reviews
from tracker.errors import LongJob
from tracker.selection import one_hand
from tracker.selection.population import Population
from tracker.store import annotations

REVIEWED = "reviewed"
MOST_IN_A_REPORT = 3_000  # decisions without a value yet; more would keep the reader waiting
_TONES = {"mistake": "bad", "good": "good"}


def rests_on(frame: pl.DataFrame) -> str:
    valued = frame.drop_nulls("ev_bb")
    if valued.is_empty():
        return "No decision here can be valued: that needs no-limit hold'em, and the player's cards." * bool(
            len(frame)
        )
    games = list(
        dict.fromkeys(wording.scope(*each) for each in valued.select("scope", "player").sort("scope").rows())
    )
    unlike = not valued["scope"].str.contains("/cash/.*/6max/").all()
    return (
        f"These are the decisions of {'; '.join(games[:3])}{'; and others' * (len(games) > 3)}. Each "
        "is valued by playing "
        f"it out against how that pool played in earlier hands (up to {valued['pool_decisions'].max():,} decisions), "  # type: ignore[str-bytes-safe]
        "never against the cards that opponents held."
        + " The model learnt from six-handed cash games, so trust it less in these."
        * unlike
    )


def decision(row: Row, population: Population, query: Pairs = (), form: Form | None = None) -> Finding:
    when = wording.when(row["played_at"], population.settings.zone)
    cost = (
        wording.number(row["cost_bb"], 1 if row["cost_bb"] >= 0.95 else 2)
        if row["cost_bb"] and row["verdict"] != "good"
        else ""
    )
    money = f" ({wording.money(row['cost_money'], row['currency'])})" if row["cost_money"] else ""
    return Finding(
        row["verdict"],
        _TONES.get(row["verdict"], ""),
        [
            *holding(row["cards"], row["board"]),
            Text(f"  {row['position']}, {when}", "quiet"),
        ],
        row["sentence"],
        cost,
        f"bb{money}",
        [Text("Replay", link=hands.replay_link(row, query))],
        form,
    )


def headline(frame: pl.DataFrame) -> Para:
    mistakes, valued = frame.filter(verdict="mistake"), wording.count(frame["ev_bb"].count(), "decision")
    cost = (
        f"{wording.count(len(mistakes), 'clear mistake')} in {valued} cost about "
        f"{mistakes['cost_bb'].sum():,.0f} bb."
    )
    return Para(cost if len(mistakes) else f"No clear mistake in {valued}.", "answer")


def in_order_of_interest(frame: pl.DataFrame) -> pl.DataFrame:
    return reviews.worth_a_look(frame).sort(pl.col("verdict") != "mistake", maintain_order=True)


def costliest(population: Population, most: int, replayed: list[int]) -> Section | None:
    """For a report. The hands that it tells of are added to `replayed`."""
    try:
        frame = reviews.of(population, MOST_IN_A_REPORT)
    except LongJob:
        later = Text("The review values them, once.", link=link("/review", population))
        return Section(
            "The costliest decisions",
            [Para(["These are too many new decisions to value here. ", later], "quiet")],
        )
    rows = (
        in_order_of_interest(frame)
        .unique("hand_key", keep="first", maintain_order=True)
        .head(most)
        .to_dicts()
    )
    right = frame.filter(
        pl.col("net_bb") < -10, pl.col("gain_bb") < 0, pl.col("exact"), action="call", verdict="good"
    )
    unlucky = (
        right.join(frame.filter(verdict="mistake"), "hand_key", "anti")
        .sort("net_bb", "hand_id")
        .head(2)
        .to_dicts()
    )
    replayed += [row["hand_key"] for row in (*rows, *unlucky)]
    blocks: Blocks = [
        headline(frame),
        *(decision(row, population) for row in rows),
        Section("Lost, but the decision was right", [decision(row, population) for row in unlucky], "plain"),
        Links(
            [Text("Go through the queue", link=Link("/review", [*population.filters.pairs(), ("queue", 1)]))]
        ),
        quiet(rests_on(frame)),
    ]
    return Section("The costliest decisions", blocks) if frame["ev_bb"].count() else None


def review(
    population: Population,
    *,
    everything: Annotated[bool, Ask("Every decision, the sound ones too.", flag="--all")] = False,
    queue: Annotated[
        bool, Ask("Only the hands most worth a look that you have not marked as reviewed.")
    ] = False,
    done: Annotated[str | None, Ask("Mark this hand as reviewed.", "HAND_ID", changes=True)] = None,
) -> Answer:
    folder, query = population.snapshot.folder, population.filters.pairs()
    if done:
        annotations.set_record(folder, REVIEWED, str(one_hand.find(population, done)), True)
    frame, seen = reviews.of(population), list(map(int, annotations.records(folder, REVIEWED)))
    frame = frame.with_columns(reviewed=pl.col("hand_key").is_in(seen))
    rows = frame if everything else reviews.worth_a_look(frame)
    if queue:
        rows = in_order_of_interest(frame).unique("hand_key", keep="first", maintain_order=True)
        rows = rows.filter(~pl.col("reviewed"), (pl.col("verdict") == "mistake") | (pl.col("cost_bb") >= 3))

    def show(shown: list[Row]) -> Blocks:
        views = {"The queue": [("queue", 1)], "Costliest": [], "Every decision": [("everything", 1)]}
        now = "The queue" if queue else "Every decision" if everything else "Costliest"
        last = (
            []
            if population.session
            else [
                Text(
                    "Only the last session", link=Link("/review", [*query, ("session", "last"), ("queue", 1)])
                )
            ]
        )
        yield Links(
            [
                *(
                    Text(name, "chosen" * (name == now), Link("/review", [*query, *more]))
                    for name, more in views.items()
                ),
                *last,
            ]
        )
        marks = [
            None
            if row["reviewed"]
            else Form("/review", [("done", row["hand_key"])], (), [Button("Reviewed ✓")], changes=True)
            for row in shown
        ]
        left = quiet(f"{wording.count(len(rows), 'hand')} left in the queue." * queue)
        if frame["ev_bb"].count() or shown:
            yield Section(
                "",
                [
                    headline(frame),
                    left,
                    *(decision(row, population, query, mark) for row, mark in zip(shown, marks, strict=True)),
                ],
            )

    none = "No decision here was found to cost anything." if not queue else "The queue is empty."
    return Answer(population, rows.select(*reviews.COLUMNS, "reviewed"), show, [rests_on(frame)], none)
