"""Practice: a spot that the player really met, dealt again with other cards, and scored at once."""

import contextlib
import random
import re
from typing import Annotated, Any, NamedTuple

import numpy as np
import polars as pl

from parsers.game.hand_classes import classify
from reports import wording
from reports.blocks import (
    Blocks,
    Button,
    Form,
    Icon,
    Link,
    Links,
    Para,
    Part,
    Section,
    Table,
    Text,
    holding,
    pair,
    quiet,
    rate,
)
from tracker.answers import leaks, sharing
from tracker.answers.answer import Answer, Row
from tracker.answers.feature import Ask
from tracker.coach import reviews, sentences
from tracker.errors import NoHandsError, UsageError, one_of
from tracker.odds import holdings, ranges
from tracker.selection import caveats, one_hand
from tracker.selection.population import Population
from tracker.store import annotations

SCORES = "drill score"
_RETURNS_AFTER = (3, 12)  # more answers: if it was missed, and if it has been right once since
_SPOT = re.compile(r"(\d{1,19})-(\d{1,3})-((?:[2-9TJQKA][cdhs]){2})")


class Spot(NamedTuple):
    hand_key: int
    step: int
    cards: str

    def __str__(self) -> str:
        return "-".join(map(str, self))


def _read(text: str) -> Spot:
    if not (found := _SPOT.fullmatch(text.strip())) or found[3] not in holdings.NUMBER:
        raise UsageError(f"{text!r} is not a spot of the drill. Give it as the drill printed it.")
    return Spot(int(found[1]), int(found[2]), found[3])


def _dealt(population: Population, decisions: reviews.Decisions, scores: Row) -> Spot:
    """A missed spot that is due, or else a new one. Half of the new ones hold the kind of hand that is drilled."""
    rows, now = (
        decisions.rows.filter(pl.col("why_outside").is_null()).sort("hand_key", "step"),
        _answered(scores),
    )
    here = set(rows.select("hand_key", "step").rows())
    due = sorted(
        (each["due"], name)
        for name, each in scores.items()
        if each["due"] and each["due"] <= now and _read(name)[:2] in here
    )
    if due or not here:
        if not due:
            raise NoHandsError(
                caveats.why_empty(population) or "There is no decision of no-limit hold'em here to practise."
            )
        return _read(due[0][1])
    dealer = random.Random(now)
    for row in (rows.row(at, named=True) for at in dealer.sample(range(len(rows)), min(len(rows), 50))):
        with contextlib.suppress(UsageError):  # a hand that the model cannot follow
            games, hand = decisions.in_play(row["hand_key"])
            break
    else:
        raise NoHandsError("These hands do not give every stack, so they cannot be practised.")
    nth = games.place_of(row["hand_key"], row["step"])
    # Hands that would have come this far, and seldom those that everyone folds.
    weights = hand.range_of(int(hand.seats[nth]), nth) * (1.05 - hand.strong_play(nth)[:, 0] ** 2)
    weights[holdings.NUMBER[row["cards"]]] = 0
    made, wanted = (
        population.filters["made"],
        {c for term in population.filters["cards"] for c in term.combinations},
    )
    if now % 2 == 0 and (made or wanted):
        is_kind = np.array(
            [
                w > 0
                and (
                    h in wanted
                    or h[2:] + h[:2] in wanted
                    or bool(made and classify("holdem", h, row["board"]).made in made)
                )
                for h, w in zip(holdings.HOLDINGS, weights, strict=True)
            ]
        )
        weights = weights * is_kind if is_kind.any() else weights
    return Spot(row["hand_key"], row["step"], dealer.choices(holdings.HOLDINGS, weights.tolist())[0])


def _answered(scores: Row) -> int:
    """The answers given so far, which is the drill's clock."""
    return sum(len(each["costs"]) for each in scores.values())


def _options(decisions: reviews.Decisions, spot: Spot) -> tuple[Row, list[Row]]:
    from tracker.coach import verdicts

    rows = decisions.rows.filter(hand_key=spot.hand_key, step=spot.step).to_dicts()
    if not rows or not holdings.possible(rows[0]["board"])[holdings.NUMBER[spot.cards]]:
        raise UsageError("That spot is not among these hands.")
    games, hand = decisions.in_play(spot.hand_key)
    nth, held = games.place_of(spot.hand_key, spot.step), holdings.NUMBER[spot.cards]
    found, scored = verdicts.scored(hand, nth, spot.hand_key, held)
    options = [
        {"spot": str(spot), "answer": str(number), "label": label.capitalize(), **row}
        for number, row in enumerate(scored, 1)
        for label in [row["action"] + sentences.size(row, rows[0]["street"])]
    ]
    return rows[0] | {
        "opponent": games.players(spot.hand_key)["seat"][found.opponent],
        "equity": 100 * found.equity,
    }, options


def _keep(population: Population, scores: Row, spot: Spot, chosen: Row) -> None:
    before, now = scores.get(str(spot), {"costs": [], "missed": False}), _answered(scores) + 1
    waits = _RETURNS_AFTER[0] if not chosen["is_right"] else _RETURNS_AFTER[1] if before["missed"] else None
    costs, right = (
        [*before["costs"], round(chosen["cost_bb"], 2)],
        before.get("right", 0) + chosen["is_right"],
    )
    scores[str(spot)] = {
        "costs": costs,
        "right": right,
        "missed": not chosen["is_right"],
        "due": waits and now + waits,
        "answer": chosen["answer"],
    }
    annotations.set_record(population.snapshot.folder, SCORES, str(spot), scores[str(spot)])


def _question(population: Population, spot: Spot, decision: Row) -> Blocks:
    (hand,) = one_hand.as_played(population, [spot.hand_key])
    seats = {
        row["seat"]: row
        for row in population.all_play(everyone=True).run("stats_as_of", keys=[spot.hand_key]).to_dicts()
    }
    villain = next(player for player in hand.players if player.seat == decision["opponent"])
    known: list[Part] = [f"The {villain.position} is unknown."]
    if theirs := seats.get(villain.seat):
        line = "/".join(wording.number(theirs[name]) or "-" for name in ("vpip", "pfr", "three_bet_plus"))
        known = [
            Icon(theirs["profile"]),
            f" The {villain.position}: VPIP/PFR/3Bet+ {line}, in {wording.count(theirs['hands'], 'hand')}.",
        ]
    held = holding(spot.cards, decision["board"])
    story = sharing.so_far(hand, decision["seat"], spot.step)
    yield pair(
        Section(
            "",
            [Para(held, "dealt"), Para(f"You are in the {decision['position']}.", "answer"), Para(known)],
            "plain",
        ),
        Para(story, "code"),
    )


def _tally(scores: Row) -> Para | None:
    costs = [cost for each in scores.values() for cost in each["costs"]]
    right, waiting = (
        sum(each["right"] for each in scores.values()),
        sum(bool(each["due"]) for each in scores.values()),
    )
    if not costs:
        return None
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
    decisions, query = reviews.Decisions(chances), population.filters.pairs()
    scores: dict[str, Any] = annotations.records(population.snapshot.folder, SCORES)
    asked = _read(spot) if spot else _dealt(population, decisions, scores)
    decision, options = _options(decisions, asked)
    if answer:
        by_word = {row["action"]: row for row in reversed(options)} | {row["answer"]: row for row in options}
        _keep(population, scores, asked, by_word[one_of(str(answer), by_word, "answer")])
    chosen = next(
        (
            row
            for row in options
            if (spot or answer) and row["answer"] == scores.get(str(asked), {}).get("answer")
        ),
        None,
    )

    def show(_: list[Row]) -> Blocks:
        yield from _question(population, asked, decision)
        if not chosen:
            buttons = [Button(row["label"], "answer", row["answer"], row["answer"]) for row in options]
            back = Link("/drill", [*query, ("spot", str(asked))])
            yield Form(
                "/drill",
                [*query, ("spot", str(asked))],
                (),
                buttons,
                changes=True,
                back=back,
                style="answers",
            )
            yield Section(
                "",
                [
                    Table(["Answer", ""], ([row["answer"], row["label"]] for row in options)),
                    Para(f"Answer with: --spot {asked} --answer N"),
                ],
                "terminal",
            )
        else:
            cost = (
                f"{'within' if chosen['is_right'] else 'it costs about'} {chosen['cost_bb']:.2f} bb"
                + " of the best" * chosen["is_right"]
                if chosen["cost_bb"] >= 0.005
                else "it earns most"
                if chosen["is_right"]
                else "which strong players seldom do, so its value is a guess"
            )
            words = (
                f"Right: {chosen['label'].lower()}, {cost}."
                if chosen["is_right"]
                else f"Not this time: {chosen['label'].lower()}, {cost}, and this spot will come back."
            )
            yield Para(Text(words, "up" if chosen["is_right"] else "down"), "answer")
            lines = (
                [
                    Text(row["label"], "chosen" * (row is chosen)),
                    rate(row["ev_bb"], 2, 2 * row["error"]),
                    f"{row['strong']:.0f}",
                    f"{row['pool']:.0f}",
                ]
                for row in options
            )
            yield Table(
                [f"With {ranges.starting_hand(asked.cards)}", ">EV, bb", ">Strong play %", ">The pool %"],
                lines,
            )
            yield Form("/drill", query, (), [Button("Next spot ›", key="Enter")], style="answers")
        yield _tally(scores)
        yield Links(
            [Text("Is it mending?", link=Link("/progress", query))] * (len(population.filters["action"]) == 1)
        )

    hidden = () if chosen else ("ev_bb", "error", "pool", "strong", "cost_bb", "is_right")
    table = (
        pl.DataFrame(options)
        .drop(hidden)
        .with_columns(cards=pl.lit(asked.cards), board=pl.lit(decision["board"]))
    )
    title = (
        f"Drill: {leaks.named(population.situation).lower()}" if "action" in population.filters else "Drill"
    )
    return Answer(population, table, lambda rows: [Section("", show(rows))], title=title)
