import os

import pytest

from tracker import locations

BOTTLE = "home/.var/app/com.usebottles.bottles/data/bottles/bottles/Poker"
CLIENTS = [
    "home/AppData/Local/PokerStars.FR/HandHistory",
    "home/AppData/Local/Redbet Poker/data/ann/History/Data",
    "home/AppData/Roaming/winamax/documents/accounts/ann/history",
    "home/Documents/888poker/HandHistory",
    "home/Downloads/AmericasCardroom/handHistory",
    "home/Downloads/ACR Poker/TournamentSummary",
    "home/Ignition Casino Poker/Hand History",
    "home/Library/Application Support/Ignition Casino Poker/Hand History",
    "home/Library/Application Support/PMU Poker/ann/History/Data",
    "drive/ACR Poker/handHistory",
    "drive/Applications/BlackChipPoker/handHistory",
    "drive/Ignition/Hand History",
    "drive/Poker/Titan Poker/History/ann/Data",
    "drive/Program Files (x86)/Betfair Poker/data/ann/History/Data",
    "drive/Programs/PartyGaming/PartyPoker/HandHistory",
    "home/.wine/drive_c/users/ann/Bovada.lv Poker/Hand History",
    "home/.wine/drive_c/users/ann/Documents/888poker/HandHistory",
    "home/.wine-stars/drive_c/users/ann/Local Settings/Application Data/PokerStars/TournSummary",
    f"{BOTTLE}/drive_c/ACR Poker/handHistory",
    "prefix [1]/drive_c/users/ann/AppData/Local/PokerStars/HandHistory",
]


@pytest.fixture
def computer(tmp_path, monkeypatch):
    places = {"HOME": "home", "USERPROFILE": "home", "SYSTEMDRIVE": "drive", "WINEPREFIX": "prefix [1]"}
    for name, place in (places | {"LOCALAPPDATA": "home/AppData/Local", "APPDATA": "missing"}).items():
        monkeypatch.setenv(name, str(tmp_path / place))
    monkeypatch.setattr(locations, "user_documents_path", lambda: tmp_path / "home/Documents")
    monkeypatch.setattr(locations, "user_downloads_path", lambda: tmp_path / "home/Downloads")
    for name in [*CLIENTS, "home/Documents/School/History/Data", "home/AppData/Local/Browser/History"]:
        (tmp_path / name).mkdir(parents=True)
    return tmp_path.resolve()


def test_each_clients_folder_is_found_and_no_other(computer):
    assert locations.client_folders() == sorted(computer / name for name in CLIENTS)


@pytest.mark.skipif(os.name == "nt", reason="links need an administrator")
def test_a_linked_folder_is_listed_once_and_a_broken_link_is_passed_over(computer):
    user = computer / "home/.wine/drive_c/users/ann"
    (user / "My Documents").symlink_to(computer / "home/Documents")
    (user / "Downloads").symlink_to(user / "Downloads")
    assert len(locations.client_folders()) == len(CLIENTS)
