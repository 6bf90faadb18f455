"""A first moderator makes the site their own, invites a player, and publishes house rules from menus."""

from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from accounts.first_moderator import make_link
from characters.house_rules.models import HouseVersion
from core.site import save_site
from tests.browser.account_steps import sign_up
from tests.browser.book_steps import go_to, press
from tests.factories import ModeratorFactory


@pytest.mark.parametrize(("width", "theme"), [(360, "dark"), (1280, "light")])
def test_the_first_moderator_names_the_site_and_invites_a_player(open_page, check_accessible, media, width, theme):
    page, logo = open_page(None, make_link(), width=width, color_scheme=theme), BytesIO()
    sign_up(page, "Mog")
    page.get_by_label("The site's name").fill("The Lamplighters of Old Harbour")
    Image.radial_gradient("L").save(logo, "PNG")
    page.get_by_label("Logo").set_input_files({"name": "a.png", "mimeType": "image/png", "buffer": logo.getvalue()})
    page.get_by_label("Accent colour").fill("#ffe100" if theme == "light" else "#400010")
    page.get_by_label("Welcome text").fill("Mind the **tide**.")
    page.get_by_label("Link to your forum").fill("forum.example.org")
    page.get_by_role("button", name="Save").click()
    expect(page.locator(".brand")).to_contain_text("Lamplighters")
    expect(page.get_by_label("Welcome text")).to_have_value("Mind the **tide**.")
    check_accessible(page)

    visitor = open_page(None, "/", width=width, color_scheme=theme)
    expect(visitor.get_by_text("Mind the tide.")).to_be_visible()
    check_accessible(visitor)
    visitor.get_by_role("link", name="Sign up").first.click()
    expect(visitor.get_by_role("heading", name="You need an invitation")).to_be_visible()
    check_accessible(visitor)

    page.get_by_role("link", name="Invitations").click()
    page.get_by_label("Who is it for?").fill("For Wren")
    page.get_by_role("button", name="Make a link").click()
    visitor.goto(page.get_by_label("For Wren").input_value())
    check_accessible(page)
    sign_up(visitor, "Wren")
    expect(visitor.locator(".me")).to_have_text("Wren")
    visitor.goto("/settings/")
    visitor.get_by_role("link", name="Name", exact=True).click()
    visitor.get_by_label("Your name").fill("Wren Grey")
    check_accessible(visitor)
    visitor.get_by_role("button", name="Change my name").click()
    expect(visitor.locator(".me")).to_have_text("Wren Grey")


def test_a_sign_up_waits_for_approval_with_scripts_off(open_page, check_accessible):
    save_site(signup="approved")
    moderator, visitor = ModeratorFactory(), open_page(None, "/accounts/signup/", width=360, java_script_enabled=False)
    visitor.get_by_label("Who are you?").fill("Wren, from the harbour thread")
    sign_up(visitor, "Wren")
    expect(visitor.get_by_role("heading", name="Waiting for approval")).to_be_visible()
    page = open_page(moderator, "/site/sign-ups/", width=360)
    check_accessible(page)
    page.get_by_role("button", name="Approve").click()
    expect(page.get_by_text("Wren can now sign in.")).to_be_visible()


@pytest.mark.parametrize("width", [360, 1280])
def test_a_moderator_publishes_house_rules_from_menus(open_page, check_accessible, width):
    page = open_page(ModeratorFactory(), "/site/rules/", width=width)
    check_accessible(page)
    page.get_by_label("Name of your rules").fill("1.4 with our rules")
    page.get_by_role("button", name="Start a draft").click()
    page.get_by_label("Starting HP").fill("40")
    expect(page.locator("#totals")).to_contain_text("1")
    check_accessible(page)

    go_to(page, "Switches")
    page.get_by_label("Guard strips").uncheck()
    check_accessible(page)

    go_to(page, "Elements")
    press(page, "Add an element")
    page.get_by_label("Element's name").fill("Void")
    press(page, "Add a Mark")
    page.get_by_label("Mark's name").fill("The Oath")

    go_to(page, "Conditions")
    press(page, "Add a condition")
    page.get_by_label("Condition's name").fill("Frostbite")
    page.get_by_text("Add a rule", exact=True).first.click()
    press(page, "Take more damage")
    check_accessible(page)

    go_to(page, "Provisions")
    page.get_by_text("Change one of the rulebook's").click()
    press(page, "Potion 1 IP")
    page.get_by_label("Fixed amount").fill("4")
    expect(page.get_by_text("Heal one ally for 4.")).to_be_visible()
    page.get_by_label("Tent", exact=True).check()
    check_accessible(page)

    go_to(page, "Properties")
    press(page, "Add a property of your own")
    page.get_by_label("Property's name").fill("Shoving")
    page.get_by_role("button", name="Next: Finish").click()
    page.get_by_role("link", name="Go there").click()
    page.get_by_label("In your own words").fill("Push the target back.")
    check_accessible(page)
    page.get_by_role("button", name="Next: Finish").click()
    expect(page.get_by_text("New element: Void.")).to_be_visible()
    check_accessible(page)
    page.get_by_role("button", name="Publish").click()
    expect(page.get_by_role("heading", name="1.4 with our rules (version 1)")).to_be_visible()
    changed = {"hp", "guard_strips", "elements", "marks", "conditions", "provisions", "removed_provisions", "homebrew"}
    assert set(HouseVersion.objects.get().rules.changes) == changed
    check_accessible(page)

    page.get_by_role("link", name="Read the rules").click()
    check_accessible(page)
    page.get_by_role("link", name="Frostbite House rule").click()
    expect(page.get_by_role("heading", name="House rules")).to_be_visible()
    check_accessible(page)
