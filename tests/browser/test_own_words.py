"""A book in the player's own words, on a phone and on a desk."""

import pytest
from playwright.sync_api import expect

from characters.models import Book
from tests.browser.book_steps import go_to, group, press, settle, submit
from tests.characters.cast import PIP
from tests.characters.factories import BookFactory
from tests.factories import UserFactory
from tests.rules.command.books.cast import post

SMALLEST_TEXT = """() => Math.min(...[...document.querySelectorAll("main *")]
    .filter((one) => one.checkVisibility() && [...one.childNodes].some((node) => node.data?.trim()))
    .map((one) => parseFloat(getComputedStyle(one).fontSize)))"""


@pytest.mark.parametrize(("width", "scheme"), [(360, "dark"), (1280, "light")])
def test_a_veteran_moves_in_and_tries_a_style(open_page, check_accessible, width, scheme):
    page = open_page(UserFactory(), "/books/import/", width=width, color_scheme=scheme)
    page.get_by_label("Paste it").fill(post("intermediate.txt"))
    page.get_by_role("button", name="Import").click()
    expect(page.locator("mark.unread")).to_contain_text("steals one positive condition")
    check_accessible(page)

    page.get_by_role("link", name="Change Snuff").click()
    words = group(page, "Snuff").get_by_label("Describe it")
    words.fill("Deals HR+2 Dark damage and")
    settle(page)
    words.press_sequentially(" inflicts Dispel.")
    expect(group(page, "Snuff").locator(".echo")).to_contain_text("inflict Dispel if LR is 4 or more")
    expect(words).to_be_focused()
    press(page, "Use what was understood")
    assert page.evaluate(SMALLEST_TEXT) >= 12
    assert len({each.bounding_box()["y"] for each in page.locator(".steps > button").all()}) == 1

    go_to(page, "Style")
    page.get_by_role("button", name="Start a feature from an idea").click()
    page.get_by_label("Search the ideas").fill("thorns")
    expect(page.locator("[name=idea]")).to_have_count(1)
    check_accessible(page)
    page.get_by_role("button", name="When I am hurt, I hit back").click()
    page.get_by_role("button", name="Try it on a dummy").click()
    page.get_by_role("button", name="Strikes you", exact=True).click()
    page.get_by_role("button", name="Settle").click()
    expect(page.locator("#latest")).to_contain_text("Fired:")
    check_accessible(page)
    page.get_by_role("link", name="Back to the style").click()
    go_to(page, "Finish")
    expect(page.locator(".steps [aria-current]")).to_be_in_viewport(ratio=0.9)
    submit(page)
    assert Book.objects.get().waiting.parsed.commands[4].properties[-1].condition == "dispel"


def test_what_is_typed_before_the_builders_script_arrives_is_saved(open_page):
    book, held = BookFactory(data=PIP), []
    page = open_page(book.owner)
    page.route("**/builder*.js", lambda route: held.append(route))
    with page.expect_request("**/builder*.js"):
        page.goto(f"/books/{book.id}/build/", wait_until="commit")
    page.get_by_label("Name", exact=True).fill("Pippa")
    with page.expect_response(lambda response: response.request.method == "POST"):
        held[0].continue_()
    assert Book.objects.get().name == "Pippa"
