"""How costs grow with the database: `python -m benchmarks.scaling`, or with `10` for ten million hands."""

import shutil
import sys
import tempfile
from itertools import count
from pathlib import Path

from benchmarks import data, live_latency
from benchmarks.measuring import compile_kernels, import_into, size_of, tracker
from tests.generator import tables

MILLION = 1_000_000
_unused_tables = count(5_000)


def imported(label, db, *paths):
    run = import_into(db, *paths)
    hands = run.output["imported"]
    print(
        f"Import, {label}: {hands:,} hands, {run.seconds:.1f} s, "
        f"{hands / run.seconds:,.0f} a second, {run.megabytes:,.0f} MB",
        flush=True,
    )
    return run


def everyday(db, scratch, unchanged, repeats=3):
    """The least time of each everyday job."""

    def add():
        path = scratch / f"{(number := next(_unused_tables))}.txt"
        path.write_text(tables.text(data.table(number), 100))
        return import_into(db, path)

    jobs = {
        "add 100 hands": add,
        "re-import an unchanged folder": lambda: import_into(db, *unchanged),
        "stats": lambda: tracker(db, "stats"),
        "sessions": lambda: tracker(db, "sessions"),
        "report": lambda: tracker(db, "report", "-o", scratch / "report.html"),
    }
    found = {name: min(job() for _ in range(repeats)) for name, job in jobs.items()}
    print(
        f"  report {size_of(scratch / 'report.html') / 1e6:.1f} MB, "
        f"made in {found['report'].megabytes:,.0f} MB of memory"
    )
    return {name: run.seconds for name, run in found.items()}


def compare(small, large):
    for name in small:
        print(
            f"{name:32}{small[name]:7.2f} s{large[name]:8.2f} s{large[name] / small[name]:7.1f} times",
            flush=True,
        )


def to_a_million(scratch, paths):
    imported("10,000", scratch / "small", *paths[:10])
    tenth = imported("100,000", scratch / "tenth", *paths[:100])
    whole = imported("a million", scratch / "large", *paths)
    print(
        f"  {whole.seconds / tenth.seconds:.1f} times as long; "
        f"database {size_of(scratch / 'large') / size_of(*paths):.1%} of the text"
    )
    compare(*(everyday(scratch / name, scratch, paths[:10]) for name in ("small", "large")))
    compare(
        *(
            {"a hand's last byte to the HUD": live_latency.measure(scratch / name)}
            for name in ("small", "large")
        )
    )
    imported("one huge file", scratch / "huge", data.as_one_file(paths, scratch / "huge.txt"))
    (scratch / "huge.txt").unlink()
    imported("50,000 small files", scratch / "many", data.as_small_files(paths, scratch / "files", 20))


def beyond(scratch, paths, millions):
    """The same million under new ids, since generating more would take longer than importing it."""
    one = imported("a million", scratch / "one", *paths)
    many = imported(
        f"{millions} million", scratch / "many", data.renumbered(paths, millions, scratch / "files")
    )
    print(
        f"  {many.seconds / one.seconds:.1f} times as long; database {size_of(scratch / 'many') / 1e9:.1f} GB"
    )
    small, large = (
        everyday(scratch / "one", scratch, paths[:10], 1),
        everyday(scratch / "many", scratch, sorted((scratch / "files").iterdir())[:10], 1),
    )
    shutil.rmtree(scratch / "files")
    compare(small, large)


def main():
    paths = data.generated(MILLION)
    with tempfile.TemporaryDirectory() as name:
        compile_kernels(Path(name))
        if len(sys.argv) > 1:
            beyond(Path(name), paths, int(sys.argv[1]))
        else:
            to_a_million(Path(name), paths)


if __name__ == "__main__":
    main()
