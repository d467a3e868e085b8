import importlib
import sys

import pytest
from numba.core import config

from tracker import kernel_cache

HELPERS = """
from typing import NamedTuple
import numpy as np
from tracker.compiling import inline

ANTE = 1
BLINDS = np.array([10, 20])
UNUSED = 7

class Bets(NamedTuple):
    small: int
    big: int

@inline
def raised(bet, by=300):
    return bet + by + BLINDS[1]
"""
KERNELS = """
import cached_helpers
from cached_helpers import raised
from tracker.compiling import kernel

@kernel(fastmath=True)
def pot(bets):
    return raised(bets.big) + cached_helpers.ANTE
"""


@pytest.fixture
def start(tmp_path, monkeypatch):
    """Import the two files afresh, as a new process would. Gives the kernel's value and whether it compiled."""
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    monkeypatch.setattr(config, "CACHE_DIR", "")
    monkeypatch.setattr(kernel_cache, "user_cache_path", lambda *_, **__: tmp_path / "user")

    def start(old="", new=""):
        (tmp_path / "cached_helpers.py").write_text(HELPERS.replace(old, new))
        (tmp_path / "cached_kernels.py").write_text(KERNELS.replace(old, new))
        importlib.invalidate_caches()
        pot = importlib.import_module("cached_kernels").pot
        value = pot(sys.modules["cached_helpers"].Bets(small=4000, big=5000))
        del sys.modules["cached_kernels"], sys.modules["cached_helpers"]
        return value, bool(pot.stats.cache_misses)

    return start


def test_a_kernel_is_compiled_again_only_when_something_it_uses_changes(start):
    assert start() == (5321, True)
    assert start() == start("UNUSED = 7", "UNUSED = 8\n\n") == (5321, False)
    assert start("bet + by", "bet - by") == (4721, True)
    assert start("by=300", "by=400") == (5421, True)
    assert start("[10, 20]", "[10, 30]") == (5331, True)
    assert start("ANTE = 1", "ANTE = 2") == (5322, True)
    assert start("small: int\n    big: int", "big: int\n    small: int") == (5321, True)
    assert start("fastmath=True", "fastmath=False") == (5321, True)


def test_a_damaged_file_is_replaced(start, tmp_path):
    start()
    (saved,) = tmp_path.glob("__pycache__/*.kernel")
    saved.write_bytes(saved.read_bytes()[:-100])
    assert [start(), start()] == [(5321, True), (5321, False)]


def test_folders_that_cannot_be_written(start, tmp_path):
    (tmp_path / "__pycache__").touch()  # unlike a folder's permissions, a file stops an administrator too
    (tmp_path / "user").touch()
    assert [start(), start()] == [(5321, True), (5321, True)]
    (tmp_path / "user").unlink()
    assert [start(), start()] == [(5321, True), (5321, False)]
