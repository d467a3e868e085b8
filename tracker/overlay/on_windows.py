"""Top-level windows on Windows. Nothing here sets the DPI mode: that is left to Qt."""

import ctypes
import sys
from ctypes import wintypes

from tracker.overlay.matching import Box, Window

assert sys.platform == "win32"
_FRAME, _CLOAKED = 9, 14  # DWM attributes
_EXTENDED_STYLE, _CLICKS_PASS_THROUGH = -20, 0x20
_user, _dwm = ctypes.WinDLL("user32"), ctypes.WinDLL("dwmapi")


def _ask_dwm(handle: wintypes.HWND, attribute: int, answer: wintypes.DWORD | wintypes.RECT) -> bool:
    return not _dwm.DwmGetWindowAttribute(handle, attribute, ctypes.byref(answer), ctypes.sizeof(answer))


def _described(number: int) -> Window | None:
    handle = wintypes.HWND(number)
    title = ctypes.create_unicode_buffer(512)
    # The stored title, which a hung program, or our own busy thread, cannot keep us waiting for.
    if not _user.IsWindowVisible(handle) or not _user.InternalGetWindowText(handle, title, len(title)):
        return None
    if _user.GetWindowLongW(handle, _EXTENDED_STYLE) & _CLICKS_PASS_THROUGH:  # another program's overlay
        return None
    cloaked, box = wintypes.DWORD(), wintypes.RECT()
    _ask_dwm(handle, _CLOAKED, cloaked)  # on another virtual desktop, or suspended
    if not _ask_dwm(handle, _FRAME, box):  # without the invisible border
        _user.GetWindowRect(handle, ctypes.byref(box))
    area = Box(box.left, box.top, box.right - box.left, box.bottom - box.top)
    return Window(number, title.value, area, bool(cloaked.value or _user.IsIconic(handle)))


def windows() -> list[Window]:
    handles: list[int] = []

    def note(handle: int, _: int) -> bool:
        handles.append(handle)
        return True

    _user.EnumWindows(ctypes.WINFUNCTYPE(wintypes.BOOL, wintypes.HWND, wintypes.LPARAM)(note), 0)
    return list(filter(None, map(_described, handles)))
