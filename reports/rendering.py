"""Templates to HTML. Everything is escaped unless it is ours."""

import json
from collections.abc import Callable, Mapping
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

from jinja2 import (
    BaseLoader,
    ChoiceLoader,
    Environment,
    FileSystemBytecodeCache,
    PackageLoader,
    StrictUndefined,
)
from markupsafe import Markup
from msgspec.structs import replace

from reports import icons, wording
from reports.blocks import Blocks, Form, Link, Part, Replayer, Table, Text, parts_of

STATIC = files("reports") / "static"


@cache
def asset(name: str) -> str:
    """A stylesheet or script. Plotly's comes from its package, so nothing is fetched."""
    if name == "plotly.js":
        from plotly.offline import get_plotlyjs

        return str(get_plotlyjs())
    return (STATIC / name).read_text("utf-8")


def _inline(name: str) -> Markup:
    tag = "style" if name.endswith(".css") else "script"
    return Markup(f"<{tag}>{asset(name)}</{tag}>")


def _figure_json(figure: Any) -> Markup:
    return Markup(json.dumps(figure, separators=(",", ":"), default=float).replace("<", "\\u003c"))


def _cards(held: str | None) -> Markup:
    card = Markup('<span class="card {}">{}{}</span>')
    pairs = zip((held or "")[::2], (held or "")[1::2], strict=True)
    return Markup('<span class="cards">{}</span>').format(
        Markup().join(card.format(s, r, wording.SUITS[s]) for r, s in pairs)
    )


def _column_class(heading: Part) -> str:
    words = heading.words if isinstance(heading, Text) else str(heading)
    marks = {"n": words.startswith(">"), "minor": words.endswith("?")}
    return " ".join(name for name, is_marked in marks.items() if is_marked)


class Refusal(NamedTuple):
    """Of a form: where it was sent, what it held, and why it was refused."""

    page: str
    typed: Mapping[str, Any]
    problem: str

    def is_of(self, form: Form) -> bool:
        """Forms that change something through one address differ in what they hide."""
        shown = {"back", *(field.name for field in form.fields), *(button.name for button in form.buttons)}
        hidden, sent = (
            {name: str(value) for name, value in pairs if name not in shown and not name.startswith("was_")}
            for pairs in (form.hidden, self.typed.items())
        )
        return form.page == self.page and bool(form.fields) and (hidden == sent or not form.changes)


def _filled(table: Table) -> Table:
    """Without the columns in which no row has anything."""
    rows = [list(row) for row in table.rows]
    kept = [
        at
        for at in range(len(table.headings))
        if not rows or any(getattr(part, "words", part) != "" for row in rows for part in parts_of(row[at]))
    ]
    return Table([table.headings[at] for at in kept], [[row[at] for at in kept] for row in rows])


def bare(heading: Part) -> Part:
    """A table's heading, without the marks of its layout."""
    if isinstance(heading, Text):
        return replace(heading, words=str(bare(heading.words)))
    return str(heading).lstrip(">").removesuffix("?")


def environment(*loaders: BaseLoader) -> Environment:
    """`asset` inlines, for a file; the web app replaces it."""
    found = Environment(
        loader=ChoiceLoader([*loaders, PackageLoader("reports")]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        bytecode_cache=FileSystemBytecodeCache(pattern="tracker-%s.cache"),
    )
    names = ("number", "percent", "money", "when", "count", "game", "cell", "odds_against")
    found.filters |= {name: getattr(wording, name) for name in names}
    found.filters |= {"cards": _cards, "icon": icons.icon, "figure_json": _figure_json, "bare": bare}
    found.filters |= {
        "kind": lambda it: type(it).__name__,
        "column_class": _column_class,
        "filled": _filled,
    }
    found.globals |= {"asset": _inline, "wording": wording, "parts_of": parts_of, "Text": Text}
    found.globals["icons"] = {profile: str(icons.icon(profile)) for profile in icons.PROFILES}
    return found


@cache
def _offline() -> Environment:
    return environment()


def drawn(
    blocks: Blocks,
    address: Callable[[Link | None], str] | None = None,
    here: str = "",
    refusal: Refusal | None = None,
) -> Markup:
    """Without a way to give links an `address`, they are left as text, and forms are left out."""
    blocks = list(blocks)
    replayed = {hand["key"] for block in blocks if isinstance(block, Replayer) for hand in block.hands}
    shared = {
        "address": address or (lambda link: ""),
        "in_app": bool(address),
        "replayed": replayed,
        "here": here,
        "refusal": refusal,
    }
    return Markup(_offline().get_template("blocks.html").make_module(shared).draw(blocks))  # type: ignore[attr-defined]


def assets_of(html: str) -> list[str]:
    """The scripts and styles that drawn blocks need."""
    needs = {
        '<div class="chart': ["plotly.js", "charts.js"],
        '<div id="replayer"': ["replay.css", "replay.js"],
    }
    return [name for mark, names in needs.items() if mark in html for name in names]


def as_file(title: str, blocks: Blocks) -> str:
    """A page that needs no server and no network."""
    body = drawn(blocks)
    return _offline().get_template("file.html").render(title=title, body=body, assets=assets_of(body))
