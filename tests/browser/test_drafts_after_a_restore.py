"""A site that is restored from a backup holds older drafts than an open tab does."""

import pytest
from playwright.sync_api import expect

from accounts.drafts.models import Draft
from tests.browser.draft_steps import story, write

NEWER = "One line. And an hour more."


@pytest.mark.parametrize(
    ("restored", "kept"),
    [
        ({"text": "One line.", "number": 1, "edit": 1}, NEWER),
        ({"text": "", "number": 1, "writer": "phone"}, NEWER),
        ({"text": "From the phone.", "number": 2, "writer": "phone"}, f"From the phone.\n\n{NEWER}"),
        (None, NEWER),
    ],
)
def test_an_open_tab_keeps_its_words_and_saves_them_again(transactional_db, table, open_page, restored, kept):
    page = open_page(table.ash.user, table.url)
    write(page, "One line.")
    write(page, NEWER)
    page.wait_for_function("() => !Object.keys(localStorage).some((key) => key.startsWith('draft/'))")
    with page.expect_response(lambda answer: answer.request.method == "PUT" and answer.ok):
        Draft.objects.update(**restored) if restored else Draft.objects.all().delete()
        page.evaluate("dispatchEvent(new Event('focus'))")
    expect(story(page)).to_have_value(kept)
    assert Draft.objects.get().text == kept
