"""The HUD drawn over a client's table windows. Its data comes from `tracker.live`, as the HUD page's does."""

import contextlib
import os
import subprocess
import sys
import threading
from collections.abc import Callable, Sequence
from importlib.util import find_spec
from pathlib import Path

import psutil

from tracker import shortcuts
from tracker.errors import TrackerError

_INSTEAD = (
    "The HUD page shows the same numbers in a browser: run `tracker serve --watch FOLDER` and open /hud."
)
_TRY_QT = "from PySide6.QtWidgets import QApplication; QApplication([])"


def obstacle() -> str | None:
    """Why the overlay cannot run here, and what to do about it."""
    if not all(
        map(find_spec, ("PySide6", {"win32": "ctypes", "darwin": "Quartz"}.get(sys.platform, "Xlib")))
    ):
        return 'The overlay needs its extra. In the project\'s folder, run: pip install ".[overlay]"'
    if sys.platform not in ("win32", "darwin"):
        if os.environ.get("WAYLAND_DISPLAY") or os.environ.get("XDG_SESSION_TYPE") == "wayland":
            return (
                "Wayland lets no program see or draw over another's windows. "
                "Log in to an X11 session to use the overlay."
            )
        if not os.environ.get("DISPLAY"):
            return "There is no display to draw on. Run the overlay on the desktop where your client is."
        # Qt aborts the whole process when it cannot start, so it is tried in another one first.
        tried = subprocess.run([sys.executable, "-c", _TRY_QT], capture_output=True, text=True, check=False)
        if tried.returncode:
            said = next((line for line in tried.stderr.splitlines() if "qt." in line or "Error" in line), "")
            return (
                f"Qt could not open the display ({said}). Check DISPLAY, "
                "and install libxcb-cursor0 and libegl1."
            )
    return None


class OverlayProcess:
    """The overlay, as the app starts and stops it."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._process: subprocess.Popen[bytes] | None = None
        self.failure = ""  # why it last ended, unless it was told to

    @property
    def running(self) -> bool:
        return self._process is not None

    def start(self) -> None:
        if problem := obstacle():
            raise TrackerError(f"{problem} The HUD page shows the same numbers.")
        if not self.running:
            command = shortcuts.without_console("overlay", "--db", str(self._folder))
            self.failure = ""
            self._process = subprocess.Popen(
                command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
            )
            threading.Thread(target=self._follow, args=[self._process], daemon=True).start()

    def _follow(self, process: "subprocess.Popen[bytes]") -> None:
        """It has no console, so its last words are kept for the HUD page."""
        said = process.communicate()[1].decode(errors="replace").strip().rpartition("\n")[2]
        if process is self._process:
            if process.returncode:
                self.failure = f"The overlay has stopped. {said or f'Its status was {process.returncode}.'}"
            self._process = None

    def stop(self) -> None:
        process, self._process = self._process, None
        if process:
            # In a virtual environment on Windows, the process that we started only launches the real one.
            with contextlib.suppress(psutil.Error):
                for child in psutil.Process(process.pid).children():
                    child.terminate()
            process.terminate()
            process.wait()


def start(folder: Path, watch: Sequence[Path], on_trouble: Callable[[str], None]) -> None:
    if problem := obstacle():
        raise TrackerError(f"{problem} {_INSTEAD}")
    # Other programs' windows are measured in real pixels, so ours must be too.
    os.environ["QT_ENABLE_HIGHDPI_SCALING"] = "0"
    from tracker.overlay.controller import run

    run(folder, watch, on_trouble)
