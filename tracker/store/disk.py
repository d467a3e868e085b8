"""Writes that are on the disk when they return, and are whole or not there at all."""

import contextlib
import json
import os
import time
import uuid
import zlib
from pathlib import Path
from typing import IO, Any


def write_new(path: Path, data: bytes | memoryview) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("xb") as file:
        file.write(data)
        flush(file)


def flush(file: IO[bytes]) -> None:
    file.flush()
    os.fsync(file.fileno())


def move(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    for _ in range(40):
        with contextlib.suppress(PermissionError):  # Windows refuses while a reader or a scanner has it open
            source.replace(target)
            return
        time.sleep(0.05)
    source.replace(target)


def replace(path: Path, data: bytes) -> None:
    unfinished = path.with_name(f"{path.name}.{uuid.uuid4().hex}.part")
    try:
        write_new(unfinished, data)
        move(unfinished, path)
    finally:
        unfinished.unlink(missing_ok=True)


def flush_folder(folder: Path) -> None:
    if os.name != "nt":  # Windows cannot open a folder, and NTFS journals the entry itself
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


def sealed(value: object) -> bytes:
    """JSON, after a line with its checksum."""
    data = json.dumps(value).encode()
    return b"%08x\n%b" % (zlib.crc32(data), data)


def unsealed(data: bytes) -> Any:
    """None if it has changed."""
    crc, _, text = data.partition(b"\n")
    return json.loads(text) if text and crc == b"%08x" % zlib.crc32(text) else None


def read_sealed(path: Path) -> Any:
    """None if the file is missing or has changed."""
    try:
        return unsealed(path.read_bytes())
    except (FileNotFoundError, NotADirectoryError):
        return None
