"""Blocks in a terminal. Charts, forms and the replayer are left to pages."""

from functools import singledispatch

from rich.text import Text as Styled

from reports.blocks import (
    Blocks,
    Cards,
    Cell,
    Finding,
    Grid,
    Icon,
    Link,
    Mix,
    Para,
    Part,
    Section,
    Square,
    Table,
    Tabs,
    Text,
    Tiles,
    parts_of,
)  # fmt: skip
from reports.icons import EMOJI
from tracker.answers import FEATURES
from tracker.cli import terminal
from tracker.selection.filters import as_options

_STYLES = {"up": "green", "good": "green", "down": "red", "bad": "red", "warning": "yellow"}
_STYLES |= {"quiet": "dim", "bold": "bold", "answer": "bold", "orange": "dark_orange"}
_STYLES |= {name: name for name in ("red", "yellow", "green", "blue", "purple")}
_ACTIONS = {
    "raise": ("R", "red"),
    "bet": ("B", "red"),
    "call": ("C", "green"),
    "check": ("X", "green"),
    "fold": ("F", "blue"),
}
_PURE = 90  # percent
_COMMANDS = {"/report": "report", "/": "report", "/player": "report"}
_COMMANDS |= {each.page or f"/{name}": name for name, each in FEATURES.items() if each.panel}


def _part(part: Part) -> Styled:
    match part:
        case Text():
            return terminal.text(part.words, _STYLES.get(part.tone, ""))
        case Cards():
            return terminal.cards(part.held)
        case Icon():
            return Styled(f"{EMOJI[part.profile]} ")
        case Mix():
            return Styled(
                " ".join(f"{action} {share:.0f}%" for action, share in part.shares.items() if share)
            )
    return terminal.text(part)


def styled(cell: Cell) -> Styled:
    return Styled.assemble(*map(_part, parts_of(cell)))


def command(link: Link | None) -> str:
    """What to type for the same as the page, if a command gives that."""
    if not link:
        return ""
    if link.page.startswith("/replay/"):
        return f"tracker replay {link.page.rpartition('/')[2]}"
    if link.page not in _COMMANDS:
        return ""
    name = _COMMANDS[link.page]
    pairs = [(key, str(value)) for key, value in link.query]
    own = {each.declared.name: each.flag for each in FEATURES[name].parameters()}
    return " ".join(filter(None, [f"tracker {name}", as_options(pairs, own)]))


def draw(blocks: Blocks) -> None:
    for block in blocks:
        _draw(block)


@singledispatch
def _draw(block: object) -> None:
    """Only a page can show it."""


@_draw.register
def _para(block: Para) -> None:
    terminal.gap()
    if block.style == "code":
        words = block.cell if isinstance(block.cell, str) else styled(block.cell).plain
        for line in words.split("\n"):
            terminal.line(line)
    else:
        terminal.flow(styled(block.cell), _STYLES.get(block.style, ""))


@_draw.register
def _tiles(block: Tiles) -> None:
    terminal.gap()
    width = max(len(tile.label) for tile in block.tiles) + 2
    for tile in block.tiles:
        value, note = styled(tile.value), styled(tile.note)
        value.stylize("bold")
        note.stylize("dim")
        terminal.flow(Styled.assemble(value, "  ", note), first=tile.label.ljust(width))


@_draw.register
def _table(block: Table) -> None:
    """An icon's profile is named in a last column, where there is room."""
    headings = [styled(heading).plain for heading in block.headings]
    rows = [list(map(parts_of, row)) for row in block.rows]
    icons = [
        next((part.profile for cell in row for part in cell if isinstance(part, Icon)), "") for row in rows
    ]
    cells = [list(map(styled, row)) for row in rows]
    if any(icons) and "Profile?" not in headings:
        headings.append("Profile?")
        cells = [[*row, Styled(icon, "cyan")] for row, icon in zip(cells, icons, strict=True)]
    if rows:
        terminal.gap()
        terminal.table(headings, cells)


def _square(square: Square) -> Styled:
    """With the letter of its commonest action, so that it needs no colour."""
    letter, tone = "", "dim"
    if square.mix:
        action, share = max(square.mix.items(), key=lambda each: each[1])
        letter, tone = _ACTIONS[action]
        letter = letter if share >= _PURE else letter.lower()
    elif square.shade:
        tone = "green" if square.shade > 0 else "red"
    return Styled(f"{square.label:3}{'*' if square.is_marked else ' '}{letter}".ljust(6), tone)


@_draw.register
def _grid(block: Grid) -> None:
    terminal.gap()
    terminal.flow(terminal.text(block.title), "bold")
    across = 7 if block.kind == "month" else 13
    for row in (block.squares[at : at + across] for at in range(0, len(block.squares), across)):
        terminal.line(*map(_square, row))
        if any(each.value for each in row):
            terminal.line("".join(each.value[:5].ljust(6) for each in row), style="dim")
    seen = {action for each in block.squares for action, share in (each.mix or {}).items() if share}
    if key := [f"{letter} {action}" for action, (letter, _) in _ACTIONS.items() if action in seen]:
        terminal.paragraph(f"{', '.join(key)}. In lower case: under {_PURE}% of the time.", "dim")


@_draw.register
def _finding(block: Finding) -> None:
    terminal.gap()
    lead = ", ".join(filter(None, [block.badge, block.figure and f"{block.figure} {block.unit}".strip()]))
    badge = Styled(f"{lead[0].upper()}{lead[1:]}: " if lead else "", _STYLES.get(block.tone, ""))
    terminal.flow(Styled.assemble(badge, styled(block.title)), "bold")
    terminal.flow(styled(block.words), first="  ")
    if typed := next(filter(None, (command(each.link) for each in block.links)), ""):
        terminal.line(f"  {typed}", style="dim")


@_draw.register
def _section(block: Section) -> None:
    if block.is_for_pages:
        return
    if block.title:
        terminal.heading(block.title)
    draw(block.blocks)
    terminal.heading("")  # one with nothing under it is not printed


@_draw.register
def _tabs(block: Tabs) -> None:
    draw(next(iter(block.panels.values()), ()))
