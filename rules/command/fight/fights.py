"""The Command System's part of an encounter, for one edition."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from rules.command.editions import Edition
from rules.command.fight import actions, buttons, checks, cover_requests, downtime, gm, improvised, marks, turn
from rules.command.fight import intents as i
from rules.command.fight.arena import Arena, Fight, needs_of
from rules.command.fight.card import card
from rules.command.fight.events import EVENTS
from rules.command.fight.gm_menu import gm_options
from rules.command.fight.kit import Kit
from rules.command.fight.menu.cache import menu_of
from rules.command.fight.rolls import stat_die
from rules.command.fight.state import Member
from rules.command.fight.style import effects, happenings
from rules.command.fight.style.occasion import Occasion
from rules.command.fight.summary import gist
from rules.command.fight.wording import word
from rules.command.terms import STATS
from rules.common.allowance import Allowance
from rules.common.board import Card, Pool
from rules.common.events import Event
from rules.common.fights import Fights, place_of
from rules.common.intents import EndTurn, Improvise, Intent, Join, Post
from rules.common.lines import Line
from rules.common.menu import Option
from rules.common.play import Play
from rules.common.state import Scene, Settings, State, Viewer
from rules.common.summary import Gist
from rules.common.wording import Reader
from rules.fields import Choice

ACTOR_STEPS: dict[type[Intent], Callable[[Fight, Member, Any], None]] = {
    **dict.fromkeys(i.BASIC.values(), actions.take_basic),
    i.UseCommand: actions.take_named,
    i.UseProvision: actions.take_named,
    i.Settle: turn.settle,
    EndTurn: turn.end,
    i.FinishTurn: turn.end,
    i.AskCover: cover_requests.ask_cover,
    i.Invoke: marks.invoke,
    i.ChangeDeck: downtime.change_deck,
    i.Press: buttons.press,
    i.Check: checks.check,
    i.FollowReminder: buttons.follow_reminder,
}
GM_STEPS: dict[type[Intent], Callable[[Fight, Any], None]] = {
    i.ReadyCommand: gm.ready_command,
    i.CoolCommand: gm.cool_command,
    i.DropAttack: gm.drop_attack,
    i.RevealAffinity: gm.reveal_affinity,
    i.AnswerMark: marks.answer_mark,
    i.Ask: checks.ask,
    i.Withdraw: checks.withdraw,
    Improvise: improvised.improvise,
}


class CommandFights(Fights[Member]):
    combatant = Member
    # FinishTurn takes over EndTurn's tag.
    intents = tuple(kind for kind in (*ACTOR_STEPS, *GM_STEPS) if kind is not EndTurn)
    events = EVENTS
    settings = ("order", "duration", "revival", "dice", "enemy_hp")
    pool_names: Mapping[str, str] = {"hp": "HP", "ip": "IP", "guard": "Guard", "shell": "Shell"}
    maximums: Mapping[str, int] = {"hp": 1, "ip": 0}
    chip_amounts = ("guard", "recoil", "shell", "shield", "breach", "next-guard", "next-shell", "actions", "tent")

    def __init__(self, edition: Edition) -> None:
        self.edition = edition

    def arena(self, scene: Scene[Member] | Play[Member]) -> Arena:
        """For asking `refusals.why_not` and the like without building a menu."""
        return Arena(self.edition, scene.state, scene.sheets, scene.kits, Allowance())

    def fight(self, play: Play[Member]) -> Fight:
        play.needs = play.needs or needs_of(play.state)
        tell, note = play.tell if play.is_logged else play.events.append, play.happened.append
        return Fight(
            self.edition, play.state, play.sheets, play.kits, play.allowance, play.needs, play, play.dice, tell, note
        )

    def enter(self, play: Play[Member], join: Join) -> Member:
        kit = self.arena(play).fetch_kit(join.sheet)
        hp, resource = kit.fighter.hp, kit.starting_resource
        one = Member(**place_of(join), hp=hp, ip=kit.fighter.ip, down=not hp, styled=kit.styled, resource=resource)
        one.thing, one.watches, one.reads_history = not kit.fighter.actions, kit.watches, kit.reads_history
        play.needs = None  # it is about to join the cast
        return one

    def refit(self, play: Play[Member], one: Member, earlier: Any) -> None:
        downtime.refit(self.fight(play), one, Kit(earlier, self.edition))

    def act(self, play: Play[Member], intent: Intent) -> None:
        fight, step = self.fight(play), ACTOR_STEPS.get(type(intent))
        if step is None:
            GM_STEPS[type(intent)](fight, intent)
            return
        one = play.find(intent.actor, "actor")
        if turn.has_opening_rules(fight, one) and isinstance(intent, i.Act | i.Press | i.FollowReminder):
            turn.open_with(fight, one, partial(step, fight, one, intent))
        else:
            step(fight, one, intent)

    def options(self, scene: Scene[Member], one: Member, viewer: Viewer) -> list[Option]:
        return menu_of(self.arena(scene), one, viewer)

    def card(self, scene: Scene[Member], one: Member, viewer: Viewer) -> Card:
        return card(self.arena(scene), one, viewer)

    def word(self, event: Event, reader: Reader) -> Line | None:
        return word(event, reader)

    def gist(self, event: Event, reader: Reader) -> Gist | None:
        return gist(event, reader)

    def pools(self, scene: Scene[Member], one: Member) -> Sequence[Pool]:
        return gm.pools(self.arena(scene), one)

    def set_pool(self, play: Play[Member], one: Member, pool: str, value: int) -> None:
        gm.set_pool(self.fight(play), one, pool, value)

    def conditions(self, scene: Scene[Member]) -> Sequence[Choice]:
        return gm.condition_choices(self.arena(scene))

    def elements(self) -> Sequence[Choice]:
        return gm.element_choices(self.edition)

    def hp_of(self, scene: Scene[Member], one: Member) -> Pool:
        return Pool("hp", "HP", one.hp, self.arena(scene).kit(one).fighter.hp)

    def set_cooldowns(self, play: Play[Member], one: Member, cooling: Sequence[str], reason: str) -> None:
        gm.set_cooldowns(self.fight(play), one, cooling, reason)

    def stat_rolls(self, scene: Scene[Member], one: Member) -> Mapping[str, str]:
        arena = self.arena(scene)
        return {stat.upper(): f"2d{stat_die(arena, one, stat)}kh1" for stat in STATS}

    def usual_roll(self, settings: Settings) -> str:
        return "2d6kh1"

    def answer_for(self, scene: Scene[Member], one: Member) -> Intent | None:
        return i.Check(actor=one.id) if one.asked else None

    def set_condition(self, play: Play[Member], one: Member, condition: str, turns: int) -> None:
        gm.set_condition(self.fight(play), one, condition, turns)

    def carry_over(self, scene: Scene[Member], one: Member, earlier: Member, cooldowns: bool) -> Sequence[Intent]:
        return list(downtime.carry_over(self.arena(scene), one, earlier, cooldowns))

    def gm_options(self, scene: Scene[Member]) -> list[Option]:
        return gm_options(self.arena(scene))

    def waits_on_gm(self, state: State[Member]) -> bool:
        return any(one.invoked and not one.left for one in state.combatants.values())

    def after_step(self, play: Play[Member]) -> None:
        if not play.state.fighting or (play.needs or needs_of(play.state)).happenings:
            happenings.follow_step(self.fight(play))
        play.happened.clear()

    def on_join(self, play: Play[Member], one: Member) -> None:
        if one.styled:
            effects.run(self.fight(play), Occasion("fight_start", one))

    def on_start(self, play: Play[Member]) -> None:
        for one in play.state.present():
            self.on_join(play, one)

    def on_end(self, play: Play[Member]) -> None:
        fight = self.fight(play)
        for one in play.state.present():
            downtime.clear_fight_state(fight, one)
        play.happened.clear()

    def on_leave(self, play: Play[Member], one: Member) -> None:
        downtime.clear_fight_state(self.fight(play), one)

    def on_post(self, play: Play[Member], one: Member, post: Post) -> None:
        if one.tents:
            downtime.count_post(self.fight(play), one)
