"""A choice of filters, as typed values. Options, addresses, Python and saved filters all become these."""

import os
import shlex
import subprocess
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from tracker.errors import one_of
from tracker.selection.options import OPTIONS, Trait
from tracker.selection.values import Span, Stake

if TYPE_CHECKING:
    from tracker.selection.lookups import Lookups

Texts = dict[str, list[str]]
Pairs = list[tuple[str, str]]


class Filters(Mapping[str, tuple[Any, ...]]):
    """Each filter that is set has a tuple of values. One that is not set reads as an empty tuple."""

    def __init__(self, **values: Iterable[Any]) -> None:
        self._values = {name: found for name in OPTIONS if (found := tuple(values.get(name, ())))}

    def __getitem__(self, name: str) -> tuple[Any, ...]:
        return self._values.get(OPTIONS[name].name, ())

    def __contains__(self, name: object) -> bool:
        return name in self._values

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def __hash__(self) -> int:
        return hash(tuple(self._values.items()))

    def __repr__(self) -> str:
        return f"Filters(**{self._values!r})"

    def but(self, **changes: Iterable[Any]) -> "Filters":
        return Filters(**self._values | changes)

    def only(self, traits: Trait) -> "Filters":
        return Filters(**{name: found for name, found in self.items() if OPTIONS[name].traits & traits})

    def without(self, traits: Trait) -> "Filters":
        return self.but(**dict.fromkeys(self.only(traits), ()))

    def pairs(self) -> Pairs:
        """For an address: the one spelling of these filters."""
        found = []
        for name, values in self.items():
            texts = [str(value).lower() if isinstance(value, bool) else str(value) for value in values]
            joint = ", " if isinstance(values[0], Span | Stake) else ","  # 2,5 could be one number
            found += [(name, text) for text in texts] if _repeats(name) else [(name, joint.join(texts))]
        return found

    def as_options(self) -> str:
        return as_options(self.pairs())

    def in_words(self) -> str:
        def worded(name: str, text: str) -> str:
            label = OPTIONS[name].label.lower()
            if OPTIONS[name].metavar:
                return f"{label} {text}"
            return label if text == "true" else f"not {label}"

        return ", ".join(worded(*pair) for pair in self.pairs())


def _repeats(name: str) -> bool:
    return bool(OPTIONS[name].traits & Trait.REPEATS)


def as_options(pairs: Iterable[tuple[str, str]], own: Mapping[str, str] = {}) -> str:
    """Ready to paste after a command. `own` has the flags of its other options."""
    words = []
    for name, text in pairs:
        if name in OPTIONS:
            words += [OPTIONS[name].flag, text] if OPTIONS[name].metavar else [OPTIONS[name].flag]
        elif name in own:
            words += [own[name], text]
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)


def grouped(pairs: Iterable[Sequence[str]]) -> Texts:
    found: Texts = {}
    for name, text in pairs:
        found.setdefault(name, []).append(text)
    return found


def texts_of(given: Mapping[str, Any]) -> Texts:
    """Empty values are no filter."""
    found = {}
    for key, value in given.items():
        items = value if isinstance(value, list | tuple | set) else [value]
        if texts := [str(item) for item in items if item not in ("", None) and item is not False]:
            found[one_of(key, OPTIONS, "filter")] = texts
    return found


def with_saved(texts: Texts, saved: Mapping[str, Any]) -> Texts:
    """With `saved` spelt out. A filter given beside it wins, but conditions add up."""
    found: Texts = {}
    for part in (
        *(texts_of(saved[one_of(name, saved, "saved filter")]) for name in texts.get("saved", ())),
        texts,
    ):
        for name, values in part.items():
            found[name] = [*found.get(name, []), *values] if OPTIONS[name].traits & Trait.ALL_HOLD else values
    return {name: values for name, values in found.items() if name != "saved"}


def parse(given: Mapping[str, Any], lookups: "Lookups") -> Filters:
    """Nothing further in sees the text, so no spelling can change a result."""
    found = {}
    for name, texts in with_saved(texts_of(given), lookups.snapshot.records("filter")).items():
        option = OPTIONS[name]
        if not _repeats(name):
            texts = [texts[-1] if option.traits & Trait.LAST_WINS else ", ".join(texts)]
        read = [value for text in texts for value in option.read(text, lookups)]
        found[name] = read if name == "path" else list(dict.fromkeys(read))
    return Filters(**found)
