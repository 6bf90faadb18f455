"""The bar at the top, on a site with a long name."""

from community.site.settings import SiteChanges, change_site
from tests.factories import ModeratorFactory

ROW = 48


def test_a_long_name_adds_no_row(transactional_db, open_page, check_accessible):
    moderator = ModeratorFactory(username="Marguerite")
    change_site(moderator, SiteChanges(name="The Lantern Coast Chronicles"))
    for user, width, rows in [(None, 360, 1), (moderator, 360, 3), (moderator, 800, 2), (moderator, 1280, 1)]:
        page = open_page(user, "/", width=width)
        assert page.get_by_role("banner").bounding_box()["height"] <= rows * ROW, width
        check_accessible(page)
