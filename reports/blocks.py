"""What an answer is made of. Terminals and pages draw these, and know nothing of what they are about."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from msgspec import Struct, field

from reports import wording
from reports.wording import Number

Pairs = Sequence[tuple[str, Any]]


class Link(Struct, frozen=True):
    """To a page of the app. A terminal gives the command of the same name; a file, at most a replay."""

    page: str
    query: Pairs = ()
    step: int | None = None  # of a replay


class Text(Struct, frozen=True):
    words: str
    tone: str = ""  # up, down, good, bad, quiet, bold, button, chosen, or a note's colour
    link: Link | None = None
    tip: str = ""


class Cards(Struct, frozen=True):
    held: str | None


class Icon(Struct, frozen=True):
    profile: str


class Mix(Struct, frozen=True):
    """A bar of how often each action is taken, in percent."""

    shares: Mapping[str, float]
    links: Mapping[str, Link] = field(default_factory=dict)


Part = str | Text | Cards | Icon | Mix
Cell = Part | list[Part] | None


class Para(Struct, frozen=True):
    cell: Cell
    style: str = ""  # answer, quiet, warning or code


class Links(Struct, frozen=True):
    """Ways onward, which only the app can follow."""

    parts: Sequence[Part]


class Tile(Struct, frozen=True):
    label: str
    value: Cell
    note: Cell = ""


class Tiles(Struct, frozen=True):
    tiles: Sequence[Tile]


class Table(Struct, frozen=True):
    """A heading that starts with > is aligned right. One that ends with ? is left out where there is little room."""

    headings: Sequence[Part]
    rows: Iterable[Sequence[Any]]  # of cells


class Chart(Struct, frozen=True):
    draw: Callable[[], dict[str, Any] | None]  # only a page calls it
    title: str = ""
    is_tall: bool = False


class Square(Struct, frozen=True):
    label: str
    value: str = ""
    shade: float = 0  # from -1 to 1
    tip: str = ""
    is_thin: bool = False
    link: Link | None = None
    mix: Mapping[str, float] | None = None
    is_marked: bool = False


class Grid(Struct, frozen=True):
    squares: Sequence[Square]
    kind: str  # hands, often, range or month
    title: str = ""


class Finding(Struct, frozen=True):
    badge: str
    tone: str
    title: Cell
    words: Cell
    figure: str = ""
    unit: str = ""
    links: Sequence[Text] = ()
    form: "Form | None" = None


class Field(Struct, frozen=True):
    name: str
    label: str
    value: str = ""
    hint: str = ""
    kind: str = "text"  # or date, search, lines, or tick
    choices: Mapping[str, str] | None = None  # each value with its label


class Button(Struct, frozen=True):
    label: str
    name: str = ""
    value: str = ""
    key: str = ""  # presses it from the keyboard


class Form(Struct, frozen=True):
    """Only the app draws it. One that changes something goes `back` to a page afterwards."""

    page: str
    hidden: Pairs
    fields: Sequence[Field]
    buttons: Sequence[Button]
    changes: bool = False
    back: Link | None = None
    confirm: str = ""
    style: str = ""


class Replayer(Struct, frozen=True):
    hands: Sequence[Mapping[str, Any]]
    options: Mapping[str, bool] = field(default_factory=dict)
    is_dialog: bool = False


class Progress(Struct, frozen=True):
    """Of work under way. The page draws itself again until it is done."""

    label: str
    share: float


class Section(Struct, frozen=True):
    title: str
    blocks: Iterable["Block | None"]
    # Or chapter, plain, pair or thirds (side by side), inline, folded, and terminal or file (drawn only there).
    style: str = "panel"
    is_for_pages: bool = False  # too much for a terminal


class Tabs(Struct, frozen=True):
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
