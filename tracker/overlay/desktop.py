"""The desktop's windows that can be seen or are minimised, from the top down. Each system is asked directly."""

import sys
from collections.abc import Callable

from tracker.overlay.matching import Window


def lister() -> Callable[[], list[Window]]:
    if sys.platform == "win32":
        from tracker.overlay.on_windows import windows
    elif sys.platform == "darwin":
        from tracker.overlay.on_macos import windows
    else:
        from tracker.overlay.on_x11 import windows
    return windows
