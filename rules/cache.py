"""Caches that are bounded by size, for values of which one may be a thousand times as large as another."""

from collections.abc import Callable, Hashable
from functools import wraps
from operator import itemgetter
from sys import getsizeof
from threading import Lock
from typing import Any, ParamSpec, TypeVar

from cachetools import FIFOCache

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

# Roughly what the cache itself spends on an entry.
ENTRY_BYTES = 500


class SizedCache:
    """The oldest entry goes first. So reading changes nothing, needs no lock, and hashes its key only once.

    `weigh` estimates a value's bytes. As a decorator, it keeps one function's results by their arguments.
    """

    def __init__(self, megabytes: int, weigh: Callable[[Any], int] = getsizeof) -> None:
        self._entries: FIFOCache[Hashable, tuple[Any, int]] = FIFOCache(megabytes * 2**20, getsizeof=itemgetter(1))
        self._weigh = weigh
        self._lock = Lock()

    def get(self, key: tuple[Hashable, ...]) -> Any:
        """None if it is not kept."""
        try:
            return self._entries[key][0]
        except KeyError:
            return None

    def keep(self, key: tuple[Hashable, ...], value: object) -> None:
        size = ENTRY_BYTES + sum(map(getsizeof, key)) + self._weigh(value)
        if size <= self._entries.maxsize:
            with self._lock:
                self._entries[key] = value, size

    def clear(self) -> None:
        with self._lock:
            self._entries.clear()

    def __call__(self, compute: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
        entries = self._entries

        @wraps(compute)
        def remember(*arguments: Arguments.args, **named: Arguments.kwargs) -> Result:
            key = (*arguments, tuple(named), *named.values()) if named else arguments
            result: Result
            try:
                result = entries[key][0]
            except KeyError:
                pass
            else:
                return result
            result = compute(*arguments, **named)
            self.keep(key, result)
            return result

        return remember
