"""AIMhack's part of an encounter."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from rules.aimhack import attacks, checks, rests, summary, wording
from rules.aimhack import intents as i
from rules.aimhack.card import card, stamina_pool
from rules.aimhack.events import EVENTS, Bled
from rules.aimhack.gm_menu import gm_options
from rules.aimhack.menu import Menu
from rules.aimhack.sheet import Sheet
from rules.aimhack.state import Fighter, open_turn, set_hp, set_stamina, why_not_end_turn
from rules.aimhack.terms import ATTRIBUTES, DIE
from rules.common import order
from rules.common.board import Card, Pool
from rules.common.events import Event, TurnEnded
from rules.common.fights import Fights, place_of
from rules.common.intents import EndTurn, Improvise, Intent, Join
from rules.common.lines import Line
from rules.common.menu import Option
from rules.common.play import Play
from rules.common.state import Scene, Viewer
from rules.common.summary import Gist
from rules.common.wording import Reader
from rules.problems import Refusal


def end_turn(play: Play[Fighter], intent: EndTurn) -> None:
    one = play.find(intent.actor, "actor")
    if reason := why_not_end_turn(play.state, one):
        raise Refusal(reason, "actor", "turns")
    if one.down:
        # Its turn was counted when it collapsed, perhaps rounds ago.
        one.acting = False
    else:
        open_turn(one)
        if not one.hp:
            play.tell(Bled(subject=one.id, stamina=one.stamina - 1))
            set_stamina(play, one, one.stamina - 1)
        order.close_turn(play, one)
    play.tell(TurnEnded(subject=one.id))


STEPS: dict[type[Intent], Callable[[Play[Fighter], Any], None]] = {
    i.Check: checks.check,
    i.Attack: attacks.attack,
    Improvise: attacks.improvise,
    i.Prepare: rests.prepare,
    i.Ask: checks.ask,
    i.Withdraw: checks.withdraw,
    i.Grant: checks.grant,
    i.FirstAid: rests.first_aid,
    i.Rest: rests.rest,
    EndTurn: end_turn,
}


class AimhackFights(Fights[Fighter]):
    combatant = Fighter
    intents = (*i.INTENTS, Improvise)
    events = EVENTS
    settings = ("order", "dice", "enemy_hp")
    pool_names: Mapping[str, str] = {"hp": "HP", "stamina": "Stamina"}
    maximums: Mapping[str, int] = {"hp": 1, "stamina": 1}
    chip_amounts = ("bonus", "stamina-bonus")

    def enter(self, play: Play[Fighter], join: Join) -> Fighter:
        sheet: Sheet = play.sheets[join.sheet]
        return Fighter(**place_of(join), hp=sheet.max_hp, stamina=sheet.max_stamina, prepared=sheet.prepared)

    def refit(self, play: Play[Fighter], one: Fighter, earlier: Sheet) -> None:
        """A level's HP comes at once. A newer sheet fills free places, but swapping spells still takes a rest."""
        sheet: Sheet = play.sheets[one.sheet]
        if one.npc:
            one.hp = one.hp and max(one.hp + sheet.max_hp - earlier.max_hp, 1)
            one.stamina = one.stamina and max(one.stamina + sheet.max_stamina - earlier.max_stamina, 1)
        elif not one.dead:
            set_hp(play, one, min(one.hp + max(sheet.max_hp - earlier.max_hp, 0), sheet.max_hp))
        one.stamina = min(one.stamina, sheet.max_stamina)
        known = {spell.name for spell in sheet.spells}
        held = dict.fromkeys(name for name in (*one.prepared, *sheet.prepared) if name in known)
        one.prepared = list(held)[: rests.spells_held(sheet, one)]

    def act(self, play: Play[Fighter], intent: Intent) -> None:
        STEPS[type(intent)](play, intent)

    def options(self, scene: Scene[Fighter], one: Fighter, viewer: Viewer) -> list[Option]:
        return list(Menu(scene, one, viewer).options())

    def gm_options(self, scene: Scene[Fighter]) -> list[Option]:
        return list(gm_options(scene))

    def card(self, scene: Scene[Fighter], one: Fighter, viewer: Viewer) -> Card:
        return card(scene, one, viewer)

    def word(self, event: Event, reader: Reader) -> Line | None:
        return wording.word(event, reader)

    def gist(self, event: Event, reader: Reader) -> Gist | None:
        return summary.gist(event, reader)

    def pools(self, scene: Scene[Fighter], one: Fighter) -> Sequence[Pool]:
        sheet: Sheet = scene.sheets[one.sheet]
        return (Pool("hp", "HP", one.hp, sheet.max_hp), stamina_pool(sheet, one))

    def set_pool(self, play: Play[Fighter], one: Fighter, pool: str, value: int) -> None:
        (set_hp if pool == "hp" else set_stamina)(play, one, value)

    def stat_rolls(self, scene: Scene[Fighter], one: Fighter) -> Mapping[str, str]:
        scores = scene.sheets[one.sheet].scores
        return {label: f"d{DIE}{scores[name]:+}" for name, label in ATTRIBUTES.items()}

    def answer_for(self, scene: Scene[Fighter], one: Fighter) -> Intent | None:
        return i.Check(actor=one.id) if one.asked else None

    def on_start(self, play: Play[Fighter]) -> None:
        for one in play.state.present():
            one.rested, one.first_aid = False, None

    def on_end(self, play: Play[Fighter]) -> None:
        for one in play.state.present():
            one.hits = 0
