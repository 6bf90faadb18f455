"""The Keymaster moves characters between the worlds, and rewards them."""

from rules.common.play import Play
from rules.duality.events import Rewarded, Travelled
from rules.duality.intents import Reward, Travel
from rules.duality.state import Traveller
from rules.problems import Refusal

MOST_REWARD = 3


def travel(play: Play[Traveller], intent: Travel) -> None:
    for one in play.find_some(intent.targets):
        one.world = intent.world
        play.tell(Travelled(subject=one.id, world=intent.world))


def reward(play: Play[Traveller], intent: Reward) -> None:
    if not 1 <= intent.tippers <= MOST_REWARD:
        raise Refusal(f"A reward is from 1 to {MOST_REWARD} Tippers.", "tippers", "tippers")
    for one in play.find_some(intent.targets):
        one.rewards += intent.tippers
        play.tell(Rewarded(subject=one.id, tippers=intent.tippers))
