"""Compile with Numba, quickly, since a user waits for it once.

Compiled functions fill the arrays that they are given, and make none. That halves the time to compile them: Numba
need not compile its own NumPy functions, nor count references.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

from numba import njit
from numba.core.caching import FunctionCache

Function = TypeVar("Function", bound=Callable[..., Any])

_LEAN: dict[str, Any] = {"_nrt": False, "no_cfunc_wrapper": True, "error_model": "numpy"}


class _OptionalCache(FunctionCache):
    """Numba's own fails the call when it is damaged or cannot be written."""

    def load_overload(self, *args: Any) -> Any:
        try:
            return super().load_overload(*args)
        except Exception:  # Unpickling a damaged file may raise anything.
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, *args: Any) -> None:
        with suppress(Exception):
            super().save_overload(*args)

    def is_empty(self) -> bool:
        with suppress(Exception):
            return not self._cache_file._load_index()
        return False


def compiled(function: Function) -> Function:
    dispatcher: Any = njit(nogil=True, **_LEAN)(function)
    with suppress(RuntimeError):  # No folder can be written to.
        dispatcher._cache = _OptionalCache(function)  # What `cache=True` does, with no public way to choose the class.
    return cast(Function, dispatcher)


def awaits_caching(function: Any) -> bool:
    """Whether the function has yet to be compiled, and would then be kept for other processes."""
    return isinstance(function._cache, _OptionalCache) and function._cache.is_empty()


def subroutine(function: Function) -> Function:
    """Compiled and cached with its caller, which must be in the same file. Python cannot call it."""
    options: dict[str, Any] = {**_LEAN, "no_cpython_wrapper": True}
    return cast(Function, njit(**options)(function))
