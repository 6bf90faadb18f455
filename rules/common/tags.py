"""Tags: names on the board with no mechanics, which count down as conditions do."""

from typing import Any

from rules import limits
from rules.common.events import Tagged
from rules.common.play import Play
from rules.common.state import Combatant, Tag
from rules.names import name_key
from rules.problems import Refusal


def set_tag(play: Play[Any], one: Combatant, typed: str, turns: int | None, reason: str = "") -> None:
    name = next((name for name in one.tags if name_key(name) == name_key(typed)), " ".join(typed.split()))
    if turns == 0:
        one.tags.pop(name, None)
    elif name not in one.tags and len(one.tags) >= limits.TAGS:
        raise Refusal(f"A combatant has at most {limits.TAGS} tags. Take one off {one.name} first.", "tag")
    else:
        one.tags[name] = Tag(turns, fresh=one.acting and turns is not None)
    play.tell(Tagged(subject=one.id, name=name, turns=turns, reason=reason))


def count_turn(play: Play[Any], one: Combatant) -> None:
    for name, tag in list(one.tags.items()):
        if tag.fresh:
            tag.fresh = False
        elif tag.turns == 1:
            set_tag(play, one, name, 0)
        elif tag.turns:
            tag.turns -= 1


def drop_timed_tags(one: Combatant) -> None:
    one.tags = {name: tag for name, tag in one.tags.items() if tag.turns is None}
