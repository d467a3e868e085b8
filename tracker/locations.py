"""Where things are on this computer: the database, and the folders that poker clients write to."""

import contextlib
import os
from pathlib import Path
from string import ascii_uppercase
from typing import Any

from platformdirs import user_data_path, user_documents_path, user_downloads_path

_MOST_LISTED = 500
# Under the user's application data on Windows and macOS, and under Wine's copy of it.
_IN_APPLICATION_DATA = (
    "PokerStars*/HandHistory",
    "PokerStars*/TournSummary",
    "winamax/documents/accounts/*/history",
    "*/data/*/History/Data",
    "CarbonPoker/history",
    "party*/HandHistory",
)
_IN_DOCUMENTS = (
    "888poker*/HandHistory",
    "PacificPoker/HandHistory",
    "Winamax Poker/accounts/*/history",
    "HandHistory",
)
_IN_HOME = ("Ignition*/Hand History", "Bovada*/Hand History", "Bodog*/Hand History")
_ON_SYSTEM_DRIVE = (
    "ACR Poker/handHistory",
    "ACR Poker/TournamentSummary",
    "AmericasCardroom/handHistory",
    "BlackChipPoker/handHistory",
    "Programs/PartyGaming/PartyPoker/HandHistory",
)


def database_folder(given: str | Path | None = None) -> Path:
    chosen = given or os.environ.get("TRACKER_DB") or user_data_path("hand-history-tracker", appauthor=False)
    return Path(chosen).expanduser().resolve()


def _is_ready(path: Path) -> bool:
    with contextlib.suppress(OSError):  # a drive with no disk in it
        return path.is_dir()
    return False


def browse(typed: str) -> dict[str, Any]:
    """A folder, those in it, and the other places to go from there."""
    folder, inside, files = Path(typed).expanduser().absolute(), [], 0
    try:
        with os.scandir(folder) as entries:
            for entry in entries:
                with contextlib.suppress(OSError):
                    inside += [Path(entry)] * entry.is_dir()
                    files += entry.is_file()
    except (OSError, ValueError):
        files = -1
    drives = [Path(f"{letter}:/") for letter in ascii_uppercase[2:]] if os.name == "nt" else []
    return {
        "folder": folder,
        "above": list(reversed(folder.parents)),
        "inside": sorted(inside, key=lambda path: (path.name.startswith("."), path.name.lower()))[
            :_MOST_LISTED
        ],
        "files": files,
        "places": [
            path
            for path in (Path.home(), user_documents_path(), user_downloads_path(), *drives)
            if _is_ready(path)
        ],
    }


def client_folders() -> list[Path]:
    """The usual hand-history folders that exist here."""
    home = Path.home()
    data = [Path(os.environ[name]) for name in ("LOCALAPPDATA", "APPDATA") if os.environ.get(name)]
    data += [home / "Library/Application Support", home / ".config", *home.glob("AppData/*")]
    data += home.glob(".wine/drive_c/users/*/AppData/*")
    drives = (
        [Path(os.environ.get("SYSTEMDRIVE", "C:") + "/")] if os.name == "nt" else [home / ".wine/drive_c"]
    )
    places = (
        (data, _IN_APPLICATION_DATA),
        ([user_documents_path()], _IN_DOCUMENTS),
        ([home], _IN_HOME),
        (drives, _ON_SYSTEM_DRIVE),
    )
    found = (
        path
        for roots, patterns in places
        for root in roots
        for pattern in patterns
        for path in root.glob(pattern)
    )
    return sorted({path for path in found if path.is_dir()})
