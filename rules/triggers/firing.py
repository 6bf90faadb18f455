"""Firing the triggers that a step sets off, and those that they set off in turn."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from rules import limits
from rules.common import events as e
from rules.common import order
from rules.common.clocks import clock_named
from rules.common.intents import GmIntent, Improvise, Intent
from rules.common.play import Play
from rules.common.state import GM, Combatant, Trigger
from rules.names import name_key
from rules.problems import Refusal
from rules.storage import codec_of, read_step
from rules.system import Game
from rules.triggers.setting import drop, label_of
from rules.triggers.targets import ONE_HERO, meant, single
from rules.triggers.warnings import warning_of

TOO_MUCH = f"The triggers that one step sets off take at most {limits.FIRED_STEPS} steps between them."


class News(Struct):
    """What some events mean to triggers. The sets hold combatants' ids, but for `filled` and `removed` clocks."""

    touched: set[str] = set()
    fell: set[str] = set()
    finished: set[str] = set()
    entered: set[str] = set()
    left: set[str] = set()
    filled: set[str] = set()
    removed: set[str] = set()
    round: int = 0
    started: bool = False
    ended: bool = False


@cache
def is_common(kind: type[e.Event]) -> bool:
    return issubclass(kind, e.COMMON)


def news_in(events: Iterable[e.Event]) -> News:
    news = News()
    for event in events:
        # Most of what a step tells is the game's own, which no trigger waits for.
        if not is_common(type(event)):
            continue
        match event:
            case e.Harmed() if event.amount:
                (news.touched if event.hp else news.fell).add(event.subject)
            case e.Healed() if event.gained:
                news.touched.add(event.subject)
            case e.TurnEnded():
                news.finished.add(event.subject)
            case e.RoundBegan():
                news.round = event.round
            case e.Adjusted(what="HP", kind="pool" | "maximum") if event.value != event.was:
                (news.touched if event.value else news.fell).add(event.subject)
            case e.Joined() | e.Transformed():
                news.entered.add(event.subject)
            case e.Left():
                news.left.add(event.subject)
            case e.ClockMoved() if event.filled or event.removed:
                (news.filled if event.filled else news.removed).add(name_key(event.name))
            case e.FightStarted():
                news.started = True
            case e.FightEnded():
                news.ended = True
    return news


NOTHING = News()


class Chain:
    """All that follows from one step. Each trigger fires at most once in it, so it always ends."""

    def __init__(
        self, game: Game, play: Play[Any], take: Callable[[Game, Play[Any], Intent], None], start: int
    ) -> None:
        """`take` carries out one step. `start` is the place of the first event that this step told."""
        self.game, self.play, self.take, self.read = game, play, take, start
        self.due: set[str] = set()
        self.fired: set[str] = set()
        self.steps_left = limits.FIRED_STEPS

    def run(self, actor: str) -> None:
        """The turn passes only once they have fired, since they can change who is left to take it."""
        self.fire_due()
        while self.game.fights.has_turns:
            told = len(self.play.events)
            order.move_on(self.play, actor)
            if len(self.play.events) == told or not self.fire_due():
                return

    def fire_due(self) -> bool:
        """Whether any did."""
        count = len(self.fired)
        self.look()
        while self.due and (trigger := next((each for each in self.play.state.triggers if each.id in self.due), None)):
            self.due.remove(trigger.id)
            self.fired.add(trigger.id)
            self.fire(trigger)
        return len(self.fired) > count

    def look(self) -> None:
        """Note which triggers the latest events set off, and drop those that can never fire now."""
        play = self.play
        news = news_in(play.events[self.read :])
        if news != NOTHING:
            only_for, play.only_for = play.only_for, None
            for trigger in list(play.state.triggers):
                if why := self.why_dropped(trigger, news):
                    drop(play, trigger, why)
                elif trigger.id not in self.fired and self.is_set_off(trigger, news):
                    self.due.add(trigger.id)
            play.only_for = only_for
        self.read = len(play.events)

    def why_dropped(self, trigger: Trigger, news: News) -> str:
        when, state = trigger.when, self.play.state
        if trigger.id in self.due and when.type in ("hp", "falls", "clock"):
            # Its moment has come, whatever a trigger ahead of it has taken off the board since.
            return ""
        about = single(self.play.scene, when.who, trigger.owner) if when.is_about_someone else None
        for one in filter(None, (about, state.combatants.get(trigger.owner))):
            if one.id in news.left:
                return f"{one.name} has left"
        if about and when.type == "turn" and about.id in news.fell:
            return f"{about.name} has fallen"
        if when.type == "clock" and name_key(when.name) in news.removed and not clock_named(state, when.name):
            return "its clock is gone"
        if news.ended and when.type in ("turn", "round"):
            trigger.skips = False
            # What is on an enemy's sheet holds in each of its fights.
            return "" if trigger.origin else "the fight is over"
        return ""

    def is_set_off(self, trigger: Trigger, news: News) -> bool:
        when, state = trigger.when, self.play.state
        owner = state.combatants.get(trigger.owner)
        if owner and owner.down and not (when.type == "falls" and owner.id in news.fell):
            return False
        match when.type:
            case "round":
                every = when.every if when.repeats else None
                return bool(news.round) and (not news.round % every if every else news.round == when.number)
            case "clock":
                return name_key(when.name) in news.filled
            case "start":
                return state.fighting and (news.started or trigger.owner in news.entered)
            case "turn" if news.finished:
                if not any(one.id in news.finished for one in self.watched(trigger)):
                    return False
                skipped, trigger.skips = trigger.skips, False
                return not skipped
            case "falls" if news.fell:
                watched = self.watched(trigger)
                standing = (one for one in watched if one.id not in news.fell and self.share_of(one)[0])
                return any(one.id in news.fell for one in watched) and not any(standing)
            case "hp" if news.touched:
                shares = (self.share_of(one) for one in self.watched(trigger) if one.id in news.touched)
                return any(0 < hp * 100 <= maximum * when.percent for hp, maximum in shares)
        return False

    def watched(self, trigger: Trigger) -> list[Combatant]:
        return meant(self.play.scene, trigger.when.who, trigger.owner)

    def share_of(self, one: Combatant) -> tuple[int, int]:
        hp = self.game.fights.hp_of(self.play.scene, one)
        return hp.value or 0, hp.maximum or 0

    def fire(self, trigger: Trigger) -> None:
        play = self.play
        # The step's own dice are counted first, or a refusal of their number would tell of the trigger.
        play.dice.hand_over()
        asked = (play.by, play.outcome, play.only_for)
        play.by, play.only_for, play.firing = GM, None, trigger
        name = label_of(play.scene, trigger)
        play.tell(e.TriggerFired(name=name, audience=None if warning_of(play.scene, trigger) else ()))
        if not trigger.when.repeats:
            play.state.triggers.remove(trigger)
        for data in trigger.steps:
            self.steps_left -= 1
            if self.steps_left < 0:
                self.leave_out(name, TOO_MUCH)
                break
            self.attempt(name, read_step(self.game, data), trigger.owner)
            self.look()
        (play.by, play.outcome, play.only_for), play.firing = asked, None

    def attempt(self, name: str, step: Intent, owner: str) -> None:
        """A step that is refused leaves nothing behind."""
        play = self.play
        assert isinstance(step, GmIntent)
        targets = self.targets_of(name, step, owner)
        if step.targets and not targets:
            return
        step = replace(step, targets=tuple(one.id for one in targets))
        if isinstance(step, Improvise) and not step.name.strip() and play.firing and play.firing.shown:
            step = replace(step, name=play.firing.name)
        if isinstance(step, Improvise) and step.source:
            sources = sorted(meant(play.scene, step.source, owner), key=lambda one: one.down)
            step = replace(step, source=sources[0].id if sources else "")
        before, told = codec_of(self.game.fights).copy(play.scene).state, len(play.events)
        try:
            self.take(self.game, play, step)
        except Refusal as refusal:
            for part, value in asdict(before).items():
                setattr(play.state, part, value)
            del play.events[told:]
            play.happened.clear()
            self.leave_out(name, str(refusal))

    def targets_of(self, name: str, step: GmIntent, owner: str) -> Sequence[Combatant]:
        """A word for several means those of them who are standing."""
        found: dict[str, Combatant] = {}
        for word in step.targets:
            if one := single(self.play.scene, word, owner):
                if one.left or not step.can_reach(one):
                    self.leave_out(name, f"It can no longer reach {one.name}.")
                else:
                    found[one.id] = one
                continue
            able = [one for one in meant(self.play.scene, word, owner) if not one.down and step.can_reach(one)]
            if not able:
                self.leave_out(name, "There was nobody for it to reach.")
            elif word == ONE_HERO and len(able) > 1:
                able = [able[self.play.dice.roll(len(able)) - 1]]
            found |= {one.id: one for one in able}
        return list(found.values())

    def leave_out(self, name: str, why: str) -> None:
        self.play.tell(e.StepLeftOut(name=name, why=why, audience=()))
