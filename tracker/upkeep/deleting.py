"""Say what a deletion would take, put it in the bin, and bring it back."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

import numpy as np

from parsers.game.keys import digest
from reports import wording
from tracker.errors import UsageError
from tracker.importing import rebuilding
from tracker.selection.population import Population
from tracker.settings import Settings
from tracker.store import annotations, batches, bins
from tracker.store.contents import Contents
from tracker.store.keys import Keys
from tracker.store.writer import Writer


@dataclass(frozen=True)
class Deletion:
    """What a filter would delete."""

    hands: int
    summaries: int
    sites: list[str]
    first_at: datetime | None
    last_at: datetime | None
    hero_net: dict[str, Any]  # by currency
    description: str
    keys: Keys

    @property
    def fingerprint(self) -> str:
        """Tells whether a later selection is still the very one that was shown."""
        return f"{digest(np.sort(self.keys).tobytes()):x}"


def deletion(population: Population) -> Deletion:
    if not population.narrowing:
        raise UsageError(
            "Say what to delete, such as --session 12. To remove everything, delete the database folder."
        )
    rows = population.run("deletion")
    hands, summaries = rows.filter(is_summary=False), rows.filter(is_summary=True)
    results = summaries.select("site", "id").n_unique() if len(summaries) else 0
    nets = hands.drop_nulls("net").select("currency", "net").group_by("currency").sum().sort("currency")
    net = dict(nets.rows())
    sites = sorted(set(rows["site"]))
    first, last = rows.select(a=rows["at"].min(), b=rows["at"].max()).row(0)
    words = wording.count(len(hands), "hand")
    if results:
        words += f" and {wording.count(results, 'tournament summary', 'tournament summaries')}"
    if sites:
        words += f" of {' and '.join(sites)}"
    if first:
        words += " from {} to {}".format(
            *(wording.when(at, population.settings.zone) for at in (first, last))
        )
    if net:
        amounts = (
            wording.money(n, c, signed=True) + {"chips": " chips", "play": " play"}.get(c, "")
            for c, n in net.items()
        )
        words += f" (the hero's net: {', '.join(amounts)})"
    return Deletion(len(hands), results, sites, first, last, net, words, rows["hand_key"].to_numpy())


def delete(writer: Writer, found: Deletion) -> int:
    """Gives the deletion's number."""
    number = annotations.next_deletion(writer.folder)
    about = {
        "deletion": number,
        "deleted_at": datetime.now(UTC).isoformat(timespec="seconds"),
        "hands": found.hands,
        "summaries": found.summaries,
        "description": found.description,
    }
    bins.put_in(writer, found.keys, about)
    writer.commit()
    return number


def in_the_bin(contents: Contents) -> list[bins.About]:
    """The latest first."""
    found = {each["deletion"]: each for each in annotations.deleted_records(contents.folder)}
    kinds: dict[int, dict[int, str]] = defaultdict(dict)
    for batch in contents.bins:
        if about := bins.about(contents.folder, batch):
            found[about["deletion"]] = about
            held = batches.read(contents.folder, batch, "bin", ["hand_key", "kind"]).to_pydict()
            kinds[about["deletion"]] |= zip(held["hand_key"], held["kind"], strict=True)
    return [_as_now(found[number], Counter(kinds[number].values())) for number in sorted(found, reverse=True)]


def _as_now(about: bins.About, held: Counter[str]) -> bins.About:
    """An import may have taken some of a deletion back."""
    words = about.get("description", "hands saved by a repair")
    if (returned := about.get("hands", 0) - held["hand"]) > 0:
        words += f", less {wording.count(returned, 'hand')} imported again"
    return {
        "deletion": about["deletion"],
        "deleted_at": about.get("deleted_at"),
        "hands": held["hand"],
        "summaries": min(about.get("summaries", 0), held["summary"]),
        "description": words,
    }


def undo(writer: Writer, settings: Settings, numbers: Sequence[int]) -> None:
    annotations.undelete_records(writer.folder, numbers)
    some = [batch for batch in writer.bins if bins.about(writer.folder, batch).get("deletion") in numbers]
    writer.replace(some, [])
    rebuilding.derive_into(
        writer, settings, rebuilding.pieces_of(writer.folder, some), sum(b.rows for b in some)
    )
    writer.commit()
