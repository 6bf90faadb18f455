import pytest
from playwright.sync_api import expect

from accounts.drafts.models import Draft
from rules.registry import game_of
from rules.storage import plain
from tests.combat.tables import Table, foe, hero


def test_the_gm_plays_seven_enemies_in_a_few_clicks(open_page, api_for, client_for, check_accessible):
    table = Table(api_for, client_for)
    ash, bea = table.person("alder"), table.person("birch")
    ash.join(hero("Ash"))
    bea.join(hero("Bea"))
    boss = table.add(plain(max(game_of("command-1.4").npcs.examples(), key=lambda sheet: sheet.hp)))
    table.add(foe("Rat", hp=5, reacts=False, actions=1), count=6)
    table.gm.step("start_fight")
    ash.step("strike", boss)
    ash.step("end_turn")
    bea.step("end_turn")

    page, clicks = open_page(table.gm.user, table.url, width=360), []
    page.expose_function("clicked", lambda: clicks.append(1))
    page.add_init_script("addEventListener('click', () => clicked(), true)")
    page.reload()
    page.get_by_role("link", name="Play all 7 in one post").click()
    check_accessible(page)
    target = page.get_by_role("region", name="Rat 1").get_by_label("Target of step 1")
    # Picking from a menu is two clicks, of which Playwright makes none.
    target.select_option(label="Bea")
    clicks += [1, 1]
    page.get_by_label("Your post").click()
    page.keyboard.type("The rats pour out.")
    page.get_by_role("button", name="Play and end their turns").click()

    post = page.locator("#log .post", has_text="The rats pour out.").inner_text()
    assert all(f"Rat {number}" in post for number in range(1, 7))
    assert len(bea.combatant(bea.id)["incoming"]) >= 6
    assert ash.sees()["waiting_on"] == [ash.id, bea.id]
    assert 3 <= len(clicks) <= 15


@pytest.fixture
def batch_page(transactional_db, table, open_page):
    """The GM's batch screen, with Orc and Imp to play."""
    table.ash.step("end_turn")
    table.bea.step("end_turn")
    return open_page(table.gm.user, table.url + "batch/", width=360)


def write_and_save(page, text):
    with page.expect_response(lambda answer: answer.request.method == "PUT"):
        page.get_by_label("Your post").fill(text)


def drafts():
    return list(Draft.objects.exclude(text="").values_list("text", flat=True))


def reopen(page, table):
    """The box, once the page has asked for its draft."""
    with page.expect_response(lambda answer: "/api/drafts/" in answer.url and answer.request.method == "GET"):
        page.goto(table.url + "batch/")
    return page.get_by_label("Your post")


@pytest.mark.parametrize("saved_first", [True, False])
def test_posting_a_batch_clears_its_draft(batch_page, table, saved_first):
    if saved_first:
        write_and_save(batch_page, "They charge.")
        expect(reopen(batch_page, table)).to_have_value("They charge.")
    else:
        # The save is lost, so the words wait in the browser for the next page to send.
        batch_page.route("**/api/drafts/**", lambda route: route.abort())
        batch_page.get_by_label("Your post").fill("They charge.")
    batch_page.get_by_role("button", name="Play and end their turns").click()
    expect(batch_page.locator("#log .post", has_text="They charge.")).to_have_count(1)
    batch_page.unroute("**/api/drafts/**")

    for player in (table.ash, table.bea):
        player.step("end_turn")
    expect(reopen(batch_page, table)).to_have_value("")
    assert drafts() == []


def test_a_refused_batch_keeps_its_draft(batch_page, table):
    write_and_save(batch_page, "They charge.")
    for squad in batch_page.locator("[name=squad]").all():
        squad.uncheck()
    batch_page.get_by_role("button", name="Play and end their turns").click()
    expect(batch_page.locator("main").get_by_role("alert")).to_be_visible()
    expect(batch_page.get_by_label("Your post")).to_have_value("They charge.")
    assert drafts() == ["They charge."]
