"""Read a file into pieces of whole hands: in bounded memory, and only what is new since the last time."""

from collections import deque
from collections.abc import Iterator
from typing import IO

from parsers.game import limits
from parsers.game.keys import digest
from parsers.splitting import detect, formats, starts
from parsers.text import clocks, decoding
from parsers.text.formats import Format
from parsers.text.unknown_rooms import why_unread
from tracker.importing import walking
from tracker.importing.pieces import Done, Piece, Text, Unread
from tracker.importing.walking import File
from tracker.store.catalog import Source

READ_BYTES = limits.MEGABYTE
_FINGERPRINT_BYTES = 2048


def read(file: File, before: Source | None) -> Iterator[Piece]:
    try:
        with file.path.open("rb") as opened:
            after = Source(file.name, file.size, file.modified_ns)
            if not walking.is_zip(opened.read(4)):
                yield from _pieces(opened, file.name, before, after)
                return
            whole = True
            for member in walking.members(opened, file.name, file.size):
                for piece in [member] if isinstance(member, Unread) else _unpacked(*member):
                    whole &= not isinstance(piece, Unread)
                    yield piece
            if whole:  # else it is read again next time, and its problem told again
                yield Done(after)
    except OSError as error:
        yield Unread(file.name, f"it cannot be read: {error.strerror or error}", False, locked=True)


def _unpacked(member: IO[bytes], name: str) -> Iterator[Piece]:
    try:
        yield from _pieces(member, name, None, None)
    except walking.ZIP_ERRORS as error:
        yield Unread(name, f"it cannot be unpacked: {error}", False)


def _fingerprint(file: IO[bytes], size: int) -> int:
    """Of the first and the last bytes up to this size."""
    file.seek(0)
    head = file.read(min(size, _FINGERPRINT_BYTES))
    file.seek(max(0, size - _FINGERPRINT_BYTES))
    return digest(head + file.read(min(size, _FINGERPRINT_BYTES)))


def _pieces(file: IO[bytes], name: str, before: Source | None, after: Source | None) -> Iterator[Piece]:
    format, offset, line = None, 0, 1
    is_whole = clocks.names_its_start(name)
    if before and after and before.resume_at and before.format in formats() and not is_whole:
        grew = after.size > before.size or after.modified_ns == before.modified_ns
        if grew and _fingerprint(file, before.size) == before.fingerprint:
            format, offset, line = formats()[before.format], before.resume_at, before.resume_line
    file.seek(0)
    head = file.read(4)
    file.seek(offset)
    data = file.read(limits.DOCUMENT_BYTES if is_whole else READ_BYTES)
    encoding = decoding.detect(data, head)
    if not encoding:
        yield Unread(name, "a binary file, not text", True)
        return
    if format is None:
        text = encoding.decode(data)
        format = detect(text)
        if format is None:
            reason = why_unread(text)
            nothing = "no hand history was found in it" if text.strip() else "an empty file"
            yield Unread(name, reason or nothing, skipped=not reason)
            return
    if format.split:
        data += file.read(limits.DOCUMENT_BYTES)
        if len(data) > limits.DOCUMENT_BYTES:
            yield Unread(name, f"a document over {limits.DOCUMENT_BYTES // limits.MEGABYTE} MB", False)
        else:
            encoding = decoding.detect(data) or encoding
            yield Text(name, format.name, 1, encoding.decode(data), encoding.code_page, before, after)
        return

    while True:
        more = file.read(READ_BYTES)
        text = encoding.decode(data)
        last = _last_start(text, format)
        # Back to the start of its line, where the byte offset can be found by counting newlines.
        cut = text.rfind("\n", 0, last) + 1
        kept = encoding.start_of_last_lines(data, text.count("\n", cut)) if cut else 0
        if not more:
            size = offset + len(data)
            after = after and after._replace(
                size=size,
                format=format.name,
                fingerprint=_fingerprint(file, size),
                resume_at=offset + kept,
                resume_line=line + text.count("\n", 0, cut),
            )
            yield Text(name, format.name, line, text, encoding.code_page, before, after)
            return
        # Several hands on one line, as in a JSON array, can be cut only once the line has ended.
        is_one_line = (
            not cut and len(data) < limits.DOCUMENT_BYTES and len(text) - last < limits.HAND_CHARACTERS
        )
        if (
            not cut
            and not is_one_line
            and len(text) > (limits.SUMMARY_CHARACTERS if format.is_summary else limits.HAND_CHARACTERS)
        ):
            cut, kept = len(text), len(data)  # no hand is this long: let it be refused, and look further on
        if cut:
            yield Text(name, format.name, line, text[:cut], encoding.code_page, before)
        data, offset, line = data[kept:] + more, offset + kept, line + text.count("\n", 0, cut)
        encoding = decoding.detect(data, head) or encoding  # the first accented name may come late


def _last_start(text: str, format: Format) -> int:
    for window in (8_000, len(text)):
        begin = text.rfind("\n", 0, max(0, len(text) - window)) + 1
        if last := deque(starts(text[begin:], format), maxlen=1):
            return begin + last[0]
    return 0
