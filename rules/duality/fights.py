"""The Duality System's part of an encounter. It has no turns and no harm, only rolls."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from rules.common.board import Card, Pool
from rules.common.events import Event, Spoke
from rules.common.fights import Fights, place_of
from rules.common.intents import EndTurn, Intent, Join
from rules.common.lines import Line
from rules.common.menu import Option
from rules.common.play import Play
from rules.common.state import Scene, Settings, State, Viewer
from rules.common.summary import Gist
from rules.common.wording import Reader
from rules.duality import intents as i
from rules.duality import keymaster, menu, rolls, summary, tippers, wording
from rules.duality.card import card, pools_of
from rules.duality.events import EVENTS
from rules.duality.gm_menu import gm_options
from rules.duality.sheet import REWARDS, Sheet
from rules.duality.sheet_problems import why_not_suited
from rules.duality.state import Traveller
from rules.names import key
from rules.problems import Refusal


def end_turn(play: Play[Traveller], intent: EndTurn) -> None:
    """With no turn to end, it is a plain post."""
    one = play.find(intent.actor, "actor")
    one.called = False
    play.tell(Spoke(subject=one.id))


STEPS: dict[type[Intent], Callable[[Play[Traveller], Any], None]] = {
    i.Ask: rolls.ask,
    i.Withdraw: rolls.withdraw,
    i.Roll: rolls.roll,
    i.Hinder: rolls.hinder,
    i.Tip: tippers.tip,
    i.Allow: tippers.judge,
    i.Refuse: tippers.judge,
    i.Travel: keymaster.travel,
    i.Reward: keymaster.reward,
    EndTurn: end_turn,
}


def admitted(play: Play[Traveller], sheet_key: str) -> Sheet:
    sheet: Sheet = play.sheets[sheet_key]
    if reason := why_not_suited(sheet, play.state.settings):
        raise Refusal(reason, "die", "focuses")
    return sheet


class DualityFights(Fights[Traveller]):
    combatant = Traveller
    intents = i.INTENTS
    events = EVENTS
    settings = ("die", "dice")
    has_turns = False
    pool_names: Mapping[str, str] = {REWARDS: "Rewards"}
    gm_title = "Keymaster"

    def enter(self, play: Play[Traveller], join: Join) -> Traveller:
        sheet = admitted(play, join.sheet)
        return Traveller(**place_of(join), interests={each.name: each.uses for each in sheet.interest_list})

    def refit(self, play: Play[Traveller], one: Traveller, earlier: Sheet) -> None:
        """Uses that were spent stay spent."""
        if one.roll or one.asked:
            raise Refusal("Finish the roll in hand before you bring in a newer sheet.", rule="rolls")
        one.unasked = None
        spent = {key(each.name): each.uses - one.interests[each.name] for each in earlier.interest_list}
        interests = admitted(play, one.sheet).interest_list
        one.interests = {each.name: max(each.uses - spent.get(key(each.name), 0), 0) for each in interests}

    def act(self, play: Play[Traveller], intent: Intent) -> None:
        STEPS[type(intent)](play, intent)

    def options(self, scene: Scene[Traveller], one: Traveller, viewer: Viewer) -> list[Option]:
        return list(menu.options(scene.sheets[one.sheet], one, viewer))

    def gm_options(self, scene: Scene[Traveller]) -> list[Option]:
        return list(gm_options(scene))

    def card(self, scene: Scene[Traveller], one: Traveller, viewer: Viewer) -> Card:
        return card(scene.sheets[one.sheet], one, viewer)

    def word(self, event: Event, reader: Reader) -> Line | None:
        return wording.word(event, reader)

    def gist(self, event: Event, reader: Reader) -> Gist | None:
        return summary.gist(event, reader)

    def pools(self, scene: Scene[Traveller], one: Traveller) -> Sequence[Pool]:
        return pools_of(scene.sheets[one.sheet], one)

    def set_pool(self, play: Play[Traveller], one: Traveller, pool: str, value: int) -> None:
        if pool == REWARDS:
            one.rewards = value
        else:
            one.interests[pool] = value

    def owes_a_roll(self, one: Traveller) -> bool:
        return not one.roll.with_keymaster if one.roll else one.asked is not None

    def answer_for(self, scene: Scene[Traveller], one: Traveller) -> Intent | None:
        if not self.owes_a_roll(one):
            return None
        return i.Tip(actor=one.id) if one.roll else i.Roll(actor=one.id)

    def stat_rolls(self, scene: Scene[Traveller], one: Traveller) -> Mapping[str, str]:
        sheet: Sheet = scene.sheets[one.sheet]
        return {focus.name: f"d{sheet.die}" for focus in sheet.focus_list}

    def usual_roll(self, settings: Settings) -> str:
        return f"d{settings.die}"

    def waits_on_gm(self, state: State[Traveller]) -> bool:
        return any(one.roll and one.roll.with_keymaster for one in state.present())

    def on_end(self, play: Play[Traveller]) -> None:
        for one in play.state.present():
            one.acting = one.roll is not None
