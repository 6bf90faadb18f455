"""The upgrade clears away notices of books that were deleted before it."""

from importlib import import_module

from django.apps import apps

from accounts.notices.models import Notice


def test_only_the_notices_of_books_that_are_gone_are_dropped(ana, pip):
    kept = {f"/books/{pip.id}/?show=1", "/e/0123456789abcdef/"}
    for address in (*kept, "/books/0123456789abcdef/review/1/"):
        Notice.objects.create(user=ana, text="Look.", address=address)
    import_module("characters.migrations.0003_forget_deleted_books").forget_deleted_books(apps, None)
    assert set(Notice.objects.values_list("address", flat=True)) == kept
