"""The rules for a book's weaknesses and resistances."""

from collections.abc import Iterator

from rules.command.books.advancements import DETAILS
from rules.command.books.book import Book
from rules.command.editions import Edition
from rules.common.lines import spell_list
from rules.problems import Findings


def affinities(book: Book) -> Iterator[tuple[str, dict[str, str]]]:
    """Each place where affinities are chosen, with what is chosen there."""
    free = book.free_affinity
    if free.weak or free.resist:
        yield "free_affinity", {"weak": free.weak, "resist": free.resist}
    for place, each in enumerate(book.advancements):
        if each.type in ("affinity", "resistance"):
            yield f"advancements.{place}", {side: getattr(each, side) for side in DETAILS[each.type]}


def check_affinities(book: Book, edition: Edition, found: Findings) -> None:
    nouns = {"weak": "weakness", "resist": "resistance"}
    held: dict[str, str] = {}
    for path, chosen in affinities(book):
        free = path == "free_affinity"
        if free and not edition.free_affinity:
            message = f"{edition.name} has no free element pair. Clear both, or take the pair as an advancement."
            found.error(path, message, "affinities")
            continue
        usual = edition.elements if free else (*edition.elements, *edition.conditions.negative)
        allowed = usual if free else (*usual, *edition.conditions.positive)
        for side, term in chosen.items():
            note, name = found.error, edition.term_name(term)
            if not term:
                message = f"Choose the {nouns[side]}" + (" too, or clear the free pair." if free else ".")
            elif term not in allowed:
                kinds = "an element" if free else "an element or a condition"
                message = f"“{name}” is not {kinds}. Choose {spell_list(map(edition.term_name, usual), 'or')}."
            elif held.get(term) == side:
                note, message = found.judgement, f"{name} is already a {nouns[side]}, and they do not stack."
            elif held.setdefault(term, side) != side:
                message = f"{name} is already a {nouns[held[term]]}, and cannot be both. Choose another."
            elif term in edition.conditions.positive:
                note, message = found.judgement, f"Nobody rolls to inflict {name}, so this changes nothing."
            else:
                continue
            note(f"{path}.{side}", message, "affinities")
        if len({term in edition.elements for term in chosen.values() if term in allowed}) > 1:
            message = "An element cannot be paired with a condition. Change one of the two."
            found.error(f"{path}.resist", message, "affinities")
