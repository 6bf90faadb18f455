"""The help pages on a phone."""

from playwright.sync_api import expect

from core.help.pages import help_files


def test_a_visitor_finds_a_section_from_the_front_page(open_page, check_accessible):
    page = open_page(None, "/", width=360)
    page.get_by_role("link", name="Help with this site").click()
    check_accessible(page)
    page.get_by_role("link", name="When you are away").click()
    check_accessible(page)
    page.get_by_role("link", name="deadline", exact=True).click()
    expect(page.get_by_role("heading", name="Deadlines")).to_be_in_viewport()


def test_every_help_page_fits_a_phone(open_page):
    page = open_page(None, "/help/", width=360)
    for topic in help_files():
        page.goto(f"/help/{topic}/")
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), topic
