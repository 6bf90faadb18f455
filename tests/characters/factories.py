"""Books and enemies for tests."""

import factory

from characters.models import Book, Enemy, Revision, Status
from rules.parsing import parse
from rules.registry import game_of
from rules.storage import dump
from tests.factories import UserFactory


def _parsed(made):
    return made.sheets.examples()[0] if made.data is None else parse(made.data, made.sheets.type)


class SheetFactory(factory.django.DjangoModelFactory):
    """`data` is a sheet as plain data, as the API takes it. Without it, the sheet is the game's first example."""

    class Meta:
        abstract = True
        skip_postgeneration_save = True

    class Params:
        data = None
        parsed = factory.LazyAttribute(_parsed)

    owner = factory.SubFactory(UserFactory)
    ruleset = "command-1.4"
    name = factory.SelfAttribute("parsed.name")
    sheet = factory.LazyAttribute(lambda made: dump(made.parsed))


def _approve(book, create, extracted):
    book.approved = book.latest = Revision.objects.create(
        book=book, number=1, ruleset=book.ruleset, name=book.name, sheet=book.sheet, status=Status.APPROVED
    )
    book.save()


class BookFactory(SheetFactory):
    """A draft or, with `approved=True`, a book that can join a fight."""

    class Meta:
        model = Book

    class Params:
        sheets = factory.LazyAttribute(lambda made: game_of(made.ruleset).books)
        approved = factory.Trait(first_revision=factory.PostGeneration(_approve))


class EnemyFactory(SheetFactory):
    class Meta:
        model = Enemy

    class Params:
        sheets = factory.LazyAttribute(lambda made: game_of(made.ruleset).npcs)
