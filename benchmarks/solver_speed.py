"""The solver against another's results: `python -m benchmarks.solver_speed SPOTS.json`.

Each spot gives that solver's `ev`, its memory, and its time in starts of `python -c "import duckdb"`.
"""

import json
import sys
import tempfile
from pathlib import Path

from benchmarks import measuring

STREETS = {6: "flop", 8: "turn", 10: "river"}


def main():
    start, least = measuring.bare_start(), float("inf")
    print(f"A bare start takes {start:.3f} s")
    with tempfile.TemporaryDirectory() as scratch:
        for spot in json.loads(Path(sys.argv[1]).read_text("utf-8")):
            sizes = {name: ",".join(f"{size}%" for size in spot[name]) for name in ("bets", "raises")}
            typed = {name: spot[name] for name in ("board", "oop", "ip", "pot", "stack")} | sizes
            options = [word for name, value in typed.items() for word in (f"--{name}", str(value))]
            run = measuring.tracker(Path(scratch) / "none", "solve", *options, "--format", "json")
            found, least = run.output, min(least, run.megabytes)
            print(
                f"{STREETS[len(spot['board'])]:<5} {spot['board']:<10}"
                f" ev {100 * (found['ev'][0] - spot['ev'][0]) / spot['pot']:+.2f}%"
                f"  exploitable {found['exploitability']:.2f}%"
                f"  time {found['seconds'] / start / spot['time_in_bare_starts']:.2f}x"
                f"  whole {run.seconds / start:.1f} starts"
                + f"  memory above a river's {(run.megabytes - least) / max(spot['mb'], 1):.2f}x"
                * (spot["mb"] > 99)
            )


if __name__ == "__main__":
    main()
