"""The account pages, in a browser."""

import re

import pytest
from playwright.sync_api import expect

from accounts.first_moderator import make_link
from accounts.models import Profile, Token
from accounts.tokens import make_token
from tests.accounts.discord_login import local_discord_login, way_back
from tests.factories import PASSWORD, ModeratorFactory, UserFactory

pytestmark = pytest.mark.usefixtures("open_signup")

VISITORS_PAGES = ["/accounts/login/", "/accounts/signup/", "/accounts/password/reset/", "/api/", "/nowhere/"]
MEMBERS_PAGES = [
    "/settings/",
    "/settings/tokens/",
    "/accounts/email/",
    "/accounts/password/change/",
    "/accounts/logout/",
    "/accounts/reauthenticate/",
    "/accounts/confirm-email/",
    "/accounts/confirm-email/stale/",
    "/accounts/3rdparty/",
    "/accounts/3rdparty/login/error/",
    "/people/",
    "/api/?shape=Preferences",
]


def test_a_new_site_gets_its_moderator_on_a_phone(open_page, live_server, settings):
    settings.SITE_URL = live_server.url
    UserFactory(username="Pip")
    page = open_page(None, make_link(), width=360)
    page.get_by_label("Username").fill("Mog")
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password again").fill(PASSWORD)
    page.get_by_role("button", name="Sign up as moderator").click()
    page.wait_for_url("**/site/")
    page.goto("/settings/")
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


def test_reloading_makes_no_second_token_or_reset_link(open_page):
    UserFactory(username="Pip")
    page = open_page(ModeratorFactory(), "/settings/tokens/")
    page.get_by_label("What is it for?").fill("Dice bot")
    page.get_by_role("button", name="Make a token").dblclick()
    secret = page.get_by_label("Your new token").input_value()
    page.reload()
    assert secret not in page.content() and Token.objects.count() == 1
    assert page.request.get("/api/me/", headers={"Authorization": f"Token {secret}"}).ok
    page.goto("/people/")
    page.get_by_role("group", name="Pip").get_by_role("button", name="Reset link").click()
    expect(page.get_by_label("The link")).to_have_value(re.compile("/reset/key/"))
    page.reload()
    expect(page.get_by_role("status")).to_contain_text("shown only once")


@pytest.mark.parametrize("width", [360, 1280])
def test_a_newcomer_from_discord_chooses_a_name_and_confirms_another_address(
    open_page, check_accessible, live_server, settings, monkeypatch, mailoutbox, width
):
    settings.SITE_URL = live_server.url
    with local_discord_login(monkeypatch):
        page = open_page(None, "/accounts/discord/login/", width=width)
        check_accessible(page)
        # The test takes the place of Discord's own page.
        form = {"csrfmiddlewaretoken": page.locator("[name=csrfmiddlewaretoken]").input_value()}
        page.goto(way_back(page.request.post(page.url, form=form, max_redirects=0).headers["location"]))
        expect(page.get_by_label("Username")).to_have_value(".dot.")
        check_accessible(page)
        page.get_by_label("Username").fill("Dot")
        page.get_by_label("Email").fill("dot@elsewhere.example")
        page.get_by_role("button", name="Sign up").click()
        expect(page.get_by_role("status")).to_contain_text("on its way to dot@elsewhere.example")
        page.goto("/settings/")
        expect(page.get_by_text("is not confirmed, so it gets no notices")).to_be_visible()
        page.get_by_role("link", name="Discord login").click()
        expect(page.get_by_role("link", name="choose a password")).to_be_visible()
        check_accessible(page)
        page.goto(re.search(r"http://\S+", mailoutbox[0].body)[0])
        check_accessible(page)
        page.get_by_role("button", name="Confirm my address").click()
        expect(page.get_by_role("status")).to_contain_text("Your email address is confirmed")
