"""Bytes to text. chardet names the encoding; reading can then resume at any line's byte offset."""

import codecs
from typing import NamedTuple

import chardet

_USED_BY_ROOMS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "cp1251")
_PADDING = b"\0" * 4  # what a crash leaves in a file; no text has it, in any of those
_STRAY = {"\ufeff": "", "\0": "", "\x1a": "", "\xa0": " ", "\u202f": " ", "\u2009": " "}


class Encoding(NamedTuple):
    codec: str
    newline: bytes

    def decode(self, data: bytes) -> str:
        """Text with `\\n` line ends, and without marks, NULs or no-break spaces."""
        # Not final: the client may be half-way through a character.
        text = codecs.getincrementaldecoder(self.codec)("replace").decode(data)
        text = text.replace("\r", "\n" if b"\r" in self.newline else "")
        for stray, plain in _STRAY.items():
            if stray in text:
                text = text.replace(stray, plain)
        return text

    def start_of_last_lines(self, data: bytes, newlines: int) -> int:
        """The offset of the line that has this many newlines after its start."""
        at, width = len(data), len(self.newline)
        while newlines >= 0:
            at = data.rfind(self.newline, 0, at)
            if at < 0:
                return 0
            if at % width:
                at += 1  # the halves of two other UTF-16 characters
            else:
                newlines -= 1
        return at + width


def detect(data: bytes) -> Encoding | None:
    """The encoding of these bytes, or None if they are not text."""
    sample = data.replace(_PADDING, b"")
    codec = chardet.detect(
        sample, include_encodings=_USED_BY_ROOMS, max_bytes=len(sample) or 1, compat_names=False
    )["encoding"]
    if codec is None:
        return None
    # Past its start a file has no mark, so the codec must not need one.
    order = "utf-16-be" if data.startswith(codecs.BOM_UTF16_BE) else "utf-16-le"
    codec = {"utf-16": order, "utf-8-sig": "utf-8"}.get(codec, codec)
    line_feed, carriage_return = "\n".encode(codec), "\r".encode(codec)
    old_mac = line_feed not in sample and carriage_return in sample.removesuffix(carriage_return)
    return Encoding(codec, carriage_return if old_mac else line_feed)
