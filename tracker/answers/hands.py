"""Lists of hands."""

from collections.abc import Iterable
from typing import Annotated

from reports import wording
from reports.blocks import (
    Blocks,
    Button,
    Cards,
    Cell,
    Field,
    Form,
    Link,
    Links,
    Pairs,
    Para,
    Section,
    Table,
    Text,
    choice,
    net,
    rate,
)
from tracker.answers.answer import Answer, Row
from tracker.answers.feature import Ask
from tracker.errors import one_of
from tracker.risk.uncertainty import margin_per_100
from tracker.selection import caveats
from tracker.selection.population import Population

ORDERS = ("latest", "pot", "won", "lost")
Order = Annotated[str, Ask("latest, pot, won or lost.", "ORDER")]


def replay_link(row: Row, query: Pairs = ()) -> Link:
    return Link(f"/replay/{row['hand_key']}", query, row.get("step"))


def table(rows: Iterable[Row], population: Population, query: Pairs = ()) -> Table:
    rows = list(rows)
    are_several = len({row["player"] for row in rows}) > 1

    def line(row: Row) -> list[Cell]:
        return [
            Text(row["hand_id"], "id", replay_link(row, query)),
            wording.when(row["played_at"], population.settings.zone),
            *([Text(row["player"], "name")] if are_several else []),
            row["position"],
            Cards(row["cards"]),
            Cards(row["board"]),
            wording.money(row["pot"], row["currency"]),
            net(row["net"], row["currency"]),
            rate(row["net_bb"]),
        ]

    whose = ["Player"] if are_several else []
    return Table(
        ["Hand", "Played?", *whose, "Pos", "Cards", "Board", ">Pot?", ">Net", ">bb?"], map(line, rows)
    )


def _totals(population: Population) -> Blocks:
    for row in population.run("hand_totals", by_person=not population.is_crowd).to_dicts():
        whose = f"{row['person']}, " if row["person"] else ""
        played = (
            f"{wording.count(row['hands'], 'hand')} of {wording.money_kind(row['kind'], row['currency'])}"
        )
        unit = " chips" if row["kind"] == "tournament" else ""
        per_100 = rate(row["bb_per_100"], 1, margin_per_100(row["std_dev"], row["hands"]))
        yield Para([f"{whose}{played}: ", net(row["net"], row["currency"]), f"{unit}, ", *per_100, " bb/100"])


def hands(population: Population, *, sort: Order = "latest", most: int | None = None) -> Answer:
    sort = one_of(sort, ORDERS, "order")
    query = population.filters.pairs()
    if "hand" in population.filters and not population.people and population.is_empty():
        population = population.whole_hands()  # one that was only watched has no hero

    def heading() -> Blocks:
        yield from _totals(population)
        orders = [choice(name, name == sort, Link("/hands", [*query, ("sort", name)])) for name in ORDERS]
        yield Links(["Order by", *orders])
        search = Field("hand", "Find a hand by the room's number", kind="search")
        yield Form("/hands", (), [search], [Button("Find")])

    def show(rows: list[Row]) -> Blocks:
        yield Section("", heading(), "plain", is_for_pages=True)
        yield Section("", [table(rows, population, [*query, ("sort", sort)])])

    found = population.run("hands", sort=sort, limit=most)
    return Answer(population, found, show, caveats.showdown_bias(population), "Nothing matches.")


def mucked_table(rows: Iterable[Row], population: Population) -> Table:
    def line(row: Row) -> list[Cell]:
        return [
            Text(row["hand_id"], "id", replay_link(row)),
            wording.when(row["played_at"], population.settings.zone),
            Text(row["player"], "name"),
            Cards(row["cards"]),
            Cards(row["board"]),
            row["made_hand"],
            Cards(row["winning_cards"]) if row["winning_cards"] else row["beaten_by"],
            row["winning_hand"],
        ]

    headings = ["Hand", "Played?", "Player", "Mucked", "Board", "Made?", "Beaten by", "Which made?"]
    return Table(headings, map(line, rows))


def mucked(population: Population, *, most: int | None = None) -> Answer:
    """Everyone's mucked cards in the selected hands; with a player, only theirs."""
    whole = population.whole_hands()
    found = whole.run("mucked", own=bool(population.people), limit=most)
    none = "No mucked cards are known in these hands."
    return Answer(whole, found, lambda rows: [mucked_table(rows, whole)], if_empty=none)
