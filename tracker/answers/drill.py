"""Practice: a spot that the player really met, dealt again with other cards, and scored at once."""

from typing import Annotated

import polars as pl

from reports import wording
from reports.blocks import (
    Blocks,
    Button,
    Form,
    Icon,
    Link,
    Links,
    Pairs,
    Para,
    Part,
    Section,
    Table,
    Text,
    choice,
    holding,
    pair,
    quiet,
    rate,
)
from tracker.answers import drill_spots, leaks, sharing, stats
from tracker.answers.answer import Answer, Row
from tracker.answers.drill_spots import Spot
from tracker.answers.feature import Ask
from tracker.coach import reviews
from tracker.errors import one_of
from tracker.odds import ranges
from tracker.selection import one_hand
from tracker.selection.population import Population
from tracker.store import annotations

_TELLING = ("ev_bb", "error", "pool", "strong", "cost_bb", "is_right")  # held back until it is answered


def _villain(population: Population, spot: Spot, seat: int, position: str) -> list[Part]:
    keys = [spot.hand_key]
    known = stats.as_of(one_hand.near(population, keys), keys).row(
        by_predicate=pl.col("seat") == seat, named=True
    )
    if not known["hands"]:
        return [f"The {position} is unknown."]
    hands = wording.count(known["hands"], "hand")
    return [
        Icon(known["profile"]),
        f"The {position} plays VPIP/PFR/3Bet+ {wording.hud_line(known)}, over {hands}.",
    ]


def _question(population: Population, spot: Spot, decision: Row) -> Section:
    (hand,) = one_hand.as_played(population, [spot.hand_key])
    villain = next(player for player in hand.players if player.seat == decision["opponent"])
    facts = [
        Para(holding(spot.cards, decision["board"]), "dealt"),
        Para(f"Your seat is the {decision['position']}.", "answer"),
        Para(_villain(population, spot, villain.seat, villain.position)),
    ]
    return pair(Section("", facts, "plain"), Para(sharing.so_far(hand, decision["seat"], spot.step), "code"))


def _answers(spot: Spot, options: list[Row], query: Pairs) -> Blocks:
    here = [*query, ("spot", str(spot))]
    buttons = [Button(row["label"], "answer", row["answer"], row["answer"]) for row in options]
    yield Form("/drill", here, (), buttons, changes=True, back=Link("/drill", here), style="answers")
    listed = Table(["Answer", ""], ([row["answer"], row["label"]] for row in options))
    yield Section("", [listed, Para(f"Answer with: --spot {spot} --answer N")], "terminal")


def _verdict(chosen: Row) -> Text:
    label, cost = chosen["label"].lower(), chosen["cost_bb"]
    is_best = cost < 0.005
    strong = f"strong players do it {chosen['strong']:.0f}% of the time"
    if chosen["is_right"]:
        why = "it earns most" if is_best else f"it may cost {cost:.2f} bb, but that is not sure, and {strong}"
        return Text(f"Right: {label}; {why}.", "up")
    why = "its value is a guess" if is_best else f"it costs about {cost:.2f} bb"
    return Text(f"Not this time: {label}; {why}, and {strong}. This spot will come back.", "down")


def _marked(spot: Spot, options: list[Row], chosen: Row, query: Pairs) -> Blocks:
    def line(row: Row) -> list[Part | list[Part]]:
        ev = rate(row["ev_bb"], 2, 2 * row["error"])
        return [choice(row["label"], row is chosen), ev, f"{row['strong']:.0f}", f"{row['pool']:.0f}"]

    headings = [f"With {ranges.starting_hand(spot.cards)}", ">EV, bb", ">Strong play %", ">The pool %"]
    yield Para(_verdict(chosen), "answer")
    yield Table(headings, map(line, options))
    yield Form("/drill", query, (), [Button("Next spot ›", key="Enter")], style="answers")


def _tally(scores: Row) -> Para | None:
    if not (costs := [cost for each in scores.values() for cost in each["costs"]]):
        return None
    right = sum(each["right"] for each in scores.values())
    waiting = sum(bool(each["due"]) for each in scores.values())
    losing = f"losing {sum(costs) / len(costs):.2f} bb an answer"
    return quiet(f"So far {right:,} of {len(costs):,} right, {losing}; {waiting:,} will come back.")


def drill(
    population: Population,
    *,
    spot: Annotated[str | None, Ask("A spot that the drill has dealt.", "SPOT")] = None,
    answer: Annotated[
        str | None, Ask("Your answer to it: an option's number, or its action.", "ANSWER", changes=True)
    ] = None,
) -> Answer:
    # The chances, whatever was held and done: else the answer would always be the same.
    chances = population.in_any("action", "all_in", "cards", "made", "draw", "size", "raise_to")
    decisions = reviews.Decisions(chances)
    scores = annotations.records(population.snapshot.folder, drill_spots.SCORES)
    asked = drill_spots.read(spot) if spot else drill_spots.deal(population, decisions, scores)
    decision, options = drill_spots.options(decisions, asked)
    by_word = {row["action"]: row for row in reversed(options)} | {row["answer"]: row for row in options}
    if answer:
        drill_spots.score(population, scores, asked, by_word[one_of(str(answer), by_word, "answer")])
    chosen = by_word.get(scores.get(str(asked), {}).get("answer")) if spot or answer else None

    def show() -> Blocks:
        query = population.filters.pairs()
        yield _question(population, asked, decision)
        yield from _marked(asked, options, chosen, query) if chosen else _answers(asked, options, query)
        yield _tally(scores)
        if len(population.filters["action"]) == 1:
            yield Links([Text("Is it mending?", link=Link("/progress", query))])

    table = pl.DataFrame(options).drop(() if chosen else _TELLING)
    table = table.with_columns(cards=pl.lit(asked.cards), board=pl.lit(decision["board"]))
    title = "Drill"
    if "action" in population.filters:
        title += f": {leaks.named(population.situation).lower()}"
    return Answer(population, table, lambda _: [Section("", show())], title=title)
