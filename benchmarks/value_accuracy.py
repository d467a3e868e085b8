"""Are the values right? `python -m benchmarks.value_accuracy POOL_HANDS STRONG_HANDS [ARCHIVE...]`.

Both sets print every card. A third of the pool's files, and of the strong hands, is held out; the policies are
fitted to the rest, and every decision of 2,000 held-out hands is valued. An archive is valued by the shipped ones.
"""

import sys
import tempfile

import numpy as np
import polars as pl

import tracker
from scripts import fit_policy
from tracker.coach import playouts, reviews
from tracker.coach.card_tables import card_tables
from tracker.odds import cards
from tracker.odds.holdings import NUMBER

MOST_HANDS = 2_000


def slope(rows):
    """Of the result on the EV, both in pots, with its standard error."""
    said, was = (rows[name].to_numpy() / rows["pot_bb"].to_numpy() for name in ("ev_bb", "realised_bb"))
    said, was = said - said.mean(), was - was.mean()
    found = said @ was / (said @ said)
    return f"{found:.2f} ± {np.sqrt(((said * (was - found * said)) ** 2).sum()) / (said @ said):.2f}"


def calibration(name, frame):
    played = frame.filter(pl.col("action") != "fold").drop_nulls("ev_bb")
    before, after = played.filter(street="preflop"), played.filter(pl.col("street") != "preflop")
    said, was, pot = (after[column].to_numpy() for column in ("ev_bb", "realised_bb", "pot_bb"))
    constant = pot * (pot @ was) / (pot @ pot)
    fifths = [((said - was) / pot)[part].mean() for part in np.array_split(np.argsort(said / pot), 5)]
    print(f"{name}: {frame['cost_bb'].count() / len(frame):.1%} of {len(frame):,} decisions have a cost")
    print(
        f"  slope {slope(after)} after the flop ({len(after):,}), {slope(before)} before it ({len(before):,})"
    )
    print(
        f"  error {np.sqrt(((said - was) ** 2).mean() / ((constant - was) ** 2).mean()):.3f} of a constant share's"
    )
    print(f"  each fifth is off by {' '.join(f'{gap:+.2f}' for gap in fifths)} pots")
    mistakes, seats = frame.filter(verdict="mistake"), frame.select("hand_key", "seat").n_unique()
    print(
        f"  mistakes: {len(mistakes) / len(frame):.2%}, costing {100 * mistakes['cost_bb'].sum() / seats:.1f} bb/100"
    )


def equity_error(db, frame):
    """Facing a bet or raise heads-up after the flop, against the equity with the cards really held."""
    held = db.sql(
        "SELECT hand_key, player AS opponent, cards AS theirs FROM player_hands WHERE length(cards) = 4"
    )
    faced = frame.filter(pl.col("street") != "preflop", pl.col("facing") != "none", players_left=2)
    gaps = []
    for row in faced.join(held, ["hand_key", "opponent"]).to_dicts():
        board = np.array(cards.board_numbers(row["board"]))
        against = playouts.equities(card_tables(), NUMBER[row["cards"]], board, len(row["board"]) // 2 - 2)
        gaps.append(row["equity"] - 100 * against[NUMBER[row["theirs"]]])
    print(
        f"  equity: error {np.sqrt(np.mean(np.square(gaps))):.1f} points, mean {np.mean(gaps):+.1f}, on {len(gaps):,}"
    )


def held_out(db, loaded, is_tested, net):
    tested = (
        loaded.hands.filter(is_tested)["hand_key"].sort().head(MOST_HANDS)
    )  # keys are digests, so at random
    decisions = reviews.Decisions(db.select({"everyone": True}), net)
    decisions.rows = decisions.rows.filter(pl.col("hand_key").is_in(tested.to_list()))
    return decisions.valued()


def main():
    with tempfile.TemporaryDirectory() as scratch:
        (pool_db, pool), (strong_db, strong) = (
            fit_policy.read(sys.argv[at], f"{scratch}/{at}") for at in (1, 2)
        )
        files = sorted(set(pool.hands["source_file"]))[::3]
        in_pool, in_strong = (
            pool.hands["source_file"].is_in(files).to_numpy(),
            np.arange(len(strong.hands)) % 3 == 0,
        )
        taught = fit_policy.examples(pool.deals, ~in_pool), fit_policy.examples(strong.deals, ~in_strong)
        net = fit_policy.fit(*taught, *fit_policy.equilibria())
        calibration("Small stakes, held out", valued := held_out(pool_db, pool, in_pool, net))
        equity_error(pool_db, valued)
        calibration("Strong play, held out", held_out(strong_db, strong, in_strong, net))
        for at, path in enumerate(sys.argv[3:], 3):
            db = tracker.open(f"{scratch}/{at}")
            db.import_paths(*path.split("+"))
            calibration(path, reviews.of(db.select({"game": "holdem", "betting": "nl"})))


if __name__ == "__main__":
    main()
