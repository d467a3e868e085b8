"""Bytes to text. chardet names the encoding; reading can then resume at any line's byte offset."""

import codecs
from collections import Counter
from functools import cache
from itertools import filterfalse
from typing import NamedTuple

# Those of Windows with a byte for each letter, so that text read by the wrong one can be put right.
CODE_PAGES = {
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1252": "Western European",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp1257": "Baltic",
    "cp1258": "Vietnamese",
    "cp874": "Thai",
}
# With more code pages to choose from, chardet is wrong more often about these.
_GUESSED = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "cp1251", "cp1250")
_PADDING = b"\0" * 4  # what a crash leaves in a file; no text has it, in any of those
_STRAY = {"\ufeff": "", "\0": "", "\x1a": "", "\xa0": " ", "\u202f": " ", "\u2009": " "}
_LETTERS_ALONE = bytes(byte if byte > 127 or chr(byte).isalpha() else 32 for byte in range(256))


class Encoding(NamedTuple):
    codec: str
    newline: bytes

    @property
    def code_page(self) -> str:
        """Empty for Unicode, which is no guess."""
        return self.codec if self.codec in CODE_PAGES else ""

    def decode(self, data: bytes) -> str:
        """Text with `\\n` line ends, and without marks, NULs or no-break spaces."""
        if self.code_page:
            text, _ = codecs.charmap_decode(data, "strict", _letters(self.codec))
        else:  # not final: the client may be half-way through a character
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


def detect(data: bytes, head: bytes = b"") -> Encoding | None:
    """The encoding of these bytes, or None if they are not text. `head` opens the file that they come from."""
    content = data.replace(_PADDING, b"")
    is_marked = (head or data).startswith(codecs.BOM_UTF8)  # which outweighs a name that the room has garbled
    sample = codecs.BOM_UTF8 if is_marked else _foreign_words(content) or content
    import chardet

    codec = chardet.detect(
        sample, include_encodings=_GUESSED, max_bytes=len(sample) or 1, compat_names=False
    )["encoding"]
    if codec is None:
        return None
    # Past its start a file has no mark, so the codec must not need one.
    order = "utf-16-be" if data.startswith(codecs.BOM_UTF16_BE) else "utf-16-le"
    codec = {"utf-16": order, "utf-8-sig": "utf-8"}.get(codec, codec)
    line_feed, carriage_return = "\n".encode(codec), "\r".encode(codec)
    old_mac = line_feed not in content and carriage_return in content.removesuffix(carriage_return)
    return Encoding(codec, carriage_return if old_mac else line_feed)


def _foreign_words(data: bytes) -> bytes:
    """What is worth showing to chardet: a history's English would outweigh the few names in it.

    Names and currency signs recur, and a damaged byte does not. UTF-16 cannot be cut into words by its bytes.
    """
    if data.isascii() or data[:100].count(0) > 10:
        return b""
    lines = b" ".join([line for line in data.split(b"\n") if not line.isascii()])
    words = Counter(filterfalse(bytes.isascii, lines.translate(_LETTERS_ALONE).split()))
    return b" ".join([word for word, times in words.items() if times > 1] or words)


@cache
def _letters(code_page: str) -> str:
    """For each byte. One that the code page leaves unused keeps its number, so that nothing is lost."""
    return "".join(bytes([byte]).decode(code_page, "ignore") or chr(byte) for byte in range(256))


def recoded(text: str, used: str, right: str) -> str:
    """Text that was read by one code page, as another reads it.

    >>> recoded("Èâàí", "cp1252", "cp1251")
    'Иван'
    """
    return text if used == right else text.translate(str.maketrans(_letters(used), _letters(right)))
