"""What changes from one edition of a game to another."""

from msgspec import Struct
from msgspec.structs import replace

from rules.problems import Refusal
from rules.reference.topics import Manual

# More items than this on both sides of a list would bury the ones that differ.
MOST_REPEATED = 2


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
    before, after, facts = first.topics, second.topics, first.facts.items()
    return Comparison(
        first.ruleset,
        second.ruleset,
        [difference(label, was, second.facts[label]) for label, was in facts if was != second.facts[label]],
        {label: ", ".join(was) for label, was in facts if was == second.facts[label]},
        {id: topic.title for id, topic in after.items() if id not in before},
        {id: topic.title for id, topic in before.items() if id not in after},
        {
            id: topic.title
            for id, topic in after.items()
            if replace(before.get(id, topic), see=topic.see, house=topic.house) != topic
        },
    )


def difference(label: str, was: tuple[str, ...], now: tuple[str, ...]) -> Difference:
    shared = set(was) & set(now)
    if len(shared) > MOST_REPEATED:
        label = f"{label} that differ"
        was, now = (tuple(each for each in side if each not in shared) for side in (was, now))
    return Difference(label, ", ".join(was) or "None", ", ".join(now) or "None")
