"""Refusing a transcript, and saying where in the file the fault lies."""

from collections.abc import Iterator
from contextlib import contextmanager

import msgspec

from core.storage_budget import require_room
from rules.parsing import refusal_for
from rules.problems import Refusal


class FileRefusal(Refusal):
    """It says all that there is to say, so `reading` adds nothing."""

    def __init__(self, message: str) -> None:
        super().__init__(message, "file")


@contextmanager
def reading(part: str) -> Iterator[None]:
    try:
        yield
    except FileRefusal:
        raise
    except (Refusal, msgspec.DecodeError, UnicodeDecodeError) as error:
        cause = str(error if isinstance(error, Refusal) else refusal_for(error))[:300].rstrip(".")
        raise FileRefusal(f"{part} cannot be imported. {cause}. If the file was edited, export it again.") from error
    except RecursionError as error:
        raise FileRefusal(f"{part} is nested too deeply.") from error


class Room:
    """What an import will take of its GM's storage budget. It is refused as soon as that is too much."""

    def __init__(self, user_id: int) -> None:
        self.user_id = user_id
        self.taken = 0

    def take(self, size: int) -> None:
        self.taken += size
        try:
            require_room(self.user_id, self.taken)
        except Refusal as refusal:
            raise FileRefusal(str(refusal)) from refusal
