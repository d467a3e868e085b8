"""Which keys are already stored: eight bytes each, in a few sorted arrays."""

from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pyarrow.compute as pc
from numpy.typing import NDArray

from tracker.store import batches
from tracker.store.catalog import Batch

Keys = NDArray[Any]


NO_KEYS: Keys = np.zeros(0, np.int64)


class Listing(NamedTuple):
    """The keys of a batch's rows of text. One hand has a row for each copy."""

    stored: Keys
    read: Keys  # as today's parsers give them; nearly always the same
    copies: Keys  # one for each different copy of a hand

    def among(self, keys: Keys) -> Keys:
        """Which rows have one of these keys, by either name."""
        found: Keys = np.isin(self.stored, keys) | np.isin(self.read, keys)
        return found

    def names(self) -> Keys:
        return np.concatenate([self.stored, self.read[self.read != self.stored]])


def listing(folder: Path, batch: Batch) -> Listing:
    table = batches.read(folder, batch, batch.text_table, ["hand_key", "read_key", "knows"])
    read = pc.coalesce(table["read_key"], table["hand_key"]).to_numpy()
    return Listing(table["hand_key"].to_numpy(), read, read ^ table["knows"].to_numpy().astype(np.int64))


class KeySet:
    """Runs of like size are merged, so adding n keys costs n log n in all, however they arrive."""

    def __init__(self) -> None:
        self._runs: list[Keys] = []

    def add(self, keys: Keys) -> None:
        run = np.unique(keys[~self.has(keys)])
        while self._runs and len(self._runs[-1]) <= 2 * len(run):
            run = np.concatenate([self._runs.pop(), run])
            run.sort(kind="stable")  # linear on two sorted halves
        if len(run):
            self._runs.append(run)

    def discard(self, keys: Keys) -> None:
        if not len(keys):
            return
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
