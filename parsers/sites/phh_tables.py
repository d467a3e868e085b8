"""A PHH file, cut into its hands as text, so that one unsound hand does not spoil the document."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from parsers.text.formats import Block

_FIELD = (
    r"""['"]?(?:variant['"]?[ \t]*=[ \t]*['"][A-Z][A-Z\d/]{1,5}['"]"""
    r"""|(?:starting_stacks|blinds_or_straddles)['"]?[ \t]*=[ \t]*\[)"""
)
# TOML is claimed from the top, so that nothing quoted in a comment or a string comes first.
START = rf"\A(?=\s*+(?:[#\[]|[\w-]++ *=)(?s:.*?)\n[ \t]*+{_FIELD})|{_FIELD}"

_KEY = r"""['"]?(?P<key>[\w-]++)['"]?[ \t]*+="""
# Three quotes after ` = ` open a string. Were they taken to close a damaged one, it would swallow hands.
_LONG_STRING = (
    r'(?<!\\)"""(?:[^"\\]++|\\(?s:.)|"(?!""))*+(?<! = )"{3,5}' r"|'''(?:[^']++|'(?!''))*+(?<! = )'{3,5}"
)
_STRING_OR_COMMENT = r""""(?:[^"\\\n]++|\\.)*+"?|'[^'\n]*+'?|#.*+"""
# A row of a nested array looks like a table's name, but is followed by a comma or a bracket.
_TABLE = r"(?P<table>\[[^\n=,#]*+|\d++\])(?=[ \t]*+(?:#.*+)?$)(?!\s*+[\],])"
_TOKEN = re.compile(rf"^[ \t]*+(?:{_KEY}|{_TABLE})|{_LONG_STRING}|{_STRING_OR_COMMENT}", re.M)
_NUMBERED = re.compile(r"\[\d*(?:\]|$)", re.M)
_REQUIRED = frozenset({"variant", "starting_stacks", "actions"})


class _Table(NamedTuple):
    start: int
    keys: list[str]


def split(text: str) -> Iterator[Block]:
    tables = _tables(text)
    line, counted = 1, 0
    for (start, keys), end in zip(tables, [*(table.start for table in tables[1:]), len(text)], strict=False):
        line, counted = line + text.count("\n", counted, start), start
        if _REQUIRED.intersection(keys) or _NUMBERED.match(text, start):
            yield Block(text[start:end].rstrip(), line)


def _tables(text: str) -> list[_Table]:
    tables: list[_Table] = []
    unopened = None  # where a name stands that has lost its first bracket; an array may end like that too
    for token in _TOKEN.finditer(text):
        if name := token["table"]:
            if name.startswith("["):
                tables.append(_Table(token.start("table"), []))
            else:
                unopened = token.start("table")
        elif key := token["key"]:
            keys = tables[-1].keys if tables else []
            # Where a table's name is lost, the fields begin again after a whole hand.
            if not tables or (keys and key == keys[0] and _REQUIRED.issubset(keys)):
                tables.append(_Table(unopened if tables and unopened else token.start(), []))
            tables[-1].keys.append(key)
            unopened = None
    return tables
