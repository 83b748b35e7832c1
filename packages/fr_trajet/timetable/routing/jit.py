"""Compile with Numba, whose own cache fails the call when it is damaged or cannot be written."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

from numba import njit
from numba.core.caching import FunctionCache

Function = TypeVar("Function", bound=Callable[..., Any])


class _OptionalCache(FunctionCache):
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


def compiled(function: Function) -> Function:
    dispatcher: Any = njit(nogil=True)(function)
    with suppress(RuntimeError):  # No folder can be written to.
        dispatcher._cache = _OptionalCache(function)  # What `cache=True` does, with no public way to choose the class.
    return cast(Function, dispatcher)
