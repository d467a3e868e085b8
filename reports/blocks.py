"""What an answer is made of. Terminals and pages draw these, and know nothing of what they are about."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from reports import wording
from reports.wording import Number

Pairs = Sequence[tuple[str, Any]]


@dataclass(frozen=True)
class Link:
    """To a page of the app. A terminal gives the command of the same name; a file, at most a replay."""

    page: str
    query: Pairs = ()
    step: int | None = None  # of a replay


@dataclass(frozen=True)
class Text:
    words: str
    tone: str = ""  # up, down, good, bad, quiet, bold, button, chosen, or a note's colour
    link: Link | None = None
    tip: str = ""


@dataclass(frozen=True)
class Cards:
    held: str | None


@dataclass(frozen=True)
class Icon:
    profile: str


@dataclass(frozen=True)
class Mix:
    """A bar of how often each action is taken, in percent."""

    shares: Mapping[str, float]
    links: Mapping[str, Link] = field(default_factory=dict)


Part = str | Text | Cards | Icon | Mix
Cell = Part | list[Part] | None


@dataclass(frozen=True)
class Para:
    cell: Cell
    style: str = ""  # answer, quiet, warning or code


@dataclass(frozen=True)
class Links:
    """Ways onward, which only the app can follow."""

    parts: Sequence[Part]


@dataclass(frozen=True)
class Tile:
    label: str
    value: Cell
    note: Cell = ""


@dataclass(frozen=True)
class Tiles:
    tiles: Sequence[Tile]


@dataclass(frozen=True)
class Table:
    """A heading that starts with > is aligned right. One that ends with ? is left out where there is little room."""

    headings: Sequence[Part]
    rows: Iterable[Sequence[Any]]  # of cells


@dataclass(frozen=True)
class Chart:
    draw: Callable[[], dict[str, Any] | None]  # only a page calls it
    title: str = ""
    is_tall: bool = False


@dataclass(frozen=True)
class Square:
    label: str
    value: str = ""
    shade: float = 0  # from -1 to 1
    tip: str = ""
    is_thin: bool = False
    link: Link | None = None
    mix: Mapping[str, float] | None = None
    is_marked: bool = False


@dataclass(frozen=True)
class Grid:
    squares: Sequence[Square]
    kind: str  # hands, often, range or month
    title: str = ""


@dataclass(frozen=True)
class Finding:
    badge: str
    tone: str
    title: Cell
    words: Cell
    figure: str = ""
    unit: str = ""
    links: Sequence[Text] = ()
    form: "Form | None" = None


@dataclass(frozen=True)
class Field:
    name: str
    label: str
    value: str = ""
    hint: str = ""
    kind: str = "text"  # or date, search, lines, or tick
    choices: Mapping[str, str] | None = None  # each value with its label


@dataclass(frozen=True)
class Button:
    label: str
    name: str = ""
    value: str = ""
    key: str = ""  # presses it from the keyboard


@dataclass(frozen=True)
class Form:
    """Only the app draws it. One that changes something goes `back` to a page afterwards."""

    page: str
    hidden: Pairs
    fields: Sequence[Field]
    buttons: Sequence[Button]
    changes: bool = False
    back: Link | None = None
    confirm: str = ""
    style: str = ""


@dataclass(frozen=True)
class Replayer:
    hands: Sequence[Mapping[str, Any]]
    options: Mapping[str, bool] = field(default_factory=dict)
    is_dialog: bool = False


@dataclass(frozen=True)
class Progress:
    """Of work under way. The page draws itself again until it is done."""

    label: str
    share: float


@dataclass(frozen=True)
class Section:
    title: str
    blocks: Iterable["Block | None"]
    # Or chapter, plain, pair or thirds (side by side), inline, folded, and terminal or file (drawn only there).
    style: str = "panel"
    is_for_pages: bool = False  # too much for a terminal


@dataclass(frozen=True)
class Tabs:
    """A terminal draws the first."""

    panels: Mapping[str, Iterable["Block | None"]]


Block = Para | Links | Tiles | Table | Chart | Grid | Finding | Form | Replayer | Progress | Section | Tabs
Blocks = Iterable[Block | None]


def parts_of(cell: Cell) -> list[Part]:
    if isinstance(cell, list):
        return cell
    return [] if cell is None else [cell]


def holding(cards: str | None, board: str | None) -> list[Part]:
    return [Cards(cards), " on ", Cards(board)] if board else [Cards(cards)]


def pair(*blocks: Block | None) -> Section:
    return Section("", blocks, "pair")


def quiet(words: str) -> Para | None:
    return Para(words, "quiet") if words else None


def choice(words: str, is_chosen: bool, link: Link | None = None) -> Text:
    return Text(words, "chosen" if is_chosen else "", link)


def signed(words: str, link: Link | None = None) -> Text:
    return Text(words, {"+": "up", "-": "down"}.get(words[:1], ""), link)


def net(value: Number, currency: str | None) -> Text:
    return signed(wording.money(value, currency, signed=True))


def rate(value: Number, digits: int = 1, margin: float | None = None) -> list[Part]:
    figure = signed(wording.number(value, digits, signed=True))
    if not margin:
        return [figure]
    return [figure, Text(f" ±{wording.number(margin, digits if margin < 10 else 0)}", "quiet")]


def count(value: int, link: Link | None = None) -> Text:
    return Text(f"{value:,}", link=link)
