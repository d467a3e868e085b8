"""Commands and accidents in a seeded random order: `python -m tests.tracker.store.accidents FIRST_SEED SEEDS STEPS`.

After each step a copy of a damaged folder is repaired, which tells what could still be had from it. An accident may
lose hands only if it hit their text, and they must then be named. It may lose what was typed only if it hit the
second of its two copies. A command may lose nothing, and no answer may be wrong.
"""

import contextlib
import io
import os
import random
import shutil
import sys
import tempfile
from pathlib import Path
from unittest import mock

import tracker
from tests.helpers import write
from tests.tracker.store.hands import quiet_hands
from tracker import definitions
from tracker.store import annotations, batches, catalog, commits, disk, sweeping, typed
from tracker.store.contents import Contents
from tracker.upkeep import checking

_NO_LOCKS = shutil.ignore_patterns("*.lock", "readers")


def _ids(folder):
    with catalog.connect(folder) as db:
        held = Contents(folder, catalog.live_batches(db)).having("hands")
    ids = [each for b in held for each in batches.read(folder, b, "hands", ["hand_id"])[0].to_pylist()]
    assert len(ids) == len(set(ids)), "a hand is stored twice"
    return set(ids)


def _is_sound(folder):
    try:
        return not (checking.check_files(folder)[1] or commits.unfinished(folder))
    except tracker.TrackerError:
        return False


def _entries(folder):
    return set(annotations.records(folder, "sum").values())


class Run:
    def __init__(self, seed, scratch):
        self.random, self.scratch, self.folder = random.Random(seed), scratch, scratch / "db"
        self.files, self.copies, self.log = 0, [], []
        self.hurt_text, self.hurt_typed = False, set()
        self.uncommitted = set()  # hands of a commit that was cut short, which nobody was told are stored
        self.entries, self.numbers, self.nets, self.backed_up = set(), set(), {}, set()
        self.import_()
        self.have = self.recoverable()[0]

    def recoverable(self):
        """The hands and entries that a repair would leave, the hands that it names, and whether more is gone."""
        if not (sweeping.data_files(self.folder) or (self.folder / catalog.FILE_NAME).exists()):
            return set(), set(), set(), False
        if _is_sound(self.folder):
            return _ids(self.folder), _entries(self.folder), set(), False
        copy = self.scratch / "copy"
        shutil.rmtree(copy, ignore_errors=True)
        with tracker.open(shutil.copytree(self.folder, copy, ignore=_NO_LOCKS)) as db:
            found = db.check(repair=True)
            assert found["faults"] == []
            named = {row["hand_id"] for row in found["lost"]}
            return _ids(copy), _entries(copy), named, any(".parquet" in words for words in found["also_lost"])

    # Commands. `may_go` is the hands that one may take away.

    def import_(self):
        self.files += 1
        text = quiet_hands(self.random.choice((3, 8, 120)), self.files) + quiet_hands(
            2, max(1, self.files - 1)
        )
        tracker.open(self.folder).import_paths(path := write(self.scratch / f"{self.files}.txt", text))
        path.unlink()

    def ask(self):
        for hand, net in (
            tracker.open(self.folder).sql("SELECT hand_id, sum(abs(net)) FROM player_hands GROUP BY 1").rows()
        ):
            assert self.nets.setdefault(hand, net) == net, "an answer came from damaged bytes"

    def compact(self):
        tracker.open(self.folder).compact()

    def rebuild(self):
        tracker.open(self.folder).rebuild()

    def repair(self):
        tracker.open(self.folder).check(repair=True)

    def add_entry(self):
        tracker.open(self.folder).upgrade()
        number = annotations.add_record(self.folder, "sum", len(self.log))
        assert number not in self.numbers, "a number was given twice"
        self.added = {number}

    def sync(self):
        """Both computers add an entry. The other's spare copy replaces ours, or arrives as a conflicted copy."""
        tracker.open(self.folder).upgrade()
        other = shutil.copytree(self.folder, self.scratch / f"other{len(self.log)}", ignore=_NO_LOCKS)
        annotations.add_record(other, "sum", -len(self.log))
        annotations.add_record(self.folder, "sum", len(self.log))
        name = self.random.choice((typed.SPARE, "typed (conflicted copy).spare"))
        shutil.copyfile(other / typed.SPARE, self.folder / name)
        tracker.open(self.folder).upgrade()
        assert _entries(self.folder) >= {len(self.log), -len(self.log)}

    def delete(self):
        self.may_go = set(self.random.sample(sorted(self.have), min(3, len(self.have))))
        tracker.open(self.folder).delete(where=f"list_contains({sorted(self.may_go)}::VARCHAR[], hand_id)")

    def undelete(self):
        tracker.open(self.folder).undelete()

    def empty_bin(self):
        tracker.open(self.folder).empty_bin()

    def upgrade(self):
        with catalog.connect(self.folder, write=True) as db:
            db.execute("UPDATE state SET derivation = ?", [f"{definitions.DERIVED_VERSION}.older"])
        tracker.open(self.folder).upgrade()

    def back_up(self):
        """Always to one name. Whatever was once backed up can still be restored from that folder."""
        tracker.open(self.folder).backup(self.scratch / "backups/poker.zip")
        # A commit that was cut short is no part of the database until the next writer finishes it.
        self.backed_up |= _ids(self.folder) if commits.unfinished(self.folder) else self.have
        found = set()
        for path in self.scratch.glob("backups/*"):
            again = tracker.open(self.scratch / f"restored{len(self.log)}{path.stem}")
            again.restore(path)
            while again.bin().height:
                again.undelete()
            found |= _ids(again.path)
        assert found >= self.backed_up

    def restore(self):
        """From a backup of this moment, so that nothing may be lost however far it gets."""
        db = tracker.open(self.folder)
        if not commits.unfinished(self.folder):
            db.restore(db.backup(self.scratch / f"now{len(self.log)}.zip")["file"], replace=True)

    # Accidents.

    def _victim(self):
        found = [p for p in sorted(self.folder.rglob("*")) if p.is_file() and p.stat().st_size]
        found = [
            p
            for p in found
            if p.parent == self.folder or p.parent.parent.name == "data" or p.parent.name == "incoming"
        ]
        if not found:  # every file has been lost
            return write(self.scratch / "nothing", "-")
        path = self.random.choice([*found, *[p for p in found if p.parent.name in ("texts", "db")] * 2])
        return self._hit(path)

    def _hit(self, path):
        self.log[-1] += f" {path.parent.name}/{path.name}"
        self.hurt_typed |= {path.name} & {catalog.FILE_NAME, typed.SPARE}
        return path

    def flip(self):
        data = bytearray((path := self._victim()).read_bytes())
        at, before = self.random.randrange(len(data)), path.stat()
        # A higher version can only be refused, since a newer release may have written it.
        if path.name != catalog.FILE_NAME or not 60 <= at < 64:
            data[at] ^= 1 << self.random.randrange(8)
        path.write_bytes(data)
        os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
        self.hurt_text |= path.parent.name in ("texts", "bin") and any(path.name in x for x in self.log[:-1])

    def truncate(self):
        data = (path := self._victim()).read_bytes()
        path.write_bytes(data[: self.random.choice((0, self.random.randrange(len(data))))])
        self.hurt_text |= path.parent.name == "texts"

    def lose(self):
        (path := self._victim()).unlink()
        self.hurt_text |= path.parent.name == "texts"

    def put_back(self):
        if self.copies:
            path, data = self.random.choice(self.copies)
            path.parent.mkdir(parents=True, exist_ok=True)
            self._hit(path).write_bytes(data)

    def _killed(self, command):
        """What a kill leaves is the folder as it was at that moment, with no tidying up."""
        image, left = self.scratch / "image", [self.random.randint(1, 14)]

        def stepping(function):
            def stepped(*arguments, **options):
                result = function(*arguments, **options)
                left[0] -= 1
                if not left[0]:
                    shutil.copytree(self.folder, image, ignore=_NO_LOCKS)
                return result

            return stepped

        with contextlib.ExitStack() as patches:
            for owner, name in ((disk, "write_new"), (disk, "move"), (catalog, "advance"), (Path, "unlink")):
                patches.enter_context(mock.patch.object(owner, name, stepping(getattr(owner, name))))
            with contextlib.suppress(tracker.TrackerError):
                command()
        if image.exists():
            shutil.rmtree(self.folder)
            image.rename(self.folder)
            self.added = set()  # nobody was told of it

    def step(self, name=None, *, killed=None):
        commands = [self.import_] * 3 + [self.compact, self.delete, self.repair] * 2
        commands += [self.rebuild, self.undelete, self.empty_bin, self.upgrade, self.restore]
        commands += [self.ask, self.add_entry, self.sync, self.back_up] * 2
        accidents = [self.flip, self.truncate, self.lose, self.put_back] * 2
        action = getattr(self, name) if name else self.random.choice(commands + accidents)
        self.log.append(action.__name__)
        self.may_go, self.added = set(), set()
        killed = self.random.random() < 0.3 if killed is None else killed
        if action not in commands:
            action()
        elif killed and action not in (self.back_up, self.sync):
            self.log[-1] += " killed"
            self._killed(action)
        else:
            with contextlib.suppress(tracker.TrackerError):  # a damaged database may refuse
                action()
        have, entries, named, more_is_gone = self.recoverable()
        missing = self.have - have - self.may_go
        if action in commands:
            assert not missing, self.log
        else:
            missing -= self.uncommitted
            assert not missing or (self.hurt_text and (missing <= named or more_is_gone)), self.log
        assert entries >= self.entries or (action in accidents and len(self.hurt_typed) == 2), self.log
        is_cut_short = commits.unfinished(self.folder)
        self.uncommitted = self.uncommitted | (have - self.have) if is_cut_short else set()
        self.have, self.entries = have, entries
        self.numbers = set() if len(self.hurt_typed) == 2 else self.numbers | self.added
        if (
            action in commands
            and typed.in_file(self.folder / typed.SPARE) == typed.in_file(self.folder / catalog.FILE_NAME)
            and _is_sound(self.folder)
        ):
            self.hurt_typed = set()
        kept = [self.folder / catalog.FILE_NAME, self.random.choice(sorted(self.folder.rglob("*")))]
        self.copies += [(path, path.read_bytes()) for path in kept if path.is_file()]


def run(seed, steps):
    """`steps` is how many to choose, or their names; a `!` kills that command."""
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch,
        contextlib.redirect_stderr(io.StringIO()),
    ):
        one = Run(seed, Path(scratch))
        try:
            for name in [None] * steps if isinstance(steps, int) else steps.split():
                one.step(name and name.rstrip("!"), killed=name and name.endswith("!"))
        except Exception as error:
            error.add_note(f"seed {seed}: {one.log}")
            raise
    return len(one.log)


if __name__ == "__main__":
    first, seeds, steps = map(int, sys.argv[1:])
    for seed in range(first, first + seeds):
        print(f"seed {seed}: {run(seed, steps)} steps held", flush=True)
