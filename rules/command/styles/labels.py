"""What the language's words are called in menus and messages."""

from typing import get_args

from rules.command import style_language as lang
from rules.command.editions import Edition
from rules.command.styles.grammar import WITH_CONDITION
from rules.command.terms import STATS

KINDS: dict[lang.FeatureKind, str] = {
    "damage": "Deals damage",
    "heal": "Heals",
    "support": "Supports",
    "hinder": "Hinders",
    "property": "Adds a property",
    "resource": "Resource",
    "generator": "Second source of the resource",
    "positive": "Custom positive condition",
    "negative": "Custom negative condition",
}
PURPOSES: dict[lang.FeatureKind, str] = {
    "damage": "Hit harder, strike back, or have a pet bite.",
    "heal": "Restore your HP or an ally's, or heal for more.",
    "support": "A better Guard or Dodge, a shield, less damage taken.",
    "hinder": "Slow, Weaken or otherwise trouble a foe.",
    "property": "Certain commands become Overcharged, Lingering and so on.",
    "resource": "A gauge, ammunition or a count of summons, and a way to spend it.",
    "generator": "Another way to gain it.",
    "positive": "A boon of your own, which your commands give.",
    "negative": "A curse of your own, which your commands inflict.",
}
MOMENTS = {
    "roll": "As I act",
    "acted": "After I act",
    "hit": "When my attack settles",
    "incoming": "Just before I am hit",
    "attacked": "After an attack on me",
    "ally_attacked": "After an attack on another ally",
    "fight_start": "When a fight starts",
    "turn_start": "When my turn starts",
    "turn_end": "When my turn ends",
    "button": "When I press its button",
    "aura": "All the while (an aura)",
    "cooldown": "After my cooldown roll",
    "hurt": "When someone loses HP",
    "healed": "When someone is healed",
    "falls": "When someone falls",
    "revived": "When someone is revived",
    "gains": "When someone gains a condition",
    "loses": "When someone loses a condition",
    "runs_out": "When a condition runs out",
    "readied": "When a command comes off cooldown",
    "acts": "After someone else acts",
}
WHOMS = {
    "me": "Me",
    "other_ally": "Another ally",
    "ally": "Me or any ally",
    "enemy": "An enemy",
    "anyone": "Anyone",
}
EFFECTS = {
    "bonus": "Raise a number",
    "penalty": "Lower a number",
    "damage": "Deal damage",
    "heal": "Heal",
    "shield": "Shield",
    "guard": "Give a Guard",
    "breach": "Give a Breach",
    "endure": "Stay at 1 HP in place of a knock-out",
    "negate": "Take no damage from it",
    "keep_ready": "Keep the command off cooldown",
    "extra_action": "Take one more action this turn",
    "affinity": "Give a weakness, resistance or immunity",
    "apply": "Give a condition",
    "end": "End a condition",
    "extend": "Make a condition last longer",
    "shorten": "Make a condition end sooner",
    "take": "Take a condition for myself",
    "pass": "Pass on one of my conditions",
    "enter": "Enter a form, or get ready for next time",
    "gain_ip": "Regain IP",
    "lose_ip": "Lose IP",
    "discount": "Make the provision cheaper",
    "gain": "Gain the resource",
    "lose": "Lose the resource",
    "set": "Set the resource",
    "choose": "Choose the resource's value",
    "add_property": "Add a property to the command",
    "add_element": "Add an element",
    "ready": "Ready a command",
    "cool": "Put a command on cooldown",
    "learn": "Remember the action's element",
    "reroll": "Reroll the lower die",
    "extra_die": "Roll one more die",
    "larger_die": "Roll larger dice",
    "smaller_die": "Roll smaller dice",
    "use_high": "Use the High Roll for the Low Roll",
    "swap_dice": "Swap the High and Low Rolls",
    "use_stat": "Roll another stat's dice",
    "unavoidable": "Make the attack impossible to Dodge",
    "pierce": "Make the attack pass Guard by",
    "remind": "Remind me, in my own words",
}
ROLLS = {
    "damage": "Damage",
    "healing": "Healing",
    "dodge": "Dodge",
    "guard": "Guard",
    "cover": "Cover",
    "inflict": "Inflicting a condition",
    "cooldown": "The cooldown roll",
    "charge": "Charge",
    "cleanse": "Cleanse",
    "breach": "Breach",
    "any": "Whatever is being rolled",
    "taken": "Damage taken from an attack",
    "received": "Healing received",
    "dice": "The size of the dice",
}
RECIPIENTS = {
    "me": "Me",
    "other": "The other party",
    "attacker": "The attacker",
    "covered_ally": "The ally I Cover, or last Covered",
    "healed_ally": "The ally I heal, or last healed",
    "owner": "The style's owner",
    "chosen_ally": "An ally I choose",
    "chosen_enemy": "An enemy I choose",
    "weakest_ally": "The ally with the least HP",
    "fallen_ally": "A fallen ally",
    "allies": "All allies, and me",
    "other_allies": "All other allies",
    "enemies": "All enemies",
    "other_enemies": "All the other enemies",
}
# What each count is called in a menu, and one of what it counts. `{other}` and the like are filled in for a sentence.
TALLIES = {
    "damage": ("HP lost", "HP lost"),
    "healing": ("HP recovered", "HP recovered"),
    "spare_healing": ("HP healed past their maximum", "HP healed past full"),
    "ended": ("Conditions that it ended", "condition that it ended"),
    "dodged": ("Attacks that it dodged", "attack that it dodged"),
    "targets": ("Its targets", "target"),
    "readied": ("Commands that came back", "command that came back"),
    "conditions": ("Their negative conditions", "negative condition on {other}"),
    "their_positives": ("Their positive conditions", "positive condition on {other}"),
    "my_negatives": ("My negative conditions", "negative condition on {me}"),
    "my_positives": ("My positive conditions", "positive condition on {me}"),
    "cooling": ("My commands on cooldown", "of {my} commands on cooldown"),
    "ip": ("My IP", "IP {i} have"),
    "missing_hp": ("Tens of HP that I am missing", "10 HP {i} {am} missing"),
    "incoming": ("Attacks incoming at me", "attack incoming at {me}"),
    "allies": ("Other allies standing", "other ally standing"),
    "fallen": ("Fallen allies", "fallen ally"),
    "enemies": ("Enemies standing", "enemy standing"),
}
COUNTS = {count: name for count, (name, _) in TALLIES.items()}
SCALES = {
    "fixed": "A set amount",
    "lr": "The Low Roll",
    "hr": "The High Roll",
    "half_damage": "Half the HP lost",
    "half_healing": "Half the HP recovered",
    "spent": "So much for each point paid",
    "held": "So much for each point held",
} | {
    count: f"So much for each {one.format(other='them', me='me', my='my', i='I', am='am')}"
    for count, (_, one) in TALLIES.items()
}
PAYMENTS = {
    "nothing": "Nothing",
    "resource": "The resource",
    "hp": "HP",
    "ip": "IP",
    "element": "The element that I remember",
    "form": "The form that it asks for ends",
    "condition": "The condition ends",
}
AFFINITIES = {"resists": "Resists", "weak": "Is weak to", "immune": "Is immune to"}
ELEMENT_SOURCES = {
    "none": "None",
    "named": "One that I name",
    "action": "The action's own",
    "remembered": "The one that I remember",
}
LIMITS = {"none": "Every time", "turn": "Once a turn", "fight": "Once a fight"}
COMPARISONS = {
    "at_least": "At least",
    "at_most": "At most",
    "exactly": "Exactly",
    "odd": "Odd",
    "even": "Even",
    "highest": "The highest possible",
}
# These need no number.
BARE_COMPARISONS = ("odd", "even", "highest")
OUTCOMES = {
    "damaged": "It cost HP",
    "dodged": "It was dodged",
    "guarded": "It met a Guard",
    "covered": "It was Covered",
    "weakness": "It hit a weakness",
    "resisted": "It was resisted",
    "inflicted": "It inflicted a condition",
    "knocked_out": "It was a knock-out",
}
WHO = {"me": "Me", "other": "The other party"}
PARTIES = {"enemy": "An enemy", "ally": "Another ally", "owner": "The style's owner", "me": "Me"}
CAUSES = {"me": "Me", "ally": "Another ally", "enemy": "An enemy"}
DOERS = {"ally": "Another ally", "me": "I", "other": "The other party", "enemy": "Any enemy"}
DOINGS = {
    "attacked": "Attacked",
    "hit": "Landed an attack on",
    "healed": "Healed",
    "covered": "Covered",
    "empowered": "Empowered",
    "acted": "Used any action on",
}
DONE_TO = {"anyone": "Anyone", "me": "Me", "other": "The other party", "ally": "Another ally"}
LIKENESSES = {"any": "Anything", "element": "The same element as this action", "name": "This same action"}
ROUNDS = {"round": "This round", "two_rounds": "This round or last", "fight": "In this fight"}
SPANS = {"this_turn": "This turn", "last_turn": "Last turn", "this_or_last_turn": "This turn or last"}
DICE = {"hr": "High Roll", "lr": "Low Roll", "sum": "Sum of the dice", "gap": "Gap between the dice"}
STAT_NAMES: dict[str, str] = {stat: stat.upper() for stat in STATS}
PROPERTIES = {each: each.title() for each in get_args(lang.PropertyType)}
ADDED_PROPERTIES = {each: each.title() for each in get_args(lang.AddedProperty)}
SORTS_OF_ACTION = {"attack": "Any attack", "command": "Command", "provision": "Provision"}
SORTS_OF_CONDITION = {lang.ANY_NEGATIVE: "Any negative condition", lang.ANY_POSITIVE: "Any positive condition"}
STATES = {lang.QUICK: "Quick", lang.GUARDING: "A standing Guard"}
IFS: dict[type[lang.If], str] = {
    lang.ActionIs: "Which action it is",
    lang.NameIs: "The command's name",
    lang.StatIs: "The action's stat",
    lang.ElementIs: "The action's element",
    lang.Elemental: "The action has any element",
    lang.Remembers: "An element that I remember",
    lang.ConditionIs: "Which condition it is",
    lang.CausedBy: "Who caused it",
    lang.AimedAt: "Whom it was aimed at",
    lang.Earlier: "What somebody did earlier",
    lang.CountIs: "How much, or how many",
    lang.PropertyIs: "A property of the command",
    lang.OutcomeIs: "How the attack went",
    lang.ResourceIs: "The resource",
    lang.HasCondition: "Someone's condition",
    lang.HpIs: "Someone's HP",
    lang.OtherIs: "Who the other party is",
    lang.SameTarget: "The same target as last time",
    lang.Did: "Something I did lately",
    lang.Doubles: "Doubles",
    lang.DieIs: "What the dice show",
    lang.ActionsTaken: "Actions taken this turn",
    lang.RoundIs: "The round",
}


def elements(edition: Edition) -> dict[str, str]:
    return {element: element.title() for element in edition.elements}


def conditions(style: lang.Style, edition: Edition, positive: bool | None = None) -> dict[str, str]:
    """The style's own conditions and then the edition's, of one sign or of both."""
    own = {name: name for name, each in style.conditions.items() if positive in (None, each.kind == "positive")}
    return own | {id: each.name for id, each in edition.conditions.items() if positive in (None, each.positive)}


def conditions_to_ask(style: lang.Style, edition: Edition) -> dict[str, str]:
    return conditions_held(style, edition) | STATES


def conditions_held(style: lang.Style, edition: Edition) -> dict[str, str]:
    """All that is timed like a condition, and so can be gained and lost."""
    rules = (rule for feature in style.features for rule in feature.rules)
    is_timed = any(rule.do in ("set", "choose") and rule.turns for rule in rules)
    timed = {lang.TIMED_VALUE: f"The timed {style.resource.name}"} if style.resource and is_timed else {}
    forms = {name: name for name in style.forms}
    return SORTS_OF_CONDITION | forms | timed | conditions(style, edition) | {lang.QUICK: STATES[lang.QUICK]}


def conditions_for(rule: lang.Rule, style: lang.Style, edition: Edition) -> dict[str, str]:
    """What the rule's effect can name."""
    if rule.do == "add_property":
        return conditions(style, edition, positive=rule.property == "empowering")
    if rule.do == "affinity":
        return elements(edition) | {id: each.name for id, each in edition.conditions.negative.items()}
    that = {lang.THAT_CONDITION: "That same condition"} if rule.when in WITH_CONDITION else {}
    if rule.do == "apply":
        return conditions(style, edition) | {lang.QUICK: STATES[lang.QUICK]} | that
    if rule.do in ("take", "pass"):
        return that | SORTS_OF_CONDITION | conditions(style, edition)
    return that | conditions_held(style, edition)
