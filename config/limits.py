"""Limits on the size and rate of requests."""

from collections.abc import Callable
from typing import Any, TypeVar

View = TypeVar("View", bound=Callable[..., Any])

MEGABYTE = 1_000_000


def takes_upload(megabytes: int) -> Callable[[View], View]:
    """Let a view take a request larger than 1 MB. It goes above any other decorator."""

    def mark(view: View) -> View:
        view.upload_megabytes = megabytes  # type: ignore[attr-defined]
        return view

    return mark
