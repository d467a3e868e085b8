"""Lists of hands."""

from collections.abc import Iterable
from typing import Annotated

from reports import wording
from reports.blocks import (
    Blocks,
    Button,
    Cards,
    Field,
    Form,
    Link,
    Links,
    Pairs,
    Para,
    Section,
    Table,
    Text,
    net,
    rate,
)
from tracker.answers.answer import Answer, Row
from tracker.answers.feature import Ask
from tracker.errors import one_of
from tracker.risk.uncertainty import margin_per_100
from tracker.selection.population import Population

ORDERS = ("latest", "pot", "won", "lost")
Order = Annotated[str, Ask("latest, pot, won or lost.", "ORDER")]


def replay_link(row: Row, query: Pairs = ()) -> Link:
    return Link(f"/replay/{row['hand_key']}", query, row.get("step"))


def table(rows: Iterable[Row], population: Population, query: Pairs = ()) -> Table:
    return Table(
        ["Hand", "Played?", "Pos", "Cards", "Board", ">Pot?", ">Net", ">bb?"],
        (
            [
                Text(row["hand_id"], "id", replay_link(row, query)),
                wording.when(row["played_at"], population.settings.zone),
                row["position"],
                Cards(row["cards"]),
                Cards(row["board"]),
                wording.money(row["pot"], row["currency"]),
                net(row["net"], row["currency"]),
                rate(row["net_bb"]),
            ]
            for row in rows
        ),
    )


def hands(population: Population, *, sort: Order = "latest", most: int | None = None) -> Answer:
    sort, query = one_of(sort, ORDERS, "order"), population.filters.pairs()

    def heading() -> Blocks:
        for each in population.run("totals").to_dicts():
            won = net(each["net"], each["currency"])
            played = f"{wording.count(each['hands'], 'hand')} of {wording.money_kind(each['kind'], each['currency'])}: "
            per_100 = rate(each["bb_per_100"], 1, margin_per_100(each["std_dev"], each["hands"]))
            yield Para([played, won, " chips" * (each["kind"] == "tournament"), ", ", *per_100, " bb/100"])
        orders = [
            Text(name, "chosen" * (name == sort), Link("/hands", [*query, ("sort", name)])) for name in ORDERS
        ]
        yield Links(["Order by", *orders])
        yield Form(
            "/hands", (), [Field("hand", "Find a hand by the room's number", kind="search")], [Button("Find")]
        )

    def show(rows: list[Row]) -> Blocks:
        yield Section("", heading(), "plain", is_for_pages=True)
        yield Section("", [table(rows, population, [*query, ("sort", sort)])])

    return Answer(
        population, population.run("hands", sort=sort, limit=most), show, if_empty="Nothing matches."
    )


def mucked_table(rows: Iterable[Row], population: Population) -> Table:
    return Table(
        ["Hand", "Played?", "Player", "Mucked", "Board", "Made?", "Beaten by", "Which made?"],
        (
            [
                Text(row["hand_id"], "id", replay_link(row)),
                wording.when(row["played_at"], population.settings.zone),
                Text(row["player"], "name"),
                Cards(row["cards"]),
                Cards(row["board"]),
                row["made_hand"],
                Cards(row["winning_cards"]) if row["winning_cards"] else row["beaten_by"],
                row["winning_hand"],
            ]
            for row in rows
        ),
    )


def mucked(population: Population, *, most: int | None = None) -> Answer:
    """Everyone's mucked cards in the selected hands; with a player, only theirs."""
    whole = population.whole_hands()
    found = whole.run("mucked", own=bool(population.people), limit=most)
    return Answer(
        whole,
        found,
        lambda rows: [mucked_table(rows, whole)],
        (),
        "No mucked cards are known in these hands.",
    )
