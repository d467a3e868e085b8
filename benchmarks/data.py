"""Files to time on. Generating is slow, so they are kept in the system's temporary folder."""

import re
import tempfile
from concurrent.futures import ProcessPoolExecutor
from datetime import timedelta
from functools import cache
from pathlib import Path

from tests.generator import tables

FOLDER = Path(tempfile.gettempdir()) / "tracker-benchmarks"
PER_FILE = 1_000
_PLAYERS = 40_000
_HAND_ID = re.compile(rb"(Hand #)")


@cache
def _population():
    return tables.population(_PLAYERS)


def table(number, offset=0, **options):
    """Fast-fold play: the opponents change from hand to hand."""
    start = tables.START + timedelta(hours=16 * number)
    return tables.cash_table(
        number + offset,
        opponents=_population(),
        start=start,
        first_id=250 * 10**9 + 10**5 * number + 1000 * offset,
        turnover=0.5,
        **options,
    )


def _write(number):
    path = FOLDER / "hands" / f"{number:05}.txt"
    if not path.exists():
        path.with_suffix(".part").write_bytes(tables.text(table(number), PER_FILE).encode())
        path.with_suffix(".part").rename(path)
    return path


def generated(hands):
    """Paths that hold this many different hands."""
    (FOLDER / "hands").mkdir(parents=True, exist_ok=True)
    with ProcessPoolExecutor() as pool:
        return list(pool.map(_write, range(hands // PER_FILE), chunksize=5))


def renumbered(paths, copies, folder):
    """The same hands again and again, under new ids."""
    folder.mkdir()
    for copy in range(copies):
        for number, path in enumerate(paths):
            (folder / f"{copy}_{number}.txt").write_bytes(
                _HAND_ID.sub(b"Hand #%d" % (copy + 10), path.read_bytes())
            )
    return folder


def as_one_file(paths, target):
    with target.open("wb") as file:
        for path in paths:
            file.write(path.read_bytes())
    return target


def as_small_files(paths, folder, hands_each):
    for path in paths:
        (folder / path.stem).mkdir(parents=True)
        hands = path.read_bytes().split(b"\n\n\n\n")[:-1]
        for at in range(0, len(hands), hands_each):
            (folder / path.stem / f"{at}.txt").write_bytes(
                b"\n\n\n\n".join(hands[at : at + hands_each]) + b"\n\n\n\n"
            )
    return folder
