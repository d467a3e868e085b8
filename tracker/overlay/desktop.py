"""The desktop's windows, from the top down."""

import contextlib
import sys
from collections.abc import Collection

import pywinctl

from tracker.overlay.matching import Box, Window


def windows(ours: Collection[int]) -> list[Window]:
    listed = pywinctl.getAllWindows()
    if sys.platform == "darwin":  # it tells no stacking order, only which window is in front
        active = pywinctl.getActiveWindow()
        listed.sort(key=lambda window: window != active)
    elif sys.platform != "win32":  # X11 lists from the bottom up
        listed.reverse()
    found = []
    for window in listed:
        # A window can close while it is being asked about, and each system then raises its own error.
        with contextlib.suppress(Exception):
            handle = window.title if sys.platform == "darwin" else window.getHandle()
            if window.title and handle not in ours:
                hidden = window.isMinimized or not window.isVisible
                found.append(Window(handle, window.title, Box(*map(int, window.box)), hidden))
    return found
