"""From an icon to the app, and out again."""

import os
import plistlib
import shlex
import subprocess
import sys
import urllib.request

import pytest

from tests.helpers import CASH, eventually, run, write
from tracker import shortcuts

pytestmark = pytest.mark.slow

# A stand-in for the user's browser, which notes each address that it is given.
BROWSER = "import sys, pathlib; pathlib.Path(sys.argv[1]).open('a').write(sys.argv[2] + chr(10))"


def test_a_second_launch_shows_the_first_and_the_page_can_quit_it(db, tmp_path):
    db.import_paths(write(tmp_path / "a.txt", CASH))
    opened = write(tmp_path / "opened.txt", "")
    browser = shlex.join([sys.executable, str(write(tmp_path / "browser.py", BROWSER)), str(opened)])
    options = {
        "env": os.environ | {"BROWSER": f"{browser} %s"},
        "stdin": subprocess.DEVNULL,
        "stdout": subprocess.DEVNULL,
        "stderr": subprocess.DEVNULL,
    }
    command = shortcuts.without_console("app", "--db", str(db.path))
    with subprocess.Popen(command, **options) as first:
        try:
            address = eventually(opened.read_text).strip()
            assert subprocess.run(command, check=False, **options).returncode == 0
            assert opened.read_text().split() == [address] * 2
            local = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            assert b"+$" in local.open(f"{address}/sessions").read()
            assert b"has stopped" in local.open(f"{address}/quit", b"").read()
            assert first.wait(60) == 0
        finally:
            first.terminate()


def test_the_shortcut_names_this_python_and_this_database(db, tmp_path):
    (made,) = run(db, "shortcut", "--folder", tmp_path, "--format", "json").json["files"]
    if sys.platform == "win32":
        data = (tmp_path / made).read_bytes()
        assert (
            data[:4],
            f"tracker app --db {db.path}".encode("utf-16-le") in data,
            b"pythonw.exe" in data,
        ) == (b"L\0\0\0", True, True)
    else:
        assert str(db.path) in "".join(path.read_text() for path in tmp_path.rglob("*") if path.is_file())


def test_awkward_paths_survive_in_other_systems_shortcuts(tmp_path):
    command = ["/opt/my python/bin/python", "--db", '/home/a "b"/$5 100%']
    entry = shortcuts.desktop_entry(tmp_path, command).read_text()
    assert r'''Exec="/opt/my python/bin/python" "--db" "/home/a \\"b\\"/\\$5 100%%"''' in entry
    contents = shortcuts.mac_bundle(tmp_path, command) / "Contents"
    script = contents / "MacOS" / plistlib.loads((contents / "Info.plist").read_bytes())["CFBundleExecutable"]
    assert shlex.split(script.read_text().splitlines()[1])[1:4] == command
