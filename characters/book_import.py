"""Books and enemies from outside: our own JSON, or what a game's players keep in forum posts."""

import re
from typing import Any

import msgspec
from bs4 import UnicodeDammit
from django.contrib.auth.models import User
from django.db import transaction

from characters import drafts
from characters.book_export import Exported
from characters.models import Book, Enemy
from characters.terminal_codes import without_terminal_codes
from rules.formats import FORMAT
from rules.parsing import parse, refusal_for, screen
from rules.problems import Problem, Refusal
from rules.registry import edition_of, find_game, game_of
from rules.storage import dump
from rules.system import Game
from rules.workshop import workshop_of

MOST_BOOKS = 20
WHAT_TO_SEND = (
    "Use a JSON file that Turnpost exported, or the forum post that holds the book: what you see when you edit the "
    "post. It needs lines such as “HP: 30” and “STR: d8”."
)

Found = tuple[Game, Any, list[Problem]]


def as_text(upload: bytes) -> str:
    text = UnicodeDammit(upload, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    if "\0" in text:
        raise Refusal(f"That file is not text. It may be a picture, a PDF or a Word file. {WHAT_TO_SEND}", "file")
    return text


def _read_one(data: object, game: Game) -> Found:
    if isinstance(data, dict) and "sheet" in data:
        exported = parse({"ruleset": game.id} | data, Exported)
        if exported.format > FORMAT:
            raise Refusal("This file comes from a newer Turnpost than this site runs.", "format")
        # Without its house rules, a book is read under their edition, and the builder shows what that lacks.
        game, data = find_game(exported.ruleset) or game_of(edition_of(exported.ruleset)), exported.sheet
    return game, parse(data, game.books.type), []


def _read_json(text: str, game: Game, most: int) -> list[Found]:
    try:
        data = msgspec.json.decode(text)
    except (msgspec.DecodeError, RecursionError) as error:
        why = f"That starts like JSON but cannot be read. {refusal_for(error)} Was all of it copied?"
        raise Refusal(why, "text") from None
    return [_read_one(one, game) for one in (data if isinstance(data, list) else [data])[: most + 1]]


def _pasted(text: str, noun: str) -> str:
    text = without_terminal_codes(text).strip().removeprefix("\ufeff").strip()
    if text.startswith("```"):  # as copied from Discord
        text = re.sub(r"\A(json|ansi\b)", "", text.strip("`")).strip()
    if not text:
        raise Refusal(f"Paste {noun}, or choose a file.", "text")
    screen(text, "text")
    return text


def read(text: str, game: Game, most: int = MOST_BOOKS) -> list[Found]:
    """`game` is for books that do not name their own."""
    text = _pasted(text, "a book")
    # A bracket opens BBCode as well as a JSON list.
    if text.removeprefix("[").lstrip().startswith("{"):
        found = _read_json(text, game, most)
    else:
        found = [(game, sheet, loose_ends) for sheet, loose_ends in game.books.read_page(text)]
    if not found:
        raise Refusal(f"No {game.books.noun} for {game.name} was found in that. {WHAT_TO_SEND}", "text")
    if len(found) > most:
        raise Refusal(f"Import {most} books at most at a time.", "text")
    return found


def import_books(owner: User, text: str, ruleset: str) -> list[Book]:
    found = read(text, game_of(ruleset))
    with transaction.atomic():
        return [drafts.create(Book, owner, game, sheet, loose_ends=dump(ends)) for game, sheet, ends in found]


def import_enemies(owner: User, text: str, ruleset: str) -> list[Enemy]:
    game = game_of(ruleset)
    found = workshop_of(game).read_enemies(_pasted(text, "a stat block"))
    if not found:
        raise Refusal("No stat block was found in that. It needs a name, and a line such as “HP: 30”.", "text")
    with transaction.atomic():
        return [drafts.create(Enemy, owner, game, sheet, loose_ends=dump(ends)) for sheet, ends in found]
