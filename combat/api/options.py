"""How `options/` spells an `Option`, the one shape inside the code: with a step that is ready to send."""

from typing import Any

from msgspec import Struct

from rules.common.menu import Option
from rules.fields import Field
from rules.storage import plain


class Offer(Struct):
    """`step` can be sent as it is unless there is a `reason`. `fields` are what may be changed in it."""

    label: str
    group: str
    step: dict[str, Any]
    fields: tuple[Field, ...]
    tag: str
    detail: str
    odds: str
    reason: str


def shape_option(option: Option) -> Offer:
    step = plain(option.as_offered())
    return Offer(option.label, option.group, step, option.fields, option.tag, option.detail, option.odds, option.reason)
