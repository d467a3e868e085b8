"""Windows on macOS, from one call to the window server, which lists them from the front."""

import Quartz

from tracker.errors import TrackerError
from tracker.overlay.matching import Box, Window

_PERMISSION = (
    "macOS shows other programs' window titles only with the Screen Recording permission. Allow it under "
    "System Settings, Privacy & Security, and start the overlay again. Nothing is recorded."
)


def windows() -> list[Window]:
    if not Quartz.CGPreflightScreenCaptureAccess():
        Quartz.CGRequestScreenCaptureAccess()  # asks the user, the first time
        raise TrackerError(_PERMISSION)
    options = Quartz.kCGWindowListOptionOnScreenOnly | Quartz.kCGWindowListExcludeDesktopElements
    return [
        Window(
            each["kCGWindowNumber"],
            each.get("kCGWindowName") or each.get("kCGWindowOwnerName") or "",
            Box(*(round(each["kCGWindowBounds"][side]) for side in ("X", "Y", "Width", "Height"))),
            False,
        )
        for each in Quartz.CGWindowListCopyWindowInfo(options, Quartz.kCGNullWindowID) or ()
        if each["kCGWindowLayer"] == 0
        and each["kCGWindowAlpha"] > 0  # menus, the Dock and our panels are higher
    ]
