"""Which window shows which table, and which parts of it can be seen. No window system is needed here."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

_NOT_A_TABLE = re.compile(r"lobby|\.(?:txt|xml)\b|hand-history-tracker|replay", re.IGNORECASE)
_TABLE_NUMBER = r"\d++(?![.,/-]\d|/| ?[€$£])"  # as in Casablanca 02, and not the start of the stakes


class Box(NamedTuple):
    left: int
    top: int
    width: int
    height: int

    def overlaps(self, other: "Box") -> bool:
        across = self.left < other.left + other.width and other.left < self.left + self.width
        return across and self.top < other.top + other.height and other.top < self.top + self.height


class Window(NamedTuple):
    handle: Any
    title: str
    box: Box
    minimised: bool


def fit(hand: Mapping[str, Any], title: str) -> int:
    """How well a title names the table of this hand; 0 if it does not."""
    name = hand["table_name"] or ""
    if _NOT_A_TABLE.search(title):
        return 0
    if number := hand["tournament_id"]:
        table = re.search(r"(\d+)\D*$", name.replace(number, "", 1))
        if not re.search(rf"(?<!\d){re.escape(number)}(?!\d)", title):
            return 0
        # The title changes as soon as the hero is moved, a hand before the file says so.
        is_named = table and re.search(rf"(?:Table|Mesa|#) ?#?0*{int(table[1])}(?!\d)", title, re.IGNORECASE)
        return 2 if is_named else 1
    # Fast-fold windows are numbered (Arneb #2), and only the file's name has that number.
    numbered = re.search(rf"{re.escape(name)} #\d+", re.split(r"[\\/]", hand["source_file"])[-1])
    name = numbered[0] if numbered else name
    found = name and re.search(
        rf"(?<![\w.,$€]){re.escape(name)}(?![\w.,]| (?:[IVXL]+\b|#\d|{_TABLE_NUMBER}))", title
    )
    return (
        0 if not found else 1 + bool(re.search(r"\d ?\S?/\S? ?\d", title))
    )  # a table's title has its stakes


def attach(
    hands: Mapping[str, Mapping[str, Any]], windows: Sequence[Window], picked: Mapping[str, Any]
) -> dict[str, Window]:
    """A window for each table that has one. `picked` are the handles that the user chose by hand."""
    found = {id: window for id in hands for window in windows if id in picked and picked[id] == window.handle}
    fits = [(fit(hand, window.title), id, window) for id, hand in hands.items() for window in windows]
    for score, id, window in sorted(fits, key=lambda each: (-each[0], each[1], str(each[2].handle))):
        if score and id not in found and window not in found.values():
            found[id] = window
    return found


def is_visible(area: Box, table: Window, windows: Sequence[Window]) -> bool:
    """`windows` go from the top down."""
    above = windows[: windows.index(table)]
    return not table.minimised and not any(area.overlaps(other.box) for other in above if not other.minimised)
