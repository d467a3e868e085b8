"""How functions are compiled by numba: once, cached on disk, and with a word to the user."""

import contextlib
import threading
from collections.abc import Callable
from functools import cache, partial
from typing import Any, TypeVar, cast, overload

import numba
from filelock import FileLock, Timeout
from numba.core import event
from platformdirs import user_cache_path

from tracker import notices
from tracker.kernel_cache import KernelCache

_Function = TypeVar("_Function", bound=Callable[..., Any])
_LONGEST_COMPILE = 120  # seconds


def _compiled(function: _Function, **options: object) -> Any:
    options = {"error_model": "numpy", "no_cfunc_wrapper": True, **options}
    dispatcher = numba.njit(**options)(function)
    dispatcher.compiled_with = options  # for the cache of each kernel that calls it
    return dispatcher


@overload
def kernel(function: _Function, /) -> _Function: ...
@overload
def kernel(**options: object) -> Callable[[_Function], _Function]: ...
def kernel(function: Callable[..., Any] | None = None, /, **options: object) -> Any:
    """`@kernel`, or with numba's options, `@kernel(parallel=True)`. It releases the GIL."""
    if function is None:
        return partial(kernel, **options)
    dispatcher = _compiled(function, **{"nogil": True, **options})
    dispatcher._cache = KernelCache(dispatcher)
    return dispatcher


def inline(function: _Function) -> _Function:
    """Only kernels may call it. Leaving out the wrappers for Python saves a quarter of the compile time."""
    return cast(_Function, _compiled(function, forceinline=True, _nrt=False, no_cpython_wrapper=True))


def _lock(what: str, seconds: float) -> contextlib.AbstractContextManager[object]:
    """Raises `Timeout` while another holds it. Where no lock can be made, each process compiles."""
    try:
        folder = user_cache_path("hand-history-tracker", appauthor=False, ensure_exists=True)
        return FileLock(folder / f"{what}.lock").acquire(timeout=seconds)
    except Timeout:
        raise
    except OSError:
        return contextlib.nullcontext()


class _CacheMiss(event.Listener):  # type: ignore[misc]
    """Calls back once, when this thread is about to compile."""

    def __init__(self, callback: Callable[[], None]) -> None:
        self._callback = callback
        self._thread: int | None = threading.get_ident()

    def on_start(self, _: object) -> None:
        if threading.get_ident() == self._thread:
            self._thread = None
            self._callback()

    def on_end(self, _: object) -> None:
        pass


@cache
def _announce(what: str) -> None:
    notices.say(f"Compiling {what}. This happens once, and can take a minute.")


def first_use(what: str, work: Callable[[], object], *, wait: bool = True) -> bool:
    """Do some work that loads kernels. Import workers start together, and only one of them compiles.

    The others wait and then load its cache; without `wait` they give False, with the work not done.
    """
    with contextlib.ExitStack() as held:

        def take_turn() -> None:
            held.enter_context(_lock(what, 0))
            _announce(what)

        with contextlib.suppress(Timeout), event.install_listener("numba:compile", _CacheMiss(take_turn)):
            work()
            return True
        if wait:
            with contextlib.suppress(Timeout):
                held.enter_context(_lock(what, _LONGEST_COMPILE))
            with event.install_listener("numba:compile", _CacheMiss(partial(_announce, what))):
                work()
        return wait
