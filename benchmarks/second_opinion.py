"""The solver on the coach's verdicts: `python -m benchmarks.second_opinion DATABASE [RIVERS]`.

It solves heads-up cash rivers, all those with a mistake and then others, with the coach's own ranges.
"""

import sys

import polars as pl

import tracker
from tracker.coach import reviews
from tracker.coach.for_solver import Played
from tracker.solver import lines, solving

_TAKEN = 0.1  # the equilibrium takes an action if it does so this often with that holding


def opinions(population, rows):
    played = Played(population, str(rows["hand_key"][0]), "river")
    game = solving.prepare(solving.read(played.typed(), played.actions()))
    game.solve(0.2)
    steps, held = played.line(game.layout.nodes[0]), played.holding(played.hero)
    places = [lines.Place(game.layout, steps[:at]) for at in range(len(steps))]
    for place, row in zip((p for p in places if p.node.actor == played.hero), rows.to_dicts(), strict=False):
        found, taken = (
            place.decision(game),
            [child.name for child in place.node.children].index(steps[len(place.steps)]),
        )
        loss = found.evs[:, held].max() - found.evs[taken, held]
        yield {name: row[name] for name in ("hand_id", "verdict", "action", "cost_bb", "sentence")} | {
            "often": found.shares[taken, held],
            "loss": loss / game.spot.pot,
        }


def main():
    population, wanted = tracker.open(sys.argv[1]).select(), int(sys.argv[2]) if sys.argv[2:] else 200
    rivers = reviews.of(population.within(kind="cash", street="river")).drop_nulls("ev_bb").sort("step")
    pairs = population.source.rows(
        "SELECT hand_key FROM decisions WHERE street = 'river' GROUP BY ALL HAVING max(players_left) = 2"
    )
    hands = rivers.filter(pl.col("hand_key").is_in([key for (key,) in pairs]))
    hands = hands.group_by("hand_key").agg((pl.col("verdict") == "mistake").any())
    chosen = hands.sort("verdict", "hand_key", descending=True)["hand_key"][:wanted]
    found = pl.DataFrame([row for key in chosen for row in opinions(population, rivers.filter(hand_key=key))])
    is_taken = pl.col("often") >= _TAKEN
    print(f"{len(chosen)} rivers")
    print(found.group_by("verdict").agg(decisions=pl.len(), taken=is_taken.sum(), loss=pl.col("loss").mean()))
    for row in found.filter(is_taken, verdict="mistake").to_dicts():
        print(f"{row['hand_id']}, taken {row['often']:.0%}: {row['sentence']}")


if __name__ == "__main__":
    main()
