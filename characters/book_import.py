"""Books from outside: our own JSON, or a page in the template that a game's players use."""

from typing import Any

import msgspec
from bs4 import UnicodeDammit
from django.contrib.auth.models import User
from django.db import transaction

from characters import drafts
from characters.book_export import Exported
from characters.models import Book
from rules.formats import FORMAT
from rules.parsing import parse, refusal_for, screen
from rules.problems import Problem, Refusal
from rules.registry import edition_of, find_game, game_of
from rules.storage import dump
from rules.system import Game

MOST_BOOKS = 20
WHAT_TO_SEND = (
    "Use a JSON file that Turnpost exported, or the HTML source of a book in the players' template: what you see when "
    "you edit the forum post."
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


def _read_json(text: str, game: Game) -> list[Found]:
    try:
        data = msgspec.json.decode(text)
    except (msgspec.DecodeError, RecursionError) as error:
        why = f"That starts like JSON but cannot be read. {refusal_for(error)} Was all of it copied?"
        raise Refusal(why, "text") from None
    return [_read_one(one, game) for one in (data if isinstance(data, list) else [data])[: MOST_BOOKS + 1]]


def read(text: str, game: Game) -> list[Found]:
    """`game` is for books that do not name their own."""
    text = text.strip().removeprefix("\ufeff").strip()
    if text.startswith("```"):  # as copied from Discord
        text = text.strip("`").removeprefix("json").strip()
    if not text:
        raise Refusal("Paste a book, or choose a file.", "text")
    screen(text, "text")
    # A bracket opens BBCode as well as a JSON list.
    if text.removeprefix("[").lstrip().startswith("{"):
        return _read_json(text, game)
    if found := game.books.read_page(text):
        return [(game, sheet, loose_ends) for sheet, loose_ends in found]
    raise Refusal(f"No {game.books.noun} for {game.name} was found in that. {WHAT_TO_SEND}", "text")


def import_books(owner: User, text: str, ruleset: str) -> list[Book]:
    found = read(text, game_of(ruleset))
    if len(found) > MOST_BOOKS:
        raise Refusal(f"Import {MOST_BOOKS} books at most at a time.", "text")
    with transaction.atomic():
        return [drafts.create(Book, owner, game, sheet, loose_ends=dump(ends)) for game, sheet, ends in found]
