"""Command Styles."""

from rules.command.editions import Edition
from rules.command.styles import grammar, labels
from rules.command.styles.checks import ONE_ONLY, why_not_add
from rules.command.styles.examples import EXAMPLES
from rules.command.styles.wording import word_feature
from rules.limits import STYLE_RULES
from rules.reference.topics import Topic, only, table


def style_rules(edition: Edition) -> Topic:
    effects = [label for effect, label in labels.EFFECTS.items() if grammar.has_effect(edition, effect)]
    return Topic(
        "style-rules",
        "Style rules",
        "How Turnpost runs a style: a moment, some ifs, perhaps a cost, and an effect.",
        rulings=(
            f"Each feature is made of rules that you put together from menus, up to {STYLE_RULES} in a style. "
            "A rule reads as a sentence, and that sentence is what the moderator approves.",
            "A resource has a start and a maximum, or named values such as stances. It is reset for each fight.",
            "In a custom condition's rules, “me” is whoever bears it.",
            "Its rules for the start and the end of a turn run only in the turns that count against it.",
            "A shield absorbs damage until its holder's next turn ends. Shields do not add up.",
            "A rule that would do nothing does not fire, and costs nothing.",
            "If several rules would set the resource at one moment, only the first does.",
            "A rule that waits for something to happen, such as a fall, answers it whatever the cause, another rule "
            "included. It answers one chain of such things once for each combatant.",
            "An aura holds while its ifs do and its holder stands. Two auras of one name do not add up.",
            "At a Cover, help for the other party goes to the ally, and harm to the attacker.",
            "Between fights, rules run for provisions and healing, unless they use the resource or last for a fight.",
            "No rule takes your last HP as its cost, or asks you anything in someone else's turn.",
            "For an idea that the menus lack, write a reminder. It appears at its moment, to be carried out by hand.",
        ),
        tables=(
            table(
                "The menus",
                ("Part", "Choices"),
                (
                    (part, "; ".join(words))
                    for part, words in {
                        "When": labels.MOMENTS.values(),
                        "If": labels.IFS.values(),
                        "Do": effects,
                        "To": labels.RECIPIENTS.values(),
                        "How much": labels.SCALES.values(),
                        "Cost": labels.PAYMENTS.values(),
                        "How often": labels.LIMITS.values(),
                    }.items()
                ),
            ),
        ),
        see=("styles", "ready-made-styles", "stylish"),
    )


def ready_made(edition: Edition) -> Topic:
    styles = (each.style for each in EXAMPLES)
    legal = (style for style in styles if not any(why_not_add(each.kind, (), edition) for each in style.features))
    return Topic(
        "ready-made-styles",
        "Ready-made styles",
        "Starting points that the builder offers. They are Turnpost's inventions, not the rulebook's.",
        tables=tuple(
            table(
                f"{style.name} ({len(style.features)} points)",
                ("Feature", "What it does"),
                ((each.name, word_feature(each, style, edition)) for each in style.features),
            )
            for style in legal
        ),
        see=("styles", "style-rules"),
    )


def topics(edition: Edition) -> tuple[Topic, ...]:
    kinds = (
        (label, "one" if kind in ONE_ONLY else "any")
        for kind, label in labels.KINDS.items()
        if not why_not_add(kind, (), edition)
    )
    overview = Topic(
        "styles",
        "Command Styles",
        "Your character's own way of fighting: a description, and three points of features.",
        (
            "A feature costs one point. Refining the style, a critical advancement, adds a point, twice at most.",
            "The Rule of Two: when in doubt about how strong an effect should be, make it 2.",
            "You cannot put several points into one effect to make it larger.",
            *only(edition.styles_add_properties, "One point may add a property to commands, and only once in a turn."),
            "Only a style can define a custom condition, and it takes a command to apply it. "
            "Such a condition may draw on a Low Roll, never on a High Roll.",
        ),
        (
            "What clearly breaks these rules is an error. Matters of degree, such as a 3 where 2 is usual, "
            "are put to the moderator.",
            "A drawback costs no point.",
        ),
        (table("Kinds of feature", ("Kind", "How many"), kinds),),
        ("style-rules", "ready-made-styles", "stylish", "resonant", "caps"),
    )
    return (overview, style_rules(edition), ready_made(edition))
