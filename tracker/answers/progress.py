"""Is a habit mending? How often it is still done, and what it costs, week by week. Pins keep habits in sight."""

from typing import Annotated, Any

import polars as pl

from parsers.game.keys import digest
from reports import wording
from reports.blocks import (
    Blocks,
    Button,
    Chart,
    Form,
    Link,
    Links,
    Para,
    Section,
    Table,
    Text,
    count,
    pair,
    quiet,
)
from reports.figures import coach as figures
from tracker.answers import leaks, review, stats
from tracker.answers.answer import Answer, Row, link
from tracker.answers.feature import Ask
from tracker.coach import habits, reviews
from tracker.errors import UsageError, one_of
from tracker.risk import uncertainty
from tracker.selection import scopes
from tracker.selection.filters import grouped
from tracker.selection.options import Trait
from tracker.selection.population import Population
from tracker.store import annotations

PINS = "pin"
_FEWEST = 15  # chances, in each of two periods that are compared
_LATEST = 100_000  # hands, unless dates are given
_SCHEMA: dict[str, Any] = {"habit": str, "period": str, "hands": int, "chances": int, "times": int}
_SCHEMA |= dict.fromkeys(("rate", "low", "high", "strong", "cost", "cost_margin"), float)
_SCHEMA |= {"filter": str, "pinned": bool}


def _pin_of(habit: Population) -> tuple[str, list[tuple[str, str]]]:
    """A pin follows the habit into later play, so it keeps no dates."""
    pairs = habit.in_any(Trait.DATES, "session", "in_currency").filters.pairs()
    return f"{digest(repr(pairs).encode()):x}", pairs


def _periods(habit: Population, by: str) -> list[Row]:
    key = stats.groupings()[by].removeprefix("0, ")
    played = habit.whole_play()[0].query(
        f"SELECT {key} AS period, count(*) AS hands FROM selected WHERE played_at NOTNULL GROUP BY ALL"
    )
    any_action = habit.in_any("action", "all_in")
    chances = habits.with_gains(reviews.of(any_action))
    days = any_action.query(f"SELECT DISTINCT hand_key, {key} AS period FROM selected_decisions")
    is_taken = pl.col("action").is_in(habit.filters["action"])
    if "all_in" in habit.filters:
        is_taken &= pl.col("all_in")
    if not len(taken := chances.filter(is_taken)):
        return []
    strong = pl.col(f"strong_{taken['move'][0]}")
    if "all_in" in habit.filters:
        lost = pl.col("cost_bb")
        strong = habits.strong_shove() if taken["move"][0] == "raise" else strong
    else:
        lost = habits.lost(habits.measured(chances, taken, {}).better)
    by_period = chances.join(days, "hand_key").group_by("period")
    sums = by_period.agg(
        chances=pl.len(),
        times=is_taken.sum(),
        strong=100 * strong.mean(),
        lost=(lost * is_taken).sum(),
        squares=(lost * is_taken).pow(2).sum(),
    )
    usual, rows = taken.select(lost.pow(2).mean()).item(), []
    for row in played.join(sums, "period").sort("period").to_dicts():
        low, high = uncertainty.wilson(row["times"] / row["chances"], row["chances"])
        # A week without it does not prove that it costs nothing, so one more time counts toward the margin.
        margin = uncertainty.Z95 * (row["squares"] + usual) ** 0.5
        row |= {"rate": 100 * row["times"] / row["chances"], "low": 100 * low, "high": 100 * high}
        rows.append(
            row | {"cost": 100 * row["lost"] / row["hands"], "cost_margin": 100 * margin / row["hands"]}
        )
    return rows


def in_words(rows: list[Row], by: str) -> str:
    """The later half of the periods against the earlier."""
    halves = rows[: len(rows) // 2], rows[len(rows) // 2 :]
    (before, of_before), (since, of_since) = (
        [sum(row[key] for row in half) for key in ("times", "chances")] for half in halves
    )
    if min(of_before, of_since) < _FEWEST:
        return f"Too early to tell: it needs more than one {by}, and {_FEWEST} chances in each half."
    overall, gap = (before + since) / (of_before + of_since), since / of_since - before / of_before
    is_clear = abs(gap) > uncertainty.Z95 * (overall * (1 - overall) * (1 / of_before + 1 / of_since)) ** 0.5
    was, now = (
        abs(sum(row["times"] - row["chances"] * row["strong"] / 100 for row in half)) / chances
        for half, chances in zip(halves, (of_before, of_since), strict=True)
    )
    # Mending is coming nearer to strong play, from either side.
    change = "It is mending" if now < was else "It is getting worse"
    verdict = change if is_clear else "No clear change yet"
    return (
        f"{verdict}: {before / of_before:.0%} of the time before {halves[1][0]['period']}, and "
        f"{since / of_since:.0%} since."
    )


def _shown(habit: Population, rows: list[Row], by: str, is_pinned: bool) -> Blocks:
    query = habit.filters.pairs()
    pin = Button("Unpin", "unpin", "1") if is_pinned else Button("Pin this habit", "pin", "1")
    lines = (
        [
            row["period"],
            count(row["hands"]),
            f"{row['times']:,}/{row['chances']:,}",
            [f"{row['rate']:.0f}", Text(f" ({row['low']:.0f}-{row['high']:.0f})", "quiet")],
            f"{row['strong']:.0f}",
            [wording.number(row["cost"], 1), Text(f" ±{row['cost_margin']:.1f}", "quiet")],
        ]
        for row in rows
    )
    yield Para(in_words(rows, by), "answer")
    yield Links([Text("Its hands", link=link("/hands", habit)), Text("Drill it", link=Link("/drill", query))])
    yield Form("/progress", query, (), [pin], changes=True)
    if rows[1:]:
        yield pair(
            Chart(lambda: figures.habit_rate(rows, by), "How often"),
            Chart(lambda: figures.habit_cost(rows, by), "What it costs (below zero, it gains)"),
        )
    yield Table([by.capitalize(), ">Hands?", ">Times", ">% (95%)", ">Strong play %?", ">Cost, bb/100"], lines)


def pinned(population: Population) -> list[Population]:
    every = annotations.records(population.snapshot.folder, PINS).values()
    found = []
    for pairs in every:
        try:
            found.append(scopes.lead(Population.resolve(population.source, grouped(pairs))))
        except UsageError:  # its hands are in the bin; the pin waits for them
            continue
    return found


def progress(
    population: Population,
    *,
    by: Annotated[str, Ask("week or month.", "PERIOD")] = "week",
    pin: Annotated[
        bool, Ask("Keep this habit in sight: without filters, the pinned ones are shown.", changes=True)
    ] = False,
    unpin: Annotated[bool, Ask("Let go of it.", changes=True)] = False,
) -> Answer:
    by = one_of(by, ("week", "month"), "period")
    folder = population.snapshot.folder
    is_named = len(population.filters["action"]) == 1
    if (pin or unpin or population.situation) and not is_named:
        raise UsageError(
            "Name a habit by its spot and one action, as `tracker leaks` does: --facing raise --action call."
        )
    if pin or unpin:
        key, pairs = _pin_of(population)
        annotations.set_record(folder, PINS, key, pairs if pin else None)
    pins = annotations.records(folder, PINS)
    followed = [population] if is_named else pinned(population)
    starts = [leaks.latest_day(habit, _LATEST) for habit in followed]
    followed = [habit.within(since=day) for habit, day in zip(followed, starts, strict=True)]
    each = [
        (habit, leaks.named(habit.situation), _periods(habit, by), _pin_of(habit)[0] in pins)
        for habit in followed
    ]
    notes = [
        f"These are your latest hands, since {day}. Give an earlier date for more." for day in starts if day
    ]

    def show(_: list[Row]) -> Blocks:
        for habit, name, rows, is_pinned in each:
            games = None if scopes.label(habit) == scopes.label(population) else quiet(scopes.label(habit))
            yield Section(name, [games, *_shown(habit, rows, by, is_pinned)])
        if is_named:
            worst = review.in_order_of_interest(reviews.of(followed[0])).head(5).to_dicts()
            findings = [review.decision(row, population, population.filters.pairs()) for row in worst]
            yield Section("Where it cost most", findings, is_for_pages=True)
        if not each:
            yield Links([Text("See your leaks", "button", link("/leaks", population))])

    about = [
        {"habit": name, "filter": habit.filters.as_options(), "pinned": is_pinned} | row
        for habit, name, rows, is_pinned in each
        for row in rows
    ]
    none = "No habit is pinned yet. Pin one of your leaks to follow it here."
    if each:
        none = "That was never done in a dated hand."
    return Answer(population, pl.DataFrame(about, _SCHEMA), show, notes, none)
