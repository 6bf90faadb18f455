"""What happens in a Command System fight. Harm and healing are told in the events that every game shares."""

from typing import Literal

from rules.command.fight.state import Kind, Rider, Status
from rules.common.events import Event, Harmed
from rules.common.lines import Die, Term

Affinity = Literal["", "weak", "resists", "immune", "absorbs"]


class FightEvent(Event):
    pass


class Acted(FightEvent, tag="acted"):
    name: str = ""
    kind: Kind = "basic"
    # The topic of the rules reference that explains it.
    topic: str = ""
    targets: tuple[str, ...] = ()
    dice: tuple[Die, ...] = ()
    ip: int = 0
    mode: int = 1


class Aimed(FightEvent, tag="aimed"):
    """An attack is now incoming at the subject. `terms` leave its affinity out."""

    name: str = ""
    terms: tuple[Term, ...] = ()
    element: str = ""
    riders: tuple[Rider, ...] = ()


class Improvised(FightEvent, tag="improvised"):
    """`other` is its source, if it has one."""

    name: str = ""
    dice: tuple[Die, ...] = ()
    terms: tuple[Term, ...] = ()
    dodgeable: bool = True


class Nullified(FightEvent, tag="nullified"):
    """The subject is immune to an attack's element, or absorbs it."""

    name: str = ""
    element: str = ""
    affinity: Affinity = "immune"


class Asked(FightEvent, tag="asked"):
    stat: str = ""
    difficulty: int = 0
    purpose: str = ""


class Withdrawn(FightEvent, tag="withdrawn"):
    stat: str = ""


class Checked(FightEvent, tag="checked"):
    stat: str = ""
    difficulty: int = 0
    purpose: str = ""
    dice: tuple[Die, ...] = ()
    total: int = 0
    success: bool = False


class Answered(FightEvent, tag="answered"):
    """A Dodge or a Counterattack. With `secret`, `against` could betray an affinity."""

    action: str = "dodge"
    name: str = ""
    terms: tuple[Term, ...] = ()
    against: int = 0
    success: bool = False
    secret: bool = False


class Covered(FightEvent, tag="covered"):
    name: str = ""
    terms: tuple[Term, ...] = ()


class CoverAsked(FightEvent, tag="cover_asked"):
    name: str = ""


class Braced(FightEvent, tag="braced"):
    what: Literal["guard", "recoil", "shell", "shield", "breach"] = "guard"
    # A greater one that it had already, and keeps in place of this.
    kept: int = 0
    terms: tuple[Term, ...] = ()
    cause: str = ""


class Worn(FightEvent, tag="worn"):
    """A Breach took this off the subject's defences before its damage."""

    amount: int = 0


class Stripped(FightEvent, tag="stripped"):
    """Guard kept these off the subject."""

    names: tuple[str, ...] = ()


class HeldBack(FightEvent, tag="held_back"):
    name: str = ""


class Gained(FightEvent, kw_only=True, tag="gained"):
    """`affinity` is set where one made the difference. `kept` is the turns of a longer one that it had already."""

    status: Status
    turns: int = 0
    kept: int = 0
    affinity: Affinity = ""
    cause: str = ""


class Withstood(FightEvent, kw_only=True, tag="withstood"):
    """A roll failed to inflict a condition, or with `cleansing` to end one."""

    status: Status
    total: int = 0
    affinity: Affinity = ""
    cleansing: bool = False


class Ended(FightEvent, kw_only=True, tag="ended"):
    status: Status
    affinity: Affinity = ""
    cause: str = ""


class Ignored(FightEvent, kw_only=True, tag="ignored"):
    """A turn went against Berserk or Panic."""

    status: Status


class CooldownRolled(FightEvent, tag="cooldown_rolled"):
    dice: tuple[Die, ...] = ()
    terms: tuple[Term, ...] = ()


class Readied(FightEvent, tag="readied"):
    """With no `name`, nothing came back. With `secret`, the players have yet to see the command."""

    name: str = ""
    secret: bool = False
    cause: str = ""
    terms: tuple[Term, ...] = ()


class Cooled(FightEvent, tag="cooled"):
    name: str = ""
    cause: str = ""


class Fell(FightEvent, tag="fell"):
    pass


class Revived(FightEvent, tag="revived"):
    pass


class Unaffected(FightEvent, tag="unaffected"):
    why: Literal["fallen", "nothing_to_cleanse", "nothing_to_settle"] = "fallen"


class PhoenixRose(FightEvent, tag="phoenix_rose"):
    dice: tuple[Die, ...] = ()


class Camped(FightEvent, tag="camped"):
    posts: int = 0


class DeckChanged(FightEvent, tag="deck_changed"):
    commands: tuple[str, ...] = ()


class Invoked(FightEvent, tag="invoked"):
    mark: str = ""
    rank: int = 1
    request: str = ""


class MarkAnswered(FightEvent, tag="mark_answered"):
    mark: str = ""
    answer: str = ""


class AttackDropped(FightEvent, tag="attack_dropped"):
    name: str = ""
    reason: str = ""


class AffinityShown(FightEvent, tag="affinity_shown"):
    name: str = ""
    affinity: Affinity = ""
    reason: str = ""


class RuleFired(FightEvent, tag="rule_fired"):
    """What a style's rule did, where no other event says so."""

    name: str = ""
    did: str = ""


class RulesLeftOut(FightEvent, tag="rules_left_out"):
    """Style rules reached what one step may do, or what the board may hold."""

    limit: Literal["step", "board"] = "step"


class ResourceChanged(FightEvent, tag="resource_changed"):
    """`label` is set where the resource's values have names."""

    name: str = ""
    resource: str = ""
    change: int = 0
    value: int = 0
    label: str = ""


class IpChanged(FightEvent, tag="ip_changed"):
    """By the style rule called `name`, which is `other`'s."""

    name: str = ""
    change: int = 0
    ip: int = 0
    paid: bool = False


class Remembered(FightEvent, tag="remembered"):
    name: str = ""
    element: str = ""


class Retimed(FightEvent, kw_only=True, tag="retimed"):
    """A condition has been made longer or shorter, and has `turns` left."""

    status: Status
    turns: int = 0
    cause: str = ""


class Reminded(FightEvent, tag="reminded"):
    """`other` is the one whose style it is."""

    name: str = ""
    text: str = ""


class Halted(FightEvent, tag="halted"):
    """The turn has begun, but the step that began it could not be taken."""

    why: str = ""


class Drained(Harmed, tag="drained"):
    """A loss of HP that is not damage: damage over time or, with `paid`, a style rule's cost."""

    paid: bool = False


class Unscathed(Harmed, tag="unscathed"):
    """What a Dodge prevented. It is for the tallies alone, since the Dodge has its own line."""


EVENTS: tuple[type[Event], ...] = (*FightEvent.__subclasses__(), Drained, Unscathed)
