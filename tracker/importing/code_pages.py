"""Text that was not Unicode is stored with the code page that read it, so that the user can name another."""

import contextlib
from collections.abc import Mapping

from parsers.splitting import formats
from parsers.text import decoding
from tracker.store.schema import TextRow

_ONCE_TAKEN = "cp1252"  # for nearly every file, by releases that did not record their guess


def for_format(format: str, guessed: str, named: Mapping[str, str]) -> str:
    """Empty for Unicode, which no setting changes."""
    return guessed and named.get(formats()[format].site, guessed)


def as_named(row: TextRow, named: Mapping[str, str]) -> TextRow:
    """A stored row in the code page that the settings now name for its site, else in the one guessed."""
    if row.code_page is None and _fits(row.text, named.get(formats()[row.format].site)):
        row = row._replace(code_page=_ONCE_TAKEN, guessed_code_page=_ONCE_TAKEN)
    if not row.code_page or not row.guessed_code_page:
        return row
    right = for_format(row.format, row.guessed_code_page, named)
    text, preamble = (decoding.recoded(each, row.code_page, right) for each in (row.text, row.preamble))
    return row._replace(text=text, preamble=preamble, code_page=right)


def _fits(text: str, code_page: str | None) -> bool:
    """Such an old text may as well have been Unicode, so it changes only if its bytes bear the user out."""
    with contextlib.suppress(UnicodeError):
        found = code_page and not text.isascii() and decoding.detect(text.encode(_ONCE_TAKEN))
        return bool(found and found.code_page == code_page)
    return False


def in_words(code_page: str) -> str:
    """
    >>> in_words("cp1251")
    'Cyrillic (cp1251)'
    """
    return f"{decoding.CODE_PAGES[code_page]} ({code_page})"
