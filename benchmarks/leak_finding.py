"""How many hands does it take to find a leak? `python -m benchmarks.leak_finding [STRONG_HANDS]`.

A generated hero plays as strong players do, with one habit planted or none. With real hands of strong players, it
also gives the costliest leak that it names for each.
"""

import sys
import tempfile
from pathlib import Path

import tracker
from tests.generator import layouts, strong, tables

SIZES, SEEDS = (125, 250, 500, 1_000, 2_000), 2
WANTED = {
    None: None,
    "calls raises": ("preflop", "raise", "call"),
    "limps": ("preflop", "unopened", "call"),
    "folds the flop": ("flop", "bet", "fold"),
}


def planted(folder, leak, seed):
    deals, db = (
        tables.cash_table(seed, hero=strong.player(leak), opponents=tables.population(30)),
        tracker.open(folder / "db"),
    )
    for done, size in zip((0, *SIZES), SIZES, strict=False):
        (file := folder / f"{size}.txt").write_text(
            tables.text(deals, size - done, layouts.pokerstars), "utf-8"
        )
        db.import_paths(file, workers=1)
        named = db.leaks().filter(verdict="leak")
        if WANTED[leak] in named.select("street", "facing", "action").rows():
            return f"found in {size:,} hands; {len(named) - 1} other named"
    return f"{size:,} hands, naming: {named.select('spot', 'cost').rows()}"


def main():
    with tempfile.TemporaryDirectory() as scratch:
        for leak in WANTED:
            for seed in range(SEEDS):
                (folder := Path(scratch, f"{leak}{seed}")).mkdir()
                print(f"{leak or 'no leak'}: {planted(folder, leak, seed)}", flush=True)
        if sys.argv[1:]:
            (db := tracker.open(Path(scratch, "strong"))).import_paths(sys.argv[1])
            for player, hands in db.stats(everyone=True, min_hands=500).select("player", "hands").rows():
                print(
                    player,
                    hands,
                    db.leaks(player=player).select("spot", "verdict", "cost").rows(),
                    flush=True,
                )


if __name__ == "__main__":
    main()
