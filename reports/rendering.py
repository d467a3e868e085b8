"""Templates to HTML. Everything is escaped unless it is ours."""

import json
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


def environment(*loaders: BaseLoader) -> Environment:
    """`link` gives no address in a file, and `asset` inlines; the web app replaces both."""
    found = Environment(
        loader=ChoiceLoader([*loaders, PackageLoader("reports")]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        bytecode_cache=FileSystemBytecodeCache(pattern="tracker-%s.cache"),
    )
    for name in (
        "number",
        "percent",
        "chance",
        "money",
        "when",
        "duration",
        "count",
        "game",
        "cell",
        "odds_against",
        "scope",
    ):
        found.filters[name] = getattr(wording, name)
    found.filters |= {"cards": _cards, "icon": icons.icon, "figure_json": _figure_json}
    found.globals |= {
        "asset": _inline,
        "link": lambda *_, **__: None,
        "money_kind": wording.money_kind,
        "stakes": wording.stakes,
        "wording": wording,
    }
    found.globals["icons"] = {profile: str(icons.icon(profile)) for profile in icons.PROFILES}
    return found


@cache
def _offline() -> Environment:
    return environment()


def render(template: str, **values: Any) -> str:
    return _offline().get_template(template).render(**values)
