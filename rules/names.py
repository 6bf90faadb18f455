"""Names as people type them."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

NOT_A_WORD = re.compile(r"[\W_]+")


def fold(text: str) -> str:
    """Without letter case or separators, for matching the game's own words: `Hi-Potion` is `HI POTION`."""
    return NOT_A_WORD.sub("", text).casefold()


@lru_cache(maxsize=4096)
def key(name: str) -> str:
    """The same for a name that a player made up, which may be nothing but symbols."""
    return fold(name) or name.strip()


def name_key(name: str) -> str:
    """Without letter case or spare spaces. Signs count here, so that a book can hold both Fire and Fire+."""
    return " ".join(name.casefold().split())


def named(typed: str, names: Iterable[str]) -> str | None:
    """The name that was meant: the very one typed, or else the first with the same key."""
    known = list(names)
    if typed in known:
        return typed
    wanted = key(typed)
    return next((name for name in known if wanted and key(name) == wanted), None)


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


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, it keeps the other capitals."""
    return text.strip()[:1].upper() + text.strip()[1:]
