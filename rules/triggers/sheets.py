"""The sheets that summons and changes of form name: filing them, and finding them in the triggers that wait."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from msgspec.structs import replace

from rules.coercion import join
from rules.common.intents import SheetOrKey
from rules.common.play import Play
from rules.common.state import Scene, State
from rules.parsing import parse
from rules.problems import Refusal
from rules.storage import plain
from rules.system import Game

Steps = tuple[dict[str, Any], ...]


def file_sheet(game: Game, play: Play[Any], given: SheetOrKey, path: str) -> str:
    """The key of a sheet that came with a step. One that is given whole is checked and filed."""
    if isinstance(given, str):
        players = {one.sheet for one in play.state.combatants.values() if not one.npc}
        # Listed, because a store of sheets may answer to the keys of other encounters.
        if given in players or given not in list(play.sheets) or not isinstance(play.sheets[given], game.npcs.type):
            raise Refusal("Choose an enemy's sheet.", path)
        return given
    sheet = parse(given, game.npcs.type, path)
    if errors := game.npcs.check(sheet).errors:
        raise Refusal([replace(each, path=join(path, each.path)) for each in errors])
    if why := game.npcs.why_not_suited(sheet, play.state.settings):
        raise Refusal(why, path)
    return play.file(play.dice.new_id(), sheet)


def every_step(steps: Iterable[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    """Those of the triggers that they set, too."""
    for step in steps:
        yield step
        yield from every_step(step.get("steps", ()))


def with_each_step(steps: Iterable[dict[str, Any]], change: Callable[[dict[str, Any]], dict[str, Any]]) -> Steps:
    return tuple(
        change(step | {"steps": list(with_each_step(step["steps"], change))} if "steps" in step else step)
        for step in steps
    )


def with_sheets(steps: Iterable[dict[str, Any]], change: Callable[[str], SheetOrKey]) -> Steps:
    return with_each_step(steps, lambda step: step | {"sheet": change(step["sheet"])} if "sheet" in step else step)


def keys_in(state: State[Any]) -> set[str]:
    return {step["sheet"] for trigger in state.triggers for step in every_step(trigger.steps) if "sheet" in step}


def rekey(state: State[Any], new_key: Callable[[str], str]) -> None:
    """In place."""
    for trigger in state.triggers:
        trigger.steps = with_sheets(trigger.steps, new_key)


def with_names(step: dict[str, Any], rename: Callable[[str], str]) -> dict[str, Any]:
    """With every word for a combatant passed through `rename`."""
    step = dict(step)
    if "targets" in step:
        step["targets"] = [rename(word) for word in step["targets"]]
    if "source" in step:
        step["source"] = rename(step["source"])
    if "who" in step.get("when", ()):
        step["when"] = step["when"] | {"who": rename(step["when"]["who"])}
    return step


def renamed(steps: Iterable[dict[str, Any]], ids: dict[str, str]) -> Steps:
    """With these combatants' ids in place of those."""
    return with_each_step(steps, lambda step: with_names(step, lambda word: ids.get(word, word)))


def portable(scene: Scene[Any]) -> Steps:
    """The steps that would set the scene's own triggers again elsewhere. Those of an enemy come with its sheet."""
    steps = (
        {"do": "trigger", "name": each.name, "when": plain(each.when), "steps": each.steps, "shown": each.shown}
        for each in scene.state.triggers
        if not each.owner
    )
    return with_sheets(steps, lambda key: plain(scene.sheets[key]))
