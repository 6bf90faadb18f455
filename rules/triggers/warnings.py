"""What the players are shown of a trigger: its name and its moment, and never its steps."""

from typing import Any, NamedTuple

from rules.common.clocks import clock_named
from rules.common.state import SPECTATOR, Combatant, Scene, Trigger, Viewer
from rules.triggers.targets import GROUPS, single
from rules.triggers.wording import spell_when


class Forewarning(NamedTuple):
    name: str
    text: str
    # The one who is winding it up.
    by: Combatant | None


def warning_of(scene: Scene[Any], trigger: Trigger, viewer: Viewer = SPECTATOR) -> Forewarning | None:
    """None if the viewer is not to know of it."""
    state, when = scene.state, trigger.when
    if not trigger.shown:
        return None
    about = single(scene, when.who, trigger.owner) if when.is_about_someone else None
    if not all(viewer.sees(one) for one in (about, state.combatants.get(trigger.owner)) if one):
        return None
    # A summons may still be to come, or hidden, so its name is as secret as a secret clock's.
    is_vague = when.is_about_someone and not about and when.who not in (GROUPS.keys() - {"summons"})
    if when.type == "clock":
        is_vague = (name := clock_named(state, when.name)) is None or state.clocks[name].secret
    moment = "" if is_vague else f", {spell_when(when, about.name if about else GROUPS.get(when.who, ''))}"
    return Forewarning(trigger.name, trigger.name + moment, about if when.type == "turn" else None)


def warnings_for(scene: Scene[Any], viewer: Viewer) -> list[Forewarning]:
    """A fallen enemy's triggers cannot fire, so they are not coming."""
    state = scene.state
    live = (each for each in state.triggers if not ((owner := state.combatants.get(each.owner)) and owner.down))
    return [warning for trigger in live if (warning := warning_of(scene, trigger, viewer))]
