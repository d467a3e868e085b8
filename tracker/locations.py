"""Where things are on this computer: the database, and the folders that poker clients write to."""

import contextlib
import os
from collections.abc import Iterable
from glob import glob
from pathlib import Path
from string import ascii_uppercase
from typing import Any

from platformdirs import user_data_path, user_documents_path, user_downloads_path

_MOST_LISTED = 500
# A client's place changes with its version, its skin and the system, so each is sought in every place.
_CLIENTS = (
    "PokerStars*/HandHistory",
    "PokerStars*/TournSummary",
    "winamax/documents/accounts/*/history",
    "Winamax Poker/accounts/*/history",
    "CarbonPoker/history",
    "[Pp]arty*/HandHistory",
    "PartyGaming/*/HandHistory",
    "888poker*/HandHistory",
    "PacificPoker/HandHistory",
    "HandHistory",
    *(f"{skin}*/Hand History" for skin in ("Ignition", "Bovada", "Bodog")),
    *(
        f"{skin}*/{folder}"
        for skin in ("ACR", "Americas*Cardroom", "Black*Chip", "True*Poker", "Ya*Poker")
        for folder in ("[Hh]andHistory", "TournamentSummary")
    ),
)
# Its skins have any name. They are sought only among programs, so as not to go through the user's own folders.
_IPOKER = ("*/data/*/History/Data", "*/*/History/Data", "*/History/Data", "*/History/*/Data")
_APPLICATION_DATA = (
    "AppData/*",
    "AppData/Local/Programs",
    "AppData/Local/VirtualStore/Program Files*",
    "Local Settings/Application Data",  # Wine before version 6
    "Application Data",
    "Library/Application Support",
    ".config",
)
_PROGRAMS = ("Program Files*", "Programs", "Poker", "Applications")
# Where Wine, winetricks, Lutris, Bottles, PlayOnLinux, CrossOver and Steam keep a copy of Windows.
_WINE_PREFIXES = (
    ".wine*",
    ".local/share/wineprefixes/*",
    "Games/*",
    ".local/share/bottles/bottles/*",
    ".var/app/com.usebottles.bottles/data/bottles/bottles/*",
    ".PlayOnLinux/wineprefix/*",
    ".cxoffice/*",
    "Library/Application Support/CrossOver/Bottles/*",
    ".steam/steam/steamapps/compatdata/*/pfx",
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
    folder = Path(typed).expanduser().absolute()
    inside = []
    files = 0
    try:
        with os.scandir(folder) as entries:
            for entry in entries:
                with contextlib.suppress(OSError):
                    if entry.is_dir():
                        inside.append(Path(entry))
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


def _within(roots: Iterable[Path], *patterns: str) -> list[Path]:
    """Unlike `Path.glob`, `glob` passes over any folder that cannot be read."""
    found = (root / name for root in roots for pattern in patterns for name in glob(pattern, root_dir=root))  # noqa: PTH207
    return list(filter(_is_ready, found))


def _named_by(*variables: str) -> list[Path]:
    return [Path(os.environ[name] + os.sep) for name in variables if os.environ.get(name)]


def client_folders() -> list[Path]:
    """The usual hand-history folders that exist here, also under Wine."""
    wine = _within([*_named_by("WINEPREFIX"), *_within([Path.home()], *_WINE_PREFIXES)], "drive_c")
    drives = [*(_named_by("SYSTEMDRIVE") or [Path("/")]), *wine]
    homes = [Path.home(), *_within(wine, "users/*")]
    programs = _named_by("LOCALAPPDATA", "APPDATA")
    programs += _within(homes, *_APPLICATION_DATA) + _within(drives, *_PROGRAMS)
    own = [user_documents_path(), user_downloads_path(), *_within(homes, "*Documents", "Downloads")]
    found = _within([*programs, *drives, *homes, *own], *_CLIENTS) + _within(programs, *_IPOKER)
    return sorted({path.resolve() for path in found})  # Wine links its Documents to the user's
