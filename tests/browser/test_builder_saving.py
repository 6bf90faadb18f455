"""The builder on a slow, broken or signed-out connection."""

import pytest
from django.conf import settings
from playwright.sync_api import expect

from accounts.drafts.models import Draft
from characters import approval
from characters.models import Precedent
from tests.browser import book_steps as steps
from tests.browser.book_steps import hold_next_answer, saved
from tests.characters.cast import FLARE, MEND, ORC, PIP
from tests.characters.factories import BookFactory, EnemyFactory
from tests.factories import ModeratorFactory, UserFactory

# Long enough for a retry on a busy machine.
SOON = 15_000


@pytest.fixture
def pip(transactional_db):
    return BookFactory(owner=UserFactory(), data=PIP | {"tier": "advanced"})


@pytest.fixture
def builder(open_page, pip):
    return lambda query="", **options: open_page(pip.owner, f"/books/{pip.id}/build/?{query}", width=360, **options)


def says(page, text):
    expect(page.locator("#saved")).to_have_text(text, timeout=SOON)


def draft_saved(page):
    return page.expect_response(lambda answer: "/api/drafts/" in answer.url and answer.request.method == "PUT")


def test_a_failed_save_is_tried_again_and_preview_waits_for_it(builder, pip):
    page = builder()
    page.route("**/build/**", lambda route: route.abort())
    page.get_by_label("Name", exact=True).fill("Pippa")
    says(page, "Not saved")
    page.get_by_role("link", name="Preview").click()
    expect(page.locator("#builder")).not_to_have_attribute("aria-busy", "true")
    expect(page.get_by_label("Name", exact=True)).to_have_value("Pippa")
    page.unroute("**/build/**")
    says(page, "Saved")
    assert saved(pip).name == "Pippa"
    expect(page.locator("#trouble")).to_be_hidden()


def test_preview_shows_what_was_typed_before_and_after_the_tap(builder):
    page = builder()
    taken = hold_next_answer(page)
    page.get_by_role("link", name="Preview").click()
    release = taken()
    page.get_by_label("Name", exact=True).fill("Pippa")
    release()
    page.wait_for_url("**show=draft")
    expect(page.get_by_role("heading", level=1)).to_have_text("Pippa")


def test_a_press_whose_answer_is_lost_is_carried_out_once_and_typing_goes_on(builder, pip):
    page = builder("page=commands&open=commands.0")
    page.route("**/build/**", lambda route: (route.fetch(), route.abort()), times=1)
    steps.group(page, "Flare").get_by_role("button", name="Resonant").click()
    says(page, "Not saved")
    page.get_by_label("Describe it").first.fill("A bonfire.")
    says(page, "Saved")
    flare = saved(pip).commands[0]
    assert (len(flare.properties), flare.flavour) == (4, "A bonfire.")


def test_saving_resumes_once_an_expired_sign_in_is_renewed(builder, pip):
    pip.owner.set_password("a long passphrase")
    pip.owner.save()
    page = builder()
    page.context.clear_cookies(name=settings.SESSION_COOKIE_NAME)
    page.get_by_label("Name", exact=True).fill("Pippa")
    says(page, "Not saved")
    with page.context.expect_page() as opened:
        page.get_by_role("link", name="Sign in again").click()
    opened.value.locator("[name=login]").fill(pip.owner.username)
    opened.value.locator("[name=password]").fill("a long passphrase")
    opened.value.keyboard.press("Enter")
    says(page, "Saved")
    assert saved(pip).name == "Pippa"


def test_every_tap_counts_while_an_answer_is_on_its_way(builder, pip):
    page = builder("page=advancements")
    taken = hold_next_answer(page)
    tile = page.get_by_role("button", name="New command")
    tile.click()
    release = taken()
    for _ in range(7):
        tile.click()
    page.get_by_role("button", name="Deck", exact=True).click()
    release()
    page.wait_for_url("**page=deck")
    assert [each.type for each in saved(pip).advancements] == ["command"] * 8


def test_a_tap_counts_when_an_answer_arrives_under_the_finger(builder, pip):
    page = builder("page=advancements")
    taken = hold_next_answer(page)
    page.get_by_role("button", name="New command").click()
    release = taken()
    page.mouse.down()
    with page.expect_event("requestfinished"):
        release()
    page.mouse.up()
    steps.settle(page)
    assert len(saved(pip).advancements) == 2


def test_nothing_can_be_typed_into_an_entry_that_is_about_to_shift(builder):
    page = builder("page=commands")
    taken = hold_next_answer(page)
    steps.group(page, "Flare").get_by_role("button", name="Remove").first.click()
    release = taken()
    field = page.locator("[name='commands.1.name']")
    field.focus()
    expect(field).not_to_be_focused()
    release()
    steps.type_in(page, "Name", "Soothe")


def test_a_pause_in_a_conditions_name_changes_no_other_command(open_page):
    slows = FLARE | {"properties": [{"type": "hindering", "condition": "slow"}]}
    book = BookFactory(owner=UserFactory(), data=PIP | {"commands": [slows, MEND]})
    page = open_page(book.owner, f"/books/{book.id}/build/?page=style")
    steps.press_in_menu(page, "Add a feature", "Custom negative condition")
    for letters in ("Slow ", "Burn"):
        page.keyboard.type(letters)
        steps.settle(page)
    sheet = saved(book)
    assert (sheet.style.features[0].name, sheet.commands[0].properties[0].condition) == ("Slow Burn", "slow")


def test_an_enemys_cleared_hp_is_not_called_saved(open_page):
    orc = EnemyFactory(owner=UserFactory(), data=ORC | {"hp": 55})
    page = open_page(orc.owner, f"/bestiary/{orc.id}/build/")
    page.get_by_label("HP", exact=True).fill("")
    says(page, "Saved, but for 1 field")
    assert saved(orc).hp == 55
    steps.type_in(page, "HP", "60")
    assert saved(orc).hp == 60


def test_the_note_survives_a_change_of_tab_and_goes_with_the_book(builder, pip):
    page = builder("page=finish")
    page.get_by_label("A note for the moderator").fill("Be kind.")
    steps.go_to(page, "Deck")
    steps.go_to(page, "Finish")
    expect(page.get_by_label("A note for the moderator")).to_have_value("Be kind.")
    page.get_by_role("button", name="Submit for approval").click()
    expect(page.get_by_text("is in the moderators' queue")).to_be_visible()
    assert (pip.revisions.get().note, Draft.objects.exclude(text="").count()) == ("Be kind.", 0)


def test_a_moderators_comments_follow_them_to_another_device(open_page, pip):
    mod, address = ModeratorFactory(), f"/books/{pip.id}/review/{approval.submit(pip).number}/"
    phone = open_page(mod, address, width=360)
    phone.locator("summary", has_text="Comment on Mend").click()
    with draft_saved(phone):
        phone.get_by_role("textbox", name="Comment on Mend").fill("Of what?")
    with draft_saved(phone):
        phone.get_by_label("Comment on the whole book").fill("Nearly.")
    desktop = open_page(mod, address)
    expect(desktop.get_by_role("textbox", name="Comment on Mend")).to_have_value("Of what?")
    desktop.get_by_role("button", name="Send back").click()
    expect(desktop.get_by_role("status")).to_contain_text("sent back")
    assert [one.text for one in pip.latest.comments.order_by("id")] == ["Nearly.", "Of what?"]


def test_a_precedent_is_kept_as_it_is_typed_until_it_is_saved(open_page):
    page = open_page(ModeratorFactory(), "/precedents/")
    page.get_by_label("Title").fill("No flight")
    page.get_by_label("Ruling").fill("Not before Advanced.")
    page.reload()
    expect(page.get_by_label("Ruling")).to_have_value("Not before Advanced.")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("heading", name="No flight")).to_be_visible()
    assert (Precedent.objects.get().text, Draft.objects.exclude(text="").count()) == ("Not before Advanced.", 0)
