"""No answer comes from damaged bytes, and sound files are not read for nothing."""

import os
import time

import pytest

import tracker
from tests.helpers import count, run
from tracker.errors import DamageError
from tracker.store import integrity


def flip(db, table):
    (path,) = db.path.glob(f"data/{table}/*")
    data, before = bytearray(path.read_bytes()), path.stat()
    data[len(data) // 4] ^= 1
    path.write_bytes(data)
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    return path


@pytest.fixture
def large(six, monkeypatch):
    """As if it had been written a while ago, and were too large for one spot check."""
    monkeypatch.setattr(integrity, "SPOT_CHECK_BYTES", 0)
    monkeypatch.setattr(integrity, "_SETTLE_SECONDS", 0)
    assert count(six) == 6
    return six


@pytest.mark.parametrize("table", ["hands", "player_hands", "actions"])
def test_a_flipped_bit_stops_every_answer_until_it_is_mended(six, table):
    net = six.sql("SELECT sum(net) FROM player_hands").item()
    path = flip(six, table)
    with pytest.raises(DamageError):  # though its views were made before
        count(six)
    done = run(six, "sql", "SELECT sum(net) FROM player_hands")
    assert (done.status, done.out, path.name in done.err, "--repair" in done.err) == (1, "", True, True)
    six.check(repair=True)
    assert six.sql("SELECT sum(net) FROM player_hands").item() == net


def test_verified_files_are_not_read_again_until_they_change(large, monkeypatch):
    real, read = integrity.read, []
    monkeypatch.setattr(integrity, "read", lambda file: read.append(file.path) or real(file))
    assert (count(tracker.open(large.path)), read) == (6, [])
    os.utime(path := flip(large, "player_hands"))
    with pytest.raises(DamageError):
        count(tracker.open(large.path))
    assert read == [str(path)]


@pytest.mark.parametrize("found_by", ["age", "spot check"])
def test_rot_that_leaves_no_trace_in_the_folder_is_found(large, monkeypatch, found_by):
    states = {
        str(path): integrity._state(integrity.File(str(path), "", False))
        for path in large.path.glob("data/*/*")
    }
    monkeypatch.setattr(integrity, "_state", lambda file: states[file.path])
    flip(large, "player_hands")
    with monkeypatch.context() as patched:
        if found_by == "age":
            patched.setattr(time, "time", lambda now=time.time(): now + integrity.TRUST_SECONDS)  # noqa: B008
        else:
            patched.setattr(integrity, "SPOT_CHECK_BYTES", 10**6)
        with pytest.raises(DamageError):
            count(tracker.open(large.path))
    with pytest.raises(DamageError):  # and it is not forgotten
        count(tracker.open(large.path))
