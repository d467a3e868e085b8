"""What is done with each starting hand in a spot: beside strong play, the equilibrium, or a chart of one's own."""

import re
from typing import Annotated

import numpy as np
import polars as pl

from reports import wording
from reports.blocks import (
    Blocks,
    Button,
    Field,
    Form,
    Grid,
    Link,
    Links,
    Para,
    Section,
    Square,
    Table,
    Text,
    pair,
    quiet,
)
from tracker.answers import spots
from tracker.answers.answer import Answer, Row, link
from tracker.answers.feature import Ask
from tracker.coach import habits, reviews
from tracker.errors import UsageError
from tracker.odds import holdings
from tracker.odds import ranges as notation
from tracker.odds.matchups import HANDS
from tracker.selection.population import Population
from tracker.selection.values import ACTIONS, POSITIONS
from tracker.store import annotations

CHARTS = "chart"
_SAMPLE = 12  # of the player's own decisions, over which a strategy is averaged
_SITUATIONS = {
    "unopened": "First in",
    "limp": "After a limp",
    "raise": "Facing a raise",
    "3-bet": "Facing a 3-bet",
}
_MOVES = ("fold", "call", "raise")
_PART = re.compile(r"(?i)\b(raise|call|limp|[345]-?bet|open|fold)s?\s*[:=]")
# What the chart may say of a hand, and the actions that agree with it.
AGREES = {
    "raise": ("raise",),
    "call": ("call", "check"),
    "play": ("call", "raise", "check"),
    "fold": ("fold", "check"),
}


def read_chart(text: str) -> dict[str, set[str]]:
    """By starting hand, what the chart allows. A bare range is the hands to play, and the rest are folded.

    >>> chart = read_chart("raise: QQ+; call: JJ-TT, QQ")
    >>> [sorted(chart[hand]) for hand in ("AA", "QQ", "TT", "72o")]
    [['raise'], ['call', 'raise'], ['call'], ['fold']]
    """
    first, *rest = _PART.split(text)
    chart: dict[str, set[str]] = {}
    for word, part in (("play", first), *zip(rest[::2], rest[1::2], strict=True)):
        action = {"play": "play", "call": "call", "limp": "call", "fold": "fold"}.get(word.lower(), "raise")
        if terms := re.sub(r"[;\s,]+", ",", part).strip(","):
            for holding in notation.parse(terms):
                chart.setdefault(notation.starting_hand(holding), set()).add(action)
    if not chart:
        raise UsageError("The chart names no hands. Try 'raise: 99+,AQs+; call: 22-88'.")
    return {hand: chart.get(hand, {"fold"}) for row in notation.GRID for hand in row}


def allowed(chart: dict[str, set[str]], hand: str) -> set[str]:
    return {action for said in chart[hand] for action in AGREES[said]}


def _yardstick(population: Population, valued: pl.DataFrame) -> tuple[str, np.ndarray] | None:
    """Its name, and [starting hand, fold or call or raise] in percent, in the latest spots that the player met."""
    from tracker.coach import betting, equilibrium, evidence

    is_solved = (valued["model"] == "push_fold").sum() > len(valued) / 2
    rows = valued.filter((pl.col("model") == "push_fold") == is_solved).sort("hour", "hand_key").tail(_SAMPLE)
    if valued.select("position", "facing").n_unique() != 1:  # an average over different spots is no yardstick
        return None
    rows = rows.filter(first_hour=rows["first_hour"][-1], scope=rows["scope"][-1])
    games, found = (
        reviews.Decisions(population).games(rows["scope"][0], rows["first_hour"][0], rows["hour"][-1]),
        [],
    )
    for key, step in rows.select("hand_key", "step").rows():
        if not (hand := games.hand(key)):
            continue
        nth = games.place_of(key, step)
        if is_solved and (solved := equilibrium.push_or_fold(hand, nth, None, betting.FOLD)):
            found.append(
                np.column_stack(
                    [1 - solved.strategy, *np.outer([solved.is_call, not solved.is_call], solved.strategy)]
                )
            )
        else:
            moves = hand.strong_play(nth) @ evidence.GROUPS
            found.append(np.column_stack([holdings.by_starting_hand(each) for each in moves.T]))
    return "The equilibrium" if is_solved else "Strong play", 100 * np.mean(found, axis=0)


def _against_chart(frame: pl.DataFrame, chart: dict[str, set[str]]) -> pl.DataFrame:
    rows = []
    for row in frame.to_dicts():
        hand = row["starting_hand"]
        wrong = [action for action in ACTIONS if row[action] and action not in allowed(chart, hand)]
        rows.append(
            (
                " or ".join(sorted(chart[hand])),
                round(row["decisions"] * sum(row[a] for a in wrong) / 100),
                ",".join(wrong),
            )
        )
    return frame.hstack(pl.DataFrame(rows, {"chart": str, "departures": int, "instead": str}, orient="row"))


def _choosers(population: Population) -> Blocks:
    seen = set(
        population.in_any("position", "facing", "versus").query("SELECT DISTINCT position FROM selected")[
            "position"
        ]
    )
    for name, label, choices in (
        ("position", "Seat", {seat: seat for seat in POSITIONS if seat in seen}),
        ("facing", "Situation", _SITUATIONS),
    ):
        chosen = population.filters[name]
        links = (
            Text(text, "chosen" * ((value,) == chosen), link("/ranges", population, **{name: value}))
            for value, text in choices.items()
        )
        yield Links(
            [label, Text("Any", "chosen" * (not chosen), link("/ranges", population.in_any(name))), *links]
        )


def _grids(rows: list[Row], population: Population, title: str, other: dict[str, Row]) -> Blocks:
    own, query = {row["starting_hand"]: row for row in rows}, population.in_any("cards").filters.pairs()
    worst = max([1.0, *(row["cost_bb"] or 0 for row in rows)])
    played, theirs, costs = [], [], []
    for hand in HANDS:
        row, hands = own.get(hand, {}), Link("/hands", [*query, ("cards", hand)]) if hand in own else None
        mix, cost = {action: row[action] for action in ACTIONS} if row else None, row.get("cost_bb") or 0
        tip = f"{hand}: " + (
            ", ".join(f"{a} {share:.0f}%" for a, share in mix.items() if share) + f" of {row['decisions']:,}"
            if mix
            else "never dealt"
        )
        played.append(Square(hand, tip=tip, link=hands, mix=mix, is_marked=bool(row.get("departures"))))
        theirs.append(
            Square(
                hand,
                tip=", ".join(f"{a} {share:.0f}%" for a, share in other.get(hand, {}).items()),
                link=hands,
                mix=other.get(hand),
            )
        )
        costs.append(
            Square(
                hand,
                f"{cost:.{int(cost < 10)}f}" * (cost >= 0.05),
                -((cost / worst) ** 0.5),
                f"{tip}; {cost:.1f} bb lost",
                not row,
                hands,
            )
        )
    yield pair(Grid(played, "range", "What you do"), Grid(theirs, "range", title) if other else None)
    yield spots.key_to_colours(("fold", "check", "call", "raise"))
    if any(row["cost_bb"] for row in rows):
        costliest = sorted((row for row in rows if row["cost_bb"]), key=lambda row: -row["cost_bb"])[:10]
        lines = (
            [
                Text(row["starting_hand"], link=Link("/hands", [*query, ("cards", row["starting_hand"])])),
                f"{row['decisions']:,}",
                f"{row['cost_bb']:.1f}",
            ]
            for row in costliest
        )
        yield pair(
            Grid(costs, "hands", "EV lost where strong play does otherwise (bb)"),
            Table(["The costliest", ">Dealt", ">bb lost"], lines),
        )


def ranges(
    population: Population,
    *,
    chart: Annotated[
        str | None, Ask("Your own, to compare with: 'raise: TT+,AQs+; call: 22-99'.", "RANGES")
    ] = None,
    keep: Annotated[
        bool, Ask("Keep that chart for this seat and situation; without one, forget it.", changes=True)
    ] = False,
) -> Answer:
    population = population.within(street=population.filters["street"] or "preflop")
    spot = " ".join(",".join(population.filters[name]) or "any" for name in ("position", "facing", "versus"))
    is_preflop = population.filters["street"] == ("preflop",)
    parsed = read_chart(chart) if chart and chart.strip() else None
    if keep and not is_preflop:
        raise UsageError("Only a chart for before the flop can be kept.")
    if keep:
        annotations.set_record(population.snapshot.folder, CHARTS, spot, chart if parsed else None)
    chart = (
        chart
        if parsed or not is_preflop
        else annotations.records(population.snapshot.folder, CHARTS).get(spot)
    )
    parsed, valued = (
        read_chart(chart) if chart else None,
        habits.with_gains(
            reviews.of(population) if not population.is_crowd else reviews.of(population.within(hand="none"))
        ),
    )
    lost = pl.when(pl.col("strong") < 0.5).then(
        pl.coalesce(
            pl.when(pl.col(f"strong_{m}") >= pl.max_horizontal("^strong_.+$")).then(f"gain_{m}")
            for m in _MOVES
        )
    )
    costs = valued.group_by("starting_hand").agg(cost_bb=lost.sum().clip(0))
    frame = (
        spots.counted(population, "starting_hand")
        .drop_nulls("starting_hand")
        .join(costs, "starting_hand", "left", maintain_order="left")
    )
    title, shares = (_yardstick(population, valued) if is_preflop else None) or ("", None)
    other = (
        {hand: dict(zip(_MOVES, row, strict=True)) for hand, row in zip(HANDS, shares.tolist(), strict=True)}
        if shares is not None
        else {}
    )
    frame = frame.with_columns(
        pl.Series(f"strong_{m}", [other.get(hand, {}).get(m) for hand in frame["starting_hand"]], pl.Float64)
        for m in _MOVES
    )
    if parsed:
        frame, title = _against_chart(frame, parsed), "Your chart"
        other = {
            hand: {{"play": "call"}.get(said, said): 100 / len(parsed[hand]) for said in parsed[hand]}
            for hand in HANDS
        }

    def show(_: list[Row]) -> Blocks:
        yield Section("", _choosers(population), "plain", is_for_pages=True)
        if len(frame):
            against = (
                f"{wording.count(int(frame['departures'].sum()), 'decision')} went against your "
                "chart; their hands are marked."
                if parsed
                else ""
            )
            yield Section(
                "",
                [
                    Para(against, "answer") if against else None,
                    *_grids(frame.to_dicts(), population, title, other),
                ],
            )
        own = Field(
            "chart",
            "Compare with a chart of your own",
            chart or "",
            "raise: TT+, AJs+, A5s; call: 22-99, KQo",
            "lines",
        )
        yield Form(
            "/ranges",
            [*population.filters.pairs(), ("keep", 1)],
            [own],
            [Button("Keep it for this spot")],
            True,
            link("/ranges", population),
        )
        yield quiet(
            "Choose one seat and one situation to see strong play beside yours." * (is_preflop and not title)
        )
        yield quiet("Strong play is six-handed, 100 bb deep and without rake." * (title == "Strong play"))

    return Answer(
        population,
        frame,
        show,
        [spots.BIASED * frame["biased"].any()],
        "No hold'em cards are known in this spot.",
    )
