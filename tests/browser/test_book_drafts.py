"""Words typed on the pages about books outlive a reload, and a new revision."""

import json

import pytest
from playwright.sync_api import expect

from accounts.drafts.models import Draft
from accounts.drafts.store import DRAFT_LENGTH
from characters import approval, drafts
from characters.models import Book
from tests.characters.cast import FLARE, MEND, PIP
from tests.characters.factories import BookFactory
from tests.factories import ModeratorFactory, UserFactory


def fill_and_save(page, label, text):
    with page.expect_response(lambda answer: answer.request.method == "PUT"):
        page.get_by_label(label).fill(text)


@pytest.mark.parametrize("padding", [0, DRAFT_LENGTH], ids=["short", "longer than a draft"])
def test_a_paste_is_kept_until_it_is_imported(open_page, padding):
    page, book = open_page(UserFactory(), "/books/import/", width=360), json.dumps(PIP)
    fill_and_save(page, "Paste it", book)
    page.reload()
    expect(page.get_by_label("Paste it")).to_have_value(book)
    if padding:
        fill_and_save(page, "Paste it", book + " " * padding)
    page.get_by_role("button", name="Import").click()
    page.wait_for_url("**/build/")
    assert Book.objects.get().name == "Pip"
    with page.expect_response(lambda answer: "/api/drafts/" in answer.url and answer.request.method == "GET"):
        page.goto("/books/import/")
    assert not Draft.objects.exclude(text="").exists()
    expect(page.get_by_label("Paste it")).to_have_value("")


def test_a_refused_verdicts_comments_are_on_the_new_revision_and_go_with_its_verdict(open_page):
    book = BookFactory(data=PIP)
    approval.submit(book)
    page = open_page(ModeratorFactory(), f"/books/{book.id}/review/1/")
    page.locator("[id='entry-commands.0'] summary").click()
    fill_and_save(page, "Comment on Flare", "Too hot.")
    drafts.replace(book, PIP | {"commands": [MEND, FLARE]}, None)
    approval.submit(book)
    page.get_by_role("button", name="Send back").click()
    page.get_by_role("link", name="Read revision 2").click()
    expect(page.get_by_label("Comment on Flare")).to_have_value("Too hot.")
    page.get_by_role("button", name="Send back").click()
    page.wait_for_url("**/desk/")
    assert list(book.latest.comments.values_list("path", "text")) == [("commands.1", "Too hot.")]
