"""Templates to HTML. Everything is escaped unless it is ours."""

import json
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cache
from importlib.resources import files
from typing import Any

from jinja2 import (
    BaseLoader,
    ChoiceLoader,
    Environment,
    FileSystemBytecodeCache,
    PackageLoader,
    StrictUndefined,
)
from markupsafe import Markup

from reports import icons, wording
from reports.blocks import Blocks, Form, Link, Part, Replayer, Text, parts_of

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
    return " ".join(["n"] * words.startswith(">") + ["minor"] * words.endswith("?"))


def _refused(form: Form, typed: tuple[str, Mapping[str, Any]] | None) -> Mapping[str, Any]:
    """What this form held, if it is the one that was refused. Forms to one address differ in their first value."""
    page, held = typed or ("", {})
    is_same = all(str(value) == held.get(name) for name, value in form.hidden[:1]) and ("entry" in held) == (
        "entry" in dict(form.hidden)
    )
    return held if page == form.page and (is_same or not form.changes) else {}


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
        "refused": _refused,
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
    typed: tuple[str, Mapping[str, Any]] | None = None,
) -> Markup:
    """Without a way to give links an `address`, they are left as text, and forms are left out.

    `typed` is the address of a form that was refused, and what it held.
    """
    blocks = list(blocks)
    replayed = {hand["key"] for block in blocks if isinstance(block, Replayer) for hand in block.hands}
    shared = {
        "address": address or (lambda link: ""),
        "in_app": bool(address),
        "replayed": replayed,
        "here": here,
        "typed": typed,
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
