"""Bringing an NPC in, and changing one's sheet, each with the triggers that its sheet holds."""

from collections.abc import Callable
from typing import Any

from rules import limits
from rules.common import intents as i
from rules.common import names, steps
from rules.common.events import Adjusted, Transformed
from rules.common.play import Play
from rules.common.sheet_changes import change_sheet, key_from
from rules.common.sheet_triggers import SheetTrigger
from rules.common.state import BY_THE_GM, Combatant
from rules.names import named
from rules.problems import Refusal
from rules.storage import plain
from rules.system import Game
from rules.triggers.setting import arm, disarm, origin_of
from rules.triggers.sheets import every_step, file_sheet
from rules.triggers.targets import FOES


def join(game: Game, play: Play[Any], intent: i.Join) -> None:
    steps.join(game.fights, play, intent)
    if intent.npc and (triggers := game.npcs.triggers(play.sheets[intent.sheet])):
        arm(game, play, play.state.combatants[intent.id], intent.sheet, triggers)


def key_of(game: Game, play: Play[Any], intent: i.Summon | i.Transform) -> str:
    """A trigger's sheets were filed as it was set."""
    return str(intent.sheet) if play.firing else file_sheet(game, play, intent.sheet, "sheet")


def summon(game: Game, play: Play[Any], intent: i.Summon) -> None:
    if not 1 <= intent.count <= limits.COMBATANTS:
        raise Refusal(f"Bring in from 1 to {limits.COMBATANTS} at a time.", "count")
    key = key_of(game, play, intent)
    summoner = play.state.combatants.get(play.firing.owner) if play.firing else None
    side = intent.side or (summoner.side if summoner else FOES)
    for name in names.names_for(play.state.present(), play.sheets[key].name, intent.count, intent.hidden):
        id = play.dice.new_id()
        join(game, play, i.Join(id=id, name=name, side=side, sheet=key, npc=True, hidden=intent.hidden))
        play.state.combatants[id].summoner = summoner.id if summoner else BY_THE_GM


def transform(game: Game, play: Play[Any], intent: i.Transform) -> None:
    targets = play.find_some(intent.targets)
    if player := next((one for one in targets if not one.npc), None):
        raise Refusal(f"{player.name} plays from an approved sheet. Only an NPC's can be changed.", "targets")
    key = key_of(game, play, intent)
    for one in targets:
        change_form(game, play, one, key)
        if intent.healed and (hp := game.fights.hp_of(play.scene, one)).maximum:
            game.fights.set_pool(play, one, hp.id, hp.maximum)


def change_form(game: Game, play: Play[Any], one: Combatant, key: str) -> None:
    """A trigger's new form adds its triggers to those that wait. The GM's own change puts them in their place."""
    earlier, sheet, was = play.sheets[one.sheet], play.sheets[key], one.name
    if sheet.name != earlier.name:
        others = [each for each in play.state.present() if each is not one]
        names.set_name(one, names.names_for(others, sheet.name, 1, not names.is_known(one))[0])
    edit = not play.firing and one.name == was
    if edit:
        one.extra_hp += added_hp(game, earlier, sheet)
    play.tell(Transformed(subject=one.id, was=was, edit=edit, audience=() if edit else None))
    names.make_way(play)
    had = game.fights.hp_of(play.scene, one).maximum
    change_sheet(game.fights, play, one, file_form(game, play, one, key))
    if not play.firing and (hp := game.fights.hp_of(play.scene, one)).maximum not in (had, None):
        # Triggers answer it as they do a maximum that is set by hand.
        play.tell(Adjusted(subject=one.id, what=hp.label, value=hp.maximum or 0, was=had, kind="maximum", audience=()))
    triggers = game.npcs.triggers(sheet)
    if play.firing:
        waiting = {each.origin for each in play.state.triggers if each.owner == one.id}
        triggers = [each for each in triggers if origin_of(each) not in waiting]
    else:
        kept = unchanged_triggers(game, earlier, sheet)
        changed = [each for each in game.npcs.triggers(earlier) if each not in kept]
        spent = {(each.name, each.when) for each in disarm(play, one, changed)}
        triggers = [each for each in triggers if each not in kept and (each.name, each.when) not in spent]
    arm(game, play, one, key, triggers)


def added_hp(game: Game, earlier: Any, sheet: Any) -> int:
    """Later forms get what an edit adds to this one, unless the GM has set their HP in the same edit."""
    (was, *forms_were), (now, *forms_are) = (
        [game.npcs.check(each).totals.get("hp", 0) for each in (one, *game.npcs.forms(one))] for one in (earlier, sheet)
    )
    return int(now - was) if forms_were == forms_are else 0


def unchanged_triggers(game: Game, earlier: Any, sheet: Any) -> list[SheetTrigger]:
    """Those that are the same on both sheets, as are the forms that they name."""
    before, forms = game.npcs.triggers(earlier), game.npcs.forms(earlier)
    same = [form.name for form in game.npcs.forms(sheet) if form in forms]
    return [
        each
        for each in game.npcs.triggers(sheet)
        if each in before
        and all(named(step["sheet"], same) for step in every_step(map(plain, each.steps)) if "sheet" in step)
    ]


def file_form(game: Game, play: Play[Any], one: Combatant, key: str) -> str:
    """Under a key of its own, so that it keeps this combatant's portrait, and any HP that the GM has added."""
    sheet = play.sheets[key]
    if play.firing and one.extra_hp:
        hp = game.npcs.check(sheet).totals["hp"] + one.extra_hp
        sheet = game.fights.with_maximum(sheet, "hp", min(max(hp, 1), limits.NUMBER))
    return play.file(key_from(one.sheet, f"to {key} {one.extra_hp}"), sheet, play.stems.get(one.sheet, one.sheet))


STEPS: dict[type[i.Intent], Callable[[Game, Play[Any], Any], None]] = {
    i.Join: join,
    i.Summon: summon,
    i.Transform: transform,
}
