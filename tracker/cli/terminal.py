"""Tables, cards and colours for a terminal 80 columns wide or more."""

from collections.abc import Iterable, Sequence
from functools import cache

from rich.console import Console
from rich.text import Text

from parsers.game.cards import each
from reports import wording
from reports.wording import Number
from tracker.notices import wrapped
from tracker.text import for_terminal

Cell = str | Text

TONES = {"good": "green", "bad": "red", "plain": ""}
_SUIT_STYLES = {"c": "green", "d": "bright_blue", "h": "red", "s": ""}
_GAP = 2


@cache
def console() -> Console:
    return Console(highlight=False, markup=False, emoji=False, soft_wrap=True)


def text(value: Cell, style: str = "") -> Text:
    return value if isinstance(value, Text) else Text(for_terminal(value).replace("\n", " "), style)


def line(*parts: Cell, style: str = "") -> None:
    console().print(Text.assemble(*map(text, parts), style=style))


def paragraph(words: str, style: str = "", indent: str = "") -> None:
    console().print(Text(wrapped(words, indent), style))


def short(words: str | None, width: int) -> Text:
    found = text(words or "")
    found.truncate(width, overflow="ellipsis")
    return found


def signed(words: str) -> Text:
    return text(words, "green" if words.startswith("+") else "red" if words.startswith("-") else "")


def net(value: Number, currency: str | None) -> Text:
    return signed(wording.money(value, currency, signed=True))


def rate(value: Number, digits: int = 1) -> Text:
    return signed(wording.number(value, digits, signed=True))


def cards(held: str | None, four_colour: bool = True) -> Text:
    styles = _SUIT_STYLES if four_colour else {"d": "red", "h": "red"}
    return Text.assemble(
        *((card[0] + wording.SUITS[card[1]], styles.get(card[1], "")) for card in each(held or ""))
    )


def table(headers: Sequence[str], rows: Iterable[Sequence[Cell]]) -> None:
    """A header that starts with `>` is aligned right. Nothing is cut: columns that do not fit go on below."""
    cells = [
        [text(header.lstrip(">"), "bold") for header in headers],
        *([text(cell) for cell in row] for row in rows),
    ]
    widths = [max(row[n].cell_len for row in cells) for n in range(len(headers))]
    room = console().width
    gap = (
        _GAP if sum(widths) + _GAP * (len(widths) - 1) <= room or sum(widths) + len(widths) - 1 > room else 1
    )
    groups = [[0]]
    for n in range(1, len(headers)):
        if sum(widths[k] + gap for k in groups[-1]) + widths[n] > room:
            groups.append([0] if widths[0] + gap + widths[n] <= room else [])
        groups[-1].append(n)
    for group in groups:
        if group is not groups[0]:
            line()
        lines = []
        for row in cells:
            parts = []
            for n in group:
                padding = Text(" " * (widths[n] - row[n].cell_len))
                parts.append(
                    padding + row[n] if headers[n].startswith(">") else Text.assemble(row[n], padding)
                )
            lines.append(Text(" " * gap).join(parts))
            lines[-1].rstrip()
        console().print(Text("\n").join(lines))


def pairs(rows: Sequence[tuple[str, Cell]]) -> None:
    """Labelled values; those that are blank are left out."""
    width = max(len(label) for label, _ in rows)
    for label, value in rows:
        if str(value):
            line(f"{label:<{width}}  ", text(value, "bold"))
