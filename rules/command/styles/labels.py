"""What the language's words are called in menus and messages."""

from typing import get_args

from rules.command import style_language as lang
from rules.command.editions import Edition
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
}
EFFECTS = {
    "bonus": "Raise a number",
    "penalty": "Lower a number",
    "damage": "Deal damage",
    "heal": "Heal",
    "shield": "Shield",
    "apply": "Give a condition",
    "end": "End a condition",
    "gain": "Gain the resource",
    "lose": "Lose the resource",
    "set": "Set the resource",
    "choose": "Choose the resource's value",
    "add_property": "Add a property to the command",
    "add_element": "Add an element",
    "ready": "Ready a command",
    "reroll": "Reroll the lower die",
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
    "any": "Whatever I am rolling",
    "taken": "Damage I take",
}
RECIPIENTS = {
    "me": "Me",
    "other": "The other party",
    "attacker": "The attacker",
    "owner": "The style's owner",
    "chosen_ally": "An ally I choose",
    "chosen_enemy": "An enemy I choose",
    "weakest_ally": "The ally with the least HP",
    "allies": "All allies, and me",
    "other_allies": "All other allies",
    "enemies": "All enemies",
}
SCALES = {
    "fixed": "A set amount",
    "lr": "The Low Roll",
    "hr": "The High Roll",
    "half_damage": "Half the HP the attack cost",
    "spent": "So much for each point paid",
    "held": "So much for each point held",
    "conditions": "So much for each negative condition they have",
    "cooling": "So much for each command on cooldown",
}
PAYMENTS = {"nothing": "Nothing", "resource": "The resource", "hp": "HP", "condition": "The condition ends"}
LIMITS = {"none": "Every time", "turn": "Once a turn", "fight": "Once a fight"}
COMPARISONS = {"at_least": "At least", "at_most": "At most", "exactly": "Exactly"}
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
PARTIES = {"enemy": "An enemy", "ally": "Another ally", "owner": "The style's owner"}
SPANS = {"this_turn": "This turn", "last_turn": "Last turn", "this_or_last_turn": "This turn or last"}
DICE = {"hr": "High Roll", "lr": "Low Roll"}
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
    lang.PropertyIs: "A property of the command",
    lang.OutcomeIs: "How the attack went",
    lang.ResourceIs: "The resource",
    lang.HasCondition: "Someone's condition",
    lang.HpIs: "Someone's HP",
    lang.OtherIs: "Who the other party is",
    lang.SameTarget: "The same target as last time",
    lang.Did: "Something I did lately",
    lang.Doubles: "Doubles",
    lang.DieIs: "The High or Low Roll",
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
    return SORTS_OF_CONDITION | conditions(style, edition) | STATES


def conditions_for(rule: lang.Rule, style: lang.Style, edition: Edition) -> dict[str, str]:
    """What the rule's effect can name."""
    if rule.do == "add_property":
        return conditions(style, edition, positive=rule.property == "empowering")
    return (SORTS_OF_CONDITION if rule.do == "end" else {}) | conditions(style, edition)
