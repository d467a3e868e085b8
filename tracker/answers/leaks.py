"""The habits that cost most, each with what to do instead."""

import math
from collections.abc import Iterator, Sequence
from typing import Annotated, Any

import polars as pl

from reports import wording
from reports.blocks import Blocks, Finding, Link, Links, Para, Section, Text, quiet
from tracker.answers.answer import Answer, Row, with_scope
from tracker.answers.feature import Ask
from tracker.coach import habits, reviews
from tracker.coach.habits import CLASSES, Habit
from tracker.coach.sentences import DOING
from tracker.risk import uncertainty
from tracker.selection.filters import Filters
from tracker.selection.population import Population

LATEST = 20_000  # hands, unless dates are given
_LEADING, _FEWEST = 3, 30
_LEAST_COST = 0.25  # bb/100, to be worth a mention
# Filters on what was known before the decision. Others pick hands by how they went, and would make the finding.
_BEFOREHAND = (
    "position",
    "stack",
    "street",
    "facing",
    "versus",
    "opponent",
    "heads_up",
    "multiway",
    "made",
    "board",
)
_SCHEMA: dict[str, Any] = {
    **dict.fromkeys(("spot", "verdict", "sentence", "street", "facing", "position", "action", "better"), str),
    "cost": float,
    "hands": int,
    "realised_bb": float,
    "filter": str,
    "category": str,
    "supported": bool,
    "kind": str,
    "game": str,
    "sample": int,
    "unit": str,
    **dict.fromkeys(("value", "low", "high", "benchmark", "p_value"), float),
}
_DEPTHS = {"20+": "with a deep stack", "0-19.9": "with a short stack"}
_FIRST_IN = {"fold": "Folding first in", "call": "Limping", "raise": "Opening"}
_OVER_LIMPS = {
    "fold": "Folding to limpers",
    "check": "Checking behind limpers",
    "call": "Limping behind",
    "raise": "Raising limpers",
}


def _seats(seats: Sequence[str]) -> str:
    if set(seats) == {"SB", "BB"}:
        return "the blinds"
    if set(habits.COLD[-5:]) <= set(seats) and "BB" not in seats:
        return "any seat but the big blind"
    if seats[2:] and set(seats) <= set(habits.EARLY):
        return "before the cutoff"
    return f"the {' or '.join(seats)}"


def named(filters: Filters) -> str:
    """A habit in a player's words, from the filters that select it."""
    street, facing, action = ("".join(filters[name][:1]) for name in ("street", "facing", "action"))
    bet = f"a {facing}" if street == "preflop" or not street else f"a {street} {facing}"
    if not action or not facing:
        return filters.in_words().capitalize()
    words = {"unopened": _FIRST_IN, "limp": _OVER_LIMPS}.get(facing, {}).get(action) or {
        "fold": f"Folding to {bet}",
        "call": f"Calling {bet}",
        "raise": f"Re-raising {bet}" if facing != "bet" else f"Raising {bet}",
    }.get(action, f"{DOING[action].capitalize()} the {street or 'hand'}")
    words = "Shoving" if "all_in" in filters else words
    held = next((name for name, each in CLASSES.items() if set(filters["made"]) <= set(each)), "these hands")
    cards = [str(term) for term in filters["cards"]]
    against_raiser = "into the raiser" if action == "bet" else "to the raiser"
    depth = ",".join(map(str, filters["stack"]))
    parts = {
        "position": f"from {_seats(filters['position'])}",
        "in_position": "in position",
        "out_of_position": "out of position",
        "initiative": "as the last raiser" if "own" in filters["initiative"] else against_raiser,
        "stack": _DEPTHS.get(depth, f"with {depth} bb"),
        "made": f"with {held}",
        "cards": f"with hands like {', '.join(cards[len(cards) // 4 :: max(1, len(cards) // 4)][:3])}",
    }
    return " ".join([words, *(text for name, text in parts.items() if name in filters)])


def latest_day(population: Population, hands: int = 0) -> str | None:
    """When the latest hands began, if no date is given and there are more than are worth valuing."""
    whole = population.whole_play()[0]
    if {"since", "session"} & set(whole.filters):
        return None
    start = whole.remembered("latest", hands=hands or LATEST).item()
    return wording.when(start, population.settings.zone, "%Y-%m-%d") if start else None


def fair_sample(population: Population) -> tuple[Population, str]:
    """The latest play, without the filters that could make a finding; and a note of what is left out."""
    whole = population.whole_play()[0]
    aside = population.situation.but(
        **dict.fromkeys(_BEFOREHAND, ()), where=set(population.filters["where"]) - set(whole.filters["where"])
    )
    kept = population.in_any(*aside)
    if "where" in aside:
        kept = kept.within(where=whole.filters["where"])
    notes = [f"A habit is judged over all its chances, so this ignores: {aside.in_words()}."] if aside else []
    if day := latest_day(population):
        kept = kept.within(since=day)
        notes.append(
            f"Habits change, so these are your latest hands, since {day}. Give an earlier date for more."
        )
    return kept, " ".join(notes)


def _sentence(habit: Habit) -> str:
    times, made = len(habit.rows), habit.rows["realised_bb"]
    strong = habit.strong / habit.chances
    often = "almost never" if strong < 0.005 else f"{strong:.0%} of the time"
    sentence = (
        f"You did it {times:,} times in {habit.chances:,} chances ({times / habit.chances:.0%}), "
        f"where strong players would {often}. Where they would not, {habit.better} instead: "
        f"that earns about {habit.cost:,.0f} bb more in all."
    )
    if habit.filters["action"] != "fold":
        margin = uncertainty.Z95 * float(made.to_numpy().std()) * times**0.5
        really = f"really made {made.sum():+,.0f} ± {margin:,.0f} bb"
        if habit.better == "fold":
            sentence += f" Beside folding, these {really}."
        else:
            sentence += f" As played they {really}, where {habit.rows['ev_bb'].sum():+,.0f} was expected."
    if habit.verdict != "unclear":
        return sentence
    why = "Your results say otherwise." if habit.is_contradicted else "The sample cannot support this yet."
    return f"{sentence} {why}"


def _row(habit: Habit, population: Population, hundreds: float, unvalued: pl.DataFrame) -> Row:
    own, narrower = habit.rows, dict(habit.filters)
    if "facing" in population.filters:  # the habit's own must not widen what was asked for
        narrower["facing"] = sorted(set(own["facing"]))
    if "stack" in population.filters and "stack" in narrower:
        narrower["stack"] = "{}-{}".format(*own["hand_stack_bb"].sort()[[0, -1]])
    selected = population.within(**narrower)
    filters, hands = selected.filters, own.select("hand_key", "seat").n_unique()
    if len(unvalued.filter(street=own["street"][0], action=own["action"][0])):  # its filter may pick some
        hands = selected.look_up("SELECT count(*) FROM selected")
    return {
        **{name: habit.filters[name] for name in ("street", "action")},
        "facing": own["facing"][0] if own["facing"].n_unique() == 1 else None,
        "category": "decision",
        "spot": named(Filters(**{name: filters[name] for name in habit.filters})),
        "verdict": habit.verdict,
        "sentence": _sentence(habit),
        "position": own["position"][0] if own["position"].n_unique() == 1 else None,
        "better": habit.better,
        "cost": habit.cost / hundreds,
        "hands": hands,
        "sample": len(own),
        "realised_bb": own["realised_bb"].sum(),
        "unit": "bb/100",
        "value": habit.cost / hundreds,
        "low": max(0, habit.cost - uncertainty.Z95 * habit.error) / hundreds,
        "high": (habit.cost + uncertainty.Z95 * habit.error) / hundreds,
        "p_value": uncertainty.phi(-habit.sureness),
        "filters": filters,
    }


def _by_results(population: Population, hundreds: float) -> Iterator[Row]:
    """Where decisions have no value, results can still show a seat whose hands do worse than folding."""
    rows = [row for row in population.run("against_folding").to_dicts() if row["hands"] >= _FEWEST]
    # A sample without its rare big pots looks steadier than it is, so the overall spread is a floor.
    errors = [max(0.1, *(each["std_dev"] for each in rows)) / math.sqrt(row["hands"]) for row in rows]
    chances = [uncertainty.phi(row["gain"] / error) for row, error in zip(rows, errors, strict=True)]
    for row, error, chance, holds in zip(rows, errors, chances, uncertainty.holm(chances), strict=True):
        gain = row["gain"]
        size = row["hands"]
        margin = uncertainty.Z95 * error
        unproven = "unclear" if chance < 0.05 else "fine"
        yield {
            "category": "losing",
            "spot": f"Hands played from the {row['position']}",
            "position": row["position"],
            "verdict": "leak" if holds else unproven,
            "sentence": (
                f"Playing does {abs(gain):.2f} ± {margin:.2f} bb a hand "
                f"{'worse' if gain < 0 else 'better'} than folding, all-in adjusted."
            ),
            "better": "fold",
            "cost": -gain * size / hundreds,
            "hands": size,
            "sample": size,
            "realised_bb": gain * size,
            "unit": "bb per hand",
            "value": gain,
            "low": gain - margin,
            "high": gain + margin,
            "p_value": chance,
            "filters": population.within(position=row["position"], did="vpip").filters,
        }


def found_in(population: Population, most: int | None = None) -> list[Row]:
    """The proven first, and the costliest of those first. `most` limits new work, as in `reviews.of`."""
    hundreds = population.whole_play()[0].look_up("SELECT count(*) FROM selected") / 100
    if 100 * hundreds < _FEWEST or not population.scopes:
        return []
    every = reviews.of(population, most)
    decisions = habits.with_gains(every).sort("played_at", "hand_key", "step")
    if len(decisions):
        unvalued = every.filter(pl.col("ev_bb").is_null())
        rows = [_row(habit, population, hundreds, unvalued) for habit in habits.find(decisions)]
    else:
        rows = list(_by_results(population, hundreds))
    for row in rows:
        row["verdict"] = "fine" if row["cost"] < _LEAST_COST else row["verdict"]
        row |= {"supported": row["verdict"] == "leak", "benchmark": 0, "filter": row["filters"].as_options()}
        row |= dict(zip(("kind", "game"), population.scopes[0].scope.split("/")[1:3], strict=True))
    return sorted(rows, key=lambda row: (habits.VERDICTS.index(row["verdict"]), -row["cost"]))


def leading(rows: list[Row]) -> list[Row]:
    return [row for row in rows if row["verdict"] != "fine"][:_LEADING]


def finding(row: Row) -> Finding:
    query = row["filters"].pairs()
    links = [Text(f"The {wording.count(row['hands'], 'hand')}", link=Link("/hands", query))]
    if row["category"] == "decision":
        links += [
            Text("Drill it", "chosen", Link("/drill", query)),
            Text("Is it mending?", link=Link("/progress", query)),
        ]
    badge = row["verdict"].replace("unclear", "not proven")
    tone = "bad" if row["supported"] else ""
    return Finding(badge, tone, row["spot"], row["sentence"], wording.number(row["cost"], 1), "bb/100", links)


def summary(rows: list[Row]) -> Blocks:
    if not any(row["supported"] for row in rows):
        yield Para("No leak is proven by this sample.", "answer")
    yield from map(finding, rows)


def leaks(
    population: Population,
    *,
    everything: Annotated[bool, Ask("Every habit that was looked at.", flag="--all")] = False,
) -> Answer:
    population, aside = fair_sample(population)
    every = found_in(population)
    rows = every if everything else leading(every)

    def show(shown: list[Row]) -> Blocks:
        by_filter = {row["filter"]: row for row in rows}
        how = (
            "A leak is done clearly more often than strong players would with the same cards, and "
            "clearly loses against this pool."
        )
        if shown:
            yield Section("", [*summary([by_filter[row["filter"]] for row in shown]), quiet(how)])
        if any(row["category"] == "decision" for row in shown):
            onward = (
                "In place of `hands`, type `drill` to practise one, or `progress` to see if it is mending."
            )
            yield Section("", [quiet(onward)], "terminal")
        if len(every) > len(rows):
            more = Link("/leaks", [*population.filters.pairs(), ("everything", 1)])
            yield Links([Text(f"All {len(every)} habits that were looked at", link=more)])

    table = pl.DataFrame([{name: row.get(name) for name in _SCHEMA} for row in rows], _SCHEMA)
    none = "No habit stands out in this sample. More hands may show more."
    return Answer(population, with_scope(table, population), show, [aside], none)
