"""Looking back on a fight, and rehearsing one."""

import pytest
from playwright.sync_api import expect

from combat.analysis import stored_digests, tasks
from combat.analysis.models import Rehearsal
from tests.combat.tables import Table, foe, hero


@pytest.fixture
def table(transactional_db, api_for, client_for):
    """Orc's HP falls from 30 to 20, and then to 0."""
    table = Table(api_for, client_for)
    table.person("alder").join(hero("Ash"))
    orc = table.add(foe("Orc"))
    table.add(foe("Imp", hp=12))
    table.gm.step("start_fight")
    table.gm.step("free_roll", notation="20d6")
    for hp in (20, 0):
        table.gm.step("adjust", orc, hp=hp, reason="A rockfall")
    return table


def test_the_slider_moves_the_board(table, open_page, check_accessible):
    page = open_page(table.gm.user, f"{table.url}recap/", width=360, color_scheme="dark")
    check_accessible(page)
    page.get_by_role("slider").press("ArrowLeft")
    expect(page.locator("#board")).to_contain_text("HP 20/30")
    page.get_by_role("link", name="Earlier").click()
    expect(page.locator("#board")).to_contain_text("HP 30/30")
    page.get_by_role("link", name="Were the dice fair?").click()
    check_accessible(page)


def test_the_slider_works_with_scripts_off(table, open_page):
    page = open_page(table.gm.user, f"{table.url}recap/", java_script_enabled=False)
    page.get_by_role("slider").press("ArrowLeft")
    page.get_by_role("button", name="Show").click()
    expect(page.locator("#board")).to_contain_text("HP 20/30")


def test_the_recap_of_a_long_log_appears_once_it_is_read(table, open_page, monkeypatch):
    monkeypatch.setattr(stored_digests, "PAGE_WORK", 0)
    for _ in range(130):
        table.gm.step("post", text="The river rises.")
    page = open_page(table.gm.user, f"{table.url}recap/")
    expect(page.get_by_text("HP over time")).to_be_visible(timeout=15_000)


def test_a_rehearsal_shows_early_results_and_is_cancelled(table, open_page, check_accessible, monkeypatch):
    monkeypatch.setattr(tasks, "SECONDS_A_SAVE", 0)
    page = open_page(table.gm.user, f"{table.url}rehearse/", width=360)
    check_accessible(page)
    page.get_by_role("button", name="Rehearse").click()
    expect(page.get_by_text("Waiting for its turn")).to_be_visible()
    tasks.rehearse.call(Rehearsal.objects.get().id)
    expect(page.get_by_text("Early results, from 3 of 1,000 fights")).to_be_visible()
    page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_text("Cancelled after 3 fights")).to_be_visible()
    check_accessible(page)
