"""Find the files under the given paths, and open the members of zips."""

import io
import os
import stat
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO, NamedTuple

from parsers.game import limits
from tracker.importing.pieces import Unread

ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError)


class File(NamedTuple):
    path: Path
    name: str  # as stored
    size: int
    modified_ns: int


def stored_name(path: Path | str) -> str:
    """Linux allows file names that are not text."""
    return str(path).encode("utf-8", "backslashreplace").decode()


def walk(paths: Iterable[Path], database: Path) -> Iterator[File | Unread]:
    """Each file once, in order of name. The database's own folder is passed over."""
    seen, waiting = {str(database)}, [os.path.realpath(path) for path in paths][::-1]
    while waiting:
        path = waiting.pop()
        if path in seen:
            continue
        seen.add(path)
        try:
            status = os.stat(path)  # noqa: PTH116 (strings: pathlib doubles the time on 50,000 files)
            if stat.S_ISDIR(status.st_mode):
                for entry in sorted(os.scandir(path), key=lambda entry: entry.name, reverse=True):
                    # A Windows junction is a folder and no link. A looping link raises if asked what it is.
                    may_lead_away = entry.is_symlink() or entry.is_dir()
                    target = os.path.realpath(entry) if may_lead_away else entry.path
                    if may_lead_away and Path(path).is_relative_to(target):
                        yield Unread(
                            stored_name(entry.path), "a link that loops back to a folder above it", True
                        )
                    else:
                        waiting.append(target)
            elif stat.S_ISREG(status.st_mode):
                yield File(Path(path), stored_name(path), status.st_size, status.st_mtime_ns)
            else:
                yield Unread(stored_name(path), "not an ordinary file", True)
        except OSError as error:
            if Path(path).is_symlink():
                yield Unread(stored_name(path), "a link that loops or leads nowhere", True)
            else:
                yield Unread(stored_name(path), f"it cannot be opened: {error.strerror}", False)


def is_zip(head: bytes) -> bool:
    return head.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def members(file: IO[bytes], name: str, size: int) -> Iterator[tuple[IO[bytes], str] | Unread]:
    """The files in a zip and in the zips inside it. Nothing is unpacked to disk."""
    # One allowance for the whole tree, so that nesting cannot multiply it.
    allowance = [max(size * limits.ZIP_EXPANSION, 64 * limits.MEGABYTE)]
    yield from _members(file, name, allowance, depth=1)


def _members(
    file: IO[bytes], name: str, allowance: list[int], depth: int
) -> Iterator[tuple[IO[bytes], str] | Unread]:
    try:
        archive = zipfile.ZipFile(file)
    except ZIP_ERRORS as error:
        yield Unread(name, f"the zip is damaged: {error}", False)
        return
    for member in archive.infolist():
        inner = stored_name(f"{name}{os.sep}{member.filename}")
        if member.is_dir():
            continue
        if member.file_size > allowance[0]:  # zipfile never reads past the stated size
            yield Unread(inner, f"the zip would expand more than {limits.ZIP_EXPANSION} times", False)
            continue
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):  # others unpack unbounded
            yield Unread(inner, "it is packed with a method other than deflate; unpack it first", False)
            continue
        allowance[0] -= member.file_size
        try:
            with archive.open(member) as opened:
                nested = is_zip(opened.read(4))
                opened.seek(0)
                if not nested:
                    yield opened, inner
                elif depth >= limits.ZIP_NESTING:
                    yield Unread(inner, f"zips are nested more than {limits.ZIP_NESTING} deep", False)
                elif member.file_size > limits.NESTED_ZIP_BYTES:
                    yield Unread(
                        inner, "this zip is too large to read inside another; unpack it first", False
                    )
                else:
                    yield from _members(io.BytesIO(opened.read()), inner, allowance, depth + 1)
        except ZIP_ERRORS as error:
            yield Unread(inner, f"it cannot be unpacked: {error}"[:200], False)
