"""A whole import beside PokerKit's parse: `python -m benchmarks.import_speed [FOLDER OF REAL FILES]`."""

import sys
import tempfile
import time
import warnings
from pathlib import Path

from pokerkit import HandHistory

from benchmarks import data
from benchmarks.measuring import compile_kernels, import_into, size_of

HANDS = 500_000
PEER_HANDS = 1_000  # PokerKit is timed on a slice


def pokerkit_rate(paths):
    """Hands a second, counting those that it tries and cannot read."""
    hands = [
        hand
        for path in paths
        for hand in path.read_text("utf-8-sig").split("\n\n\n\n")
        if hand.startswith("PokerStars")
    ]
    text = "\n\n\n\n".join(hands[:PEER_HANDS]) + "\n\n\n\n"
    started = time.perf_counter()
    with warnings.catch_warnings(action="ignore"):
        read = sum(1 for _ in HandHistory.from_pokerstars(text))
    return PEER_HANDS / (time.perf_counter() - started), read


def compare(label, paths, sources, db):
    # Timed before and after, since a shared machine's speed drifts.
    (before, read), run, (after, _) = pokerkit_rate(paths), import_into(db, *sources), pokerkit_rate(paths)
    peer = (before + after) / 2
    rate = run.output["imported"] / run.seconds
    print(
        f"{label}: {run.output['imported']:,} hands in {run.seconds:.1f} s, {rate:,.0f} a second, "
        f"{run.megabytes:,.0f} MB"
    )
    print(
        f"  PokerKit {peer:.0f} a second (it read {read:,} of {PEER_HANDS:,}): "
        f"{rate / peer:.0f} times as fast"
    )
    print(f"  database {size_of(db) / size_of(*sources):.1%} of the text")


def main():
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        compile_kernels(scratch)
        paths = data.generated(HANDS)
        compare("Generated", paths[:2], paths[:100], scratch / "fifth")
        compare("Generated", paths[:2], paths, scratch / "generated")
        if len(sys.argv) > 1:
            real = [
                path
                for path in sorted(Path(sys.argv[1]).glob("HH2025*.txt"))
                if b"Zoom Hand #" in path.read_bytes()[:40]
            ]
            copies = -(-HANDS // sum(path.read_bytes().count(b"Hand #") for path in real))
            compare(
                "Real, under new ids",
                real,
                [data.renumbered(real, copies, scratch / "files")],
                scratch / "real",
            )


if __name__ == "__main__":
    main()
