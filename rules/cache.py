"""Caches that are bounded by size, for values of which one may be a thousand times as large as another."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import wraps
from sys import getsizeof
from threading import Lock
from typing import Any, ParamSpec, TypeVar

from msgspec import Struct

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

# Roughly what the cache itself spends on an entry.
ENTRY_BYTES = 500


class Entry(Struct):
    value: Any
    size: int
    was_read: bool = False


class SizedCache:
    """The oldest entry goes first, unless it has been read since it was last the oldest.

    So reading needs no lock, and what every page reads stays. A key can be a whole card or option, which cachetools
    would hash a dozen times for each new entry.

    `weigh` estimates a value's bytes. As a decorator, it keeps one function's results by their arguments.
    """

    def __init__(self, megabytes: int, weigh: Callable[[Any], int] = getsizeof) -> None:
        self._entries: OrderedDict[Hashable, Entry] = OrderedDict()
        self._room = self._most = megabytes * 2**20
        self._weigh = weigh
        self._lock = Lock()

    def get(self, key: tuple[Hashable, ...]) -> Any:
        """None if it is not kept."""
        if entry := self._entries.get(key):
            entry.was_read = True
            return entry.value
        return None

    def keep(self, key: tuple[Hashable, ...], value: object) -> None:
        """A key always stands for the same value, so one that is kept already is left as it is."""
        entry = Entry(value, ENTRY_BYTES + sum(map(getsizeof, key)) + self._weigh(value))
        if entry.size > self._most:
            return
        with self._lock:
            while self._room < entry.size:
                self._pass_the_oldest()
            if self._entries.setdefault(key, entry) is entry:
                self._room -= entry.size

    def _pass_the_oldest(self) -> None:
        key, entry = self._entries.popitem(last=False)
        if entry.was_read:
            entry.was_read, self._entries[key] = False, entry
        else:
            self._room += entry.size

    def clear(self) -> None:
        with self._lock:
            self._entries.clear()
            self._room = self._most

    def __call__(self, compute: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
        @wraps(compute)
        def remember(*arguments: Arguments.args, **named: Arguments.kwargs) -> Result:
            key = (*arguments, tuple(named), *named.values()) if named else arguments
            result: Result | None = self.get(key)
            if result is None:
                self.keep(key, result := compute(*arguments, **named))
            return result

        return remember
