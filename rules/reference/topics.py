"""The shape of a ruleset's reference."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import force_setattr, replace


class Row(Struct, frozen=True, omit_defaults=True):
    """The first cell heads the row, and leads to `topic` if there is one."""

    cells: tuple[str, ...]
    topic: str = ""


class Table(Struct, frozen=True):
    title: str
    head: tuple[str, ...]
    rows: tuple[Row, ...]


class Topic(Struct, frozen=True):
    """`text` retells the rulebook. `rulings` are Turnpost's own answers to what the rulebook leaves open."""

    id: str
    title: str
    summary: str
    text: tuple[str, ...] = ()
    rulings: tuple[str, ...] = ()
    tables: tuple[Table, ...] = ()
    # The ids of related topics.
    see: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    # The house rules that bear on it. The rest of the topic already follows them.
    house: tuple[str, ...] = ()


class Chapter(Struct, frozen=True):
    title: str
    topics: tuple[Topic, ...]


class Manual(Struct, frozen=True):
    """One ruleset's reference. Editions of a game share its `game`, and are compared by their `facts`."""

    ruleset: str
    name: str
    game: str
    about: str
    credit: str
    chapters: tuple[Chapter, ...]
    facts: dict[str, tuple[str, ...]] = {}
    # For house rules, the ruleset that they rest on.
    base: str = ""

    def __post_init__(self) -> None:
        # One text serves every edition, so a topic may point to one that this edition lacks.
        ids = set(self.topics)

        def pruned(topic: Topic) -> Topic:
            return replace(topic, see=tuple(id for id in topic.see if id in ids))

        chapters = tuple(Chapter(each.title, tuple(map(pruned, each.topics))) for each in self.chapters)
        force_setattr(self, "chapters", chapters)

    @property
    def edition(self) -> str:
        return self.name if self.base else self.name.rpartition(" ")[2]

    @property
    def topics(self) -> dict[str, Topic]:
        return {topic.id: topic for chapter in self.chapters for topic in chapter.topics}


def table(title: str, head: tuple[str, ...], rows: Iterable[Iterable[object]]) -> Table:
    return Table(title, head, tuple(Row(tuple(map(str, cells))) for cells in rows))


def index_of(title: str, head: tuple[str, str], topics: Iterable[Topic]) -> Table:
    """A table that leads to each of these topics."""
    return Table(title, head, tuple(Row((topic.title, topic.summary), topic.id) for topic in topics))


def only(holds: object, *sentences: str) -> tuple[str, ...]:
    """Sentences that are true of some editions."""
    return sentences if holds else ()
