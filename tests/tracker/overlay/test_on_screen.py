"""The real command, under Xvfb and a window manager, over stand-in tables."""

import contextlib
import os
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

from tests.generator import layouts, tables
from tests.helpers import TRACKER, append, eventually
from tracker.overlay.matching import Box
from tracker.store import annotations

pytestmark = pytest.mark.skipif(
    not (find_spec("PySide6") and all(map(shutil.which, ("Xvfb", "openbox", "xdotool")))),
    reason="needs the overlay extra, Xvfb, openbox and xdotool",
)


class Desktop:
    def __init__(self, stack, home):
        from Xlib.display import Display

        self._stack = stack
        self.environment = os.environ | {
            "WAYLAND_DISPLAY": "",
            "XDG_SESSION_TYPE": "x11",
            "QT_QPA_PLATFORM": "xcb",
            "XAUTHORITY": str(home / "none"),
        }
        number = self.start(
            "Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1700x1000x24"
        ).stdout.readline()
        self.environment["DISPLAY"] = f":{number.strip()}"
        self.start("openbox")
        self._display = Display(self.environment["DISPLAY"])
        stack.callback(self._display.close)
        eventually(lambda: self.do("get_num_desktops"))

    def start(self, *command):
        process = self._stack.enter_context(
            subprocess.Popen(command, env=self.environment, stdout=subprocess.PIPE, text=True)
        )
        self._stack.callback(process.terminate)
        return process

    def do(self, *words):
        return subprocess.run(
            ["xdotool", *map(str, words)], env=self.environment, capture_output=True, text=True, check=False
        ).stdout.strip()

    def find(self, title):
        return eventually(lambda: self.do("search", "--onlyvisible", "--name", title))

    def table(self, title, left):
        process = self.start(sys.executable, Path(__file__).with_name("stand_in.py"), title)
        window = self.find(title[:5])
        self.do("windowmove", "--sync", window, left, 40)
        return process, window

    def panels(self):
        """Windows that bypass the window manager, from left to right."""
        from Xlib.error import XError

        found = []
        for window in self._display.screen().root.query_tree().children:
            with contextlib.suppress(XError):
                state, box = window.get_attributes(), window.get_geometry()
                if state.override_redirect and state.map_state and box.width > 60:
                    found.append(Box(box.x, box.y, box.width, box.height))
        return sorted(found)

    def wait_for(self, panels):
        return eventually(lambda: len(found := self.panels()) == panels and [found])[0]


@pytest.mark.slow
def test_panels_attach_follow_hide_and_remember(db, tmp_path):
    folder = tmp_path / "in"
    folder.mkdir()
    db.configure({"hud.mucked_seconds": 0})
    with contextlib.ExitStack() as stack:
        desktop = Desktop(stack, tmp_path)
        client, larch = desktop.table("Larch - $0.25/$0.50 USD - No Limit Hold'em", 20)
        other, rowan = desktop.table("Rowan - $0.25/$0.50 USD - No Limit Hold'em", 900)
        desktop.start(*TRACKER, "overlay", "--db", db.path, "--watch", folder)
        control = desktop.find("hand-history-tracker overlay")
        desktop.do("windowmove", "--sync", control, 1250, 690, "windowactivate", "--sync", larch)
        for n, (name, size) in enumerate((("Larch", 6), ("Rowan", 2))):
            append(
                folder / f"{name}.txt",
                layouts.pokerstars(next(tables.cash_table(n, table=name, size=size, first_id=n + 1))),
            )
        first = desktop.wait_for(8)
        assert desktop.do("getactivewindow") == larch

        desktop.do("mousemove", 400, 300, "click", 1)
        assert client.stdout.readline() == "click\n"

        desktop.do("windowmove", larch, 50, 140)
        eventually(
            lambda: (
                desktop.panels()[:6]
                == [box._replace(left=box.left + 30, top=box.top + 100) for box in first[:6]]
            )
        )
        lowest = max(box.top for box in desktop.panels()[:6])
        desktop.do("windowsize", larch, 760, 720)
        eventually(lambda: max(box.top for box in desktop.panels()[:6]) > lowest + 150)

        held = desktop.panels()[0]
        desktop.do("mousemove", held.left + 30, held.top + 10, "mousedown", 1, "sleep", 0.2)
        desktop.do("mousemove_relative", 90, 20, "sleep", 0.2, "mouseup", 1)
        eventually(
            lambda: any(key.startswith("hud/spots/pokerstars/6/") for key in annotations.remembered(db.path))
        )
        assert desktop.do("getactivewindow") == larch
        desktop.do("mousemove", 5, 5, "windowminimize", larch)
        desktop.wait_for(2)
        desktop.do("windowactivate", larch)
        eventually(
            lambda: any(
                abs(box.left - held.left - 90) <= 1 and abs(box.top - held.top - 20) <= 1
                for box in desktop.panels()
            )
        )

        desktop.do("windowsize", rowan, 900, 800, "windowmove", rowan, 0, 60, "windowactivate", rowan)
        desktop.wait_for(2)
        other.terminate()
        seat = desktop.wait_for(6)[0]

        desktop.do("mousemove", seat.left + 20, seat.top + 10, "click", 3)
        eventually(lambda: [box for box in desktop.panels() if box.height > 200])
        desktop.do("key", "--delay", 100, *["Down"] * 4, "Return")  # Rotate clockwise
        eventually(lambda: annotations.remembered(db.path).get("hud/seats/pokerstars/6", {}).get("turn") == 1)
        client.terminate()
        desktop.wait_for(0)
