"""The docs' commands and code run, and their tables and links are current."""

import re
import shlex

import pytest

import tracker
from parsers.splitting import formats
from tests.docs import reference
from tests.helpers import ROOT, SAMPLES, run
from tracker import definitions, profiles
from tracker.settings import Settings
from tracker.web import app

PAGES = {
    path.relative_to(ROOT).as_posix(): path.read_text("utf-8")
    for path in (ROOT / "README.md", *sorted(reference.DOCS.glob("*.md")))
}
NEVER_END = ("app", "serve", "watch", "overlay")  # these have tests of their own


def blocks(text, language):
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


def failures(db, lines):
    found = []
    for line in lines:
        folder = (SAMPLES / "ggpoker").as_posix()
        words = [folder if word.startswith("~") else word for word in shlex.split(line, comments=True)[1:]]
        words += ["--folder", "icons"] * (words == ["shortcut"])
        done = run(db, *words, *["--help"] * (words[0] in NEVER_END), typed="y\n")
        found += [(line, done.err)] if done.status else []
    return found


@pytest.mark.parametrize("page", [page for page, text in PAGES.items() if blocks(text, "sh")])
@pytest.mark.slow
def test_the_commands_run(page, demo_copy, few_decisions, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert failures(demo_copy, "".join(blocks(PAGES[page], "sh")).splitlines()) == []


@pytest.mark.slow
def test_each_help_has_an_example_that_runs(demo_copy, few_decisions, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples = {name: command.epilog.removeprefix("Example: ") for name, command in reference.every_command()}
    assert [name for name, line in examples.items() if not line.startswith(f"tracker {name}")] == []
    del examples["demo"]
    assert failures(demo_copy, examples.values()) == []


def test_the_notebook_runs(demo, monkeypatch):
    monkeypatch.setenv("TRACKER_DB", str(demo.path))
    names = {}
    exec("".join(blocks(PAGES["docs/python.md"], "python")), names)
    assert (len(names["nothing"]), "--since" in str(names["notes"][0].message)) == (0, True)
    assert names["winnings"]["net"][-1] == demo.sessions(kind="cash")["net"].sum()


@pytest.mark.parametrize("query", blocks(PAGES["docs/cookbook.md"], "sql"), ids=definitions.examples())
def test_the_cookbook_gives_rows(query, demo):
    assert len(demo.sql(query))


@pytest.mark.parametrize("page", PAGES)
def test_the_reference_tables_are_current(page):
    assert PAGES[page] == reference.refreshed(PAGES[page]), "run: python -m tests.docs.reference"


def test_every_column_has_a_meaning(db):
    assert db.schema().filter(meaning="").rows() == []


def test_every_method_in_the_manual_exists():
    named = re.findall(r"`(\w+)\(", "".join(re.findall(r"^\| .*", PAGES["docs/python.md"], re.MULTILINE)))
    assert len(named) > 50
    assert [
        name for name in named if not hasattr(tracker.Database, name) and name not in tracker.__all__
    ] == []


def test_every_room_page_and_setting_is_documented(db):
    routes = [route.path for route in app.create(db.path).routes if "GET" in route.methods]
    wanted = {
        "docs/sites.md": [f"`{format.site}`" for format in formats().values()],
        "docs/stats.md": [f"{icon} {name}" for name, icon in profiles.ICONS.items()],
        "docs/app.md": [
            re.escape(f"`{r}`") for r in routes if not r.startswith(("/static", "/hud/", "/stats/"))
        ],
        "README.md": [page for page in PAGES if page != "README.md"],
    }
    assert [
        name for page, names in wanted.items() for name in names if not re.search(name, PAGES[page])
    ] == []
    assert [key for key in Settings().flat() if f"`{key}`" not in "".join(PAGES.values())] == []


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    for target, _, anchor in (link.partition("#") for link in re.findall(r"\]\(([^)]+)\)", PAGES[page])):
        path = (ROOT / page).parent / target if target else ROOT / page
        assert path.exists()
        if anchor:
            headings = re.findall(r"^#+ (.+)", path.read_text("utf-8"), re.MULTILINE)
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings]
