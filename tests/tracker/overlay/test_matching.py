import importlib
import sys
from unittest import mock

import pytest

from tests.helpers import eventually, run
from tracker import overlay
from tracker.errors import TrackerError
from tracker.overlay.matching import Box, Window, attach, is_visible
from tracker.overlay.polling import Poll

BOX = Box(0, 0, 800, 600)


def table(name, tournament=None, file="a.txt"):
    return {"table_name": name, "tournament_id": tournament, "source_file": file}


def windows(*titles):
    return [Window(n, title, BOX, False) for n, title in enumerate(titles)]


@pytest.mark.parametrize(
    ("hand", "right", "wrong"),
    [
        (
            table("Larch"),
            "Larch - $0.25/$0.50 USD - No Limit Hold'em - Logged In as Hero",
            ["Larch II - $0.25/$0.50 USD", "Larchwood - $1/$2", "HH Larch.txt - Notepad"],
        ),
        (
            table("Arneb", file="C:\\h\\HH20250822 Arneb #2 - 0,01 €.txt"),
            "Arneb #2 - €0.01/€0.02 EUR",
            ["Arneb - €0.01/€0.02 EUR", "Arneb #21 - €0.01/€0.02 EUR"],
        ),
        (
            table("390 12", "390"),
            "$11 Turbo - Blinds 100/200 - Tournament 390 Table 12",
            ["Tournament 390 Lobby", "Tournament 3901 Table 12", "Tournament 390 Table 1"],
        ),
        (
            table("Expresso(112)#0", "112"),
            "Winamax Expresso(112)(#0) - 10/20",
            ["Winamax Expresso(113)(#0) - 10/20"],
        ),
        (
            table("Casablanca 02"),
            "Winamax Casablanca 02 / 0,01-0,02 NL Holdem",
            ["Winamax Casablanca / 0,01-0,02"],
        ),
        (table("NLHGold7"), "NLHGold7 - $0.25 / $0.50", ["NLHGold71 - $0.25 / $0.50"]),
    ],
)
def test_a_table_finds_its_own_window(hand, right, wrong):
    assert attach({"t": hand}, windows(*wrong, right), {})["t"].title == right


@pytest.mark.parametrize(
    "title", ["Winamax Casablanca 02 / 0,01-0,02 NL Holdem", "Casablanca 02 (0.01€/0.02€)", "Casablanca 12"]
)
def test_a_numbered_table_is_another_table(title):
    assert attach({"t": table("Casablanca")}, windows(title), {}) == {}
    assert list(attach({"t": table("Casablanca")}, windows("Casablanca 0,01 €/0,02 €"), {})) == ["t"]


def test_a_failure_to_list_windows_is_told_and_passes():
    answers = iter([OSError("the display went away"), *[["Larch"]] * 999])
    seen = []

    def ask():
        seen.append(poll.trouble)
        if isinstance(answer := next(answers), OSError):
            raise answer
        return answer

    poll = Poll(ask, [])
    eventually(lambda: poll.answer == ["Larch"])
    poll.close()
    assert (seen[1], poll.trouble) == ("the display went away", "")


def test_on_macos_one_call_lists_the_windows_and_a_missing_permission_is_named(monkeypatch):
    def window(number, layer, name):
        bounds = {"X": 1.0, "Y": 2.0, "Width": 30.0, "Height": 40.0}
        return {
            "kCGWindowNumber": number,
            "kCGWindowLayer": layer,
            "kCGWindowAlpha": 1,
            "kCGWindowName": name,
            "kCGWindowBounds": bounds,
        }

    quartz = mock.MagicMock()
    quartz.CGWindowListCopyWindowInfo.return_value = [
        window(1, 25, "Menubar"),
        window(3, 0, "Mail"),
        window(2, 0, "Larch"),
    ]
    with mock.patch.dict(sys.modules, {"Quartz": quartz}):
        on_macos = importlib.import_module("tracker.overlay.on_macos")
    assert on_macos.windows() == [
        Window(3, "Mail", Box(1, 2, 30, 40), False),
        Window(2, "Larch", Box(1, 2, 30, 40), False),
    ]
    quartz.CGPreflightScreenCaptureAccess.return_value = False
    with pytest.raises(TrackerError, match="Screen Recording"):
        on_macos.windows()


def test_a_window_picked_by_hand_wins_and_serves_one_table():
    found = attach({"a": table("Larch"), "b": table("Rowan")}, windows("Larch - $1/$2", "Other"), {"b": 0})
    assert {id: window.handle for id, window in found.items()} == {"b": 0}


def test_only_what_another_window_covers_is_hidden():
    cover, own = Window(1, "Mail", Box(0, 0, 300, 300), False), Window(2, "Larch", BOX, False)
    assert [is_visible(Box(x, 10, 50, 50), own, [cover, own]) for x in (10, 400)] == [False, True]
    assert is_visible(Box(10, 10, 50, 50), own, [own, cover])


@pytest.mark.skipif(sys.platform != "linux", reason="displays are named in the environment only on Linux")
@pytest.mark.parametrize(
    ("installed", "variables", "words"),
    [
        (False, {}, ".[overlay]"),
        (True, {}, "no display"),
        (True, {"WAYLAND_DISPLAY": "wayland-0"}, "Wayland"),
    ],
)
def test_where_it_cannot_run_it_points_to_the_hud_page(db, monkeypatch, installed, variables, words):
    monkeypatch.setattr(overlay, "find_spec", lambda name: installed)
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "XDG_SESSION_TYPE"):
        monkeypatch.setenv(name, variables.get(name, ""))
    done = run(db, "overlay")
    assert (done.status, words in done.err, "tracker serve" in done.err) == (1, True, True)
