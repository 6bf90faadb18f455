"""The account pages, in a browser."""

import pytest
from playwright.sync_api import expect

from config.accounts.first_moderator import make_link
from config.accounts.models import Profile
from config.accounts.tokens import make_token
from tests.factories import PASSWORD, ModeratorFactory, UserFactory

VISITORS_PAGES = ["/accounts/login/", "/accounts/signup/", "/accounts/password/reset/", "/api/", "/nowhere/"]
MEMBERS_PAGES = [
    "/settings/",
    "/settings/tokens/",
    "/accounts/email/",
    "/accounts/password/change/",
    "/accounts/logout/",
    "/people/",
    "/api/?shape=Preferences",
]


def test_a_new_site_gets_its_moderator_on_a_phone(open_page, live_server, settings):
    settings.SITE_URL = live_server.url
    settings.ACCOUNT_SIGNUP_REDIRECT_URL = "/settings/"
    UserFactory(username="Pip")
    page = open_page(None, make_link(), width=360)
    page.get_by_label("Username").fill("Mog")
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password again").fill(PASSWORD)
    page.get_by_role("button", name="Sign up as moderator").click()
    page.get_by_label("Time zone").fill("berlin")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_label("Time zone")).to_have_value("Europe/Berlin")
    assert Profile.objects.get().user.username == "Mog"
    page.get_by_role("link", name="People").click()
    page.get_by_role("group", name="Pip").get_by_role("button", name="Suspend").click()
    expect(page.get_by_role("status")).to_contain_text("Pip is suspended")


@pytest.mark.parametrize(("width", "scheme"), [(360, "light"), (1280, "dark")])
def test_every_account_page_is_accessible(open_page, check_accessible, width, scheme):
    mog = ModeratorFactory()
    make_token(mog)
    UserFactory(username="Pip" * 33)
    for user, paths in [(None, VISITORS_PAGES), (mog, MEMBERS_PAGES)]:
        page = open_page(user, paths[0], width=width, color_scheme=scheme)
        for path in paths:
            page.goto(path)
            check_accessible(page)
