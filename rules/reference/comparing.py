"""What changes from one edition of a game to another."""

from msgspec import Struct
from msgspec.structs import replace

from rules.problems import Refusal
from rules.reference.topics import Manual


class Difference(Struct, frozen=True):
    label: str
    first: str
    second: str


class Comparison(Struct, frozen=True):
    """`added`, `dropped` and `reworded` hold topic titles by id, going from the first edition to the second."""

    first: str
    second: str
    differences: list[Difference]
    same: dict[str, str]
    added: dict[str, str]
    dropped: dict[str, str]
    reworded: dict[str, str]


def compare(first: Manual, second: Manual) -> Comparison:
    if first.game != second.game:
        raise Refusal(f"{first.name} and {second.name} are different games. Pick two editions of one.", "second")
    before, after = first.topics, second.topics
    return Comparison(
        first.ruleset,
        second.ruleset,
        [
            Difference(label, was, second.facts[label])
            for label, was in first.facts.items()
            if was != second.facts[label]
        ],
        {label: was for label, was in first.facts.items() if was == second.facts[label]},
        {id: topic.title for id, topic in after.items() if id not in before},
        {id: topic.title for id, topic in before.items() if id not in after},
        {id: topic.title for id, topic in after.items() if replace(before.get(id, topic), see=topic.see) != topic},
    )
