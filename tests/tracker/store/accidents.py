"""Commands and accidents in a seeded random order: `python -m tests.tracker.store.accidents FIRST_SEED SEEDS STEPS`.

After each step a copy of the folder is repaired, which tells what could still be had from it. An accident may
lose hands only if it hit their text, and they must then be named. A command may lose none.
"""

import contextlib
import io
import random
import shutil
import sys
import tempfile
from pathlib import Path
from unittest import mock

import tracker
from tests.helpers import hands_text, write
from tracker import definitions
from tracker.store import catalog, commits, disk, sweeping

_NO_LOCKS = shutil.ignore_patterns("*.lock", "readers")


def _ids(db):
    ids = db.sql("SELECT hand_id FROM hands")["hand_id"].to_list()
    assert len(ids) == len(set(ids)), "a hand is stored twice"
    return set(ids)


class Run:
    def __init__(self, seed, scratch):
        self.random, self.scratch, self.folder = random.Random(seed), scratch, scratch / "db"
        self.files, self.copies, self.log, self.backup = 0, [], [], None
        self.have, self.hurt_text = set(), False
        self.import_()
        self.have = self.recoverable()[0]

    def recoverable(self):
        """The hands that a repair would leave, those that it names as lost, and whether it says more is gone."""
        if not (sweeping.data_files(self.folder) or (self.folder / catalog.FILE_NAME).exists()):
            return set(), set(), False
        copy = self.scratch / "copy"
        shutil.rmtree(copy, ignore_errors=True)
        with tracker.open(shutil.copytree(self.folder, copy, ignore=_NO_LOCKS)) as db:
            found = db.check(repair=True)
            assert found["faults"] == []
            named = set(db.sql("SELECT hand_id FROM rejected")["hand_id"])
            return _ids(db), named, any(".parquet" in words for words in found["also_lost"])

    # Commands. Each gives the hands that it may take away.

    def import_(self):
        self.files += 1
        text = hands_text(self.random.choice((3, 8, 120)), self.files) + hands_text(2, max(1, self.files - 1))
        tracker.open(self.folder).import_paths(path := write(self.scratch / f"{self.files}.txt", text))
        path.unlink()

    def compact(self):
        tracker.open(self.folder).compact()

    def rebuild(self):
        tracker.open(self.folder).rebuild()

    def repair(self):
        tracker.open(self.folder).check(repair=True)

    def note(self):
        tracker.open(self.folder).note("Hero", str(len(self.log)))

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
        with (
            tracker.open(self.folder) as db,
            tracker.open(self.scratch / f"restored{len(self.log)}") as again,
        ):
            db.backup(self.scratch / "backup.zip")
            again.restore(self.scratch / "backup.zip")
            # A commit that was cut short is no part of the database until the next writer finishes it.
            assert _ids(again) == (_ids(db) if commits.unfinished(self.folder) else self.have)

    # Accidents.

    def _victim(self):
        found = [p for p in sorted(self.folder.rglob("*")) if p.is_file() and p.stat().st_size]
        found = [p for p in found if "damaged" not in p.parts and p.suffix != ".lock"]
        if not found:  # every file has been lost
            return write(self.scratch / "nothing", "-")
        path = self.random.choice([*found, *[p for p in found if p.parent.name in ("texts", "db")] * 2])
        self.log[-1] += f" {path.parent.name}/{path.name}"
        return path

    def flip(self):
        data = bytearray((path := self._victim()).read_bytes())
        at = self.random.randrange(len(data))
        # A higher version can only be refused, since a newer release may have written it.
        if path.name != catalog.FILE_NAME or not 60 <= at < 64:
            data[at] ^= 1 << self.random.randrange(8)
        path.write_bytes(data)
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
            path.parent.mkdir(exist_ok=True)
            path.write_bytes(data)
            self.log[-1] += f" {path.parent.name}/{path.name}"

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

    def step(self):
        commands = [self.import_] * 3 + [self.compact, self.delete, self.repair] * 2
        commands += [self.rebuild, self.note, self.undelete, self.empty_bin, self.upgrade, self.back_up]
        action = self.random.choice(commands + [self.flip, self.truncate, self.lose, self.put_back] * 2)
        self.log.append(action.__name__)
        self.may_go = set()
        if action not in commands:
            action()
        elif self.random.random() < 0.3 and action != self.back_up:
            self.log[-1] += " killed"
            self._killed(action)
        else:
            with contextlib.suppress(tracker.TrackerError):  # a damaged database may refuse
                action()
        have, named, more_is_gone = self.recoverable()
        missing = self.have - have - self.may_go
        if action in commands:
            assert not missing, self.log
        else:
            assert not missing or (self.hurt_text and (missing <= named or more_is_gone)), self.log
        self.have = have
        kept = [self.folder / catalog.FILE_NAME, self.random.choice(sorted(self.folder.rglob("*")))]
        self.copies += [(path, path.read_bytes()) for path in kept if path.is_file()]


def run(seed, steps):
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch,
        contextlib.redirect_stderr(io.StringIO()),
    ):
        one = Run(seed, Path(scratch))
        try:
            for _ in range(steps):
                one.step()
        except Exception as error:
            error.add_note(f"seed {seed}: {one.log}")
            raise
    return len(one.log)


if __name__ == "__main__":
    first, seeds, steps = map(int, sys.argv[1:])
    for seed in range(first, first + seeds):
        print(f"seed {seed}: {run(seed, steps)} steps held", flush=True)
