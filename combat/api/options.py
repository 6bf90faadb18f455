"""An option of a menu, as every route of the API gives it."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct, structs

from rules.common.menu import Option, Weight
from rules.fields import Field
from rules.storage import plain


class Offer(Struct):
    """`step` can be sent as it is unless there is a `reason`. It is `intent` with the value of each of `fields`."""

    label: str
    group: str
    step: dict[str, Any]
    intent: dict[str, Any]
    fields: tuple[Field, ...]
    tag: str
    detail: str
    odds: str
    reason: str
    rule: str
    answers: str
    weight: Weight


def shape_options(options: Iterable[Option]) -> list[Offer]:
    return [
        Offer(**structs.asdict(option) | {"intent": plain(option.intent), "step": plain(option.as_offered())})
        for option in options
    ]
