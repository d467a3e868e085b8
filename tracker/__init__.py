"""An open poker tracker. The names here are the public ones; see docs/reference/python.md.

import tracker

db = tracker.open()
db.stats(position="BTN", since="30d")
"""

from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tracker.errors import Note, TrackerError, UsageError

if TYPE_CHECKING:
    from tracker.database.whole import Database
    from tracker.odds.advice import odds as spot_odds
    from tracker.odds.defence import defend
    from tracker.odds.equity import equity
    from tracker.solver.solving import solve

__all__ = ["Database", "Note", "TrackerError", "UsageError", "defend", "equity", "open", "solve", "spot_odds"]

# Loaded on first use, so that `tracker --help` imports no heavy library.
_LAZY = {
    "Database": ("database.whole", "Database"),
    "spot_odds": ("odds.advice", "odds"),
    "defend": ("odds.defence", "defend"),
    "equity": ("odds.equity", "equity"),
    "solve": ("solver.solving", "solve"),
}


def open(path: str | Path | None = None) -> "Database":
    """The database in this folder; else in `TRACKER_DB`; else in the platform's data folder."""
    from tracker.database.whole import Database

    return Database(path)


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module 'tracker' has no attribute {name!r}")
    module, attribute = _LAZY[name]
    return getattr(import_module(f"tracker.{module}"), attribute)
