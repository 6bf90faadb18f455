"""Posts differ a thousandfold in size, so they are fetched by size and not by number."""

from collections.abc import Container, Iterable
from itertools import accumulate
from typing import Protocol, TypeVar

# How many bytes of steps are read at once, unless a single post has more. What a page has no room for is wasted.
FETCH_LENGTH = 200_000


class SizedPost(Protocol):
    @property
    def id(self) -> str: ...

    @property
    def size(self) -> int: ...


AnyPost = TypeVar("AnyPost", bound=SizedPost)


def count_fitting(sizes: Iterable[int], room: int) -> int:
    """At least one, or one that is too large would hold up all the rest."""
    return max(sum(total <= room for total in accumulate(sizes)), 1)


def next_to_fetch(posts: Iterable[AnyPost], at_hand: Container[str]) -> list[AnyPost]:
    """The first of the posts whose ids are not at hand."""
    left = [post for post in posts if post.id not in at_hand]
    return left[: count_fitting((post.size for post in left), FETCH_LENGTH)]
