"""Hands for the replayer, with what is known of each player and decision; and the page of one."""

import contextlib
from collections.abc import Sequence
from itertools import groupby, product
from typing import Annotated, Any

from parsers.game.chips import UNIT
from parsers.game.hand import STREETS, Hand
from parsers.game.table import tables
from reports import wording
from reports.blocks import Blocks, Button, Field, Form, Link, Links, Replayer, Section, Text
from tracker.answers import frames, review, sharing, stats
from tracker.answers.answer import Answer, Row, page_of
from tracker.answers.feature import Ask
from tracker.answers.hands import ORDERS, Order
from tracker.coach import reviews, sentences
from tracker.errors import LongJob, one_of
from tracker.selection import one_hand
from tracker.selection.population import Population

_FEWEST = 10  # decisions, for frequencies to be worth showing


def _frequencies(rows: list[Row]) -> dict[tuple[int, int], str]:
    """By hand and step: the player's and the pool's."""
    found = {}
    for key, group in groupby(rows, lambda row: (row["hand_key"], row["step"])):
        actions, parts = list(group), []
        for column, name in (("own", "This player"), ("pool", "The pool")):
            if (total := sum(row[column] for row in actions)) >= _FEWEST:
                shares = (f"{row['action']} {row[column] / total:.0%}" for row in actions if row[column])
                parts.append(f"{name} here: {', '.join(shares)} ({total:,}).")
        found[key] = " ".join(parts)
    return found


def _seats(hand: Hand, stored: dict[Any, Row], hide_names: bool) -> list[Row]:
    found = []
    for player in hand.players:
        row = stored[hand.key, player.seat]
        found.append(
            {
                "name": sharing.stand_in(player) if hide_names else sharing.shown_name(hand, player),
                "stand_in": sharing.stand_in(player),
                "position": player.position,
                "order": player.order,
                "hero": player.is_hero,
                "cards": player.cards or "",
                "mucked": row["mucked"],
                "made": row["made_hand"],
                "net": player.net / UNIT,
                "profile": row["profile"],
                "stats": f"{wording.hud_line(row)} ({row['hands']:,})" if row["hands"] else "",
            }
        )
    return found


def _judged(row: Row, hand: Hand, stored: dict[Any, Row]) -> Row:
    opponent = next(
        (at for at, p in enumerate(hand.players) if stored[hand.key, p.seat]["player"] == row["opponent"]),
        None,
    )
    options = [
        option
        | {"label": option["action"] + sentences.size(option, row["street"])}
        | {"is_taken": option["action"] == row["action"] and option["ev_bb"] == row["ev_bb"]}
        for option in row["options"] or ()
    ]
    return {name: row[name] for name in ("verdict", "sentence", "cost_bb", "equity_needed", "range")} | {
        "options": options,
        "opponent": opponent,
    }


def replays(population: Population, keys: Sequence[int], *, hide_names: bool = False) -> list[Row]:
    from tracker.importing import stored_hands

    keys = list(keys)
    copies = one_hand.copies(population, keys)
    played = list(map(stored_hands.of_copies, copies))
    texts = {} if hide_names else {first["hand_key"]: first["text"] for first, *_ in copies}
    near = population.around([first["played_at"] for first, *_ in copies])
    stored = {(row["hand_key"], row["seat"]): row for row in stats.as_of(near, keys).to_dicts()}
    asked = near.run("spots_of", keys=keys)
    frequencies = _frequencies(population.all_play(everyone=True).run("frequencies", asked=asked).to_dicts())
    judged = []
    with contextlib.suppress(LongJob):
        whose = near.in_any("everyone").within(
            player=population.people, hand=[hand.hand_id for hand in played]
        )
        judged = reviews.of(whose).to_dicts()
    odds = frames.Odds(population.snapshot.folder, keys)
    found = []
    for hand in played:
        when = wording.when(stored[hand.key, hand.players[0].seat]["played_at"], population.settings.zone)
        found.append(
            {
                "key": "" if hide_names else str(hand.key),
                "title": sharing.title(hand),
                "source": "" if hide_names else f"{hand.site} #{hand.hand_id}, {when}",
                "is_tournament": hand.kind == "tournament",
                "big_blind": hand.big_blind / UNIT,
                "unit": wording.money(0, hand.currency).replace("0.00", "0"),
                "players": _seats(hand, stored, hide_names),
                "frames": [
                    frame | {"frequencies": frequencies.get((hand.key, frame.get("step", 0)), "")}
                    for frame in frames.of(hand, odds)
                ],
                "reviews": {
                    row["step"]: _judged(row, hand, stored) for row in judged if row["hand_key"] == hand.key
                },
                "text": texts.get(hand.key, ""),
                # By the two options, as the digits of in_bb and hide_result. Names never go to a forum.
                "to_share": {
                    f"{bb:d}{result:d}": sharing.as_text(hand, in_bb=bb, hide_names=True, hide_result=result)
                    for bb, result in product((False, True), repeat=2)
                },
            }
        )
    odds.keep()
    return found


def _to_solve(hand: Hand) -> list[Text]:
    """A way into the solver for each street that two players began with chips behind."""
    starts = {table.street: table for table in reversed(tables(hand)) if table.street and table.turn}
    return [
        Text(
            f"Solve the {STREETS[street]}",
            link=Link("/solve", [("hand_id", hand.key), ("street", STREETS[street])]),
        )
        for street, table in sorted(starts.items())
        if len(table.live) == 2 and (hand.game, hand.betting) == ("holdem", "nl")
    ]


def _annotations(population: Population, key: int) -> Section:
    tags = population.source.rows("SELECT tag FROM tags WHERE hand_key = $1 ORDER BY tag", key)
    forms = [
        Form("/tag", [("key", key), ("tag", tag), ("remove", 1)], (), [Button(f"{tag} ×")], changes=True)
        for (tag,) in tags
    ]
    forms.append(Form("/tag", [("key", key)], [Field("tag", "Tag")], [Button("Add tag")], changes=True))
    if str(key) not in population.snapshot.records(review.REVIEWED):
        forms.append(review.mark(key, ("hand", "none")))
    note = population.snapshot.records("hand_note").get(str(key), "")
    hidden = [("key", key), ("was_note", note)]
    field = Field("note", "Note on this hand", note, kind="lines")
    noted = Form("/hand-note", hidden, [field], [Button("Save note")], changes=True, style="saves-itself")
    return Section("", [Section("", forms, "inline"), noted])


def replay(
    population: Population, *, hand_id: Annotated[str, Ask("The hand.")], sort: Order = "latest"
) -> Answer:
    key = one_hand.find(population, hand_id)
    query = [*population.filters.pairs(), ("sort", sort)]
    around = next(
        iter(population.run("neighbours", key=key, sort=one_of(sort, ORDERS, "order")).to_dicts()), {}
    )

    def show() -> Blocks:
        sides = {"previous": "‹ Previous hand", "next": "Next hand ›"}
        onward = [
            Text(label, link=Link(f"/replay/{around[side]}", query))
            for side, label in sides.items()
            if around.get(side)
        ]
        if around:
            onward.append(
                Text(f"One of {wording.count(around['hands'], 'hand')}", link=Link("/hands", query))
            )
        yield Links(onward)
        yield Replayer(replays(population, [key]))
        yield Links(_to_solve(one_hand.as_played(population, [key])[0]))
        yield _annotations(population, key)

    return page_of(population, show, "Replay")
