import os
import re
import shutil
import tempfile
import warnings

import pytest

import tracker
from tests.helpers import DEMO_FILES, SAMPLES

# The tests run on every core already.
os.environ.update(OPENBLAS_NUM_THREADS="1", POLARS_MAX_THREADS="1")
PATIENCE = 120_000  # milliseconds. It only ends a hung test; a busy machine can take many seconds over a page


def pytest_sessionstart(session):
    """Workers would each compile the kernels, or wait for the one that does. They start after this."""
    if session.config.getoption("numprocesses", None) and not hasattr(session.config, "workerinput"):
        for hands, samples in (("AhKh QsQd", None), ("AhKh QsQd", 9), ("AhKhQd2d JsTs9c8c", 9)):
            tracker.equity(hands.split(), samples=samples)
        with (
            tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
            tracker.open(folder) as db,
            warnings.catch_warnings(action="ignore", category=tracker.Note),
        ):
            db.import_paths(SAMPLES / "pokerstars/scenarios_cash.txt")
            db.review()
            db.ranges(position="BTN")
        tracker.solve("2c3d7h8s", "AA", "KK", 1, 1)


@pytest.fixture(autouse=True, scope="session")
def _own_surroundings(tmp_path_factory):
    """No test may touch the user's database, or depend on their zone or terminal."""
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # else each process that a test starts compiles us again
    os.environ.update(
        TRACKER_DB=str(tmp_path_factory.mktemp("default") / "db"), TZ="UTC", COLUMNS="80", NO_COLOR="1"
    )


@pytest.fixture(autouse=True, scope="session")
def _derived_once():
    """Planning the SQL of the facts is most of a small import, and many tests import the same hands."""
    from tracker.store import facts

    known = {}

    def derive(raw, whole=facts.derive):
        paths = raw["raw_hands"]["source_file"]
        if not 0 < len(paths) < 500:
            return whole(raw)
        read = raw | {"raw_hands": raw["raw_hands"].drop_columns("source_file")}
        content = [table.to_pydict() for table in read.values()]
        key = hash(repr((content, facts.definitions.sql)))  # a test may put other SQL in its place
        if key not in known:
            known[key] = whole(raw)
        hands = known[key]["hands"]
        at = hands.column_names.index("source_file")
        return known[key] | {"hands": hands.set_column(at, "source_file", paths.cast(hands[at].type))}

    with pytest.MonkeyPatch.context() as patched:
        patched.setattr(facts, "derive", derive)
        yield


@pytest.fixture(autouse=True, scope="module")
def _few_play_outs(request):
    """Outside the coach's own tests, values need only be there."""
    from tracker.coach import valuing

    with pytest.MonkeyPatch.context() as patched:
        if request.path.parent.name != "coach":
            patched.setattr(valuing, "_DRAWS", dict.fromkeys(valuing._DRAWS, (8, 16)))
            patched.setattr(valuing, "_MOST_DRAWS", 32)
        yield


@pytest.fixture
def db(tmp_path):
    with tracker.open(tmp_path / "db") as empty:
        yield empty


@pytest.fixture(scope="session")
def demo(tmp_path_factory):
    """The demo's month. Tests that change it take `demo_copy`."""
    with tracker.open(tmp_path_factory.mktemp("demo") / "db") as filled:
        filled.configure({"time_zone": "UTC"})
        filled.import_paths(*DEMO_FILES)
        yield filled


@pytest.fixture
def demo_copy(demo, tmp_path):
    with tracker.open(
        shutil.copytree(demo.path, tmp_path / "copy", ignore=shutil.ignore_patterns("*.lock"))
    ) as copy:
        yield copy


@pytest.fixture
def few_decisions(monkeypatch):
    """The coach sees only the latest decisions asked for. All of the demo's take a minute to value."""
    from tracker.coach.reviews import Decisions

    def shortened(decisions, *arguments, whole=Decisions.__init__, **options):
        whole(decisions, *arguments, **options)
        decisions.rows = decisions.rows.sort("hour", "hand_key", "step").tail(80)

    monkeypatch.setattr(Decisions, "__init__", shortened)


@pytest.fixture(scope="session")
def scenarios(tmp_path_factory):
    """The eight scenario hands, as PokerStars writes them."""
    with tracker.open(tmp_path_factory.mktemp("scenarios") / "db") as filled:
        filled.configure({"time_zone": "UTC"})
        filled.import_paths(*(SAMPLES / "pokerstars").glob("scenarios_*"))
        yield filled


@pytest.fixture(scope="session")
def browser():
    chromium = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if not chromium:
        pytest.skip("Chromium is not on the PATH")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE)
    quiet = [
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--disable-quic",
        "--no-first-run",
    ]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=quiet)


@pytest.fixture
def page(browser):
    """Fails the test on a console error, or a request that would leave this computer."""
    context, faults = browser.new_context(viewport={"width": 1280, "height": 900}), []
    context.set_default_timeout(PATIENCE)

    def refuse(route):
        faults.append(route.request.url)
        route.abort()

    # Handlers run only during a Playwright call, so a routed local request would hang while a test waits.
    context.route(re.compile(r"^(?!file:|http://127\.0\.0\.1:)"), refuse)
    context.on("console", lambda message: message.type == "error" and faults.append(message.text))
    context.on("weberror", lambda error: faults.append(error.error))
    yield context.new_page()
    context.close()
    assert faults == []
