"""Run a query in a process of its own. DuckDB's own limits do not cover one huge string or list."""

import json
import os
import subprocess
import sys
import threading
import time
from pathlib import Path
from typing import Any

import psutil

from tracker.errors import TrackerError

ROWS = 1_000
SECONDS = 15
MEGABYTES = 1_000
_CELL_CHARACTERS = 300


def run(folder: Path, query: str) -> dict[str, Any]:
    """`columns`, `numeric`, `rows` as text, and whether there were `more`."""
    command = [sys.executable, "-P", "-m", __name__, str(folder), str(MEGABYTES)]
    try:
        done = subprocess.run(
            command, input=query.encode("utf-8", "replace"), capture_output=True, timeout=SECONDS, check=False
        )
    except subprocess.TimeoutExpired:
        raise TrackerError(
            f"The query was stopped after {SECONDS} seconds. Narrow it, or use `tracker sql`."
        ) from None
    if done.returncode:
        raise TrackerError(
            f"The query was stopped: it needed over {MEGABYTES:,} MB. Narrow it, or use `tracker sql`."
        )
    result: dict[str, Any] = json.loads(done.stdout)
    if "error" in result:
        raise TrackerError(result["error"])
    return result


def _end_above(megabytes: int) -> None:
    process = psutil.Process()
    while process.memory_info().rss < megabytes << 20:
        time.sleep(0.005)
    os._exit(1)


def _answer(folder: Path, query: str, megabytes: int) -> dict[str, Any]:
    from reports.wording import cell
    from tracker import settings
    from tracker.selection import user_sql
    from tracker.store.snapshot import Snapshot

    threading.Thread(target=_end_above, args=[megabytes], daemon=True).start()
    try:
        snapshot = Snapshot(folder, settings.load(folder))
        snapshot.connection.execute(
            f"SET memory_limit = '{megabytes // 2}MB'; SET max_temp_directory_size = '{megabytes}MB'"
        )
        if user_sql.reads_reviews(query):
            from tracker.coach import reviews
            from tracker.selection.population import Population

            reviews.offer(Population.of_everyone(snapshot).all_play(), snapshot.connection, only_kept=True)
        frame = user_sql.run(snapshot.connection, query, rows=ROWS + 1)
    except TrackerError as error:
        return {"error": str(error)}
    rows = [[cell(value)[:_CELL_CHARACTERS] for value in row] for row in frame.head(ROWS).rows()]
    return {
        "columns": frame.columns,
        "numeric": [kind.is_numeric() for kind in frame.dtypes],
        "rows": rows,
        "more": len(frame) > ROWS,
    }


if __name__ == "__main__":
    print(json.dumps(_answer(Path(sys.argv[1]), sys.stdin.buffer.read().decode(), int(sys.argv[2]))))
