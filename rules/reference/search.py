"""Search the reference."""

import re
from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct

from rules.limits import NAME_LENGTH
from rules.reference.library import find_manual, manuals
from rules.reference.topics import Manual, Topic
from rules.reference.vocabulary import join_phrases, spellings_of, synonyms_of

MOST_HITS = 20
WORD = re.compile(r"\w+")
# Left out of a question such as "how does Guard work".
FILLER = frozenset(
    WORD.findall(
        "a am an and are can do does happen happens how i if in is it me my of on the to what when with work works"
    )
)


class Hit(Struct, frozen=True):
    """`ours` says that the excerpt is one of Turnpost's rulings."""

    ruleset: str
    ruleset_name: str
    topic: str
    title: str
    excerpt: str
    ours: bool


class Passage(Struct, frozen=True):
    text: str
    # Each word has a space before it, so that a query's word matches the start of one.
    words: str
    ours: bool = False


def words_of(text: str) -> str:
    return "".join(f" {word}" for word in WORD.findall(text.casefold()))


def passages_of(topic: Topic) -> list[Passage]:
    rows = (" · ".join(row.cells) for each in topic.tables for row in each.rows if not row.topic)
    told = [Passage(text, words_of(text)) for text in (topic.summary, *topic.text, *topic.house, *rows)]
    return told + [Passage(text, words_of(text), ours=True) for text in topic.rulings]


@lru_cache(maxsize=40)
def index(ruleset: str) -> list[tuple[Topic, str, str, list[Passage]]]:
    """Each topic with the words that name it, all its words, and its passages."""
    entries, manual = [], find_manual(ruleset)
    for topic in manual.topics.values() if manual else ():
        names, passages = words_of(f"{topic.title} {topic.id}"), passages_of(topic)
        whole = names + words_of(" ".join(topic.tags)) + "".join(each.words for each in passages)
        entries.append((topic, names, whole, passages))
    return entries


def count_in(words: str, wanted: list[tuple[str, ...]]) -> int:
    """How many of the query's words are there, each in any of its forms."""
    return sum(any(f" {form}" in words for form in forms) for forms in wanted)


def search(query: str, within: Manual | None = None, houses: Sequence[Manual] = ()) -> list[Hit]:
    """Topics that have every word or a synonym, best first. A topic comes from the newest edition with it."""
    typed = join_phrases(words_of(query[:NAME_LENGTH])).split()
    asked = [each for each in typed if each not in FILLER] or typed
    if not asked:
        return []
    literal = [spellings_of(word) for word in asked]
    wanted = [(*forms, *synonyms_of(word)) for word, forms in zip(asked, literal, strict=True)]
    scored: dict[tuple[str, str], tuple[tuple[int, ...], Hit]] = {}
    for manual in [within] if within else (*manuals().values(), *houses):
        for topic, names, whole, passages in index(manual.ruleset):
            if (manual.game, topic.id) in scored or count_in(whole, wanted) < len(wanted):
                continue
            named = count_in(names, wanted)
            counts = [count_in(each.words, wanted) for each in passages]
            best = passages[0 if named == len(wanted) else counts.index(max(counts))]
            exact = words_of(topic.title).split() == typed
            quoted = len(typed) > 1 and f" {' '.join(typed)}" in whole
            score = (exact, quoted, count_in(names, literal), named, max(counts), sum(counts))
            hit = Hit(manual.ruleset, manual.name, topic.id, topic.title, best.text, best.ours)
            scored[manual.game, topic.id] = score, hit
    return [hit for _, hit in sorted(scored.values(), key=lambda pair: pair[0], reverse=True)[:MOST_HITS]]
