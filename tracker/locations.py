"""Where things are on this computer: the database, and the folders that poker clients write to."""

import os
from pathlib import Path

from platformdirs import user_data_path, user_documents_path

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
