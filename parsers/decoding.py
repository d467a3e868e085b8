"""Bytes to text, with the encoding found from the bytes alone."""

import codecs
import re
from typing import NamedTuple

SNIFF_BYTES = 4096
_BOMS = ((codecs.BOM_UTF16_LE, "utf-16-le"), (codecs.BOM_UTF16_BE, "utf-16-be"))
_CONTROL = bytes([*range(1, 9), *range(14, 26), *range(28, 32)])
_UTF8_CHARACTER = re.compile(rb"[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}")
_CYRILLIC = re.compile(rb"(?<![A-Za-z])[\xc0-\xff]{3,}|\x88\d|\d ?\x88")
_WESTERN = re.compile(rb"[A-Za-z][\xc0-\xff]|[\xc0-\xff][A-Za-z]{2}|\x80\d|\d ?\x80")
_STRAY = {"\ufeff": "", "\0": "", "\x1a": "", "\xa0": " ", "\u202f": " ", "\u2009": " "}


def _as_western(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return bytes(error.object[error.start : error.end]).decode("cp1252", "replace"), error.end


codecs.register_error("as_western", _as_western)


class Encoding(NamedTuple):
    """How a file is laid out in bytes. Which 8-bit code page it uses is decided as it is read."""

    wide: str | None  # the UTF-16 codec, if any
    newline: bytes

    def decode(self, data: bytes) -> str:
        """Text with `\\n` line ends, and without marks, NULs or no-break spaces."""
        text = data[: len(data) & ~1].decode(self.wide, "replace") if self.wide else _decode_narrow(data)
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


def sniff(head: bytes) -> Encoding | None:
    """The encoding of a file that starts with these bytes, or None if it is not text."""
    wide = next((codec for mark, codec in _BOMS if head.startswith(mark)), None)
    if wide is None:
        even, odd = head[::2].count(0), head[1::2].count(0)
        if abs(even - odd) > len(head) / 4:
            wide = "utf-16-be" if even > odd else "utf-16-le"
    plain = head.decode(wide, "ignore").encode() if wide else head
    if len(plain) - len(plain.translate(None, _CONTROL)) > len(plain) / 50:
        return None
    newline = "\r" if b"\n" not in plain and b"\r" in plain.rstrip(b"\r") else "\n"
    return Encoding(wide, newline.encode(wide or "ascii"))


def _decode_narrow(data: bytes) -> str:
    try:
        # Not final: the client may be half-way through a character.
        return codecs.getincrementaldecoder("utf-8")().decode(data)
    except UnicodeDecodeError:
        pass
    high = len(data) - len(data.translate(None, bytes(range(128, 256))))
    sound = sum(map(len, _UTF8_CHARACTER.findall(data)))
    if 2 * sound > high:
        return data.decode("utf-8", "as_western")
    if len(_CYRILLIC.findall(data)) > len(_WESTERN.findall(data)):
        return data.decode("cp1251", "replace")
    # Joined exports can mix the two, and Western text is almost never sound UTF-8 by chance.
    return data.decode("utf-8", "as_western")
