"""How costs grow with the database: `python -m benchmarks.scaling POKERSTARS_FILES...`.

Nobody publishes a million hands of one player's, so a real archive is repeated under new ids and dates. That
flatters the parser's memory of lines, so no import speed is taken from here: only how it grows.
"""

import sys
import tempfile
from functools import partial
from pathlib import Path

from benchmarks import data, live_latency
from benchmarks.measuring import best, compile_kernels, import_into, size_of, tracker
from tests.tracker.web.visiting import client
from tracker import open as open_database

MILLION = 1_000_000
NIGHTS = 3
_COMMANDS = ("report --session last", "stats", "spots --position BB --versus BTN --facing raise", "leaks")
_NODE = "position=BB&versus=BTN&facing=raise"
_NEW_NODES = {
    "a step down": "position=BB&path=preflop.raise.call.BTN",
    "the root": "",
    "of one hand class": "street=flop&made=top_pair",
}


def imported(db, *paths):
    run = import_into(db, *paths)
    hands = run.output["imported"]
    print(
        f"Import of {hands:,} hands: {run.seconds:.1f} s, {hands / run.seconds:,.0f} a second, "
        f"{run.megabytes:,.0f} MB; database {size_of(db) / size_of(*paths):.1%} of the text",
        flush=True,
    )
    return hands


def command(line, db):
    page = ["-o", db.with_suffix(".html")] if line.startswith("report") else []
    return tracker(db, *line.split(), *page).seconds


def node(db, address=_NODE):
    """In an app that has just shown its first page."""
    with open_database(db) as opened:
        app = client(opened)
        app.get("/settings").raise_for_status()
        return best(1, lambda: app.get(f"/study?{address}").raise_for_status())


def main():
    paths = list(map(Path, sys.argv[1:]))
    jobs = {line.partition(" --")[0]: partial(command, line) for line in _COMMANDS}
    jobs["a node of Study"] = node
    times = {}  # of each job and occasion, for each size

    def measure(occasion):
        for name, job in jobs.items():
            times.setdefault((name, occasion), []).append([job(db) for db in databases])

    with tempfile.TemporaryDirectory() as temporary:
        scratch = Path(temporary)
        databases = small, large = scratch / "small", scratch / "large"
        compile_kernels(scratch)
        imported(large, *data.repeated(paths, -(-MILLION // imported(small, *paths)), scratch / "files"))
        node(small)  # loads the app
        measure("the first time")
        for name, address in _NEW_NODES.items():
            times["a new node", name] = [[node(db, address) for db in databases]]
        for night in range(1, NIGHTS + 1):
            folder = data.moved(sorted(paths)[-2:], 1000 + night, night, scratch / f"night{night}")
            times.setdefault(("import", "of a night's hands"), []).append(
                [import_into(db, folder).seconds for db in databases]
            )
            measure("after a night's hands")
            measure("again")
        times["a hand's last byte", "to the HUD"] = [[live_latency.measure(db) for db in databases]]
    for (job, occasion), runs in times.items():
        few, many = map(min, zip(*runs, strict=True))
        print(f"{f'{job}, {occasion}':44}{few:7.2f} s{many:8.2f} s{many / few:7.2f} times")


if __name__ == "__main__":
    main()
