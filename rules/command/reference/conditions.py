"""An edition's conditions, each worded from its record."""

from rules.command.conditions import Condition
from rules.command.editions import Edition
from rules.command.style_language import Style
from rules.command.styles.wording import word_rule
from rules.reference.topics import Topic, index_of


def rule_sentences(condition: Condition, edition: Edition) -> tuple[str, ...]:
    """Those that its summary does not already hold."""
    sentences = (word_rule(rule, Style(), edition, "condition") for rule in condition.rules)
    return tuple(each for each in sentences if each not in condition.summary)


def condition_topic(condition: Condition, edition: Edition) -> Topic:
    return Topic(
        condition.id,
        condition.name,
        condition.describe(),
        rule_sentences(condition, edition),
        condition.rulings,
        see=("conditions", "empowering" if condition.positive else "cleanse", *condition.see),
        tags=(f"{condition.kind.title()} condition",),
    )


def topics(edition: Edition) -> tuple[Topic, ...]:
    each = [condition_topic(condition, edition) for condition in edition.conditions.values()]
    head = ("Condition", "What it does")
    overview = Topic(
        "conditions",
        "How conditions work",
        "Commands put conditions on allies and enemies. A negative one needs a roll of 4 to land.",
        ("A Command Style can add conditions of its own to the standard ones.",),
        (
            "The GM sets how many of its bearer's turns a condition lasts. The duration is one unless changed, "
            "and Lingering adds two.",
            "It takes effect on landing. A turn counts against it only if it was already there as the turn began, or "
            "arrived with the attacks that the turn settled. Empowering yourself therefore costs you none of its time.",
            "Conditions tick and run out at the end of a turn that counts.",
            "A condition never stacks with itself. Given it again, you keep whichever has longer to run.",
            "A negative condition arrives when its attack settles. Positive conditions and healing are immediate.",
        ),
        (
            index_of("Negative conditions", head, (one for one in each if one.id in edition.conditions.negative)),
            index_of("Positive conditions", head, (one for one in each if one.id in edition.conditions.positive)),
        ),
        ("hindering", "empowering", "lingering", "cleanse", "affinities", "styles"),
    )
    return (overview, *each)
