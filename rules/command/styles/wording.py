"""Style rules as sentences. They are made from the data, so what a moderator reads is what a fight runs."""

from collections.abc import Sequence

from rules.command.editions import Edition
from rules.command.style_language import Feature, Resource, Rule, Style
from rules.command.styles import grammar
from rules.command.styles.grammar import Home
from rules.command.styles.phrases import BEARER, OWNER, Phrases, listed
from rules.names import capitalised

ROLLS = {
    "damage": "damage",
    "healing": "healing",
    "inflict": "inflict conditions",
    "cooldown": "the cooldown roll",
    "any": "the roll",
    "taken": "damage taken",
}
IRREGULAR = {"ready": "readies"}


def word_rule(rule: Rule, style: Style, edition: Edition, home: Home = "feature") -> str:
    words = Phrases(rule, style, edition, BEARER if home == "condition" else OWNER)
    limit = "turn" if rule.do == "add_property" and rule.limit == "none" else rule.limit
    clauses = [
        *([] if limit == "none" else [f"once a {limit}"]),
        *words.opening(home == "stylish"),
        cost_and_effect(words),
    ]
    sentence = ", ".join(clauses)
    ending = " Then the condition ends." if rule.pay == "condition" else ""
    return f"{capitalised(sentence)}{'' if sentence.endswith('.”') else '.'}{ending}"


def word_stylish(rules: Sequence[Rule], style: Style, edition: Edition) -> str:
    return " ".join(word_rule(rule, style, edition, "stylish") for rule in rules)


def word_feature(feature: Feature, style: Style, edition: Edition) -> str:
    sentences = [word_rule(rule, style, edition, grammar.home_of(feature)) for rule in feature.rules]
    if feature.kind == "resource":
        sentences.insert(0, word_resource(feature.resource))
    elif feature.is_condition:
        sentences.insert(0, f"A {feature.kind} condition that my commands can apply; “you” are its bearer.")
    return " ".join(sentences)


def word_resource(resource: Resource) -> str:
    values = listed(resource.labels) if resource.labels else f"0 to {resource.top}"
    return f"{resource.name or 'A resource'}: {values}, starting each fight at {resource.label(resource.start)}."


def cost_and_effect(words: Phrases) -> str:
    rule, i = words.rule, words.voice.i
    subject, verb, rest = effect(words)
    conjugated = verb if subject in ("I", "you") else IRREGULAR.get(verb, f"{verb}s")
    optional = rule.when == "button" or (rule.offered and rule.when in grammar.MAY_OFFER)
    actor = f"{i} may" if optional else i
    if cost := payment(words):
        return (
            f"{actor} {cost} to {verb} {rest}"
            if subject == i
            else f"{actor} {cost} so that {subject} {conjugated} {rest}"
        )
    if optional:
        return f"{actor} {verb} {rest}" if subject == i else f"{actor} choose that {subject} {conjugated} {rest}"
    return f"{subject} {conjugated} {rest}"


def payment(words: Phrases) -> str:
    rule = words.rule
    most = max(rule.cost, rule.cost_up_to or 0)
    start = f"{rule.cost} to " if most > rule.cost else ""
    if rule.pay == "resource":
        return f"spend {start}{words.resource.counted(most)}"
    return f"pay {start}{most} HP" if rule.pay == "hp" else ""


def effect(words: Phrases) -> tuple[str, str, str]:
    """Its subject, its verb in the plain form, and the rest."""
    rule, i = words.rule, words.voice.i
    match rule.do:
        case "bonus" | "penalty":
            return modifier(words)
        case "gain" | "lose":
            fixed = rule.scale == "fixed"
            return "I", rule.do, words.resource.counted(rule.amount) if fixed else amount(words, words.resource_name)
        case "set":
            return "I", "set", f"my {words.resource_name} to {words.resource.label(rule.amount)}"
        case "choose":
            return i, "choose", f"my {words.resource_name}"
        case "damage":
            return recipient(words), "take", amount(words, "damage")
        case "heal":
            return recipient(words), "recover", amount(words, "HP")
        case "shield":
            return recipient(words), "get", f"a shield against {amount(words, 'damage')}"
        case "add_property":
            named = f" ({words.condition(rule.condition)})" if grammar.names_condition(rule) else ""
            return i, "make", f"the command {rule.property.title()}{named}"
        case "add_element":
            return i, "give", f"it the {rule.element.title()} element"
        case "apply":
            return recipient(words), "gain", words.condition(rule.condition)
        case "end":
            return recipient(words), "lose", words.condition(rule.condition)
        case "ready":
            return recipient(words), "ready", f"a command of up to {rule.amount} CP"
        case "reroll":
            return i, "reroll", "the lower die"
        case "remind":
            return i, "get", f"a reminder: “{rule.text or '…'}”"


def modifier(words: Phrases) -> tuple[str, str, str]:
    rule, raises = words.rule, words.rule.do == "bonus"
    if rule.when == "incoming" and rule.roll == "taken":
        return words.voice.i, "take", amount(words, f"{'more' if raises else 'less'} damage")
    change = ("+" if raises else "−") + amount(words, f"to {ROLLS.get(rule.roll, rule.roll.title())}")
    if grammar.is_timed_modifier(rule):
        return recipient(words), "get", f"{change}, for as long as a condition lasts"
    return words.voice.i, "get", change


def amount(words: Phrases, unit: str) -> str:
    rule = words.rule
    size = {"lr": "LR", "hr": "HR", "half_damage": "(half the HP lost)"}.get(rule.scale, str(rule.amount))
    point = words.resource.singular or f"point of {words.resource_name}"
    each = {
        "spent": " for each point paid",
        "held": f" for each {point} I hold",
        "conditions": f" for each negative condition on {words.other}",
        "cooling": f" for each of {words.voice.my} commands on cooldown",
    }.get(rule.scale, "")
    cap = f", up to {rule.cap}" if rule.cap is not None and rule.scale != "fixed" else ""
    return f"{size} {unit}{each}{cap}"


def recipient(words: Phrases) -> str:
    rule, voice = words.rule, words.voice
    borne = voice is BEARER
    who = {
        "me": voice.i,
        "other": words.other,
        "attacker": "the attacker",
        "owner": "I",
        "chosen_ally": f"an ally of {voice.my} choice",
        "chosen_enemy": f"an enemy of {voice.my} choice",
        "weakest_ally": f"whoever on {voice.my} side has the least HP",
        "allies": f"everyone on {voice.my} side",
        "other_allies": f"everyone else on {voice.my} side",
        "enemies": "each of your enemies" if borne else "every enemy",
    }[rule.to]
    if not rule.having:
        return who
    named = {"you": "the bearer", "I": "my character"}.get(who, who)
    return f"{named} with {words.condition(rule.having)}"
