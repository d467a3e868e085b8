"""Who the hero is, where one text alone does not tell. Neither answer depends on the order of import."""

from collections import Counter, defaultdict

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from tracker.importing import pool
from tracker.importing.intake import derive_again, take_in
from tracker.importing.pieces import Task
from tracker.store import batches
from tracker.store.contents import Contents


def settle(contents: Contents, task: Task) -> bool:
    """Whether anything changed."""
    before = contents.batches
    _choose_among_copies(contents, task)
    _name_in_summaries(contents, task)
    return contents.batches != before


def _choose_among_copies(contents: Contents, task: Task) -> None:
    """Of several who saved a hand, its hero is the one named in the settings, else the one with most hands."""
    hands: Counter[tuple[str, str]] = Counter()
    contested = []
    for batch in contents.having("hands"):
        table = batches.read(contents.folder, batch, "hands", ["hand_key", "site", "hero", "other_heroes"])
        contested += table.drop_null().to_pylist()
        alone = (
            table.filter(pc.is_null(table["other_heroes"]))
            .group_by(["site", "hero"])
            .aggregate([("hero", "count")])
        )
        hands.update({(row["site"], row["hero"]): row["hero_count"] for row in alone.to_pylist()})

    def rank(site: str, name: str) -> tuple[int, int, str]:
        named = task.heroes.get(site, [])
        return named.index(name) if name in named else len(named), -hands[site, name], name

    owners: dict[str, set[str]] = defaultdict(set)
    wrong = []
    for row in contested:
        site, names = row["site"], [row["hero"], *row["other_heroes"].split("\n")]
        if min(rank(site, name) for name in names) != rank(site, row["hero"]):
            owners[site].update(names)
            wrong.append(row["hand_key"])
    if wrong:
        ranked = {
            site: [each[-1] for each in sorted(rank(site, name) for name in names)]
            for site, names in owners.items()
        }
        derive_again(contents, task._replace(owners=ranked), np.array(wrong), contents.rows(np.array(wrong)))


def _name_in_summaries(contents: Contents, task: Task) -> None:
    """Some summaries list every entrant without saying who the hero is. The tournament's hands tell."""
    summaries = [
        row
        for batch in contents.having("summaries")
        for row in batches.read(
            contents.folder, batch, "summaries", ["hand_key", "site", "tournament_id", "player", "prize"]
        ).to_pylist()
    ]
    unnamed = [row for row in summaries if row["player"] is None and row["prize"] is None]
    if not unnamed:
        return
    wanted = pa.array({row["tournament_id"] for row in unnamed}, pa.string())
    heroes: dict[tuple[str, str], str] = {}
    for batch in contents.having("hands"):
        hands = batches.read(contents.folder, batch, "hands", ["site", "tournament_id", "hero"]).drop_null()
        found = (
            hands.filter(pc.is_in(hands["tournament_id"], wanted)).group_by(hands.column_names).aggregate([])
        )
        heroes |= {(row["site"], row["tournament_id"]): row["hero"] for row in found.to_pylist()}

    keys, names = [], defaultdict(list)
    for row in unnamed:
        if hero := heroes.get((row["site"], row["tournament_id"])):
            keys.append(row["hand_key"])
            names[row["site"]].append(hero)
    if keys:
        take_in(contents, task, pool.run(task._replace(heroes=dict(names)), contents.rows(np.array(keys))))
