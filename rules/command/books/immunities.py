"""What an enemy is immune to and what it absorbs: their check, and their place in its outline."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.command.editions import Edition
from rules.command.fighter import Npc
from rules.common.lines import spell_list
from rules.outline import Entry, Outline, Section
from rules.problems import Problem

LABELS = {"weak": "Weak to", "resist": "Resists", "immune": "Immune to", "absorb": "Absorbs"}
NOUNS = {"weak": "a weakness", "resist": "a resistance", "immune": "an immunity"}
AFFINITIES = "Affinities"


def terms_of(npc: Npc, field: str, edition: Edition) -> list[str]:
    return list(dict.fromkeys(map(edition.term_id, getattr(npc, field))))


def immunity_problems(npc: Npc, edition: Edition) -> Iterator[Problem]:
    taken = {term: field for field in ("weak", "resist") for term in terms_of(npc, field, edition)}
    for field, allowed in (("immune", (*edition.elements, *edition.conditions.negative)), ("absorb", edition.elements)):
        for term in terms_of(npc, field, edition):
            name = edition.term_name(term)
            if term not in allowed:
                kinds = "an element" if field == "absorb" else "an element or a negative condition"
                message = f"“{name}” is not {kinds}. Choose {spell_list(map(edition.term_name, allowed), 'or')}."
                yield Problem("error", field, message, "affinities")
            elif (other := taken.setdefault(term, field)) != field:
                yield Problem("error", field, f"{name} is {NOUNS[other]} already. Clear one of them.", "affinities")


def with_immunities(npc: Npc, edition: Edition, outline: Outline) -> Outline:
    if not npc.actions:
        outline = replace(outline, subtitle="A thing: it takes no turns, and is hit at once")
    entries = tuple(
        Entry(field, LABELS[field], effect=", ".join(sorted(map(edition.term_name, terms))), rule="affinities")
        for field in ("immune", "absorb")
        if (terms := terms_of(npc, field, edition))
    )
    if not entries:
        return outline
    sections = {section.title: section for section in outline.sections}
    earlier = sections.get(AFFINITIES, Section(AFFINITIES, ())).entries
    return replace(outline, sections=tuple((sections | {AFFINITIES: Section(AFFINITIES, earlier + entries)}).values()))
