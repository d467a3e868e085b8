"""Tables, cards and colours for a terminal 80 columns wide or more."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import ClassVar

from rich.console import Console
from rich.text import Text

from parsers.game.cards import each
from reports import wording
from reports.wording import Number
from tracker.notices import wrapped
from tracker.text import for_terminal

Cell = str | Text

_SUIT_STYLES = {"c": "green", "d": "bright_blue", "h": "red", "s": ""}
_GAP = 2


@cache
def console() -> Console:
    return Console(highlight=False, markup=False, emoji=False, soft_wrap=True)


def text(value: Cell, style: str = "") -> Text:
    return value if isinstance(value, Text) else Text(for_terminal(value).replace("\n", " "), style)


class _Page:
    """What is owed before the next line, so that neither a gap nor a heading is printed with nothing after it."""

    is_begun = False
    wants_gap = False
    headings: ClassVar[list[Text]] = []


def _print(found: Text) -> None:
    if _Page.is_begun and (_Page.wants_gap or _Page.headings):
        console().print()
    for part in (*_Page.headings, found):
        console().print(part)
    _Page.is_begun, _Page.wants_gap = True, False
    _Page.headings.clear()


def gap() -> None:
    _Page.wants_gap = True


def heading(words: str, style: str = "bold") -> None:
    """Empty words withdraw the last one, if nothing has come under it."""
    if words:
        _Page.headings.append(Text(wrapped(words), style))
    elif _Page.headings and _Page.headings[-1].style == style:
        _Page.headings.pop()


def line(*parts: Cell, style: str = "") -> None:
    _print(Text.assemble(*map(text, parts), style=style))


def paragraph(words: str, style: str = "", indent: str = "") -> None:
    _print(Text(wrapped(words, indent), style))


def flow(words: Text, style: str = "", first: str = "") -> None:
    """Wrapped, with the later lines indented as far as `first` is long."""
    width = max(min(console().width, 100) - len(first), 20)
    for at, part in enumerate(words.wrap(console(), width) if words else ()):
        part.rstrip()
        line(" " * len(first) if at else first, part, style=style)


def short(words: str | None, width: int) -> Text:
    found = text(words or "")
    found.truncate(width, overflow="ellipsis")
    return found


def rate(value: Number, digits: int = 1) -> Text:
    words = wording.number(value, digits, signed=True)
    return text(words, {"+": "green", "-": "red"}.get(words[:1], ""))


def cards(held: str | None, four_colour: bool = True) -> Text:
    styles = _SUIT_STYLES if four_colour else {"d": "red", "h": "red"}
    return Text.assemble(
        *((card[0] + wording.SUITS[card[1]], styles.get(card[1], "")) for card in each(held or ""))
    )


def _fitted(headers: Sequence[str], widths: Sequence[int]) -> tuple[list[list[int]], int]:
    """The columns, in groups that each fit across; and the gap between two."""
    room, shown = console().width, list(range(len(headers)))
    for n in reversed(range(len(headers))):
        if headers[n].endswith("?") and sum(widths[k] + 1 for k in shown) - 1 > room:
            shown.remove(n)
    filled = sum(widths[n] for n in shown)
    joints = len(shown) - 1
    gap = 1 if filled + joints <= room < filled + _GAP * joints else _GAP
    groups = [shown[:1]]
    for n in shown[1:]:
        if sum(widths[k] + gap for k in groups[-1]) + widths[n] > room:
            groups.append([0] if widths[0] + gap + widths[n] <= room else [])
        groups[-1].append(n)
    return groups, gap


def table(headers: Sequence[str], rows: Iterable[Sequence[Cell]]) -> None:
    """Headers are marked as a `Table`'s are. Nothing is cut: columns that do not fit go on below."""
    cells = [
        [text(header.lstrip(">").removesuffix("?"), "bold") for header in headers],
        *([text(cell) for cell in row] for row in rows),
    ]
    widths = [max(row[n].cell_len for row in cells) for n in range(len(headers))]

    def padded(cell: Text, n: int) -> Text:
        padding = Text(" " * (widths[n] - cell.cell_len))
        return padding + cell if headers[n].startswith(">") else Text.assemble(cell, padding)

    groups, gap = _fitted(headers, widths)
    for group in groups:
        if group is not groups[0]:
            line()
        lines = [Text(" " * gap).join(padded(row[n], n) for n in group) for row in cells]
        for each_line in lines:
            each_line.rstrip()
        _print(Text("\n").join(lines))


def pairs(rows: Sequence[tuple[str, Cell]]) -> None:
    """Labelled values; those that are blank are left out."""
    width = max(len(label) for label, _ in rows)
    for label, value in rows:
        if str(value):
            line(f"{label:<{width}}  ", text(value, "bold"))
