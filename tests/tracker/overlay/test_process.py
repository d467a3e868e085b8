"""The overlay as the app starts it, with a short script in its place."""

import sys

import pytest

from tests.helpers import eventually
from tracker.overlay import OverlayProcess


@pytest.mark.parametrize(
    ("script", "failure"),
    [
        ("raise OSError('no font')", "The overlay has stopped. OSError: no font"),
        ("raise SystemExit(3)", "The overlay has stopped. Its status was 3."),
        ("import sys; print('a warning', file=sys.stderr)", ""),
        ("import time; time.sleep(600)", ""),
    ],
)
def test_it_says_why_it_ended_unless_that_was_asked_for(tmp_path, monkeypatch, script, failure):
    monkeypatch.setattr("tracker.overlay.obstacle", lambda: None)
    monkeypatch.setattr("tracker.shortcuts.without_console", lambda *_: [sys.executable, "-c", script])
    (overlay := OverlayProcess(tmp_path)).start()
    if "sleep" in script:
        overlay.stop()
    eventually(lambda: not overlay.running)
    assert overlay.failure == failure
