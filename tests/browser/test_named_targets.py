"""A button names whom it will reach, whatever has been chosen since it was drawn."""

import pytest
from playwright.sync_api import expect

from combat.views.options import LISTED_TARGETS
from tests.browser.fight_steps import option, place
from tests.combat.automation.clockwork import adjust
from tests.combat.tables import foe


@pytest.mark.parametrize(("width", "allies"), [(360, 1), (1280, LISTED_TARGETS)])
def test_potion_names_its_target(transactional_db, table, open_page, width, allies):
    table.add(foe("Mule"), side="heroes", count=allies)
    adjust(table, table.bea.id, hp=5)
    page = open_page(table.ash.user, table.url, width=width)
    page.locator("#turn details.box > summary", has_text="Provisions").click()
    potion = option(page, "Potion")
    expect(potion.locator("summary").first).to_contain_text("Potion → Bea")
    potion.locator("summary").first.click()
    expect(potion.get_by_role("button")).to_have_text("Potion → Bea")
    if allies > 1:
        potion.get_by_label("For").select_option(table.ash.id)
    else:
        potion.get_by_label("Ash").check()
    expect(potion.get_by_role("button")).to_have_text("Potion → Ash")

    potion.get_by_role("button").focus()
    table.gm.step("adjust", table.ash.id, condition="zombie", turns=2, reason="A bite")
    expect(place(page, "Ash")).to_contain_text("Zombie")
    expect(potion).to_contain_text("Zombie: harms")
    expect(potion.get_by_role("button")).to_have_text("Potion → Ash")


def test_prose_typed_before_the_fight_is_ended_joins_the_turn(transactional_db, table, open_page):
    post = table.ash.step("strike", table.orc)["post"]
    page = open_page(table.ash.user, table.url, width=360)
    page.get_by_label("Your post").fill("She swings wide.")
    table.gm.step("end_fight")
    add = page.get_by_role("button", name="Add to the last turn")
    expect(add).to_be_visible()
    add.click(delay=1000)
    expect(page.locator(f"#p-{post}")).to_contain_text("She swings wide.")
    expect(page.get_by_label("Your post")).to_have_value("")
