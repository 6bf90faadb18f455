import pytest
from playwright.sync_api import expect

from tests.combat.automation.clockwork import Clock, go_away, played


@pytest.fixture
def clock(monkeypatch):
    return Clock(monkeypatch)


@pytest.mark.parametrize("width", [360, 1280])
def test_the_gm_restarts_an_undone_away_turn_from_the_fights_page(open_page, clock, table, check_accessible, width):
    go_away(table.ash)
    clock.wait()
    table.gm.step("undo")
    clock.wait()

    absent = open_page(table.ash.user, table.url, width=width)
    expect(absent.get_by_text("You are marked as away")).to_be_visible()
    check_accessible(absent)

    gm = open_page(table.gm.user, table.url, width=width)
    expect(gm.get_by_text("You are marked as away")).to_have_count(0)
    gm.get_by_role("link", name="Restart the timer").click()
    gm.get_by_role("button", name="Restart the timer").click()
    expect(gm.get_by_text("The timer has started again.")).to_be_visible()
    clock.wait()
    assert len(played(table, "away")) == 2


def test_an_undone_plans_prose_joins_what_was_being_typed(open_page, clock, table):
    address = f"{table.url}who/{table.ash.id}/plan/"
    page = open_page(table.ash.user, address, width=360)
    page.get_by_role("button", name="Guard").click()
    page.get_by_label("Your post").fill("Ash holds the line.")
    page.get_by_role("button", name="Send the plan").click()
    expect(page.get_by_text("Your plan is in.")).to_be_visible()
    clock.wait()

    page.goto(address)
    expect(page.get_by_label("Your post")).to_have_value("")
    with page.expect_response(lambda answer: "Next time" in (answer.request.post_data or "")):
        page.get_by_label("Your post").fill("Next time, she strikes.")
    table.gm.step("undo", post=True)
    page.reload()
    expect(page.get_by_text("The GM has taken back what it played.")).to_be_visible()
    expect(page.locator("#steps li")).to_contain_text("Guard")
    expect(page.get_by_label("Your post")).to_have_value("Ash holds the line.\n\nNext time, she strikes.")
