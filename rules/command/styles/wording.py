"""Style rules as sentences. They are made from the data, so what a moderator reads is what a fight runs."""

from collections.abc import Sequence

from rules.command.editions import Edition
from rules.command.style_language import Feature, Resource, Rule, Style
from rules.command.styles import grammar
from rules.command.styles.grammar import Home
from rules.command.styles.phrases import BEARER, OWNER, Phrases, listed
from rules.common.lines import plural
from rules.names import capitalised

ROLLS = {
    "damage": "damage",
    "healing": "healing",
    "inflict": "inflict conditions",
    "cooldown": "the cooldown roll",
    "any": "the roll",
}
NEXT_ROLLS = {
    "damage": "damage roll",
    "healing": "healing roll",
    "inflict": "roll to inflict a condition",
    "cooldown": "cooldown roll",
    "any": "roll",
}
IRREGULAR = {"ready": "readies", "pass": "passes"}
# What I do, for the effects that change my own action and need no other word.
TO_THE_ACTION = {
    "endure": ("stay", "at 1 HP if it would be a knock-out"),
    "negate": ("take", "no damage from it"),
    "keep_ready": ("keep", "the command off cooldown"),
    "extra_action": ("take", "one more basic action this turn"),
    "swap_dice": ("swap", "the High and Low Rolls"),
    "reroll": ("reroll", "the lower die"),
    "extra_die": ("roll", "one more die and keep the best two"),
    "larger_die": ("roll", "dice one size larger"),
    "smaller_die": ("roll", "dice one size smaller"),
    "use_high": ("use", "the High Roll in place of the Low Roll"),
    "unavoidable": ("make", "the attack impossible to Dodge"),
    "pierce": ("make", "the attack pass Guard by"),
}


def word_rule(rule: Rule, style: Style, edition: Edition, home: Home = "feature") -> str:
    words = Phrases(rule, style, edition, BEARER if home == "condition" else OWNER)
    limit = "turn" if rule.do == "add_property" and rule.limit == "none" else rule.limit
    clauses = [
        *([] if limit == "none" else [f"once a {limit}"]),
        *words.opening(home == "stylish"),
        cost_and_effect(words),
    ]
    sentence = ", ".join(clauses)
    ended = {"condition": "the condition", "form": listed(grammar.forms_asked(rule, style), "and")}.get(rule.pay)
    ending = f" Then {ended} ends." if ended else ""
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
    values += ", and round again" * resource.wraps
    return f"{resource.name or 'A resource'}: {values}, starting each fight at {resource.label(resource.start)}."


def cost_and_effect(words: Phrases) -> str:
    rule, i = words.rule, words.voice.i
    subject, verb, rest = effect(words)
    conjugated = verb if subject in ("I", "you") else IRREGULAR.get(verb, f"{verb}s")
    optional = rule.when == "button" or (rule.offered and grammar.may_offer(rule))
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
    if rule.pay == "element":
        return "spend the element that I remember"
    return f"pay {start}{most} {rule.pay.upper()}" if rule.pay in grammar.POINTS else ""


def lasting(rule: Rule) -> str:
    return f" for {plural(rule.turns, 'turn')}" if rule.turns else ""


def element(words: Phrases) -> str:
    """For one that it does not name."""
    if words.rule.element_from == "action":
        return "the same element"
    return "that element" if words.rule.pay == "element" else "the element that I remember"


def damage(words: Phrases) -> str:
    source = grammar.element_source(words.rule)
    if source in ("none", "named"):
        return amount(words, f"{words.rule.element.title()} damage" if source == "named" else "damage")
    return amount(words, f"damage of {element(words)}")


def effect(words: Phrases) -> tuple[str, str, str]:
    """Its subject, its verb in the plain form, and the rest."""
    rule, i = words.rule, words.voice.i
    held = words.condition(rule.condition, rule.mine)
    match rule.do:
        case "bonus" | "penalty":
            return modifier(words)
        case "gain" | "lose":
            fixed = rule.scale == "fixed"
            return "I", rule.do, words.resource.counted(rule.amount) if fixed else amount(words, words.resource_name)
        case "set":
            return "I", "set", f"my {words.resource_name} to {words.resource.label(rule.amount)}{lasting(rule)}"
        case "choose":
            return i, "choose", f"my {words.resource_name}{lasting(rule)}"
        case "damage":
            return recipient(words), "take", damage(words)
        case "heal":
            return recipient(words), "recover", amount(words, "HP")
        case "shield":
            return recipient(words), "get", f"a shield against {amount(words, 'damage')}"
        case "add_property":
            named = f" ({words.condition(rule.condition)})" if grammar.names_condition(rule) else ""
            return i, "make", f"the command {rule.property.title()}{named}"
        case "add_element" if grammar.element_source(rule) != "named":
            return i, "give", f"it {element(words)}"
        case "add_element":
            return i, "give", f"it the {rule.element.title()} element"
        case "apply":
            return recipient(words), "gain", words.condition(rule.condition) + lasting(rule)
        case "end":
            return recipient(words), "lose", held
        case "enter":
            return (
                i,
                "enter",
                (rule.condition or "a form (not yet named)") + (" until it is used" if rule.once else lasting(rule)),
            )
        case "extend" | "shorten":
            turns = "turn" if rule.amount == 1 else "turns"
            longer = f"{turns} {'longer' if rule.do == 'extend' else 'less'}"
            return i, "make", f"{held} on {as_object(words)} last {amount(words, longer)}"
        case "take":
            return i, "take", f"{held} from {as_object(words)}"
        case "pass":
            return i, "pass", f"{held} on to {as_object(words)}"
        case "gain_ip" | "lose_ip":
            return recipient(words), "regain" if rule.do == "gain_ip" else "lose", amount(words, "IP")
        case "discount":
            return i, "pay", amount(words, "IP less for the provision")
        case "learn":
            return "I", "remember", "its element"
        case "ready":
            return recipient(words), "ready", f"a command of up to {rule.amount} CP"
        case "guard" | "breach":
            return recipient(words), "get", amount(words, rule.do.title())
        case "cool":
            return recipient(words), "put", "the costliest ready command on cooldown"
        case "affinity":
            term = words.edition.term_name(rule.condition) or "(not yet chosen)"
            verb, rest = {"resists": ("resist", term), "weak": ("count", f"as weak to {term}")}.get(
                rule.affinity, ("count", f"as immune to {term}")
            )
            return recipient(words), verb, rest
        case "use_stat":
            return i, "roll", f"{rule.stat.upper()} dice for it"
        case "remind":
            return i, "get", f"a reminder: “{rule.text or '…'}”"
    return (i, *TO_THE_ACTION[rule.do])


def modifier(words: Phrases) -> tuple[str, str, str]:
    rule, raises = words.rule, words.rule.do == "bonus"
    who = recipient(words) if grammar.has_recipient(rule) else words.voice.i
    timed = grammar.is_timed_modifier(rule)
    once = timed and rule.once
    span = "" if once or not timed else lasting(rule) or ", for as long as a condition lasts"
    if rule.roll == "taken":
        attacks = "" if rule.when == "incoming" else " from the next attack" if once else " from attacks"
        return who, "take", amount(words, f"{'more' if raises else 'less'} damage{attacks}") + span
    if rule.roll == "received":
        healing = "the next healing" if once else "healing"
        return who, "get", amount(words, f"{'more' if raises else 'less'} HP from {healing}") + span
    if rule.roll == "dice":
        sizes = f"{'size' if rule.amount == 1 else 'sizes'} {'larger' if raises else 'smaller'}"
        return who, "roll", f"dice {amount(words, sizes)}{' in the next action' * once}{span}"
    if once:
        roll = f"the next {NEXT_ROLLS.get(rule.roll, rule.roll.title())}"
    else:
        roll = "every roll" if rule.roll == "any" and rule.when != "roll" else ROLLS.get(rule.roll, rule.roll.title())
    return who, "get", ("+" if raises else "−") + amount(words, f"to {roll}") + span


def amount(words: Phrases, unit: str) -> str:
    rule = words.rule
    halves = {"half_damage": "(half the HP lost)", "half_healing": "(half the HP recovered)"}
    size = ({"lr": "LR", "hr": "HR"} | halves).get(rule.scale, str(rule.amount))
    point = words.resource.singular or f"point of {words.resource_name}"
    counted = {"spent": "point paid", "held": f"{point} I hold"}.get(rule.scale)
    counted = words.one_of(rule.scale) if rule.scale in grammar.TALLIES else counted
    each = f" for each {counted}" if counted else ""
    if rule.scale in grammar.TALLIES and rule.per > 1:
        each = (
            f" for each {rule.per} {counted}" if each.startswith(" for each HP") else f"{each}, divided by {rule.per}"
        )
    cap = f", up to {rule.cap}" if rule.cap is not None and rule.scale != "fixed" else ""
    return f"{size} {unit}{each}{cap}"


def as_object(words: Phrases) -> str:
    who = recipient(words)
    return "me" if who == "I" else who


def recipient(words: Phrases) -> str:
    rule, voice = words.rule, words.voice
    borne = voice is BEARER
    who = {
        "me": voice.i,
        "other": words.other,
        "attacker": words.cause,
        "covered_ally": f"the ally {voice.i} {'Cover' if 'cover' in grammar.actions_named(rule) else 'last Covered'}",
        "healed_ally": f"the ally {voice.i} {'heal, or ' if rule.when in grammar.WITH_DICE else ''}last healed",
        "owner": "I",
        "chosen_ally": f"an ally of {voice.my} choice",
        "chosen_enemy": f"an enemy of {voice.my} choice",
        "weakest_ally": f"whoever on {voice.my} side has the least HP",
        "fallen_ally": "a fallen ally",
        "other_enemies": "every other enemy",
        "allies": f"everyone on {voice.my} side",
        "other_allies": f"everyone else on {voice.my} side",
        "enemies": "each of your enemies" if borne else "every enemy",
    }[rule.to]
    if not rule.having:
        return who
    named = {"you": "the bearer", "I": "my character"}.get(who, who)
    return f"{named} with {words.condition(rule.having, rule.mine)}"
