from accounts.notices.delivery import notify
from tests.factories import ModeratorFactory


def test_on_a_phone_a_notice_is_followed_and_signing_out_is_found(open_page, check_accessible):
    warden = ModeratorFactory(username="Wilhelmina-of-the-Marches")
    for _ in range(12):
        notify([warden], "A book is waiting.", "/desk/")
    page = open_page(warden, "/", width=360)
    brand, whoami = (page.locator(part).bounding_box() for part in (".brand", ".whoami"))
    assert brand["y"] == whoami["y"]
    page.get_by_role("link", name="Notices 9+ unread").click()
    check_accessible(page)
    page.get_by_role("link", name="A book is waiting.").first.click()
    page.wait_for_url("**/desk/")
    page.locator(".whoami summary").click()
    check_accessible(page)
    page.get_by_role("link", name="Sign out").click()
    page.get_by_role("button", name="Sign out").click()
    page.get_by_role("link", name="Sign up").first.wait_for()
