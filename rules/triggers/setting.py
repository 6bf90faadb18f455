"""Setting a trigger and removing one, by hand or as an enemy brings its own."""

from collections.abc import Callable, Iterable
from typing import Any
from zlib import crc32

import msgspec
from msgspec.structs import replace

from rules import limits
from rules.coercion import join
from rules.common import events as e
from rules.common import intents as i
from rules.common.play import Play
from rules.common.sheet_changes import key_from
from rules.common.sheet_triggers import SheetTrigger
from rules.common.state import Combatant, Scene, Trigger
from rules.names import capitalised, name_key, named
from rules.problems import Refusal
from rules.storage import dump, plain, read_step
from rules.system import Game
from rules.triggers.checks import TOO_DEEP, TOO_MANY_STEPS, trigger_problems
from rules.triggers.sheets import Steps, file_sheet, with_names
from rules.triggers.targets import GROUPS, meant, single, word_for
from rules.triggers.vocabulary import vocabulary_of
from rules.triggers.warnings import warning_of
from rules.triggers.wording import listing, spell_when

TOO_MANY = f"An encounter holds at most {limits.TRIGGERS} triggers. Remove one first."
TOO_LONG = f"An encounter's triggers hold at most {limits.TRIGGER_KILOBYTES} KB between them. Shorten or remove some."
# From a step's sheet and that field's path, the key of the filed sheet.
Filer = Callable[[i.SheetOrKey, str], str]


def stored_steps(game: Game, steps: Iterable[dict[str, Any]], file: Filer, path: str = "", depth: int = 1) -> Steps:
    """As a trigger keeps them: in one spelling, and with a key in place of each sheet."""
    stored = []
    for place, data in enumerate(steps):
        here = join(path, "steps", place)
        if place >= limits.TRIGGER_STEPS:
            raise Refusal(TOO_MANY_STEPS, join(path, "steps"))
        step = read_step(game, as_announcement(data), here)
        if isinstance(step, i.Summon | i.Transform):
            step = replace(step, sheet=file(step.sheet, join(here, "sheet")))
        elif isinstance(step, i.SetTrigger):
            if depth >= limits.TRIGGER_NESTING:
                raise Refusal(TOO_DEEP, here)
            step = replace(step, steps=stored_steps(game, step.steps, file, here, depth + 1), replaces="")
        stored.append(with_names(msgspec.json.decode(dump(step)), word_for))
    return tuple(stored)


def as_announcement(data: dict[str, Any]) -> dict[str, Any]:
    """The GM's own post, given in advance."""
    if str(data.get("do")).strip().lower() not in ("post", "announce"):
        return data
    fields = {"text": "words", "to": "targets"}
    return {fields.get(name, name): value for name, value in data.items() if name != "markup"} | {"do": "announce"}


def set_trigger(game: Game, play: Play[Any], intent: i.SetTrigger) -> None:
    triggers = play.state.triggers
    earlier = find_trigger(play, intent.replaces, "replaces") if intent.replaces else None
    if earlier is None and len(triggers) >= limits.TRIGGERS:
        raise Refusal(TOO_MANY)
    owner = parent.owner if (parent := play.firing or earlier) else ""
    if not play.firing:
        intent = replace(intent, steps=stored_steps(game, intent.steps, lambda *given: file_sheet(game, play, *given)))
        if problems := trigger_problems(vocabulary_of(game, play.scene, owner), intent):
            raise Refusal(problems)
    trigger = trigger_from(play, intent, owner)
    if why := why_never(play.scene, trigger):
        raise Refusal(why, "when")
    if earlier:
        trigger.id, trigger.origin = earlier.id, earlier.origin
        trigger.skips = earlier.skips if earlier.when == trigger.when else trigger.skips
        triggers[triggers.index(earlier)] = trigger
    else:
        triggers.append(trigger)
    refuse_if_too_long(play)
    foretell(play, trigger)
    if not play.firing:
        sentence = listing(vocabulary_of(game, play.scene, owner), trigger).sentence
        text = f"“{trigger.name}”. {sentence}" if trigger.name else sentence
        play.tell(e.TriggerSet(text=text[: limits.DESCRIPTION_LENGTH], audience=()))
        play.outcome = {"id": trigger.id}


def refuse_if_too_long(play: Play[Any]) -> None:
    if len(dump(play.state.triggers)) > limits.TRIGGER_KILOBYTES * 1024:
        raise Refusal(TOO_LONG)


def trigger_from(play: Play[Any], intent: i.SetTrigger, owner: str) -> Trigger:
    when = replace(intent.when, who=word_for(intent.when.who))
    skips = when.type == "turn" and any(one.acting for one in meant(play.scene, when.who, owner))
    return Trigger(
        play.dice.new_id(), when, intent.steps, " ".join(intent.name.split()), intent.shown, owner, skips=skips
    )


def why_never(scene: Scene[Any], trigger: Trigger) -> str:
    when, state = trigger.when, scene.state
    if when.type == "round" and when.number and when.number <= state.round:
        return f"Round {when.number} has begun already. Choose a later one."
    one = single(scene, when.who, trigger.owner) if when.is_about_someone else None
    if one and one.left:
        return f"{one.name} has left."
    if one and when.type == "turn" and (one.thing or one.down):
        return f"{one.name} takes no turns." if one.thing else f"{one.name} has fallen."
    return ""


def foretell(play: Play[Any], trigger: Trigger) -> None:
    if warning := warning_of(play.scene, trigger):
        play.tell(e.Foretold(text=warning.text))


def label_of(scene: Scene[Any], trigger: Trigger) -> str:
    """Its name or, for the GM alone, its moment."""
    when = trigger.when
    one = single(scene, when.who, trigger.owner)
    return trigger.name or capitalised(spell_when(when, one.name if one else GROUPS.get(when.who, when.who)))


def find_trigger(play: Play[Any], typed: str, path: str) -> Trigger:
    for trigger in play.state.triggers:
        if typed == trigger.id or (trigger.name and name_key(typed) == name_key(trigger.name)):
            return trigger
    raise Refusal("There is no such trigger. It may have fired already.", path)


def remove_trigger(game: Game, play: Play[Any], intent: i.RemoveTrigger) -> None:
    drop(play, find_trigger(play, intent.trigger, "trigger"), "it was removed")


def drop(play: Play[Any], trigger: Trigger, why: str) -> None:
    play.state.triggers.remove(trigger)
    audience = None if warning_of(play.scene, trigger) else ()
    play.tell(
        e.TriggerDropped(name=label_of(play.scene, trigger), why="" if audience is None else why, audience=audience)
    )


def origin_of(trigger: SheetTrigger) -> str:
    return f"{crc32(dump(trigger).encode()):x}"


def arm(game: Game, play: Play[Any], one: Combatant, key: str, triggers: Iterable[SheetTrigger]) -> None:
    """Set triggers that are on the sheet with that key, and file the forms that they name."""
    forms = {form.name: form for form in game.npcs.forms(play.sheets[key])}

    def file(name: i.SheetOrKey, path: str) -> str:
        form = forms[named(str(name), forms) or ""]
        return play.file(key_from(key, f"form {form.name}"), form)

    for each in triggers:
        if len(play.state.triggers) >= limits.TRIGGERS:
            raise Refusal(f"{one.name} brings triggers of its own. {TOO_MANY}")
        steps = stored_steps(game, map(plain, each.steps), file)
        trigger = trigger_from(
            play, i.SetTrigger(when=each.when, steps=steps, name=each.name, shown=each.shown), one.id
        )
        trigger.origin = origin_of(each)
        play.state.triggers.append(trigger)
        refuse_if_too_long(play)
        foretell(play, trigger)


def disarm(play: Play[Any], one: Combatant, triggers: Iterable[SheetTrigger]) -> list[SheetTrigger]:
    """Take away those of its sheet's triggers that still wait. Returns the rest, which are spent."""
    origins = {origin_of(each): each for each in triggers}
    waiting = [each for each in play.state.triggers if each.owner == one.id and each.origin in origins]
    play.state.triggers = [each for each in play.state.triggers if each not in waiting]
    return [each for origin, each in origins.items() if all(origin != other.origin for other in waiting)]


STEPS: dict[type[i.Intent], Callable[[Game, Play[Any], Any], None]] = {
    i.SetTrigger: set_trigger,
    i.RemoveTrigger: remove_trigger,
}
