"""How functions are compiled by numba: once, cached on disk, and with a word to the user."""

import contextlib
import sys
from collections.abc import Callable, Iterator
from typing import Any, TypeVar, cast

import numba
from filelock import FileLock
from numba.core import event
from platformdirs import user_cache_path

_Function = TypeVar("_Function", bound=Callable[..., Any])


def kernel(function: _Function) -> _Function:
    return cast(_Function, numba.njit(cache=True, nogil=True, error_model="numpy")(function))


def inline(function: _Function) -> _Function:
    return cast(_Function, numba.njit(forceinline=True, error_model="numpy", _nrt=False)(function))


class _Announcer(event.Listener):  # type: ignore[misc]
    def __init__(self, what: str) -> None:
        self.message = f"Compiling {what}. This happens once, and takes a few seconds.\n"

    def on_start(self, _: object) -> None:
        sys.stderr.write(self.message)
        self.message = ""

    def on_end(self, _: object) -> None:
        pass


@contextlib.contextmanager
def first_use(what: str) -> Iterator[None]:
    """Import workers start together; one compiles while the others wait and then load its cache."""
    with contextlib.ExitStack() as stack:
        with contextlib.suppress(OSError):
            folder = user_cache_path("hand-history-tracker", appauthor=False, ensure_exists=True)
            stack.enter_context(FileLock(folder / "compile.lock", timeout=120))
        stack.enter_context(event.install_listener("numba:compile", _Announcer(what)))
        yield
