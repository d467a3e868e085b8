"""How costs grow with the database: `python -m benchmarks.scaling POKERSTARS_FILES...`.

Nobody publishes a million hands of one player's, so a real archive is repeated under new ids and dates. That
flatters the parser's memory of lines, so no import speed is taken from here: only how it grows.
"""

import sys
import tempfile
from pathlib import Path

from benchmarks import data, live_latency
from benchmarks.measuring import best, compile_kernels, import_into, size_of, tracker
from reports import rendering
from tracker import open as open_database
from tracker.answers import FEATURES
from tracker.answers.answer import ask

MILLION = 1_000_000
_SPOT = {"position": "BB", "versus": "BTN", "facing": "raise"}


def imported(db, *paths):
    run = import_into(db, *paths)
    hands = run.output["imported"]
    print(
        f"Import of {hands:,} hands: {run.seconds:.1f} s, {hands / run.seconds:,.0f} a second, "
        f"{run.megabytes:,.0f} MB; database {size_of(db) / size_of(*paths):.1%} of the text",
        flush=True,
    )
    return hands


def study(db):
    (answer,) = ask(FEATURES["study"], db.select(_SPOT), {})
    return rendering.as_file("Study", answer.show([]))


def everyday(db, scratch):
    """The least time of each everyday job."""
    spot = [word for name, value in _SPOT.items() for word in (f"--{name}", value)]
    commands = {"stats": ["stats"], "sessions": ["sessions"], "spots": ["spots", *spot]}
    found = {name: min(tracker(db, *words).seconds for _ in range(3)) for name, words in commands.items()}
    for words in (["report"], ["report", "--session", "last"]):
        found[" ".join(words)] = tracker(db, *words, "-o", scratch / "report.html").seconds
    with open_database(db) as opened:
        found["stats, in the app"] = best(2, opened.stats)
        found["a node of Study, in the app"] = best(2, lambda: study(opened))
    return found | {"a hand's last byte to the HUD": live_latency.measure(db)}


def main():
    paths = list(map(Path, sys.argv[1:]))
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        compile_kernels(scratch)
        copies = data.repeated(paths, -(-MILLION // imported(scratch / "small", *paths)), scratch / "files")
        hands = imported(scratch / "tenth", *copies[: len(copies) // 10])
        print(f"Review of {hands:,} hands: {tracker(scratch / 'tenth', 'review').seconds:.0f} s", flush=True)
        imported(scratch / "large", *copies)
        small, large = (everyday(scratch / size, scratch) for size in ("small", "large"))
    for job in small:
        print(f"{job:32}{small[job]:7.2f} s{large[job]:8.2f} s{large[job] / small[job]:7.1f} times")


if __name__ == "__main__":
    main()
