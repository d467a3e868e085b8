"""Files that the user names. Each is written whole or not at all, and replaces only its own kind."""

import re
import shutil
import tempfile
import tomllib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from tracker.errors import UsageError
from tracker.store import disk

_OUR_PAGE = re.compile(rb"<!doctype html>.* hand-history-tracker</title>", re.DOTALL)
_UNFINISHED = ".unfinished-export-"


def save_page(path: Path, html: str) -> Path:
    return _save(path, html, "page that the tracker wrote", _is_page)


def save_stats(path: Path, toml: str) -> Path:
    return _save(path, toml, "file of stats", _is_stats)


@contextmanager
def new_folder(folder: Path) -> Iterator[Path]:
    """A place to write in. What it holds moves into `folder` once all is written."""
    if folder.exists() and (not folder.is_dir() or {*folder.iterdir()} - {*folder.glob(f"{_UNFINISHED}*")}):
        raise UsageError(
            f"{folder} already holds something. Name a new or empty folder, so that nothing is overwritten."
        )
    folder.mkdir(parents=True, exist_ok=True)
    for left_by_a_kill in list(folder.glob(f"{_UNFINISHED}*")):
        shutil.rmtree(left_by_a_kill)
    with tempfile.TemporaryDirectory(prefix=_UNFINISHED, dir=folder) as unfinished:
        yield Path(unfinished)
        for path in list(Path(unfinished).iterdir()):
            disk.move(path, folder / path.name)


def _save(path: Path, text: str, kind: str, is_same_kind: Callable[[Path], bool]) -> Path:
    path = path.expanduser().resolve()
    if path.exists() and not (path.is_file() and (not path.stat().st_size or is_same_kind(path))):
        raise UsageError(f"{path} is already there, and is no {kind}. Name a new file.")
    disk.replace(path, text.encode())
    return path


def _is_page(path: Path) -> bool:
    with path.open("rb") as file:
        return bool(_OUR_PAGE.match(file.read(4096)))


def _is_stats(path: Path) -> bool:
    try:
        tables = tomllib.loads(path.read_text("utf-8-sig")).values()
    except ValueError:
        return False
    return bool(tables) and all(isinstance(stat, dict) and {"chance", "taken"} <= {*stat} for stat in tables)
