"""A book from a blank sheet to approval, on a phone."""

from playwright.sync_api import expect

from characters.models import Book
from tests.browser import book_steps as steps
from tests.factories import ModeratorFactory, UserFactory


def test_an_advanced_character_is_built_sent_back_revised_and_approved(open_page, check_accessible):
    player = open_page(UserFactory(), "/books/", width=360)
    moderator = open_page(ModeratorFactory(), "/desk/", color_scheme="dark")
    steps.build_advanced_character(player, "Wren")
    check_accessible(player)
    steps.submit(player, "My first.")
    check_accessible(player)

    steps.send_back(moderator, "Wren", "Sunfall", "What does it look like?")
    player.get_by_role("link", name="Edit").click()
    expect(player.get_by_text("What does it look like?")).to_be_visible()
    steps.go_to(player, "Commands")
    steps.type_in(player, "Describe it", "Noon drops on them.", steps.group(player, "Sunfall"))
    steps.submit(player)

    steps.open_review(moderator, "Wren")
    expect(moderator.locator("ins")).to_contain_text("Noon drops on them.")
    check_accessible(moderator)
    steps.approve(moderator, "Wren")

    wren = Book.objects.get().approved.parsed
    assert (wren.tier, wren.deck, wren.commands[1].mastered) == ("advanced", ("Spark", "Sunfall"), True)
    assert (wren.style.name, wren.style.features[0].rules[0].amount) == ("Ember Step", 3)
