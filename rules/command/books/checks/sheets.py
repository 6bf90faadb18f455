"""Check a whole command book or NPC sheet."""

from collections.abc import Sequence

from rules.command.books.advancements import SCHEMES, scheme_of
from rules.command.books.book import Book
from rules.command.books.checks.advancements import check_advancements, check_marks
from rules.command.books.checks.affinities import check_affinities
from rules.command.books.checks.commands import CommandCheck, called
from rules.command.books.checks.deck import check_deck, check_mirage
from rules.command.books.checks.names import check_names
from rules.command.books.renames import with_condition_ids
from rules.command.books.totals import (
    book_fighter,
    commands_allowed,
    npc_fighter,
    provisions_allowed,
    style_points,
    totals_of,
    with_style_spellings,
)
from rules.command.commands import Command
from rules.command.editions import Edition
from rules.command.fighter import Npc
from rules.command.names import dice_text
from rules.command.style_language import Style
from rules.command.styles.checks import check_style
from rules.command.terms import DIE_SIZES
from rules.common.lines import plural, spell_list
from rules.problems import Findings, Report


def check_book(book: Book, edition: Edition) -> Report:
    book = with_style_spellings(with_condition_ids(book, edition))
    found, fighter = Findings(), book_fighter(book, edition)
    check_names(book, edition, found)
    if scheme_of(book) is None:
        schemes = spell_list((f"{name} ({dice_text(dice)})" for name, dice in SCHEMES.items()), "or")
        message = f"{dice_text(book.stats.dice().values())} is not a stat scheme. Before increases, use {schemes}."
        found.error("stats", message, "stats")
    check_advancements(book, edition, found)
    check_affinities(book, edition, found)
    check_marks(book, edition, found)
    found.extend(check_style(book.style or Style(), edition, style_points(book), "style"))
    check_each_command(book, CommandCheck(edition, fighter, found, bound=True))
    for mastered in (False, True):
        check_allowance("command", book.commands, mastered, commands_allowed(book, mastered), found)
        check_allowance("provision", book.provisions, mastered, provisions_allowed(book, mastered), found)
    check_mirage(book, edition, found)
    check_deck(book, fighter, edition, found)
    for place, provision in enumerate(book.provisions):
        if edition.prices.cp(provision) and not fighter.ip_cost[provision.name]:
            message = f"As the Key Item, {provision.name} costs 0 IP, so it can be used every turn for nothing."
            found.judgement(f"provisions.{place}", message, "provisions")
    return Report(list(found), totals_of(book, fighter, edition))


def check_each_command(sheet: Book | Npc, check: CommandCheck) -> None:
    for place, command in enumerate(sheet.commands):
        check.command(command, f"commands.{place}")
    for place, provision in enumerate(sheet.provisions):
        check.command(provision, f"provisions.{place}", provision=True)


def check_allowance(noun: str, made: Sequence[Command], mastered: bool, allowed: int, found: Findings) -> None:
    places = [place for place, each in enumerate(made) if each.mastered == mastered and not each.mirage]
    kind, topic = (f"Mastered {noun}", "mastered") if mastered else (noun, f"{noun}s")
    remedy = f"take the “{kind if mastered else f'New {noun}'}” advancement"
    if noun == "provision" and not mastered:
        remedy += " or swap a starting command for a provision"
    for place in places[allowed:]:
        name = called(made[place], noun == "provision")
        message = f"This book may have {plural(allowed, kind)}, and {name} goes past that. To keep it, {remedy}."
        found.error(f"{noun}s.{place}", message, topic)
    if len(places) < allowed:
        found.hint(f"{noun}s", f"You have {plural(allowed - len(places), kind)} left to create.", topic)


def check_npc(npc: Npc, edition: Edition) -> Report:
    npc = with_style_spellings(with_condition_ids(npc, edition))
    found, fighter = Findings(), npc_fighter(npc, edition)
    check_names(npc, edition, found)
    if npc.hp < 1:
        found.error("hp", "It needs at least 1 HP to join a fight.", "enemies")
    for stat, sides in npc.stats.dice().items():
        if sides not in DIE_SIZES:
            dice = spell_list((f"d{size}" for size in DIE_SIZES), "or")
            found.error(f"stats.{stat}", f"There is no d{sides} in this game. Choose {dice}.", "stats")
    for side, terms in (("weak", npc.weak), ("resist", npc.resist)):
        for term in terms:
            if term not in edition.conditions.term_names:
                known = spell_list(map(edition.term_name, (*edition.elements, *edition.conditions.negative)), "or")
                found.error(side, f"“{term}” is neither an element nor a condition. Choose {known}.", "affinities")
    for term in sorted(fighter.weak & fighter.resist):
        message = f"{edition.term_name(term)} cannot be both a weakness and a resistance. Clear one of them."
        found.error("resist", message, "affinities")
    if npc.style:
        problems = check_style(npc.style, edition, len(npc.style.features), "style")
        found.extend(problem for problem in problems if problem.severity == "error")
    check_each_command(npc, CommandCheck(edition, fighter, found, bound=False))
    return Report(list(found), totals_of(npc, fighter, edition))
