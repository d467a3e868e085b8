"""The real command over stand-in tables. `tests/tracker/overlay/test_on_screen.py` does this for X11."""

import contextlib
import ctypes
import subprocess
import sys
from importlib.util import find_spec

import pytest

from tests.generator import layouts, tables
from tests.helpers import ROOT, TRACKER, append, eventually

pytestmark = pytest.mark.skipif(
    sys.platform != "win32" or not find_spec("PySide6"), reason="needs Windows and the overlay extra"
)
_HIDE, _MINIMISE, _RESTORE, _KEEP_SIZE, _EXTENDED_STYLE, _TOOL_WINDOW = 0, 6, 9, 1, -20, 0x80


def test_panels_attach_follow_and_hide(db, tmp_path):
    from tracker.overlay.on_windows import windows

    user = ctypes.WinDLL("user32")
    db.configure({"hud.mucked_seconds": 0})

    def start(*command):
        quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        stack.callback(stack.enter_context(subprocess.Popen(command, **quiet)).terminate)

    def found(title):
        return eventually(
            lambda: next((window.handle for window in windows() if title in window.title), None), 180
        )

    def panels():
        return sorted(
            w.box for w in windows() if user.GetWindowLongW(w.handle, _EXTENDED_STYLE) & _TOOL_WINDOW
        )

    def wait_for(many):
        eventually(lambda: len(panels()) == many, 180)
        return panels()

    with contextlib.ExitStack() as stack:
        for title in ("Larch - $0.25/$0.50 USD - No Limit Hold'em", "Mail"):
            start(sys.executable, ROOT / "tests/tracker/overlay/stand_in.py", title)
        (tmp_path / "in").mkdir()
        start(*TRACKER, "overlay", "--db", db.path, "--watch", tmp_path / "in")
        table, mail = found("Larch"), found("Mail")
        user.SetWindowPos(found("hand-history-tracker overlay"), 0, 1250, 690, 0, 0, _KEEP_SIZE)
        for window in (table, mail):
            user.SetWindowPos(window, 0, 20, 40, 0, 0, _KEEP_SIZE)
        user.ShowWindow(mail, _HIDE)  # above the table, but invisible
        append(tmp_path / "in/Larch.txt", layouts.pokerstars(next(tables.cash_table(0))))
        first = wait_for(6)

        user.SetWindowPos(table, 0, 50, 140, 0, 0, _KEEP_SIZE)
        eventually(lambda: panels() == [box._replace(left=box.left + 30, top=box.top + 100) for box in first])
        user.ShowWindow(table, _MINIMISE)
        wait_for(0)
        user.ShowWindow(table, _RESTORE)
        wait_for(6)
