"""Compiled kernels on disk, each in a file named after everything that went into it.

numba's own cache watches only the kernel's file, so it goes on using the old form of a function or a
constant from another one. It also fails where it cannot write, and on a damaged file.
"""

import contextlib
import hashlib
import inspect
import pickle
import sys
from collections.abc import Callable, Iterator
from enum import EnumType
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numba
import numpy as np
from numba.core import caching, compiler, config, serialize
from platformdirs import user_cache_path

_LIBRARIES = ("numpy", "numba", "llvmlite")  # their versions stand for their code
_CHECKSUM_BYTES = hashlib.sha256().digest_size


class KernelCache(caching.NullCache):  # type: ignore[misc]
    def __init__(self, kernel: Callable[..., Any]) -> None:
        self._kernel = kernel

    def load_overload(self, signature: Any, context: Any) -> Any:
        context.refresh()
        for path in self._paths(signature, context):
            with contextlib.suppress(OSError):
                saved = path.read_bytes()
                checksum, code = saved[:_CHECKSUM_BYTES], saved[_CHECKSUM_BYTES:]
                if checksum == hashlib.sha256(code).digest():  # else damaged, or still being written
                    return compiler.CompileResult._rebuild(context, *pickle.loads(code))
        return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        if compiled.library.has_dynamic_globals:  # it holds addresses in this process
            return
        code = serialize.dumps(compiled._reduce())
        for path in self._paths(signature, compiled.target_context):
            with contextlib.suppress(OSError):
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(hashlib.sha256(code).digest() + code)
                return

    def _paths(self, signature: Any, context: Any) -> list[Path]:
        machine = (context.codegen().magic_tuple(), sys.implementation.cache_tag, config.BOUNDSCHECK)
        made_from = (machine, numba.__version__, np.__version__, signature, self._kernel)
        digest = hashlib.sha256(repr(list(_describe(made_from, (), set()))).encode()).hexdigest()
        beside = Path(inspect.getfile(inspect.unwrap(self._kernel))).parent / "__pycache__"
        folders = [config.CACHE_DIR or beside, user_cache_path("hand-history-tracker", appauthor=False)]
        return [Path(folder, f"{self._kernel.__name__}-{digest[:24]}.kernel") for folder in folders]


def _describe(value: Any, names: tuple[str, ...], seen: set[object]) -> Iterator[object]:
    """All that compiled code takes from a value. `names` are those in the function that uses it."""
    if isinstance(value, np.ndarray):
        yield value.dtype, value.shape, hashlib.sha256(value.tobytes()).digest()
    elif isinstance(value, tuple | list | numba.types.BaseTuple):
        yield len(value), getattr(value, "_fields", None), getattr(value, "fields", None)
        for part in value:
            yield from _describe(part, names, seen)
    elif isinstance(value, CodeType):
        yield value.co_code, value.co_names, value.co_varnames
        yield from _describe(value.co_consts, names, seen)
    elif isinstance(value, ModuleType):
        yield value.__name__
        if not value.__name__.startswith(_LIBRARIES) and (value, names) not in seen:
            seen.add((value, names))
            yield from _describe([vars(value).get(name) for name in names], names, seen)
    elif isinstance(value, EnumType):
        yield list(value)
    elif isinstance(value, type):
        yield value, getattr(value, "_fields", None), getattr(value, "_field_defaults", None)
    elif callable(value) and isinstance(function := inspect.unwrap(value), FunctionType):
        yield function.__module__, function.__qualname__, getattr(value, "compiled_with", None)
        if not function.__module__.startswith(_LIBRARIES) and function not in seen:
            seen.add(function)
            used = _names(function.__code__)
            enclosed = [cell.cell_contents for cell in function.__closure__ or ()]
            named = [function.__globals__.get(name) for name in used]
            yield from _describe((function.__code__, function.__defaults__, enclosed, named), used, seen)
    else:
        yield value


def _names(code: CodeType) -> tuple[str, ...]:
    inner = (name for part in code.co_consts if isinstance(part, CodeType) for name in _names(part))
    return (*code.co_names, *inner)
