"""Options as form controls, and a pressed button as an intent.

All of a turn's options share one form. A button's value is its option's key and fixed fields, and each of the
option's own fields is named `key.place.name`.
"""

import re
import zlib
from collections.abc import Iterable, Mapping
from typing import Any

import msgspec
from django.http import QueryDict
from django.utils.safestring import SafeString
from msgspec.structs import replace

from combat.ledger import Seq
from core.fragments import draw, render_fragment
from rules import engine
from rules.cache import SizedCache
from rules.common.board import Board
from rules.common.intents import EndTurn, Intent, Post
from rules.common.menu import AIMING, Option, fill_in
from rules.fields import Field
from rules.parsing import parse
from rules.problems import Refusal
from rules.storage import dump
from rules.system import Game

# The form's field for the story. Talk and whispers have an option's field of the same name.
PROSE = "text"
# Up to this many targets are a list to tap. More are a menu, which takes a tap more.
LISTED_TARGETS = 12
# Combatant id -> its HP in words, as far as the viewer may know it.
Health = Mapping[str, str]


def aside_of(intent: Intent) -> str:
    """Which kind of words apart from the story it posts, if any."""
    if not isinstance(intent, Post):
        return ""
    return "talk" if intent.talk else "whisper" if intent.secret else ""


def with_own_box(option: Option) -> Option:
    if not (aside := aside_of(option.intent)):
        return option
    box = Field(PROSE, "Your whisper" if aside == "whisper" else "What you say", "prose")
    return replace(option, fields=(box, *option.fields))


def prose_field(intent: Intent, pressed: str) -> str:
    """The name of the field whose words go in with this step, if any do."""
    if aside_of(intent):
        return f"{pressed.partition(' ')[0]}.0.{PROSE}"
    return PROSE if isinstance(intent, EndTurn | Post) else ""


def health_on(board: Board) -> Health:
    return {
        place.id: pool.band or f"{pool.value}/{pool.maximum} {pool.label}"
        for place in board.places
        for pool in place.card.pools
        if pool.id == "hp"
    }


def health_in(option: Option, health: Health | None) -> tuple[tuple[str, str], ...]:
    """Only of those whom it can reach, so that its drawing outlasts a change to anyone else."""
    if not (option.fields and health):
        return ()
    ids = [choice.value for field in option.fields if field.name in AIMING for choice in field.choices]
    return tuple([(id, health[id]) for id in ids if id in health])


def draw_targets(field: Field, prefix: str, odds: str, health: Health) -> SafeString:
    """Odds that are the same for every target stand on the option alone."""
    hints = {choice.hint for choice in field.choices}
    if len(hints) == 1 and hints.pop() in odds:
        field = replace(field, choices=tuple(replace(choice, hint="") for choice in field.choices))
    return render_fragment("core/field.jinja", field=field, prefix=prefix, notes=health, most_listed=LISTED_TARGETS)


def key_of(option: Option) -> str:
    """The same from one drawing to the next, which is how typing and focus outlive a live update."""
    return f"o{zlib.crc32((option.label + dump(option.intent)).encode()):x}"


@SizedCache(megabytes=2)
def draw_option(option: Option, ruleset: str, health: tuple[tuple[str, str], ...], opened: bool = False) -> SafeString:
    key = key_of(option)
    draft = (aside := aside_of(option.intent)) and f"#{aside}"
    drawn = [
        draw_targets(field, f"{key}.{place}.", option.odds, dict(health))
        if field.name in AIMING
        else draw("core/field.jinja", field=field, prefix=f"{key}.{place}.", draft=draft)
        for place, field in enumerate(option.fields)
    ]
    asked, extras = (
        [html for html, field in zip(drawn, option.fields, strict=True) if field.extra == extra]
        for extra in (False, True)
    )
    rarely_asked = [field.label for field in option.fields if field.extra]
    return render_fragment(
        "combat/live/option.jinja",
        option=option,
        ruleset=ruleset,
        opened=opened,
        key=key,
        value=f"{key} {dump(option.intent)}",
        asked=asked,
        extras=extras,
        more=f"{rarely_asked[0]}…" if len(rarely_asked) == 1 else "More choices",
    )


def draw_options(
    options: Iterable[Option], ruleset: str, typed: QueryDict | None = None, health: Health | None = None
) -> SafeString:
    """`typed` is a refused form, whose answers go back into the option that was pressed."""
    pressed = typed.get("step", "").partition(" ")[0] if typed else ""
    return SafeString(
        "".join(
            draw_option(refilled(option, typed), ruleset, health_in(option, health), True)
            if typed and key_of(option) == pressed
            else draw_option(option, ruleset, health_in(option, health))
            for option in options
        )
    )


def as_typed(field: Field, typed: QueryDict, prefix: str = "") -> Field:
    name = prefix + field.name
    return field.holding(tuple(typed.getlist(name)) if field.kind == "many" else typed.get(name, ""))


def refilled(option: Option, typed: QueryDict) -> Option:
    key = key_of(option)
    fields = tuple(as_typed(field, typed, f"{key}.{place}.") for place, field in enumerate(option.fields))
    return replace(option, fields=fields)


def read_carried(value: str) -> dict[str, Any]:
    """A step or an order that the page wrote into one of its own controls."""
    try:
        return msgspec.json.decode(value, type=dict[str, Any])
    except (msgspec.DecodeError, RecursionError):
        raise Refusal("Choose what to do from the menus.") from None


def read_option(game: Game, typed: QueryDict, pressed: str) -> Intent:
    """`pressed` is the value of an option's button."""
    key, _, fixed = pressed.partition(" ")
    intent = engine.read_intent(game, read_carried(fixed))
    prose = prose_field(intent, pressed)
    answers = (
        (name.split(".", 2)[-1], value.strip())
        for name, values in typed.lists()
        if name.startswith(f"{key}.") and name != prose
        for value in values
    )
    return fill_in(intent, answers)


def read_faces(text: str) -> list[str] | None:
    """As people type them: `7 3`, `7, 3` or `[7, 3]`."""
    faces = [face for face in re.split(r"[\s,;/\[\]()]+", text) if face]
    if wrong := next((face for face in faces if not face.isdecimal()), None):
        raise Refusal(f"“{wrong[:20]}” is not a die's face. Enter whole numbers in order, such as 7 3.", "dice")
    return faces or None


def read_since(typed: QueryDict) -> int | None:
    since: int | None = parse(typed.get("since") or None, Seq | None, "since")
    return since
