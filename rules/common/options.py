"""The menus for the steps that every game shares."""

from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from rules.common import intents as i
from rules.common.calls import why_not_call
from rules.common.clocks import clock_choices
from rules.common.fights import Fights
from rules.common.improvising import ON_THE_SPOT
from rules.common.menu import END, Option, pick_targets
from rules.common.state import Combatant, Scene, Settings, State, Viewer
from rules.common.wording import setting_words
from rules.fields import Choice, Field, choices
from rules.limits import CLOCK_SIZE

ASIDES = "More"
FIGHT = "The fight"
ADJUST = "Adjust"
STAGE = "The stage"
CLOCKS = "Clocks"
CHECKS = "Checks"
REASON = Field("reason", "Why (optional)", "text", help="This goes in the log.", extra=True)
SPEAKER = Field("speaker", "Name", "text", help="Anyone who is not on the board, such as an innkeeper.")

# The form that builds a trigger asks these too.
CHANGE = Field("change", "Change", "text", help="Write -5 or +3, or a new value such as 12.")
TURNS = Field("turns", "Turns", "number", help="0 ends it.", low=0)
CLOCK_BY = Field("by", "By", "number", help="Below 0 moves it back.", low=-CLOCK_SIZE, high=CLOCK_SIZE)
CLOCK_PARTS = Field("size", "Parts", "number", low=1, high=CLOCK_SIZE)
PER_ROUND = Field("per_round", "Each round, it moves by", "number", low=-CLOCK_SIZE, high=CLOCK_SIZE)
SECRET_CLOCK = Field("secret", "Secret: only the GM sees it", "flag")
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
    """What can be said at any time, in or out of turn."""
    others = [one for one in state.present() if one.id != actor and viewer.sees(one)]
    listeners = pick_targets("To the GM, and also to" if actor else "To", others, many=True, name="to", first=False)
    following = replace(listeners, label="Whose post is next", name="next", extra=True)
    passes_on = others and not why_not_call(state)
    return [
        Option("Post" if actor else "Narrate", i.Post(actor=actor), END, (following,) if passes_on else ()),
        *([] if actor else [Option("Speak as…", i.Post(), END, (SPEAKER,))]),
        Option("Talk out of character", i.Post(actor=actor, talk=True), END),
        Option("Whisper", i.Post(actor=actor, secret=True), END, (listeners,)),
    ]


def free_roll_option(fights: Fights[Any], scene: Scene[Any], actor: str | None) -> Option:
    rolls = fights.stat_rolls(scene, scene.state.combatants[actor]) if actor else {}
    return roll_option(actor, tuple(rolls.items()), fights.usual_roll(scene.state.settings))


@lru_cache(maxsize=256)
def roll_option(actor: str | None, rolls: tuple[tuple[str, str], ...], usual: str) -> Option:
    help = "Such as 2d8kh1+2 or d20 + 6."
    dice: tuple[Field, ...] = (Field("notation", "Dice", "text", usual, help=help),)
    if stats := tuple(Choice(name, name, notation) for name, notation in rolls):
        dice = (
            Field("stat", "Roll", "one", stats[0].value, stats),
            Field("notation", "Or other dice", "text", help=help),
        )
    rest = (Field("label", "What it is for", "text"), Field("secret", "Secret: only you and the GM see it", "flag"))
    return Option("Free roll", i.FreeRoll(actor=actor), ASIDES, (*dice, *rest), rule="dice", weight="rare")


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
        *(adjust_options(fights, scene) if present else ()),
        *call_options(scene.state, present),
        *clock_options(fights, scene.state),
        *stage_options(fights, scene.state, present),
        *(option for option in own if option.group == ADJUST),
        free_roll_option(fights, scene, None),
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
    pools = choices({pool.id: pool.label for one in present for pool in fights.pools(scene, one)})
    options = []
    if pools:
        fields = (whom, Field("pool", "What", "one", pools[0].value, pools), CHANGE, REASON)
        options.append(Option("Change a number", i.Adjust(), ON_THE_SPOT, fields))
    if conditions := tuple(fights.conditions(scene)):
        which = Field("condition", "Condition", "one", conditions[0].value, conditions)
        turns = TURNS.holding(scene.state.settings.duration)
        options.append(Option("Give or end a condition", i.Adjust(), ON_THE_SPOT, (whom, which, turns, REASON)))
    return [*options, *tag_options(fights, present, whom), *maximum_options(fights, present)]


def tag_options(fights: Fights[Any], present: list[Combatant], whom: Field) -> list[Option]:
    name = Field("tag", "Tag", "text", help="Any name, such as Charging. It has no rules.")
    turns = Field("turns", "Turns", "number", help="If you leave this empty, it stays.", low=0)
    options = [Option("Give a tag", i.Adjust(), ON_THE_SPOT, (whom, name, *[turns] * fights.has_turns, REASON))]
    if tagged := [one for one in present if one.tags]:
        held = choices({name: name for one in tagged for name in one.tags})
        fields = (pick_targets("From", tagged, many=True), Field("tag", "Tag", "one", held[0].value, held))
        options.append(Option("Take off a tag", i.Adjust(turns=0), ON_THE_SPOT, fields))
    return options


def maximum_options(fights: Fights[Any], present: list[Combatant]) -> list[Option]:
    npcs, pools = [one for one in present if one.npc], choices({id: fights.pool_names[id] for id in fights.maximums})
    if not (npcs and pools):
        return []
    fields = (
        pick_targets("Whose", npcs, many=True),
        Field("pool", "What", "one", pools[0].value, pools),
        Field("maximum", "New maximum", "number", low=0),
    )
    return [Option("Change a maximum", i.Adjust(), ADJUST, fields, detail="It keeps its wounds.", weight="rare")]


def call_options(state: State[Any], present: list[Combatant]) -> list[Option]:
    if why_not_call(state) or not present:
        return []
    whose = pick_targets("Whose", sorted(present, key=lambda one: one.npc), many=True)
    detail = "The encounter waits on them until they post."
    options = [Option("Say whose post is next", i.Call(), STAGE, (whose,), detail=detail)]
    if called := [one for one in present if one.called]:
        fields = (pick_targets("Whose", called, many=True),)
        options.append(Option("Stop waiting for a post", i.Call(withdraw=True), STAGE, fields))
    return options


def clock_options(fights: Fights[Any], state: State[Any]) -> list[Option]:
    outcomes = choices({"done": "Is met", "failed": "Fails"})
    making = (
        Field("name", "Name", "text", help="Such as The roof falls in."),
        CLOCK_PARTS.holding(6),
        SECRET_CLOCK,
        *[PER_ROUND] * fights.has_turns,
        Field("objective", "Its objective", "text", help="Everyone sees this on the board.", extra=True),
        Field("when_full", "When it is full, the objective", "one", "done", outcomes, extra=True),
    )
    options = [Option("Add a clock", i.MoveClock(), CLOCKS, making)]
    if not (clocks := clock_choices(state)):
        return options
    which = Field("name", "Clock", "one", clocks[0].value, clocks)
    changing = (
        which,
        replace(CLOCK_PARTS, help="What you leave empty stays as it is."),
        Field("secret", "Who sees it", "one", "", choices({"": "As now", "false": "Everyone", "true": "Only the GM"})),
        *[PER_ROUND] * fights.has_turns,
    )
    return [
        Option("Move a clock", i.MoveClock(), CLOCKS, (which, CLOCK_BY.holding(1))),
        *options,
        Option("Change a clock", i.MoveClock(), CLOCKS, changing, weight="rare"),
        Option("Remove a clock", i.MoveClock(remove=True), CLOCKS, (which,), weight="rare"),
    ]


def stage_options(fights: Fights[Any], state: State[Any], present: list[Combatant]) -> list[Option]:
    options = [Option("Add an objective", i.SetObjective(), STAGE, (Field("objective", "Objective", "text"),))]
    if goals := tuple(Choice(goal.text, goal.text) for goal in state.objectives):
        which = Field("objective", "Objective", "one", goals[0].value, goals)
        states = choices({"done": "Met", "failed": "Failed", "open": "Open again", "removed": "Dropped"})
        status = Field("status", "It is", "one", "done", states)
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
