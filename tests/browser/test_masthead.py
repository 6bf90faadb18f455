"""The bar at the top, on a site with a long name."""

from playwright.sync_api import expect

from community.site.settings import SiteChanges, change_site
from tests.factories import ModeratorFactory

ROW = 48


def test_a_long_name_adds_no_row(transactional_db, open_page, check_accessible):
    moderator = ModeratorFactory(username="Marguerite")
    change_site(moderator, SiteChanges(name="The Lantern Coast Chronicles"))
    for user, width, rows in [(None, 360, 1), (moderator, 360, 2), (moderator, 800, 2), (moderator, 1280, 1)]:
        page = open_page(user, "/", width=width)
        assert page.get_by_role("banner").bounding_box()["height"] <= rows * ROW, width
        check_accessible(page)


def test_on_a_phone_the_later_links_are_under_menu_even_without_scripts(open_page):
    page = open_page(ModeratorFactory(), "/", width=360, java_script_enabled=False)
    menu = page.get_by_role("navigation", name="Site")
    expect(menu.get_by_role("link")).to_have_text(["Encounters", "Characters", "Community"])
    menu.get_by_text("Menu").click()
    expect(menu.get_by_role("link", name="Desk")).to_be_in_viewport(ratio=1)
    menu.get_by_role("link", name="Desk").click()
    expect(page.get_by_role("heading", name="Approval desk")).to_be_visible()
