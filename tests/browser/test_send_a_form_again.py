"""With scripts on, a form acts once for each time that it is drawn."""

from playwright.sync_api import expect

from accounts.models import Token
from tests.factories import UserFactory


def test_the_same_button_acts_again_on_a_fresh_page(transactional_db, table, open_page):
    page = open_page(table.gm.user, f"{table.url}table/")
    page.on("dialog", lambda dialog: dialog.accept())
    links = {page.get_by_label("Invite link").input_value()}
    for _ in range(2):
        with page.expect_navigation():
            page.get_by_role("button", name="Make a new link").click()
        links.add(page.get_by_label("Invite link").input_value())
    assert len(links) == 3


def test_one_drawing_acts_once_even_when_its_token_is_out_of_date(open_page):
    page = open_page(UserFactory(), "/settings/tokens/")
    page.context.add_cookies([{"name": "csrftoken", "value": "a" * 32, "url": page.evaluate("location.origin")}])
    page.get_by_label("What is it for?").fill("Dice bot")
    lose_the_answer = "form => fetch('', {method: 'POST', body: new FormData(form), redirect: 'manual'}).then(() => 0)"
    page.locator("main form").evaluate(lose_the_answer)
    assert Token.objects.count() == 1
    page.get_by_role("button", name="Make a token").click()
    expect(page.get_by_label("Your new token")).to_be_visible()
    assert Token.objects.count() == 1
