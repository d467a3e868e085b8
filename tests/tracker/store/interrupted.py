"""Run a command, and send it a signal at its nth step on disk: `interrupted.py N SIGNAL ARGUMENTS`.

With N at 0 it runs to the end, and prints how many steps there were.
"""

import atexit
import os
import signal
import sys
from pathlib import Path

from tracker import cli
from tracker.store import catalog
from tracker.store.writer import Writer


def main():
    target, number, steps = int(sys.argv.pop(1)), getattr(signal, sys.argv.pop(1)), [0]

    def step():
        steps[0] += 1
        if steps[0] == target:
            os.kill(os.getpid(), number)

    def stepping(function, wanted=lambda *_: True):
        def wrapped(*arguments, **options):
            result = function(*arguments, **options)
            if wanted(*arguments):
                step()
            return result

        return wrapped

    Path.open = stepping(Path.open, lambda path, mode="r", *_: mode == "xb")  # a file made, and still empty
    Path.unlink = stepping(Path.unlink, lambda path, *_: path.parent.name == "hands")  # in the sweep
    catalog.advance = stepping(catalog.advance)  # inside the transaction
    Writer.commit = stepping(Writer.commit)  # just after it
    atexit.register(lambda: print(steps[0], file=sys.stderr))
    cli.main()


if __name__ == "__main__":
    main()
