"""From an icon to the app, and out again."""

import os
import plistlib
import re
import shlex
import subprocess
import sys
import urllib.request
from pathlib import Path
from urllib.parse import urlencode

import psutil
import pytest

from tests.helpers import CASH, count, eventually, run, write
from tracker import shortcuts
from tracker.importing.pool import WORTH_WORKERS

pytestmark = pytest.mark.slow

# A stand-in for the user's browser, which notes each address that it is given.
BROWSER = "import sys, pathlib; pathlib.Path(sys.argv[1]).open('a').write(sys.argv[2] + chr(10))"


def double_click(icon):
    if sys.platform == "win32":
        os.startfile(icon)  # pythonw then has no standard streams, and nor have its workers
    elif sys.platform == "darwin":
        subprocess.run([icon / "Contents/MacOS/launch"], check=True)
    else:
        command = re.search("^Exec=(.*)", icon.read_text(), re.MULTILINE)[1]
        subprocess.run(f"{command} >/dev/null 2>&1 &", shell=True, check=True)


def processes_of(db):
    return [each for each in psutil.process_iter(["cmdline"]) if str(db.path) in (each.info["cmdline"] or ())]


@pytest.fixture
def icon(db, tmp_path):
    (made,) = run(db, "shortcut", "--folder", tmp_path, "--format", "json").json["files"]
    yield Path(made)
    for process in processes_of(db):
        process.kill()


def test_the_icon_starts_one_app_which_imports_and_quits(db, icon, tmp_path, monkeypatch):
    opened = write(tmp_path / "opened.txt", "")
    browser = shlex.join([sys.executable, str(write(tmp_path / "browser.py", BROWSER)), str(opened)])
    monkeypatch.setenv("BROWSER", f"{browser} %s")
    if sys.platform == "win32":  # so that a worker has to say that it is compiling
        monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "kernels"))
    double_click(icon)
    address = eventually(opened.read_text, 300).strip()
    double_click(icon)
    eventually(lambda: opened.read_text().split() == [address] * 2, 300)

    local = urllib.request.build_opener(urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor)
    local.open(address)
    address = address.partition("/?")[0]
    hands = write(tmp_path / "a.txt", CASH + (" " * 999 + "\n") * (WORTH_WORKERS // 1000))
    local.open(f"{address}/import", urlencode({"paths": hands}).encode())
    eventually(lambda: count(db) == 6, 600)
    assert b"+$" in local.open(f"{address}/sessions").read()
    assert b"has stopped" in local.open(f"{address}/quit", b"").read()
    eventually(lambda: not processes_of(db))


def test_awkward_paths_survive_in_other_systems_shortcuts(tmp_path):
    command = ["/opt/my python/bin/python", "--db", '/home/a "b"/$5 100%']
    entry = shortcuts.desktop_entry(tmp_path, command).read_text()
    assert r'''Exec="/opt/my python/bin/python" "--db" "/home/a \\"b\\"/\\$5 100%%"''' in entry
    contents = shortcuts.mac_bundle(tmp_path, command) / "Contents"
    about = plistlib.loads((contents / "Info.plist").read_bytes())
    script = contents / "MacOS" / about["CFBundleExecutable"]
    assert shlex.split(script.read_text().splitlines()[1])[1:4] == command


@pytest.mark.parametrize("processors", [["arm64", "x86_64"], ["x86_64", "arm64"]])
def test_a_mac_starts_the_app_on_the_processor_that_it_was_installed_for(tmp_path, monkeypatch, processors):
    monkeypatch.setattr("platform.machine", lambda: processors[0])
    about = plistlib.loads((shortcuts.mac_bundle(tmp_path, ["python"]) / "Contents/Info.plist").read_bytes())
    assert about["LSArchitecturePriority"] == processors
