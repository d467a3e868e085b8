"""Run a command on copies of a database, with a signal at each step on disk in turn.

`interrupted.py FOLDER ARGUMENTS` prints each copy's status and path. Each run is a fork, which spares it
the loading of libraries.
"""

import itertools
import os
import shutil
import signal
import sys
from importlib import import_module
from pathlib import Path

from tracker import cli
from tracker.store import catalog
from tracker.store.writer import Writer


def interrupt_at(target, number):
    steps = itertools.count(1)

    def stepping(function, wanted=lambda *_: True):
        def wrapped(*arguments, **options):
            result = function(*arguments, **options)
            if wanted(*arguments) and next(steps) == target:
                os.kill(os.getpid(), number)
            return result

        return wrapped

    def is_new(path, mode="r", *_):
        """A file made, and still empty. Those in the middle of a batch are like its first and last."""
        return mode == "xb" and path.suffix not in (".actions", ".player_hands")

    Path.open = stepping(Path.open, is_new)
    Path.unlink = stepping(Path.unlink, lambda path, *_: path.parent.name == "hands")  # in the sweep
    catalog.advance = stepping(catalog.advance)  # inside the transaction
    Writer.commit = stepping(Writer.commit)  # just after it


def was_stopped(folder, arguments, step, number):
    copy = shutil.copytree(folder, f"{folder}-{step}-{number.name}")
    if not (child := os.fork()):
        interrupt_at(step, number)
        sys.argv[1:], sys.stdout = [*arguments, "--db", copy], sys.stderr
        cli.main()  # it exits
    if status := os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]):
        print(status, copy, flush=True)
    return status == -signal.SIGKILL


def main(folder, *arguments):
    cli.build(arguments)
    for name in ("importer", "rebuilding", "worker"):
        import_module(f"tracker.importing.{name}")
    steps = 0
    while was_stopped(folder, arguments, steps + 1, signal.SIGKILL):
        steps += 1
    for step in (1, steps - 2):
        was_stopped(folder, arguments, step, signal.SIGINT)


if __name__ == "__main__":
    main(*sys.argv[1:])
