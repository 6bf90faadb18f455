"""Names as people type them."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from rules.tidying import fold


@lru_cache(maxsize=4096)
def key(name: str) -> str:
    """The same for “First Aid”, “first-aid” and “FIRST_AID”. A name made only of symbols is itself."""
    return fold(name) or name.strip()


def repeats(names: Iterable[str]) -> Iterator[tuple[int, str]]:
    """The place and spelling of each name that came earlier too."""
    seen = set()
    for place, name in enumerate(names):
        if key(name) and key(name) in seen:
            yield place, name
        seen.add(key(name))


def unused(name: str, taken: Iterable[str]) -> str:
    """The name itself, or else “name 2”, “name 3” and so on."""
    keys = set(map(key, taken))
    tries = (name, *(f"{name} {number}" for number in range(2, len(keys) + 2)))
    return next(each for each in tries if key(each) not in keys)
