"""What the user typed, as records that remember their edits, so that any two copies can be merged."""

import json
import secrets
import time
from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC, datetime
from hashlib import sha256
from typing import Any, NamedTuple, Self

NOTE, TAG, ALIAS = "player note", "hand tag", "player alias"  # named by `pair`
DELETION, SESSION = "deletion", "session number"


class Record(NamedTuple):
    kind: str
    id: str  # its name, unless it is numbered: two computers may give out the same number
    name: str
    value: str | None  # JSON; None once removed, so that an older copy cannot bring it back
    edits: list[str]  # a stamp for each, in order of time

    @property
    def is_numbered(self) -> bool:
        return self.id != self.name

    def as_a_version(self) -> str:
        return f"another version of {self.kind} {self.name}: {self.value}"[:200]


def pair(first: object, second: object) -> str:
    return json.dumps([first, second], ensure_ascii=False)


def _stamp() -> str:
    return f"{time.time_ns() // 1000:014x}{secrets.token_hex(2)}"


def _digest(*parts: object) -> str:
    return sha256(json.dumps(parts).encode()).hexdigest()[:12]


class Records(dict[tuple[str, str], Record]):
    """By kind and id."""

    @classmethod
    def of(cls, rows: Iterable[Sequence[Any]]) -> Self:
        return cls({(row[0], row[1]): Record(*row) for row in rows})

    @classmethod
    def of_format_2(cls, tables: Mapping[str, Iterable[Sequence[Any]]]) -> Self:
        """Stamps come from the contents, so that copies which are upgraded apart still agree."""
        found = [
            *((NOTE, pair(*row[:2]), json.dumps(list(row[2:]))) for row in tables.get("notes", ())),
            *((TAG, pair(*row), "true") for row in tables.get("tags", ())),
            *((ALIAS, pair(*row[:2]), json.dumps(row[2])) for row in tables.get("aliases", ())),
            *tables.get("records", ()),
        ]
        return cls.of(
            (kind, stamp if kind == "money" else name, name, value, [stamp])
            for kind, name, value in found
            for stamp in [f"00{_digest(name, value)}"]
        )

    def live(self, kind: str) -> list[Record]:
        return [each for each in self.values() if each.kind == kind and each.value is not None]

    def by_name(self, kind: str) -> dict[str, Any]:
        found = sorted(self.live(kind), key=lambda each: each.name)
        return {each.name: json.loads(str(each.value)) for each in found}

    def named(self, kind: str, name: str) -> Record:
        """One without a value, if there is none."""
        found = next((each for each in self.live(kind) if each.name == name), None)
        return found or self.get((kind, name)) or Record(kind, name, name, None, [])

    def put(self, record: Record, value: Any) -> None:
        """None removes it."""
        text = None if value is None else json.dumps(value)
        if text != record.value:
            earlier = record.edits[:1] if record.kind == SESSION else record.edits  # it grows with each hand
            self[record.kind, record.id] = record._replace(value=text, edits=[*earlier, _stamp()])

    def last_number(self, kind: str) -> int:
        return max((int(r.name) for r in self.values() if r.kind == kind and r.is_numbered), default=0)

    def add(self, kind: str, value: Any, number: int | None = None, id_: str | None = None) -> int:
        """Under a number that was never given before. With None for a value, that number is only used up."""
        number, stamp = self.last_number(kind) + 1 if number is None else number, _stamp()
        text = None if value is None else json.dumps(value)
        self[kind, id_ or stamp] = Record(kind, id_ or stamp, str(number), text, [stamp])
        return number

    def to_bin(self, record: Record, description: str) -> int:
        """Keep this value of a record as a deletion, which can be undone. Gives its number."""
        at, key = datetime.now(UTC).isoformat(timespec="seconds"), (DELETION, _digest(record[:2], record[3:]))
        about = {"deleted_at": at, "description": description, "record": [*record[:2], record.value]}
        number = str(self.last_number(DELETION) + 1)
        return int(self.setdefault(key, Record(*key, number, json.dumps(about), record.edits[-1:])).name)

    def merge(self, other: "Records") -> list[str]:
        """Take in all that another copy knows. Gives what the user should hear of it."""
        displaced = []
        for key, theirs in other.items():
            if (ours := self.setdefault(key, theirs)) != theirs:
                self[key], loser = _merged(ours, theirs)
                displaced += [loser] if loser else []
        said = self.number_apart()
        for each in displaced:
            number = self.to_bin(each, each.as_a_version())
            said.append(
                f"Two copies of the database changed {each.kind} {each.name}. The later change holds; "
                f"`tracker undelete {number}` takes the other."
            )
        return said

    def number_apart(self) -> list[str]:
        """Of two records with one number, the older keeps it."""
        taken, said = set(), []
        numbered = (each for each in self.values() if each.is_numbered and each.value is not None)
        for each in sorted(numbered, key=lambda each: (each.edits[0], each.id)):
            if (each.kind, each.name) in taken:
                number = str(self.last_number(each.kind) + 1)
                self[each.kind, each.id] = each._replace(name=number)
                if each.kind not in (SESSION, DELETION):
                    said.append(
                        f"Two copies of the database each had a {each.kind} entry {each.name}. Both are kept, "
                        f"as {each.name} and {number}."
                    )
            taken.add((each.kind, each.name))
        return said

    def go_back_to(self, earlier: "Records") -> None:
        """As new edits, so that no copy undoes it, and no number is given twice."""
        for key in self.keys() | earlier.keys():
            now, then = self.get(key), earlier.get(key)
            if now and now != then:
                edits = sorted({*now.edits, *(then.edits if then else ())})
                self[key] = (then or now)._replace(value=then and then.value, edits=[*edits, _stamp()])
            elif then:
                self[key] = then


def _merged(one: Record, other: Record) -> tuple[Record, Record | None]:
    """Two versions of a record as one, and the version that had to give way, if its value would be lost."""
    name = max(one.name, other.name, key=lambda name: (len(name), name))  # a number only ever moves up
    for old, new in ((one, other), (other, one)):
        if set(old.edits) < set(new.edits):
            return new._replace(name=name), None
    old, new = sorted((one, other), key=lambda r: (r.value is not None, r.edits[-1], r.value or ""))
    both = new._replace(name=name, edits=sorted({*old.edits, *new.edits}))
    if new.kind == DELETION and old.value is None:  # it was undone, or made final
        return both._replace(value=None), None
    if old.value in (None, new.value) or new.kind in (SESSION, DELETION):
        return both, None
    if new.kind == NOTE:
        (first, old_colour), (second, colour) = json.loads(str(old.value)), json.loads(str(new.value))
        lines = dict.fromkeys([*first.splitlines(), *second.splitlines()])
        return both._replace(value=json.dumps(["\n".join(lines), colour or old_colour])), None
    return both, old
