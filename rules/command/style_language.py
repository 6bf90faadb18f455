"""Command Styles as data: when + ifs + cost + limit -> do, to whom, how much.

A rule lives in one of three homes, which decides who its words mean.

- In a **feature**, "me" and "the owner" are both the style's character.
- In a **custom condition** (a feature of kind "positive" or "negative"), "me" is the bearer, allies and enemies
  are the bearer's, and "the owner" is the character whose style it is. Its rules run only while it is borne.
- In a **Stylish property**, "me" is the command's user. Its rules run only for that command: at "roll", "acted"
  and "hit".

The resource is always the owner's. At each moment the rules run in the order written (features, then the Stylish
property, then borne conditions), and each sees what the earlier ones did. Only one of them sets the resource
outright, so that a stance can go round a cycle. What a rule does is never an action or an attack, but it can be a
happening. A borne condition's "turn_start" and "turn_end" rules run in just the turns that count against it. Rules do
not run for a combatant at 0 HP, except as it falls. Between fights only those run that `grammar.runs_in_downtime`.
A field that the rule's `do` does not use is ignored, and so is a word at a moment where it has no meaning.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import force_setattr

from rules.command.terms import Action, Element, RollKind, Stat, element_id
from rules.limits import NUMBER, STYLE_RULES, Count, Description, Name, Note

Moment = Literal[
    # I take an action (basic, command or provision), or make the cooldown roll, and its result is not yet worked
    # out. The other party is each target in turn, or the attacker for a Dodge, Cover or Counterattack. At a Cover,
    # help that is sent to the other party goes to the ally who is Covered.
    "roll",
    # I have taken an action. The other party is as for "roll".
    "acted",
    # My attack has settled at one target or was dodged, usually in that target's turn. The other party is that
    # target. "The action" is the one that made the attack.
    "hit",
    # An attack is about to land on me, before Guard. The other party is the attacker, and "the action" is theirs.
    "incoming",
    # An attack on me has settled, or I dodged it. The other party and the action are as for "incoming".
    "attacked",
    # The same, for an attack on another ally. The other party is that ally.
    "ally_attacked",
    # The rest have no action and no other party. "fight_start" also comes on joining a fight under way.
    "fight_start",
    "turn_start",
    # Before Regen, damage over time, the cooldown roll and expiry.
    "turn_end",
    # I press the rule's button in my own turn, after settling. It takes no action.
    "button",
    # My cooldown roll has brought a command back, or failed to.
    "cooldown",
    # Happenings, by any cause, to whoever `Rule.whom` names. That one is the other party. Their rules run once the
    # step's own effects are done, and each rule answers a chain of happenings once for each combatant.
    "hurt",
    "healed",
    "falls",
    "revived",
    # Of a condition. In a custom condition's rule about its bearer, with no `ConditionIs`, it is that condition.
    # Running out is one way to lose it.
    "gains",
    "loses",
    "runs_out",
    # One of its commands comes off cooldown.
    "readied",
    # It has taken an action, which is then "the action".
    "acts",
    # No moment: for as long as the ifs hold, `to` has the bonus or penalty. The other party is each of them, and "the
    # action" is theirs. Auras are brought up to date as each step ends, and two of one name do not add up.
    "aura",
]
# Here "ally" includes me.
Whom = Literal["me", "other_ally", "ally", "enemy", "anyone"]
# "attack" is any action that makes one. A command or provision with an Essential also counts as that basic action.
ActionKind = Action | Literal["command", "provision", "attack"]
Comparison = Literal["at_least", "at_most", "exactly", "odd", "even"]
# What a rule can count, to ask about it or to make its amount of it.
Tally = Literal[
    # The HP that was lost, at an attack's outcome or "hurt", or is about to be, at "incoming". The HP that was
    # recovered, at "healed" or "acted". At "acted", the healing that the other party had no room for.
    "damage",
    "healing",
    "spare_healing",
    # At "acted": the conditions that the action ended, the attacks that it dodged, and its targets.
    "dodged",
    "ended",
    "targets",
    # At "acted" and "cooldown": the commands that came back.
    "readied",
    # The negative and the positive conditions on the other party, and on me.
    "conditions",
    "their_positives",
    "my_negatives",
    "my_positives",
    # My commands on cooldown, my IP, each full 10 HP that I am missing, and the attacks incoming at me.
    "cooling",
    "ip",
    "missing_hp",
    "incoming",
    # My other allies who stand, those who have fallen, and the enemies who stand.
    "allies",
    "fallen",
    "enemies",
]
Who = Literal["me", "other"]
# "damaged": it cost HP. "guarded": it took from a Guard. "covered": it reached its final target through Cover.
# "weakness" and "resisted": its element met that affinity. "inflicted": a negative condition landed.
Outcome = Literal["damaged", "dodged", "guarded", "covered", "weakness", "resisted", "inflicted", "knocked_out"]
PropertyType = Literal[
    "essential", "damaging", "healing", "overcharged", "lingering", "empowering", "hindering", "resonant", "stylish"
]
AddedProperty = Literal["damaging", "healing", "overcharged", "lingering", "empowering", "hindering"]

# Wherever a condition is named, it is a standard one's id or the exact name of one of the style's own, or of
# one of its forms.
# `HasCondition`, `Rule.having` and "end" also take these two...
ANY_NEGATIVE = "any-negative"
ANY_POSITIVE = "any-positive"
# ...and `HasCondition` and `Rule.having` these: under Quickening, and behind a standing Guard.
QUICK = "quick"
GUARDING = "guarding"
# What counts down the turns of a value that the resource has only for a time.
TIMED_VALUE = "timed:value"
# For an effect at "gains", "loses" or "runs_out": the condition that the happening is about.
THAT_CONDITION = "that:condition"

# In place of a value of the resource that a rule named, and that has since been removed.
REMOVED_VALUE = NUMBER

MOST_IFS = 8
FEW = 12
Few = Meta(max_length=FEW)


class If(Struct, frozen=True, tag_field="type", forbid_unknown_fields=True, omit_defaults=True):
    """Something that must hold, or with `negated` must not. Where it lists several things, any one will do.

    One that asks about an action, dice, outcome or other party that the moment lacks is false, before negation.
    """

    negated: bool = False


class ActionIs(If, frozen=True, tag="action"):
    actions: Annotated[tuple[ActionKind, ...], Few] = ("strike",)


class NameIs(If, frozen=True, tag="name"):
    """The command or provision has this name, in any letter case."""

    name: Name = ""


class StatIs(If, frozen=True, tag="stat"):
    stats: Annotated[tuple[Stat, ...], Few] = ("str",)


class ElementIs(If, frozen=True, tag="element"):
    elements: Annotated[tuple[Element, ...], Few] = ("fire",)

    def __post_init__(self) -> None:
        force_setattr(self, "elements", tuple(map(element_id, self.elements)))


class Elemental(If, frozen=True, tag="elemental"):
    """The action has an element, whichever it is."""


class Remembers(If, frozen=True, tag="remembers"):
    """The owner remembers an element. With `matches`, it is the action's."""

    matches: bool = False


class PropertyIs(If, frozen=True, tag="property"):
    """The command or provision has this property, in the list that was used."""

    property: PropertyType = "stylish"


class ResourceIs(If, frozen=True, tag="resource"):
    """Before this rule's cost is paid."""

    compare: Comparison = "at_least"
    number: Count = 1


class OutcomeIs(If, frozen=True, tag="outcome"):
    """At "hit", "attacked" and "ally_attacked"."""

    outcome: Outcome = "damaged"


class HasCondition(If, frozen=True, tag="condition"):
    """One knocked out by the attack at hand still counts as having the conditions that it fell with."""

    who: Who = "me"
    condition: Name = ANY_NEGATIVE
    # It counts only if the owner gave it.
    mine: bool = False
    # Any of these will do as well.
    others: Annotated[tuple[Name, ...], Few] = ()


class ConditionIs(If, frozen=True, tag="that_condition"):
    """At "gains", "loses" and "runs_out"."""

    condition: Name = ANY_NEGATIVE
    mine: bool = False


class CausedBy(If, frozen=True, tag="cause"):
    """At a happening. Here "ally" means one on my side other than me."""

    party: Literal["me", "ally", "enemy"] = "me"


class AimedAt(If, frozen=True, tag="aimed_at"):
    """At "acts": one of the action's targets, or the one whom it Covers. Here "ally" is one other than me."""

    party: Literal["me", "ally", "enemy"] = "me"


class Earlier(If, frozen=True, tag="earlier"):
    """Somebody has done this already, not counting the action or the attack at hand. "ally" is one other than me.

    One has "attacked" on aiming an attack, and "hit" once it has landed. `alike` compares it with the action at hand.
    With no `actions` or no `elements`, any will do.
    """

    who: Literal["ally", "me", "other", "enemy"] = "ally"
    did: Literal["attacked", "hit", "healed", "covered", "empowered", "acted"] = "attacked"
    whom: Literal["anyone", "me", "other", "ally"] = "anyone"
    actions: Annotated[tuple[ActionKind, ...], Few] = ()
    elements: Annotated[tuple[Element, ...], Few] = ()
    alike: Literal["any", "element", "name"] = "any"
    span: Literal["round", "two_rounds", "fight"] = "round"

    def __post_init__(self) -> None:
        force_setattr(self, "elements", tuple(map(element_id, self.elements)))


class CountIs(If, frozen=True, tag="count"):
    count: Tally = "enemies"
    compare: Comparison = "at_least"
    number: Count = 2


class OtherIs(If, frozen=True, tag="other"):
    """Here "ally" means one on my side other than me."""

    party: Literal["owner", "ally", "enemy", "me"] = "enemy"


class Did(If, frozen=True, tag="did"):
    """I took such an action, not counting one at hand. "last_turn" is my last finished turn of this fight."""

    actions: Annotated[tuple[ActionKind, ...], Few] = ("attack",)
    span: Literal["this_turn", "last_turn", "this_or_last_turn"] = "this_turn"


class SameTarget(If, frozen=True, tag="same_target"):
    """At "roll" and "acted": the other party was a target of my previous attack in this fight.

    With `last_turn`, of any attack in my previous turn instead.
    """

    last_turn: bool = False


class HpIs(If, frozen=True, tag="hp"):
    """HP x 100 against maximum HP x `percent`, with no rounding."""

    who: Who = "me"
    compare: Literal["at_least", "at_most"] = "at_most"
    percent: Count = 50


class Doubles(If, frozen=True, tag="doubles"):
    """At "roll" and "acted": the action's two dice match."""


class DieIs(If, frozen=True, tag="die"):
    """At "roll" and "acted": the bare face of the High or Low Roll, their sum, or the gap between them."""

    die: Literal["hr", "lr", "sum", "gap"] = "hr"
    # "highest" is the most that these dice can show.
    compare: Comparison | Literal["highest"] = "at_least"
    number: Count = 6


class ActionsTaken(If, frozen=True, tag="actions_taken"):
    """How many actions I have taken this turn, counting one at hand. A provision is not an action."""

    compare: Comparison = "exactly"
    number: Count = 1


class RoundIs(If, frozen=True, tag="round"):
    compare: Comparison = "exactly"
    number: Count = 1


AnyIf = (
    ActionIs
    | NameIs
    | StatIs
    | ElementIs
    | PropertyIs
    | ResourceIs
    | OutcomeIs
    | HasCondition
    | OtherIs
    | Did
    | SameTarget
    | HpIs
    | Doubles
    | DieIs
    | ActionsTaken
    | RoundIs
    | Elemental
    | Remembers
    | ConditionIs
    | CausedBy
    | AimedAt
    | Earlier
    | CountIs
)
# The ifs that ask about nothing but an action's own shape.
MoveTest = ActionIs | NameIs | StatIs | ElementIs | Elemental | PropertyIs

# The effects that change one thing about the action at hand.
Alteration = Literal[
    # At "roll", before the dice: my provision costs so much less IP; the dice are one size larger, or smaller; the High
    # Roll serves for the Low Roll too; my attack cannot be dodged; it passes Guard by.
    "discount",
    "larger_die",
    "smaller_die",
    "use_high",
    "unavoidable",
    "pierce",
    # Likewise: the High and the Low Roll change places; it rolls the dice of `stat`, and still uses up its own stat.
    "swap_dice",
    "use_stat",
]
Effect = Literal[
    # Add the amount to, or take it from, what `roll` names.
    # - At "roll": my roll at hand, as a static modifier under the +10 cap. The rule runs (and is paid for) only
    #   if the action makes that kind of roll. "any" is the action's primary result, never the cooldown roll.
    #   Only a rule whose `roll` is "cooldown" runs at the cooldown roll.
    # - At "incoming", with `roll` "taken": the damage that I take from this attack, if it deals any.
    # - At any other moment: `to` gets a modifier, timed like an Empowering or Hindering one, or with `once` waiting
    #   for the next such roll.
    "bonus",
    "penalty",
    # Change the resource by the amount, or set it to the amount. It stays between 0 and `Resource.top`, or wraps
    # round. A value that is set or chosen with `turns` goes back to the start after so many.
    "gain",
    "lose",
    "set",
    # At "button": set the resource to a value that the player picks, such as a stance.
    "choose",
    # `to` takes damage at once. This is no attack, but Guard and Shell soak it up. It has an element only by
    # `element_from`, and then meets affinities.
    "damage",
    # `to` recovers HP, as from any healing.
    "heal",
    # `to` gets a pool like Shell's that stands at once, until the end of its next turn. The higher of two stands.
    "shield",
    # At "roll", before the dice: my command gains `property` (with `condition`, if Empowering or Hindering), at
    # no CP. However many rules offer one, a style adds a property once a turn.
    "add_property",
    # At "roll", before the dice: my action, if it deals damage, carries `element` in place of any other.
    "add_element",
    # `to` gets `condition` at once, with no roll.
    "apply",
    # `to` loses `condition`; for ANY_NEGATIVE or ANY_POSITIVE, the oldest such one.
    "end",
    # The costliest of `to`'s cooling commands whose CP is at most the amount, and was not used this turn, is ready.
    "ready",
    # At "roll": the action's lower die is rolled again and the new face stands. Rerolls come before other rules
    # look at the dice.
    "reroll",
    # Show `text`, with a logged adjustment beside it. Any cost is paid.
    "remind",
    # I enter a form, named by `condition`. It does only what rules say of it. It is timed like a positive condition or,
    # with `once`, lasts until a rule spends it.
    "enter",
    # `to` gets a Guard that stands at once, or a Breach for its next attack. The higher of two stands.
    "guard",
    "breach",
    # The costliest of `to`'s ready commands goes on cooldown.
    "cool",
    # At "incoming": an attack that would knock me out leaves me at 1 HP; the attack costs me no HP.
    "endure",
    "negate",
    # At "acted": the command does not go on cooldown.
    "keep_ready",
    # In my turn: I have one more basic action in it, as under Quickening.
    "extra_action",
    # At "aura": `to` has `affinity` to the element or the condition that `condition` names, in place of its own.
    "affinity",
    # `to`'s `condition` lasts the amount in turns longer, or less long.
    "extend",
    "shorten",
    # `condition` moves from `to` to me, or from me to `to`, with the turns that it has left.
    "take",
    "pass",
    # `to` regains IP, or loses it.
    "gain_ip",
    "lose_ip",
    # The owner remembers the action's element, in place of any other, until the fight ends.
    "learn",
    # At "roll", after the dice: a third die is rolled, and the lowest of the three is dropped.
    "extra_die",
    Alteration,
]
# "received" is any healing that one gets, and "dice" is the size of an action's dice, in sizes.
Modified = RollKind | Literal["breach", "any", "taken", "received", "dice"]
Recipient = Literal[
    "me",
    # The moment's other party: each of them for which the ifs hold.
    "other",
    # At "ally_attacked", where the other party is the ally. At a happening, whoever caused it.
    "attacker",
    # The ally whom I am Covering or healing, or else the last in this fight.
    "covered_ally",
    "healed_ally",
    "owner",
    # Picked with the action, the button or End turn. With no pick, or at any other moment: "weakest_ally", and
    # the enemy that I last attacked (or else the first). A chosen ally may be me.
    "chosen_ally",
    "chosen_enemy",
    # The standing ally with least HP, me included; the first on a tie.
    "weakest_ally",
    # The first of my allies who has fallen, for healing.
    "fallen_ally",
    # Everyone standing on my side, with me or without, or on the other sides.
    "allies",
    "other_allies",
    "enemies",
    # Every enemy who is not the other party.
    "other_enemies",
]
Scale = (
    Tally
    | Literal[
        "fixed",
        # The bare face of the action's die, at "roll" and "acted". `amount` is not used.
        "lr",
        "hr",
        # Half the HP that was lost, or recovered, rounded down. `amount` is not used.
        "half_damage",
        "half_healing",
        # Like a Tally, `amount` for each: point that this rule's cost took; point of the resource held, before paying.
        "spent",
        "held",
    ]
)


class Rule(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """It fires once at a moment (one payment, one use of its limit), however many other parties pass its ifs.

    A bonus to damage, healing or inflicting counts only for the targets that pass. A rule that would do nothing
    (nobody to receive it, no such roll, nothing to end or ready) does not fire and costs nothing.
    """

    # What its button, tick box and log line are called. Without one, the name of its feature or command.
    name: Name = ""
    when: Moment = "roll"
    ifs: Annotated[tuple[AnyIf, ...], Meta(max_length=MOST_IFS)] = ()

    # It fires only if `cost` can be paid, and never takes the last HP. "condition" is for a custom condition's
    # rules: firing ends that condition on its bearer.
    # "element" is the one that the owner remembers, and "form" ends each form that the ifs ask me to have.
    pay: Literal["nothing", "resource", "hp", "ip", "condition", "element", "form"] = "nothing"
    cost: Count = 1
    # Makes the cost a range. The player picks if it is offered or a button; otherwise the most that can be paid.
    cost_up_to: Count | None = None
    # "turn" starts afresh as each of my turns begins.
    limit: Literal["none", "turn", "fight"] = "none"
    # At "roll", "acted" and "turn_end": it fires only if the player ticked it with the action or End turn, before
    # any dice. A ticked rule whose ifs then fail costs nothing.
    offered: bool = False

    do: Effect = "bonus"
    roll: Modified = "damage"
    property: AddedProperty = "overcharged"
    element: Element = "fire"
    condition: Name = ""
    text: Note = ""

    # For "damage", "heal", "shield", "apply", "end", "ready" and timed modifiers. `having` keeps only those of
    # them who have that condition.
    to: Recipient = "me"
    having: Name = ""

    amount: Count = 2
    scale: Scale = "fixed"
    # The most that a scaled amount comes to.
    cap: Count | None = None

    # Whom a happening must happen to.
    whom: Whom = "me"
    # How long a condition, a form, a timed modifier or a value of the resource lasts, if not as usual.
    turns: Count | None = None
    # A timed modifier waits for one roll instead, however many turns that takes.
    once: bool = False
    # Where "damage" or "add_element" gets its element. The latter takes "none" as "named", which is `element`.
    element_from: Literal["none", "named", "action", "remembered"] = "none"
    # `having`, and the condition that an effect looks for, count only if the owner gave it.
    mine: bool = False
    affinity: Literal["resists", "weak", "immune"] = "resists"
    stat: Stat = "agl"
    # A Tally counts once for each so many.
    per: Count = 1

    def __post_init__(self) -> None:
        force_setattr(self, "element", element_id(self.element))


class Resource(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """The one number that a style keeps, such as its bullets or its stance. It returns to `start` with each fight."""

    name: Name = ""
    # What one of it is called, where that differs: an Ember among Embers.
    singular: Name = ""
    start: Count = 0
    maximum: Count = 3
    # Names for the values 0, 1, 2..., as for stances. They take the place of `maximum`.
    labels: Annotated[tuple[Name, ...], Few] = ()
    # Past its top it comes round to 0, and the other way too.
    wraps: bool = False

    @property
    def top(self) -> int:
        return len(self.labels) - 1 if self.labels else self.maximum

    def counted(self, number: int) -> str:
        return f"{number} {self.singular if number == 1 and self.singular else self.name or 'of the resource'}"

    def label(self, value: int) -> str:
        if self.has_lost(value):
            return "(a removed value)"
        return self.labels[value] if value < len(self.labels) else str(value)

    def has_lost(self, value: int) -> bool:
        return value == REMOVED_VALUE > self.top


# What the rulebook lets a style point buy. `labels.KINDS` has their names.
FeatureKind = Literal[
    "damage", "heal", "support", "hinder", "property", "resource", "generator", "positive", "negative"
]


class Feature(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """One style point. In a custom condition, `name` is the condition's and `rules` travel with its bearer."""

    kind: FeatureKind = "support"
    name: Name = ""
    rules: Annotated[tuple[Rule, ...], Meta(max_length=STYLE_RULES)] = ()
    # Used only by the kind "resource".
    resource: Resource = Resource()
    # What the rest of a draft still calls the condition, while its name is blank or taken.
    known_as: Name = ""

    @property
    def is_condition(self) -> bool:
        return self.kind in ("positive", "negative")


class Style(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    name: Name = ""
    flavour: Description = ""
    features: Annotated[tuple[Feature, ...], Few] = ()

    @property
    def resource(self) -> Resource | None:
        return next((each.resource for each in self.features if each.kind == "resource"), None)

    @property
    def conditions(self) -> dict[str, Feature]:
        """Its custom conditions, by name."""
        return {each.name: each for each in self.features if each.is_condition and each.name}

    @property
    def forms(self) -> list[str]:
        """The names of those that its rules enter."""
        rules = (rule for feature in self.features for rule in feature.rules)
        return list(dict.fromkeys(rule.condition for rule in rules if rule.do == "enter" and rule.condition.strip()))
