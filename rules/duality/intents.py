"""The Duality System's own steps."""

from rules.common.intents import AskToRoll, GmIntent, Intent
from rules.duality.goal import World
from rules.limits import Count, Name, Names, Number


class Roll(Intent, frozen=True, tag="roll"):
    """It answers the Keymaster's request, if there is one. Only the Keymaster gives the three numbers."""

    focus: Name = ""
    margin: Number | None = None
    against: Count | None = None
    situational: Count | None = None
    purpose: Name = ""


class Tip(Intent, frozen=True, tag="tip"):
    """Closes the roll. One that spends an Interest not yet allowed is carried out when the Keymaster allows it.

    With `to_succeed` it spends just what the roll needs, and `uses` is the most that the Interest is to give.
    `price` is how many Tippers the player was told that this takes.
    """

    situational: Count = 0
    rewards: Count = 0
    interest: Name = ""
    uses: Count | None = None
    to_succeed: bool = False
    price: Count | None = None


class Ask(AskToRoll, frozen=True, tag="ask"):
    """`interests` are allowed beforehand. With `see_first` the die waits for the Keymaster's `hinder`."""

    focus: Name = ""
    margin: Number = 0
    against: Count = 0
    situational: Count = 0
    interests: Names = ()
    see_first: bool = False

    def spelled(self, whom: str) -> str:
        return f"ask {whom} to roll {self.focus}"


class Withdraw(GmIntent, frozen=True, tag="withdraw"):
    """The Keymaster no longer wants the rolls of this Focus or, with none named, any."""

    focus: Name = ""


class Hinder(GmIntent, frozen=True, tag="hinder"):
    """Negative Tippers, or none, for a die that the Keymaster asked to see.

    It is also the Keymaster's say on an unasked roll, which can then be given a `margin` and `situational` Tippers.
    """

    against: Count = 0
    margin: Number = 0
    situational: Count = 0


class Allow(GmIntent, frozen=True, tag="allow"):
    pass


class Refuse(GmIntent, frozen=True, tag="refuse"):
    pass


class Travel(GmIntent, frozen=True, kw_only=True, tag="travel"):
    world: World


class Reward(GmIntent, frozen=True, tag="reward"):
    tippers: Number = 1


INTENTS = (Roll, Tip, Ask, Withdraw, Hinder, Allow, Refuse, Travel, Reward)
