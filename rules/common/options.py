"""The menus for the steps that every game shares."""

from typing import Any

from rules.common import intents as i
from rules.common.fights import Fights
from rules.common.menu import END, Option, pick_targets
from rules.common.state import Combatant, Scene, Settings, State, Viewer
from rules.common.wording import setting_words
from rules.fields import Choice, Field, choices

ASIDES = "More"
FIGHT = "The fight"
ADJUST = "Adjust"
STAGE = "The stage"

SETTINGS = {
    "order": Field(
        "order",
        "Turn order",
        "one",
        choices=(
            Choice("sides", "By sides", "any order within a side"),
            Choice("fixed", "Fixed", "one after another"),
            Choice("free", "Free", "nobody is held back"),
        ),
    ),
    "duration": Field("duration", "Turns that a condition lasts", "number", low=1, high=20),
    "revival": Field("revival", "Healing revives the fallen", "flag"),
    "dice": Field(
        "dice",
        "Dice",
        "one",
        choices=(
            Choice("rolled", "The site rolls", "only the GM may enter faces"),
            Choice("entered", "Anyone may enter faces", "always labelled so"),
        ),
    ),
    "enemy_hp": Field(
        "enemy_hp",
        "Players see enemy HP as",
        "one",
        choices=choices({"band": "A band", "exact": "The number", "none": "Nothing"}),
    ),
    "die": Field("die", "The die", "one", choices=choices({"8": "d8", "12": "d12"})),
}


def setting_fields(fights: Fights[Any], settings: Settings) -> list[Field]:
    return [SETTINGS[name].holding(getattr(settings, name)) for name in SETTINGS if name in fights.settings]


def aside_options(state: State[Any], actor: str | None, viewer: Viewer) -> list[Option]:
    """What can be done at any time, in or out of turn."""
    others = [one for one in state.present() if one.id != actor and viewer.sees(one)]
    listeners = pick_targets("To the GM, and also to" if actor else "To", others, many=True, name="to", first=False)
    roll = (
        Field("notation", "Dice", "text", "d20", help="Such as 2d8kh1+2 or d20 + 6."),
        Field("label", "What it is for", "text"),
        Field("secret", "Secret: only you and the GM see it", "flag"),
    )
    return [
        Option("Post" if actor else "Narrate", i.Post(actor=actor), END),
        Option("Talk out of character", i.Post(actor=actor, talk=True), END),
        Option("Whisper", i.Post(actor=actor, secret=True), END, (listeners,)),
        Option("Free roll", i.FreeRoll(actor=actor), ASIDES, roll, rule="dice", weight="rare"),
    ]


def spell_settings(fights: Fights[Any], settings: Settings) -> tuple[str, ...]:
    """A few words for each that this game uses."""
    words = setting_words(settings)
    return tuple(words[name] for name in SETTINGS if name in fights.settings)


def is_decided(state: State[Any]) -> bool:
    """Whether a fight is on with at most one side standing. It counts the hidden, so it is for the GM's eyes."""
    return state.fighting and len({one.side for one in state.present() if not one.down}) < 2


def gm_options(fights: Fights[Any], scene: Scene[Any]) -> list[Option]:
    """What matters now comes first."""
    present = scene.state.present()
    own = list(fights.gm_options(scene))
    return [
        *fight_options(fights, scene.state),
        *(option for option in own if option.group != ADJUST),
        *stage_options(fights, scene.state, present),
        *(adjust_options(fights, scene) if present else ()),
        *(option for option in own if option.group == ADJUST),
    ]


def fight_options(fights: Fights[Any], state: State[Any]) -> list[Option]:
    if is_decided(state):
        return [Option("End the fight", i.EndFight(), FIGHT, detail="Only one side is left standing.", weight="main")]
    if state.fighting:
        return [Option("End the fight", i.EndFight(), ASIDES, detail="More than one side still stands.", weight="rare")]
    if not fights.has_turns:
        return []
    sides = tuple(Choice(side, side.capitalize()) for side in dict.fromkeys(one.side for one in state.present()))
    if not sides:
        return [Option("Start the fight", i.StartFight(), FIGHT, reason="Add enemies and invite players first.")]
    first = Field("first", "Who goes first", "one", sides[0].value, sides, extra=True)
    return [
        Option(
            "Start the fight", i.StartFight(), FIGHT, (first,) if state.settings.order == "sides" else (), weight="main"
        )
    ]


def adjust_options(fights: Fights[Any], scene: Scene[Any]) -> list[Option]:
    present = scene.state.present()
    whom = pick_targets("Whom", present, many=True, first=False)
    reason = Field("reason", "Why", "text", help="This goes in the log.")
    pools = choices({pool.id: pool.label for one in present for pool in fights.pools(scene, one)})
    options = []
    if pools:
        which, value = Field("pool", "What", "one", pools[0].value, pools), Field("value", "New value", "number", low=0)
        options.append(Option("Set a number", i.Adjust(), ADJUST, (whom, which, value, reason)))
    if conditions := tuple(fights.conditions(scene)):
        which = Field("condition", "Condition", "one", conditions[0].value, conditions)
        turns = Field("turns", "Turns", "number", scene.state.settings.duration, help="0 ends it.", low=0)
        options.append(Option("Give or end a condition", i.Adjust(), ADJUST, (whom, which, turns, reason)))
    return options


def stage_options(fights: Fights[Any], state: State[Any], present: list[Combatant]) -> list[Option]:
    options = [Option("Add an objective", i.SetObjective(), STAGE, (Field("objective", "Objective", "text"),))]
    if goals := tuple(Choice(goal.text, goal.text) for goal in state.objectives):
        which = Field("objective", "Objective", "one", goals[0].value, goals)
        status = Field(
            "status", "It is", "one", "done", choices({"done": "Met", "open": "Open again", "removed": "Dropped"})
        )
        options.append(Option("Settle an objective", i.SetObjective(), STAGE, (which, status)))
    if hidden := [one for one in present if one.hidden]:
        options.append(Option("Reveal", i.Reveal(), STAGE, (pick_targets("Whom", hidden, many=True),)))
    if in_view := [one for one in present if not one.hidden]:
        whom = pick_targets("Whom", in_view, many=True, first=False)
        options.append(Option("Hide", i.Hide(), STAGE, (whom,), weight="rare"))
    if present:
        side = Field("side", "New side", "text", help="One that is there, or a new name.")
        options.append(
            Option("Change sides", i.ChangeSide(), STAGE, (pick_targets("Who", present), side), weight="rare")
        )
    if present and fights.has_turns and state.settings.order == "fixed":
        whom = pick_targets("Whom", present)
        options.append(Option("Move to the front of the order", i.Rearrange(), STAGE, (whom,), weight="rare"))
    return options
