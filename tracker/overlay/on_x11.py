"""Windows under an X11 window manager."""

import contextlib
from functools import cache
from typing import Any

from Xlib import X
from Xlib.display import Display
from Xlib.error import XError

from tracker.overlay.matching import Box, Window


@cache
def _display() -> Any:
    return Display()


def _property(window: Any, name: str) -> Any:
    found = window.get_full_property(_display().get_atom(name), X.AnyPropertyType)
    return found.value if found else None


def windows() -> list[Window]:
    root, found = _display().screen().root, []
    for number in reversed(_property(root, "_NET_CLIENT_LIST_STACKING") or ()):
        window = _display().create_resource_object("window", number)
        with contextlib.suppress(XError):  # it closed while it was being asked about
            title = _property(window, "_NET_WM_NAME") or _property(window, "WM_NAME") or b""
            size = window.get_geometry()
            corner = root.translate_coords(window, 0, 0)
            is_hidden = window.get_attributes().map_state != X.IsViewable  # minimised, or on another desktop
            box = Box(corner.x, corner.y, size.width, size.height)
            found.append(Window(number, title.decode("utf-8", "replace"), box, is_hidden))
    return found
