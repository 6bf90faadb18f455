"""What a trigger can name, in a scene or on an enemy's sheet. Its checks, sentences and forms all go by this."""

from collections.abc import Iterable, Mapping
from typing import Any, get_args

from msgspec import Struct
from msgspec.structs import replace

from rules.common import intents as i
from rules.common.sheet_triggers import SheetStep
from rules.common.state import Moment, Scene, Settings, State
from rules.fields import Choice, choices
from rules.names import named
from rules.storage import codec_of, plain
from rules.system import Game
from rules.triggers.sheets import every_step
from rules.triggers.targets import GROUPS, ME, SUMMONS

# The log carries these out, or they change what all the rest means.
NEVER_IN_ADVANCE = (i.Undo, i.Configure, i.SetRound)
ON_A_SHEET = frozenset(str(kind.__struct_config__.tag) for kind in get_args(SheetStep))


class Vocabulary(Struct, frozen=True):
    game: Game
    moments: tuple[Moment, ...]
    # The `do` of each step that a trigger may hold.
    steps: frozenset[str]
    pools: tuple[Choice, ...]
    conditions: tuple[Choice, ...]
    elements: tuple[Choice, ...]
    # Each word for one combatant, and for several, with how a sentence says it.
    cast: Mapping[str, str] = {}
    groups: Mapping[str, str] = {}
    # Those who have left, whom a trigger may still name but no new one can.
    gone: Mapping[str, str] = {}
    # By key in a scene, and by name on a sheet.
    sheets: Mapping[str, Any] = {}
    # None on a sheet, which cannot know the clocks of the scenes that it will join.
    clocks: tuple[str, ...] | None = None

    def name(self, word: str) -> str:
        if known := self.cast.get(word) or self.groups.get(named(word, self.groups) or "") or self.gone.get(word):
            return known
        if not word:
            return "someone (not chosen)"
        # In a scene it may be the id of one whose joining was undone.
        return word if self.clocks is None else "someone who is not here"

    def sheet_name(self, key: i.SheetOrKey) -> str:
        if isinstance(key, dict):
            return str(key.get("name", ""))
        return str(self.sheets[key].name) if key and (self.clocks is not None or key in self.sheets) else key

    def including(self, steps: Iterable[dict[str, Any]]) -> "Vocabulary":
        """With the summons and the clocks that these steps will bring."""
        groups, clocks = dict(self.groups), list(self.clocks or ())
        for step in every_step(steps):
            if step["do"] == "summon" and (name := self.sheet_name(step.get("sheet", ""))):
                groups.setdefault(name, name)
            elif step["do"] == "clock" and step.get("size"):
                clocks.append(step.get("name", ""))
        return replace(self, groups=groups, clocks=None if self.clocks is None else tuple(dict.fromkeys(clocks)))


def plain_vocabulary(game: Game, scene: Scene[Any]) -> Vocabulary:
    fights = game.fights
    lacking = ("hp", "falls") * ("hp" not in fights.pool_names) + ("turn", "round", "start") * (not fights.has_turns)
    kinds = codec_of(fights).intent_types.items()
    return Vocabulary(
        game,
        tuple(moment for moment in get_args(Moment) if moment not in lacking),
        frozenset(str(do) for do, kind in kinds if kind.asked_by == "gm" and not issubclass(kind, NEVER_IN_ADVANCE)),
        choices(dict(fights.pool_names)),
        tuple(fights.conditions(scene)),
        tuple(fights.elements()),
        groups=GROUPS,
    )


def vocabulary_of(game: Game, scene: Scene[Any], owner: str = "") -> Vocabulary:
    """For the GM alone. With an `owner`, "me" means that combatant."""
    state = scene.state
    present = state.present()
    cast = {one.id: one.name for one in present}
    pools = {pool.id: pool.label for one in present for pool in game.fights.pools(scene, one)}
    summoned = {name: name for one in present if one.summoner and (name := scene.sheets[one.sheet].name)}
    return replace(
        plain_vocabulary(game, scene),
        pools=choices({**game.fights.pool_names, **pools}),
        cast=cast | {ME: state.combatants[owner].name} if owner else cast,
        groups=GROUPS | summoned,
        gone={one.id: f"{one.name} (who has left)" for one in state.combatants.values() if one.left},
        sheets=scene.sheets,
        clocks=tuple(state.clocks),
    ).including(step for trigger in state.triggers for step in trigger.steps)


def vocabulary_for(game: Game, sheet: Any) -> Vocabulary:
    """For the triggers on an enemy's sheet."""
    words = plain_vocabulary(game, Scene(State(Settings()), {}))
    forms = {form.name: form for form in game.npcs.forms(sheet) if form.name}
    return replace(
        words, steps=words.steps & ON_A_SHEET, cast={ME: ME}, groups=GROUPS | {SUMMONS: "my summons"}, sheets=forms
    ).including(map(plain, game.npcs.triggers(sheet)))
