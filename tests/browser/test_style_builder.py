"""Inventing a style from menus."""

import pytest
from playwright.sync_api import expect

from characters.models import Book
from tests.browser.book_steps import choose, go_to, group, press, press_in_menu, settle, start_book
from tests.factories import UserFactory


@pytest.mark.parametrize(("width", "scheme"), [(360, "dark"), (1280, "light")])
def test_a_player_invents_a_curse_and_is_offered_a_command_for_it(open_page, check_accessible, width, scheme):
    page = open_page(UserFactory(), width=width, color_scheme=scheme)
    start_book(page, "Ysolde")
    go_to(page, "Style")
    press_in_menu(page, "Add a feature", "Custom negative condition")
    page.keyboard.type("Soaked")
    settle(page)
    press_in_menu(page, "Add a feature", "Deals damage")
    choose(page, "When", "After an attack on me")
    choose(page, "Do", "Deal damage")
    press(page, "Edit", group(page, "Cost and limit"))
    choose(page, "How often", "Once a turn")
    expect(group(page, "Rule 1")).to_contain_text("the attacker takes 2 damage")
    check_accessible(page)
    go_to(page, "Commands")
    press(page, "Inflict Soaked")
    book = Book.objects.get()
    assert (book.parsed.deck, book.sheets.check(book.parsed).errors) == (("Inflict Soaked",), [])
