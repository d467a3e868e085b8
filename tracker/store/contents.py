"""A set of batches that is being changed, with the keys that it holds."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from tracker.store import batches, keys
from tracker.store.catalog import FULL_BATCH, Batch
from tracker.store.keys import NO_KEYS, Keys, KeySet
from tracker.store.schema import TextRow, text_rows

_MERGE_AT = 8  # batches of like size


class Index(NamedTuple):
    stored: KeySet
    copies: KeySet
    deleted: KeySet


class Contents:
    """Changes are only in memory and in staged files, until a `Writer` commits them."""

    def __init__(self, folder: Path, held: Iterable[Batch] = ()) -> None:
        self.folder = folder
        self.batches = list(held)
        self._index: Index | None = None

    @property
    def bins(self) -> list[Batch]:
        return [batch for batch in self.batches if "bin" in batch.files]

    def having(self, table: str) -> list[Batch]:
        return [batch for batch in self.batches if table in batch.files]

    @property
    def index(self) -> Index:
        if self._index is None:
            found = Index(KeySet(), KeySet(), KeySet())
            for known, listed in zip(found, self._keys_of(self.batches), strict=True):
                known.add(listed)
            self._index = found
        return self._index

    def _keys_of(self, some: Sequence[Batch]) -> list[Keys]:
        """For each field of an `Index`."""
        stored, copies, deleted = [NO_KEYS], [NO_KEYS], [NO_KEYS]
        for batch in some:
            listed = keys.listing(self.folder, batch)
            if "bin" in batch.files:
                deleted.append(listed.names())
            else:
                stored.append(listed.names())
                copies.append(listed.copies)
        return [np.concatenate(each) for each in (stored, copies, deleted)]

    def replace(self, old: Sequence[Batch], new: Iterable[Batch | None]) -> None:
        added, gone = [batch for batch in new if batch], {batch.name for batch in old}
        if self._index:
            for known, before, after in zip(
                self._index, self._keys_of(old), self._keys_of(added), strict=True
            ):
                known.discard(np.setdiff1d(before, after))
                known.add(after)
        self.batches = [batch for batch in self.batches if batch.name not in gone] + added

    def holding(self, wanted: Keys, table: str = "texts") -> Iterator[tuple[Batch, Keys]]:
        """Each batch that has some of these keys, with those keys as it stores them."""
        for batch in reversed(self.having(table)):  # what is wanted is usually recent
            if not len(wanted):
                return
            listed = keys.listing(self.folder, batch)
            if (found := listed.among(wanted)).any():
                yield batch, np.unique(listed.stored[found])
                wanted = np.setdiff1d(wanted, [listed.stored[found], listed.read[found]])

    def texts(self, batch: Batch, wanted: Keys) -> pa.Table:
        table = batches.read(self.folder, batch, batch.text_table)
        return table.filter(np.isin(table["hand_key"].to_numpy(), wanted))

    def rows(self, wanted: Keys) -> list[TextRow]:
        return [row for batch, found in self.holding(wanted) for row in text_rows(self.texts(batch, found))]

    def remove(self, unwanted: Keys, table: str = "texts") -> None:
        for batch, found in self.holding(unwanted, table):
            self.replace([batch], [batches.rewrite(self.folder, [batch], found)])

    def mergeable(self, *, fully: bool) -> Iterator[list[Batch]]:
        """Groups of small batches: all of them, or only those of which enough are about the same size."""
        tiers: dict[int, list[Batch]] = defaultdict(list)
        for batch in self.having("texts"):
            if not batch.is_full:
                tiers[0 if fully else int(math.log(batch.rows, _MERGE_AT))].append(batch)
        for tier in tiers.values():
            group: list[Batch] = []
            for batch in tier if fully or len(tier) >= _MERGE_AT else ():
                group.append(batch)
                if batch is tier[-1] or sum(each.rows for each in group) >= 2 * FULL_BATCH:
                    if len(group) > 1:
                        yield group
                    group = []
