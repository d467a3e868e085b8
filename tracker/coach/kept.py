"""Reviews that have been worked out, as a Parquet file a month. Losing one loses only time."""

import contextlib
import io
import zlib
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import polars as pl

from tracker.store import disk

FOLDER = "reviews"
KEY = ["hand_key", "seat", "step"]
_OPTION = {"action": str, "size": float, "to_bb": float, "all_in": bool}
_OPTION |= dict.fromkeys(("ev_bb", "error", "pool", "strong"), float)
# `basis` is a digest of all that went into a row: it is out of date once that differs.
SCHEMA: dict[str, Any] = {
    **dict.fromkeys((*KEY, "basis", "hour", "outs", "pool_decisions", "opponent_decisions"), pl.Int64),
    **dict.fromkeys(
        ("verdict", "sentence", "best", "model", "choice", "instead", "counts", "opponent"), pl.String
    ),
    **dict.fromkeys(("equilibrium_verdict", "pool_verdict", "currency", "range"), pl.String),
    **dict.fromkeys(("ev_bb", "best_ev_bb", "cost_bb", "cost_money", "pool_cost_bb", "pot_bb"), pl.Float64),
    **dict.fromkeys(
        ("equity", "equity_low", "equity_high", "equity_needed", "further_winnings_bb"), pl.Float64
    ),
    **dict.fromkeys(
        ("gain_bb", "gain_low", "gain_high", "strong_fold", "strong_call", "strong_raise"), pl.Float64
    ),
    "exact": pl.Boolean,
    "options": pl.List(pl.Struct(_OPTION)),  # type: ignore[arg-type]
}
_MONTH = pl.col("hour") // (30 * 24)


def frame_of(rows: Iterable[dict[str, Any]]) -> pl.DataFrame:
    return pl.DataFrame([{name: row.get(name) for name in SCHEMA} for row in rows], SCHEMA)


def _files(folder: Path, month: int) -> dict[Path, pl.DataFrame]:
    """Each file's name ends in its checksum, so a damaged one holds nothing."""
    found = {}
    for path in (folder / FOLDER).glob(f"{month}-*.parquet"):
        found[path] = frame_of([])
        with contextlib.suppress(OSError):
            if path.stem.endswith(f"-{zlib.crc32(data := path.read_bytes()):08x}"):
                frame = pl.read_parquet(data)
                found[path] = frame if frame.schema == found[path].schema else found[path]
    return found


def read(folder: Path, wanted: pl.DataFrame) -> pl.DataFrame:
    """Those of these decisions that are kept, and still hold."""
    frames = [
        frame for month in wanted.select(_MONTH.unique())["hour"] for frame in _files(folder, month).values()
    ]
    return pl.concat([frame_of([]), *frames]).join(wanted, [*KEY, "basis"], "semi").unique(KEY)


def write(folder: Path, rows: pl.DataFrame) -> None:
    with contextlib.suppress(OSError):  # full or read-only: the work is done again next time
        (folder / FOLDER).mkdir(exist_ok=True)
        for (month,), new in rows.group_by(_MONTH):
            old, data = _files(folder, int(month)), io.BytesIO()
            pl.concat([new, *old.values()]).unique(KEY, keep="first").sort("hour", *KEY).write_parquet(data)
            path = folder / FOLDER / f"{month}-{zlib.crc32(data.getvalue()):08x}.parquet"
            disk.replace(path, data.getvalue())
            for stale in set(old) - {path}:
                stale.unlink()
