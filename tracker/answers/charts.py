"""What is done with each starting hand in a spot: beside strong play, the equilibrium, or a chart of one's own."""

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
    choice,
    pair,
    quiet,
)
from tracker.answers import own_charts, spots
from tracker.answers.answer import Answer, Row, link
from tracker.answers.feature import Ask
from tracker.coach import habits, reviews
from tracker.errors import UsageError
from tracker.odds import holdings
from tracker.odds.matchups import HANDS
from tracker.selection import caveats
from tracker.selection.population import Population
from tracker.selection.values import ACTIONS, POSITIONS
from tracker.store import annotations

Mixes = dict[str, dict[str, float]]  # by starting hand and action, in percent

CHARTS = "chart"
_SAMPLE = 12  # of the player's own decisions, over which a strategy is averaged
_SITUATIONS = {
    "unopened": "First in",
    "limp": "After a limp",
    "raise": "Facing a raise",
    "3-bet": "Facing a 3-bet",
}
_MOVES = ("fold", "call", "raise")
_WHOSE_PLAY = (
    "Strong play is that of professionals, six-handed and 100 bb deep. Heads-up and under 45 bb it is an "
    "approximate equilibrium, in chips. Neither pays rake."
)
_STRONG = "Strong play"


def _yardstick(population: Population, valued: pl.DataFrame) -> tuple[str, Mixes]:
    """Its name, and what it does in the latest spots that the player met."""
    from tracker.coach import betting, equilibrium, evidence

    if valued.select("position", "facing").n_unique() != 1:  # an average over different spots is no yardstick
        return "", {}
    is_solved = (valued["model"] == "push_fold").sum() > len(valued) / 2
    rows = valued.filter((pl.col("model") == "push_fold") == is_solved).sort("hour", "hand_key").tail(_SAMPLE)
    rows = rows.filter(first_hour=rows["first_hour"][-1], scope=rows["scope"][-1])
    decisions = reviews.Decisions(population)
    found = []
    for key, step in rows.select("hand_key", "step").rows():
        games, hand = decisions.in_play(key)
        nth = games.place_of(key, step)
        if is_solved and (solved := equilibrium.push_or_fold(hand, nth, None, betting.FOLD)):
            going = solved.strategy
            moves = [1 - going, going * solved.is_call, going * (not solved.is_call)]
        else:
            moves = [holdings.by_starting_hand(each) for each in (hand.strong_play(nth) @ evidence.GROUPS).T]
        found.append(np.column_stack(moves))
    shares = (100 * np.mean(found, axis=0)).tolist()
    mixes = {hand: dict(zip(_MOVES, row, strict=True)) for hand, row in zip(HANDS, shares, strict=True)}
    return "The equilibrium" if is_solved else _STRONG, mixes


def _costs(valued: pl.DataFrame) -> pl.DataFrame:
    """By starting hand: what strong play's likeliest move would have gained, where it seldom does the same."""
    likeliest = pl.max_horizontal("^strong_.+$")
    gain = pl.coalesce(pl.when(pl.col(f"strong_{move}") >= likeliest).then(f"gain_{move}") for move in _MOVES)
    lost = pl.when(pl.col("strong") < 0.5).then(gain)
    return valued.group_by("starting_hand").agg(cost_bb=lost.sum().clip(0))


def _counted(population: Population, is_preflop: bool) -> tuple[pl.DataFrame, str, Mixes]:
    """A row per starting hand, and the yardstick. A crowd's decisions have no values."""
    frame = spots.counted(population, "starting_hand").drop_nulls("starting_hand")
    title, mixes = "", Mixes()
    if population.is_crowd:
        frame = frame.with_columns(cost_bb=pl.lit(None, pl.Float64))
    else:
        valued = habits.with_gains(reviews.of(population))
        frame = frame.join(_costs(valued), "starting_hand", "left", maintain_order="left")
        if is_preflop:
            title, mixes = _yardstick(population, valued)
    strong = [mixes.get(hand, {}) for hand in frame["starting_hand"]]
    columns = (pl.Series(f"strong_{move}", [mix.get(move) for mix in strong], pl.Float64) for move in _MOVES)
    return frame.with_columns(columns), title, mixes


def _choosers(population: Population) -> Blocks:
    seen = population.in_any("position", "facing", "versus").query("SELECT DISTINCT position FROM selected")
    seats = {seat: seat for seat in POSITIONS if seat in seen["position"]}
    for name, label, choices in (("position", "Seat", seats), ("facing", "Situation", _SITUATIONS)):
        chosen = population.filters[name]
        links = (
            choice(text, chosen == (value,), link("/ranges", population, **{name: value}))
            for value, text in choices.items()
        )
        yield Links([label, choice("Any", not chosen, link("/ranges", population.in_any(name))), *links])


def _in_words(mix: dict[str, float]) -> str:
    return ", ".join(f"{action} {share:.0f}%" for action, share in mix.items())


def _grids(rows: list[Row], population: Population, title: str, yardstick: Mixes) -> Blocks:
    own = {row["starting_hand"]: row for row in rows}
    query = population.in_any("cards").filters.pairs()
    links = {hand: Link("/hands", [*query, ("cards", hand)]) for hand in own}
    worst = max([1.0, *(row["cost_bb"] or 0 for row in rows)])
    played, theirs, costs = [], [], []
    for hand in HANDS:
        row, hands = own.get(hand, {}), links.get(hand)
        mix = {action: row[action] for action in ACTIONS if row.get(action)}
        tip = f"{hand}: {_in_words(mix)} of {row['decisions']:,}" if row else f"{hand}: never dealt"
        played.append(Square(hand, tip=tip, link=hands, mix=mix, is_marked=bool(row.get("departures"))))
        theirs.append(
            Square(hand, tip=_in_words(yardstick.get(hand, {})), link=hands, mix=yardstick.get(hand))
        )
        cost = row.get("cost_bb") or 0
        lost = f"{cost:.{1 if cost < 10 else 0}f}" if cost >= 0.05 else ""
        costs.append(
            Square(hand, lost, -((cost / worst) ** 0.5), f"{tip}; {cost:.1f} bb lost", not row, hands)
        )
    yield pair(Grid(played, "range", "What you do"), Grid(theirs, "range", title) if yardstick else None)
    yield spots.key_to_colours(("fold", "check", "call", "raise"))
    if costly := [hand for hand in own if own[hand]["cost_bb"]]:
        lines = (
            [Text(hand, link=links[hand]), f"{own[hand]['decisions']:,}", f"{own[hand]['cost_bb']:.1f}"]
            for hand in sorted(costly, key=lambda hand: -own[hand]["cost_bb"])[:10]
        )
        grid = Grid(costs, "hands", "EV lost where strong play does otherwise (bb)")
        yield pair(grid, Table(["The costliest", ">Dealt", ">bb lost"], lines))


def _form(population: Population, chart: str) -> Form:
    example = "raise: TT+, AJs+, A5s; call: 22-99, KQo"
    field = Field("chart", "Compare with a chart of your own", chart, example, "lines")
    hidden = [*population.filters.pairs(), ("keep", 1)]
    back = link("/ranges", population)
    return Form("/ranges", hidden, [field], [Button("Keep it for this spot")], changes=True, back=back)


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
    folder = population.snapshot.folder
    spot = " ".join(",".join(population.filters[name]) or "any" for name in ("position", "facing", "versus"))
    is_preflop = population.filters["street"] == ("preflop",)
    if keep and not is_preflop:
        raise UsageError("Only a chart for before the flop can be kept.")
    if not (chart and chart.strip()):
        chart = annotations.records(folder, CHARTS).get(spot) if is_preflop and not keep else None
    own = own_charts.read(chart) if chart else None
    if keep:
        annotations.set_record(folder, CHARTS, spot, chart)
    frame, title, yardstick = _counted(population, is_preflop)
    if own:
        frame = own_charts.with_departures(frame, own)
        title, yardstick = "Your chart", own_charts.mixes(own)

    def compared() -> Blocks:
        if own:
            departures = wording.count(int(frame["departures"].sum()), "decision")
            yield Para(f"{departures} went against your chart; their hands are marked.", "answer")
        yield from _grids(frame.to_dicts(), population, title, yardstick)

    def show(_: list[Row]) -> Blocks:
        yield Section("", _choosers(population), "plain", is_for_pages=True)
        if len(frame):
            yield Section("", compared())
        yield _form(population, chart or "")
        if is_preflop and not title:
            yield quiet("Choose one seat and one situation to see strong play beside yours.")
        if title == _STRONG:
            yield quiet(_WHOSE_PLAY)

    notes = [caveats.BIASED] if frame["biased"].any() else []
    return Answer(population, frame, show, notes, "No hold'em cards are known in this spot.")
