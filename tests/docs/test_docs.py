"""The docs' commands and code run, and their tables and links are current."""

import re
import shlex
from functools import cache

import pytest

import tracker
from parsers.splitting import formats
from reports import icons
from tests.docs import reference
from tests.helpers import DEMO_FILES, ROOT, run, write
from tracker.database import whole
from tracker.settings import Settings
from tracker.web import app

PAGES = {
    path.relative_to(ROOT).as_posix(): path.read_text("utf-8")
    for path in (ROOT / "README.md", *sorted(reference.DOCS.rglob("*.md")))
}
ONLY_PARSED = ("app", "serve", "watch", "overlay", "demo")  # these have tests of their own


def blocks(text, language):
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


def help_examples():
    return {name: command.epilog.removeprefix("Example: ") for name, command in reference.every_command()}


def words_of(line):
    words = ["histories" if word.startswith("~") else word for word in shlex.split(line, comments=True)[1:]]
    return (*words, *["--help"] * (words[0] in ONLY_PARSED))


def test_each_help_has_an_example_of_its_own():
    assert [name for name, line in help_examples().items() if not line.startswith(f"tracker {name}")] == []


@pytest.mark.slow
def test_the_examples_in_the_manual_and_the_help_run(db, few_decisions, tmp_path, monkeypatch):
    """In order, on one database, which the README's first command fills with a few hands of each session."""
    for file in DEMO_FILES:
        hands = re.split(r"(?m)^(?=Poker\w* Hand #)", file.read_text("utf-8"))
        write(tmp_path / "histories" / file.name, "".join(hands[:4]))
    monkeypatch.chdir(tmp_path)
    # Opening the database costs more than most commands do.
    monkeypatch.setattr(whole, "Database", cache(whole.Database))
    lines = [*"".join(blocks("".join(PAGES.values()), "sh")).splitlines(), *help_examples().values()]
    outcomes = {words: run(db, *words, typed="y\n") for words in dict.fromkeys(map(words_of, lines))}
    assert {words: done.err for words, done in outcomes.items() if done.status} == {}


def test_the_notebook_runs(scenarios, monkeypatch):
    monkeypatch.setenv("TRACKER_DB", str(scenarios.path))
    names = {}
    exec("".join(blocks(PAGES["docs/queries.md"], "python")), names)
    assert (len(names["nothing"]), "--since" in str(names["notes"][0].message)) == (0, True)
    assert names["winnings"]["net"][-1] == scenarios.sessions(kind="cash")["net"].sum()


@pytest.mark.parametrize("page", PAGES)
def test_the_reference_tables_are_current(page):
    assert PAGES[page] == reference.refreshed(PAGES[page]), "run: python -m tests.docs.reference"


def test_every_column_has_a_meaning(db):
    assert db.schema().filter(meaning="").rows() == []


def test_every_method_in_the_manual_exists():
    named = re.findall(
        r"`(\w+)\(", "".join(re.findall(r"^\| .*", PAGES["docs/reference/python.md"], re.MULTILINE))
    )
    assert len(named) > 50
    assert [
        name for name in named if not hasattr(tracker.Database, name) and name not in tracker.__all__
    ] == []


def test_every_room_page_and_setting_is_documented(db):
    routes = [route.path for route in app.create(db.path).routes if "GET" in route.methods]
    wanted = {
        "docs/reference/sites.md": [f"`{format.site}`" for format in formats().values()],
        "docs/reference/stats.md": list(icons.PROFILES),
        "docs/reference/commands.md": [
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
