"""The fight that a rehearsal starts from."""

from collections.abc import Container, Sequence
from typing import Any

import msgspec
from msgspec import Struct

from rules import engine, limits
from rules.common.board import Pool
from rules.common.intents import Join, StartFight
from rules.common.play import Play
from rules.common.sheet_changes import set_maximum
from rules.common.state import GM, Combatant, Scene, Settings, State
from rules.dice import SeededDice
from rules.names import name_key, unused
from rules.problems import Refusal
from rules.rehearsal import goals
from rules.storage import codec_of, dump
from rules.system import Game
from rules.tactics import Tactics, tactics_of
from rules.triggers.sheets import every_step, keys_in
from rules.triggers.targets import meant

PARTY, ENEMIES = "heroes", "foes"


class Entrant(Struct):
    sheet: Any
    npc: bool
    count: int = 1


class Stage(Struct):
    """A state with its own copy of the sheets, as JSON. `first` is the side that opens a fight not yet begun."""

    state: str
    sheets: dict[str, str]
    party: str
    first: str
    notes: list[str]

    def scene(self, game: Game) -> Scene[Any]:
        state = codec_of(game.fights).states.decode(self.state)
        books = {one.sheet for one in state.combatants.values() if not one.npc}
        return Scene(state, read_sheets(game, self.sheets, books))


def read_sheets(game: Game, texts: dict[str, str], books: Container[str] = ()) -> dict[str, Any]:
    kinds = (game.npcs.type, game.books.type)
    return {key: msgspec.json.decode(text, type=kinds[key in books]) for key, text in texts.items()}


def keys_used(state: State[Any]) -> set[str]:
    return {one.sheet for one in state.combatants.values()} | keys_in(state)


def tactics_for(game: Game) -> Tactics[Any]:
    if (tactics := tactics_of(game)) is None:
        raise Refusal(f"{game.name} has no turns, so there is no fight to rehearse.")
    return tactics


def line_up(game: Game, settings: Settings, party: Sequence[Entrant], enemies: Sequence[Entrant]) -> Scene[Any]:
    """Everyone is fresh."""
    if sum(entrant.count for entrant in (*party, *enemies)) > limits.COMBATANTS:
        raise Refusal(f"A rehearsal holds at most {limits.COMBATANTS} combatants.", "enemies")
    sheets: dict[str, Any] = {}
    scene: Scene[Any] = Scene(State(settings), sheets)
    play, cast = Play(scene, SeededDice(0), GM), scene.state.combatants
    for side, entrants in ((PARTY, party), (ENEMIES, enemies)):
        for entrant in entrants:
            key = f"rehearsed-{len(sheets)}"
            sheets[key] = entrant.sheet
            for _ in range(entrant.count):
                name = unused(entrant.sheet.name, (one.name for one in cast.values()))
                engine.carry_out(game, play, Join(id=f"c{len(cast)}", name=name, side=side, sheet=key, npc=entrant.npc))
    sheets |= play.filed
    return scene


def party_of(state: State[Any]) -> str:
    """The heroes or, where the sides have other names, the first player's side."""
    cast = sorted(state.present(), key=lambda one: (one.side != PARTY, one.npc))
    return str(cast[0].side) if cast and (cast[0].side == PARTY or not cast[0].npc) else PARTY


def set_stage(game: Game, scene: Scene[Any], enemies_first: bool = False) -> Stage:
    tactics = tactics_for(game)
    scene = tactics.copy(scene)
    state, party = scene.state, party_of(scene.state)
    able = [one for one in state.present() if not tactics.is_out(one)]
    foes = [one for one in able if one.side != party]
    if all(one.thing or one.side != party for one in able):
        raise Refusal("The party needs at least one character who can fight.", "party")
    steps = goals.steps_in(state)
    if not (foes or any(step["do"] == "summon" for step in steps)):
        raise Refusal("The party needs at least one enemy who can fight.", "enemies")

    about: dict[str, list[str]] = {}
    for one in state.present():
        is_shown = one.hidden and not is_revealed_later(scene, one)
        for note in (*tactics.unmodelled(scene, one.id), *["It fights in the open, not hidden."] * is_shown):
            about.setdefault(note, []).append(one.name)
        one.hidden &= not is_shown
    notes = [f"{', '.join(names)}: {note}" for note, names in about.items()]
    if len({one.side for one in foes}) > 1:
        notes.append("Each side fights all the others, and the party wins only by outlasting them all.")
    played = goals.settled_by_itself(state, "done") | goals.settled_by_itself(state, "failed")
    if any(not (goal.done or goal.failed or name_key(goal.text) in played) for goal in state.objectives):
        notes.append("Objectives are left out, unless a clock or a trigger settles them.")
    if any(step["do"] == "end_fight" and "result" not in step for step in steps):
        notes.append("A trigger ends the fight as neither won nor lost, which counts as a stalemate.")

    first = foes[0].side if enemies_first and foes else party
    # A fixed order is the GM's own, and is kept if it already opens as asked.
    in_order = state.settings.order == "fixed" and able[0].side == first
    if not state.fighting and state.settings.order != "sides" and not in_order:
        state.combatants = {id: one for id, one in state.combatants.items() if one.side == first} | state.combatants
    return Stage(dump(state), {key: dump(scene.sheets[key]) for key in sorted(keys_used(state))}, party, first, notes)


def is_revealed_later(scene: Scene[Any], one: Combatant) -> bool:
    return any(
        one in meant(scene, word, trigger.owner)
        for trigger in scene.state.triggers
        for step in every_step(trigger.steps)
        if step["do"] == "reveal"
        for word in step.get("targets", ())
    )


def opening_of(stage: Stage, state: State[Any]) -> StartFight | None:
    return None if state.fighting else StartFight(first=stage.first)


def pool_of(game: Game, scene: Scene[Any], one: Combatant, *ids: str) -> Pool:
    return next(pool for pool in game.fights.pools(scene, one) if pool.id in ids)


def tunable(game: Game, scene: Scene[Any], party: str) -> list[Combatant]:
    """The enemies whose HP is the GM's to set."""
    is_out = tactics_for(game).is_out
    return [one for one in scene.state.present() if one.npc and one.side != party and not is_out(one)]


def scaled(hp: int | None, percent: int) -> int:
    return min(max(round((hp or 0) * percent / 100), 1), limits.NUMBER)


def with_enemy_hp(game: Game, scene: Scene[Any], party: str, percent: int) -> Scene[Any]:
    """A copy in which the enemies' HP, both what they have and their maximum, is that share of what it was."""
    play = Play(tactics_for(game).copy(scene), SeededDice(0), GM)
    for one in tunable(game, play.scene, party):
        hp = pool_of(game, play.scene, one, "hp")
        set_maximum(game.fights, play, one, "hp", scaled(hp.maximum, percent))
        game.fights.set_pool(play, one, "hp", scaled(hp.value, percent))
    return play.scene
