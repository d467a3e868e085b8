"""The equity engine beside its peers, one thread each: `python -m benchmarks.odds_speed`."""

import os

os.environ["RAYON_NUM_THREADS"] = "1"

import eval7
import poker_equity

from benchmarks.measuring import best
from tracker import equity

MILLION = 1_000_000
HOLDEM, OMAHA = ["AhKh", "QsQd"], ["AhKhQd2d", "JsTs9c8c"]
SIX = ["AhKh", "QsQd", "7c7d", "JcTc", "5s4s", "Ad9d"]
RANGE = "QQ+,AKs,A5s-A2s"


def against_range():
    hand = [eval7.Card("Ah"), eval7.Card("Kh")]
    return 100 * eval7.py_hand_vs_range_monte_carlo(hand, eval7.HandRange(RANGE), [], MILLION)


def first(result):
    return 100 * result["players"][0]["equity"]


def exact(game, hands):
    return first(poker_equity.exact_from_text(game, hands))


def sampled(hands):
    return first(poker_equity.chunk_from_text("holdem", hands, samples=MILLION, threads=1))


# The work, the peer's call, ours, and the mark. `equity` keeps no results between calls.
ROWS = (
    ("Exact heads-up hold'em preflop", lambda: exact("holdem", HOLDEM), (HOLDEM, None), 40),
    ("Exact heads-up Omaha preflop", lambda: exact("omaha", OMAHA), (OMAHA, None), 10),
    ("1M samples, six known hands", lambda: sampled(SIX), (SIX, MILLION), 10),
    (
        "1M samples, five random opponents",
        lambda: sampled(["AhKh", *["* *"] * 5]),
        (["AhKh", *["random"] * 5], MILLION),
        10,
    ),
    ("1M samples, hand against range", against_range, (["AhKh", RANGE], MILLION), 2),
)


def main():
    for work, peer, (hands, samples), mark in ROWS:

        def ours(hands=hands, samples=samples):
            return equity(hands, samples=samples, threads=1).players[0].equity

        if abs(ours() - peer()) > 0.3:
            raise SystemExit(f"{work}: the two disagree, {ours():.2f} and {peer():.2f}")
        theirs, own = best(5, peer), best(25, ours)
        print(
            f"{work:36}{1000 * theirs:8.0f} ms {1000 * own:7.1f} ms {theirs / own:6.1f} times (mark {mark})"
        )


if __name__ == "__main__":
    main()
