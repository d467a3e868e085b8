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
    choice,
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
    if frame.is_empty():
        return ""
    if valued.is_empty():
        return "No decision here can be valued: that needs no-limit hold'em, and the player's cards."
    whose = valued.select("scope", "player").sort("scope").unique(maintain_order=True)
    games = [wording.scope(*each) for each in whose.rows()]
    if len(games) > 3:
        games[3:] = ["and others"]
    most = valued.select(pl.max("pool_decisions")).item()
    words = (
        f"These are the decisions of {'; '.join(games)}. Each is valued by playing it out against how that "
        f"pool played in earlier hands (up to {most:,} decisions), never against the cards that opponents held."
    )
    if valued["scope"].str.contains("/cash/.*/6max/").all():
        return words
    return f"{words} The model learnt from six-handed cash games, so trust it less in these."


def mark(hand_key: int, *hidden: tuple[str, str]) -> Form:
    return Form("/review", [("done", hand_key), *hidden], (), [Button("Mark as reviewed")], changes=True)


def decision(row: Row, population: Population, query: Pairs = (), form: Form | None = None) -> Finding:
    when = wording.when(row["played_at"], population.settings.zone)
    cost = ""
    if row["cost_bb"] and row["verdict"] != "good":
        cost = wording.number(row["cost_bb"], 1 if row["cost_bb"] >= 0.95 else 2)
    money = f" ({wording.money(row['cost_money'], row['currency'])})" if row["cost_money"] else ""
    title = [*holding(row["cards"], row["board"]), Text(f"  {row['position']}, {when}", "quiet")]
    links = [Text("Replay", link=hands.replay_link(row, query))]
    tone = _TONES.get(row["verdict"], "")
    return Finding(row["verdict"], tone, title, row["sentence"], cost, f"bb{money}", links, form)


def headline(frame: pl.DataFrame) -> Para:
    mistakes = frame.filter(verdict="mistake")
    valued = wording.count(frame["ev_bb"].count(), "decision")
    cost = (
        f"{wording.count(len(mistakes), 'clear mistake')} in {valued} cost about "
        f"{mistakes['cost_bb'].sum():,.0f} bb."
    )
    return Para(cost if len(mistakes) else f"No clear mistake in {valued}.", "answer")


def in_order_of_interest(frame: pl.DataFrame) -> pl.DataFrame:
    return reviews.worth_a_look(frame).sort(pl.col("verdict") != "mistake", maintain_order=True)


def _worst_of_each_hand(frame: pl.DataFrame) -> pl.DataFrame:
    return in_order_of_interest(frame).unique("hand_key", keep="first", maintain_order=True)


def costliest(population: Population, most: int, replayed: list[int]) -> Section | None:
    """For a report. The hands that it tells of are added to `replayed`."""
    try:
        frame = reviews.of(population, MOST_IN_A_REPORT)
    except LongJob:
        later = Text("The review values them, once.", link=link("/review", population))
        too_many = Para(["These are too many new decisions to value here. ", later], "quiet")
        return Section("The costliest decisions", [too_many])
    rows = _worst_of_each_hand(frame).head(most).to_dicts()
    right = frame.filter(
        pl.col("net_bb") < -10, pl.col("gain_bb") < 0, pl.col("exact"), action="call", verdict="good"
    )
    faultless = right.join(frame.filter(verdict="mistake"), "hand_key", "anti")
    unlucky = faultless.sort("net_bb", "hand_id").head(2).to_dicts()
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
    frame = reviews.of(population)
    seen = list(map(int, annotations.records(folder, REVIEWED)))
    frame = frame.with_columns(reviewed=pl.col("hand_key").is_in(seen))
    rows = frame if everything else reviews.worth_a_look(frame)
    if queue:
        rows = _worst_of_each_hand(frame)
        rows = rows.filter(~pl.col("reviewed"), (pl.col("verdict") == "mistake") | (pl.col("cost_bb") >= 3))

    def show(shown: list[Row]) -> Blocks:
        views = {"The queue": [("queue", 1)], "Costliest": [], "Every decision": [("everything", 1)]}
        listing = "Every decision" if everything else "Costliest"
        now = "The queue" if queue else listing
        ways = [choice(name, name == now, Link("/review", [*query, *more])) for name, more in views.items()]
        if not population.session:
            last = Link("/review", [*query, ("session", "last"), ("queue", 1)])
            ways.append(Text("Only the last session", link=last))
        yield Links(ways)
        left = quiet(f"{wording.count(len(rows), 'hand')} left in the queue.") if queue else None
        findings = [
            decision(row, population, query, None if row["reviewed"] else mark(row["hand_key"]))
            for row in shown
        ]
        if frame["ev_bb"].count() or shown:
            yield Section("", [headline(frame), left, *findings])

    none = "The queue is empty." if queue else "No decision here was found to cost anything."
    return Answer(population, rows.select(*reviews.COLUMNS, "reviewed"), show, [rests_on(frame)], none)
