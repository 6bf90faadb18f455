"""A step as the API's schema describes it."""

from functools import reduce
from operator import or_
from typing import Any

from msgspec import defstruct, structs

from combat.services.steps import Envelope
from rules.registry import games
from rules.storage import codec_of


def any_step() -> Any:
    """For the schema: each ruleset's intents, with the fields that any step may carry."""
    envelope: list[Any] = [(field.name, field.type, field.default) for field in structs.fields(Envelope)]
    kinds = {kind: None for game in games().values() for kind in codec_of(game.fights).intent_types.values()}
    by_tag: dict[Any, dict[str, Any]] = {}
    for kind in kinds:
        # Where games share a step's name, its fields are pooled.
        by_tag.setdefault(kind.__struct_config__.tag, {}).update({field.name: field for field in structs.fields(kind)})
    shapes = [
        defstruct(
            f"{tag.title().replace('_', '')}Step",
            [
                (name, field.type) if field.required else (name, field.type, field.default)
                for name, field in fields.items()
            ]
            + envelope,
            tag=tag,
            tag_field="do",
            kw_only=True,
        )
        for tag, fields in by_tag.items()
    ]
    return reduce(or_, shapes)
