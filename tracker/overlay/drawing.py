"""Panels as Qt rich text. Everything that a user or a file wrote is escaped."""

import base64
from functools import cache
from html import escape

from parsers.game.cards import each
from reports import icons, wording
from tracker.live.panels import Figure
from tracker.live.tables import Seat, Table
from tracker.settings import Hud

NOTE_COLOURS = {
    "red": "#d53c28",
    "orange": "#eb8200",
    "yellow": "#dcc622",
    "green": "#009e73",
    "blue": "#2b86c8",
    "purple": "#a763c4",
}
_TONES = {"good": "#00d68f", "bad": "#ff5a36"}
_SUITS = {"c": "#0b7a3b", "d": "#1660c2", "h": "#c62222", "s": "#181818"}
_NAME_LETTERS = 10


def _mixed(colour: str, other: str, share: float) -> str:
    parts = (
        round(int(colour[at : at + 2], 16) * share + int(other[at : at + 2], 16) * (1 - share))
        for at in (1, 3, 5)
    )
    return "#" + "".join(f"{part:02x}" for part in parts)


def _quiet(text: str, options: Hud) -> str:
    return (
        f'<span style="color:{_mixed(options.text_colour, options.background, 0.65)}">{escape(text)}</span>'
    )


def _figure(figure: Figure, options: Hud) -> str:
    colour = _mixed(_TONES.get(figure.tone, options.text_colour), options.text_colour, 0.72)
    shade = _mixed(colour, options.background, 0.5 if figure.thin else 1)
    return f'<span style="color:{shade}">{escape(figure.text)}</span>'


def cards(held: str, options: Hud) -> str:
    suits = _SUITS if options.four_colour else _SUITS | {"c": _SUITS["s"], "d": _SUITS["h"]}
    return " ".join(
        f'<b style="background:#fff;color:{suits[suit]}">&nbsp;{rank}{wording.SUITS[suit]}&nbsp;</b>'
        for rank, suit in map(tuple, each(held))
    )


@cache
def _icon(profile: str, size: int) -> str:
    svg = str(icons.icon(profile)).replace("viewBox", f'width="{size}" height="{size}" viewBox')
    source = f"data:image/svg+xml;base64,{base64.b64encode(svg.encode()).decode()}"
    return f'<img src="{source}" width="{size}" height="{size}" style="vertical-align:middle"> '


def panel(seat: Seat, options: Hud, size: int, *, show_mucked: bool) -> str:
    """`size` is the font's, in pixels."""
    head = (
        _icon(seat.profile, size + 3) if seat.profile else ""
    ) + f"<b>{escape(seat.name[:_NAME_LETTERS])}</b>"
    if seat.note:
        head += " ✎"
    if seat.hands is not None:
        head += " " + _quiet(f"({seat.hands:,})", options)
    lines = [
        " &nbsp;".join(
            _quiet(group.label, options)
            + (" " if group.label else "")
            + "/".join(_figure(f, options) for f in group.figures)
            for group in line
        )
        for line in seat.lines
    ]
    mucked = (
        [f"{cards(seat.mucked, options)} {_quiet('mucked', options)}"] if seat.mucked and show_mucked else []
    )
    return "<br>".join([head, *lines, *mucked])


def detail(seat: Seat) -> str:
    about = ", ".join(filter(None, (seat.profile, seat.scope)))
    note = f"<p>{escape(seat.note).replace(chr(10), '<br>')}</p>" if seat.note else ""
    cell = '<td align="right" style="padding-left:10px">{}</td>'
    rows = "".join(
        f"<tr><td>{escape(label)}</td>{cell.format(f'<b>{value}</b>')}{cell.format(fraction)}</tr>"
        for label, value, fraction in seat.detail
    )
    head = f'<div style="white-space:nowrap"><b>{escape(seat.name)}</b> ({about})</div>'
    return f'{head}{note}<table style="white-space:nowrap">{rows}</table>'


def last_hand(table: Table, options: Hud) -> str:
    if not table.hero:
        return ""
    hero = table.hero
    lines = [
        f"{_quiet('Last hand', options)} {hero['position']} {cards(hero['cards'], options)} "
        f"{_quiet(hero['rank'], options)}"
    ]
    for street in hero["streets"]:
        price = street["price"] and f"needed {street['price']['equity_needed']:.0f}%"
        parts = [
            street["equity"] is not None and f"win {street['equity']:.0f}% against {street['players'] - 1}",
            street["nuts"] and "nuts",
            street.get("outs") and f"{street['outs']} outs",
            price,
        ]
        lines.append(f"{_quiet(street['street'], options)} {', '.join(part for part in parts if part)}")
    return "<br>".join(lines)
