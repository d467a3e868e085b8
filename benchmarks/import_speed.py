"""A whole import beside PokerKit's parse: `python -m benchmarks.import_speed POKERSTARS_ZIP [FOLDER_OF_ROOMS]`."""

import contextlib
import io
import re
import sys
import tempfile
import time
import warnings
import zipfile
from pathlib import Path
from pkgutil import resolve_name
from unittest.mock import patch

from pokerkit import HandHistory

from benchmarks.measuring import compile_kernels, import_into, size_of
from parsers.reading import read_bytes
from tracker import open as open_database
from tracker.importing.pool import cores

PEER_HANDS = 500  # PokerKit is timed on a sample
LARGE_SAMPLE = 800  # hands of one room
STAGES = {
    "lines": "parsers.reading._read",
    "ledger": "parsers.reading._settled",
    "cards, equity and Arrow": "tracker.importing.worker.raw_tables_of",
    "SQL": "tracker.store.facts.derive",
    "Parquet": "tracker.store.batches.write",
}


def pokerkit_rate(paths):
    """Hands a second, counting those that it tries and cannot read."""
    texts = (path.read_text("utf-8-sig", "replace") for path in paths)
    hands = [hand.strip() for text in texts for hand in re.split("(?m)^(?=PokerStars )", text)[1:]]
    text = "\n\n\n\n".join(hands[:: len(hands) // PEER_HANDS][:PEER_HANDS]) + "\n\n\n\n"
    started = time.perf_counter()
    with warnings.catch_warnings(action="ignore"), contextlib.redirect_stderr(io.StringIO()):
        read = sum(1 for _ in HandHistory.from_pokerstars(text))
    return PEER_HANDS / (time.perf_counter() - started), read


def against_pokerkit(folder, db):
    paths = sorted(folder.rglob("*.txt"))
    # Timed before and after, since a shared machine's speed drifts.
    (before, read), run, (after, _) = pokerkit_rate(paths), import_into(db, folder), pokerkit_rate(paths)
    hands, peer = run.output["imported"] + run.output["duplicates"], (before + after) / 2
    rate = hands / run.seconds
    print(
        f"{hands:,} hands ({run.output['imported']:,} different) in {run.seconds:.1f} s: {rate:,.0f} a second"
    )
    print(f"  PokerKit {peer:.0f} a second (it read {read} of {PEER_HANDS}): {rate / peer:.0f} times as fast")
    print(f"  {run.megabytes:,.0f} MB of memory; database {size_of(db) / size_of(folder):.1%} of the text")
    return peer


def by_stage(folder, scratch, peer):
    """The CPU time of each stage, in this process and on a third of the files."""
    paths, spent = sorted(folder.rglob("*.txt")), dict.fromkeys(STAGES, 0)

    def timed(stage, function):
        def run(*arguments):
            started = time.process_time()
            result = function(*arguments)
            spent[stage] += time.process_time() - started
            return result

        return run

    with open_database(scratch / "warm") as db:
        db.import_paths(max(paths, key=size_of), workers=1)  # loads the kernels and compiles the patterns
    with open_database(scratch / "stages") as db, contextlib.ExitStack() as patches:
        for stage, name in STAGES.items():
            patches.enter_context(patch(name, timed(stage, resolve_name(name))))
        started = time.process_time()
        done = db.import_paths(*paths[::3], workers=1)
        spent["the rest"] = time.process_time() - started - sum(spent.values())
    hands = done.imported + done.duplicates
    for stage, seconds in spent.items():
        print(f"  {stage:24}{1e6 * seconds / hands:5.0f} microseconds a hand")
    best = cores() * hands / sum(spent.values()) / peer
    print(f"  With no start-up and {cores()} busy cores, that would be {best:.0f} times as fast")


def by_room(folders, scratch):
    """In this process and on one core, since starting up would swamp a small sample."""
    rates = {}
    for folder in folders:
        for path in folder.rglob("*.*"):
            read_bytes(path.read_bytes()[:5000])  # compiles the room's patterns
        with open_database(scratch / folder.name) as db:
            done = db.import_paths(folder, workers=1)
        rates[folder.name] = done.imported + done.duplicates, (done.imported + done.duplicates) / done.seconds
    for name, (hands, rate) in sorted(rates.items(), key=lambda pair: -pair[1][0]):
        small = "" if hands >= LARGE_SAMPLE else " (a small sample)"
        print(
            f"{name:12}{hands:7,} hands{rate:7,.0f} a second{rate / rates['pokerstars'][1]:6.2f} of PokerStars{small}"
        )


def main():
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        compile_kernels(scratch)
        with zipfile.ZipFile(sys.argv[1]) as archive:
            archive.extractall(scratch / "files")
        peer = against_pokerkit(scratch / "files", scratch / "db")
        by_stage(scratch / "files", scratch, peer)
        if len(sys.argv) > 2:
            by_room(sorted(Path(sys.argv[2]).iterdir(), key=size_of), scratch)


if __name__ == "__main__":
    main()
