"""Which keys are already stored: eight bytes each, in a few sorted arrays."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tracker.store import batches
from tracker.store.catalog import Batch

Keys = NDArray[Any]


def of_batch(folder: Path, batch: Batch) -> Keys:
    keys: Keys = batches.read(folder, batch, "texts", ["hand_key"])["hand_key"].to_numpy()
    return keys


class KeySet:
    """Runs of like size are merged, so adding n keys costs n log n in all, however they arrive."""

    def __init__(self) -> None:
        self._runs: list[Keys] = []

    def add(self, keys: Keys) -> None:
        run = np.sort(keys)
        while self._runs and len(self._runs[-1]) <= 2 * len(run):
            run = np.concatenate([self._runs.pop(), run])
            run.sort(kind="stable")  # linear on two sorted halves
        if len(run):
            self._runs.append(run)

    def discard(self, keys: Keys) -> None:
        runs = [np.delete(run, np.searchsorted(run, keys[_within(run, keys)])) for run in self._runs]
        self._runs = [run for run in runs if len(run)]

    def has(self, keys: Keys) -> Keys:
        found = np.zeros(len(keys), bool)
        for run in self._runs:
            found |= _within(run, keys)
        return found


def _within(run: Keys, keys: Keys) -> Keys:
    found: Keys = run[np.searchsorted(run, keys).clip(max=len(run) - 1)] == keys
    return found
