"""Giving the encounter's enemies the HP that a rehearsal suggested."""

from characters.bestiary import find_enemy
from combat.access import Seat
from combat.analysis.lineup import Band
from combat.analysis.rehearsals import see_rehearsal
from combat.log import Ask, Log, write_once
from combat.models import Step
from combat.services.combatants import add_npcs
from rules.common.intents import Adjust
from rules.problems import Refusal
from rules.rehearsal.findings import EnemyHp
from rules.rehearsal.stage import ENEMIES


def apply_suggested_hp(seat: Seat, rehearsal_id: str, key: str) -> Step:
    """In one post. Those of a line-up that came from the bestiary join the encounter, with that HP."""
    rehearsal = see_rehearsal(seat, rehearsal_id)
    suggestion = rehearsal.findings and rehearsal.findings.suggestion
    if not (rehearsal.finished and suggestion):
        raise Refusal("This rehearsal has no suggestion for the enemies' HP.")
    if not all(each.maximum for each in suggestion.enemies):
        raise Refusal("This rehearsal is too old to apply. Rehearse the fight again.")

    def write(log: Log) -> None:
        with log.one_post():
            if rehearsal.brief.as_it_stands:
                for enemy in suggestion.enemies:
                    set_hp(log, enemy.id, enemy)
            for band in rehearsal.brief.enemies or ():
                apply_to_band(log, band, {each.name: each for each in suggestion.enemies})
        if not log.appended:
            raise Refusal("Nothing needs to change: these enemies have that HP already, or are gone.")

    return write_once(seat, key, write)


def set_hp(log: Log, id: str, enemy: EnemyHp) -> None:
    """One that has been hurt or healed since the rehearsal gets only the maximum, and keeps its wounds."""
    one = log.scene.state.combatants.get(id)
    if one is None or one.left or one.down:
        return
    hp = log.game.fights.hp_of(log.scene, one)
    if hp.maximum != enemy.maximum:
        value = enemy.suggested if hp.value == enemy.hp else None
        log.append(Ask(Adjust(targets=(id,), pool="hp", maximum=enemy.maximum, value=value)))


def apply_to_band(log: Log, band: Band, by_name: dict[str, EnemyHp]) -> None:
    scene = log.scene
    if first := scene.state.combatants.get(band.enemy):
        enemy = by_name.get(scene.sheets[first.sheet].name) if first.npc else None
        for one in scene.state.present():
            if enemy and one.sheet == first.sheet:
                set_hp(log, one.id, enemy)
    elif beast := find_enemy(log.seat.person, log.encounter.ruleset, band.enemy):
        sheet = beast.suited(scene.state.settings).sheet
        extra_hp = 0
        if enemy := by_name.get(sheet.name):
            extra_hp = enemy.maximum - log.game.npcs.check(sheet).totals["hp"]
            sheet = log.game.fights.with_maximum(sheet, "hp", enemy.maximum)
        here = sum(scene.sheets[one.sheet] == sheet and not one.down for one in scene.state.present())
        if here < band.count:
            add_npcs(log, sheet, ENEMIES, copies=band.count - here, portrait=beast.portrait, extra_hp=extra_hp)
