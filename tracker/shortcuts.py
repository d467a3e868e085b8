"""An icon that runs `tracker app` with no console, in each system's own form."""

import ctypes
import os
import platform
import plistlib
import re
import shlex
import subprocess
import sys
import uuid
from collections.abc import Sequence
from pathlib import Path

from platformdirs import user_data_path, user_desktop_path

NAME = "Hand History Tracker"
_ABOUT = "Your poker hands: results, review and HUD"
_SHELL_LINK, _LINK_INTERFACE, _FILE_INTERFACE = (
    uuid.UUID(f"{start}-0000-0000-c000-000000000046").bytes_le
    for start in ("00021401", "000214f9", "0000010b")
)
# Places in IShellLinkW's and IPersistFile's tables of methods.
_QUERY, _RELEASE, _SAVE, _SET_DESCRIPTION, _SET_FOLDER, _SET_ARGUMENTS, _SET_PATH = 0, 2, 6, 7, 9, 11, 20


def without_console(*arguments: str) -> list[str]:
    """The command that runs the tracker. `-P` keeps the working folder's files from standing in for ours."""
    python = Path(sys.executable)
    quiet = python.with_name("pythonw.exe")
    return [str(quiet if quiet.exists() else python), "-P", "-m", "tracker", *arguments]


def make(database: Path, folder: Path | None = None) -> list[Path]:
    if sys.platform == "win32":
        write = _windows_link
        menu = Path(os.environ["APPDATA"], "Microsoft/Windows/Start Menu/Programs")
    elif sys.platform == "darwin":
        write, menu = mac_bundle, Path.home() / "Applications"
    else:
        write = desktop_entry
        menu = user_data_path() / "applications"
    places = (
        [folder.expanduser().resolve()] if folder else [menu, *filter(Path.is_dir, [user_desktop_path()])]
    )
    for place in places:
        place.mkdir(parents=True, exist_ok=True)
    return [write(place, without_console("app", "--db", str(database))) for place in places]


def _windows_link(folder: Path, command: Sequence[str]) -> Path:
    path = folder / f"{NAME}.lnk"
    if sys.platform == "win32":

        def call(interface: ctypes.c_void_p, method: int, *values: object) -> None:
            table = ctypes.cast(interface, ctypes.POINTER(ctypes.POINTER(ctypes.c_void_p))).contents
            kinds = [ctypes.c_wchar_p if isinstance(value, str) else ctypes.c_void_p for value in values]
            ctypes.WINFUNCTYPE(ctypes.HRESULT, ctypes.c_void_p, *kinds)(table[method])(interface, *values)

        ole = ctypes.OleDLL("ole32")
        link = ctypes.c_void_p()
        file = ctypes.c_void_p()
        ole.CoInitialize(None)
        ole.CoCreateInstance(_SHELL_LINK, None, 1, _LINK_INTERFACE, ctypes.byref(link))
        call(link, _SET_PATH, command[0])
        call(link, _SET_ARGUMENTS, subprocess.list2cmdline(command[1:]))
        call(link, _SET_FOLDER, str(Path.home()))
        call(link, _SET_DESCRIPTION, _ABOUT)
        call(link, _QUERY, _FILE_INTERFACE, ctypes.byref(file))
        call(file, _SAVE, str(path), 1)
        for each in (file, link):
            call(each, _RELEASE)
    return path


def mac_bundle(folder: Path, command: Sequence[str]) -> Path:
    bundle = folder / f"{NAME}.app"
    script = bundle / "Contents/MacOS/launch"
    script.parent.mkdir(parents=True, exist_ok=True)
    # In the background, since macOS does not run a bundle again while it is still running.
    script.write_text(f"#!/bin/sh\nnohup {shlex.join(command)} >/dev/null 2>&1 &\n", "utf-8")
    script.chmod(0o755)
    about = {
        "CFBundleExecutable": script.name,
        "CFBundleName": NAME,
        "CFBundlePackageType": "APPL",
        # Finder cannot tell a script's processor, and would start it under Rosetta. Ours comes first.
        "LSArchitecturePriority": list(dict.fromkeys([platform.machine(), "arm64", "x86_64"])),
        "LSUIElement": True,
    }
    (bundle / "Contents/Info.plist").write_bytes(plistlib.dumps(about))
    return bundle


def desktop_entry(folder: Path, command: Sequence[str]) -> Path:
    # The format undoes backslashes twice, and has field codes that start with a percent sign.
    words = (
        re.sub(r'["`$\\]', r"\\\g<0>", word).replace("\\", "\\\\").replace("%", "%%") for word in command
    )
    fields = {
        "Type": "Application",
        "Name": NAME,
        "Comment": _ABOUT,
        "Exec": " ".join(f'"{word}"' for word in words).replace("\n", r"\n"),
        "Icon": "applications-games",
        "Terminal": "false",
        "Categories": "Game;CardGame;",
    }
    path = folder / "hand-history-tracker.desktop"
    path.write_text(
        "[Desktop Entry]\n" + "".join(f"{key}={value}\n" for key, value in fields.items()), "utf-8"
    )
    path.chmod(0o755)
    return path
