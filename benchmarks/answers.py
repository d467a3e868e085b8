"""How long answers take on one player's archive: `python -m benchmarks.answers FILES...`."""

import shutil
import sys
import tempfile
from pathlib import Path

from benchmarks.measuring import bare_start, best, compile_kernels, import_into, tracker
from tracker.coach import kept
from tracker.odds import icm, push_fold_charts
from tracker.store import cache

SESSION_HANDS = 350


def main():
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        compile_kernels(scratch)
        db, page = scratch / "db", scratch / "page.html"
        hands = import_into(db, *sys.argv[1:]).output["imported"]
        sessions = tracker(db, "sessions", "--format", "json").output
        session = min(sessions, key=lambda row: abs(row["hands"] - SESSION_HANDS))
        one = "--session", str(session["session_id"])

        def seconds(*arguments, repeats=3, cold=False):
            def once():
                if cold:
                    (db / cache.FILE_NAME).unlink(missing_ok=True)
                    shutil.rmtree(db / kept.FOLDER, ignore_errors=True)
                return tracker(db, *arguments).seconds

            return min(once() for _ in range(repeats))

        bare = bare_start()
        print(f"{hands:,} hands; a bare DuckDB start takes {bare:.2f} s")
        for label, taken in {
            "stats": seconds("stats", repeats=5),
            "sessions": seconds("sessions"),
            "report --session last, the first time": seconds(
                "report", "--session", "last", "-o", page, cold=True
            ),
            "report --session last, again": seconds("report", "--session", "last", "-o", page),
            f"review of {session['hands']} hands": seconds("review", *one, repeats=2, cold=True),
            "their report, once reviewed": seconds("report", *one, "-o", page, repeats=2),
        }.items():
            print(f"{label:40}{taken:6.2f} s{taken / bare:7.1f} times")
        shutil.rmtree(db / kept.FOLDER)
        for label in ("review of every hand", "the same again"):
            run = tracker(db, "review")
            print(f"{label:40}{run.seconds:6.2f} s{run.seconds / bare:7.1f} times, {run.megabytes:,.0f} MB")
    stacks = [10, 12, 7, 20, 5, 15, 9, 11, 13]
    for label, job in {
        "push or fold, three players": lambda: push_fold_charts.calculate(stacks[:3]),
        "push or fold, nine, by ICM": lambda: push_fold_charts.calculate(stacks, 0.1, 0, [50, 30, 20]),
        "ICM of nine, all paid": lambda: icm.calculate(stacks, range(9, 0, -1)),
    }.items():
        print(f"{label:40}{best(2, job):6.2f} s")


if __name__ == "__main__":
    main()
