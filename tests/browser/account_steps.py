"""What a person does on the account pages."""

from tests.factories import PASSWORD


def sign_up(page, name):
    page.get_by_label("Username").fill(name)
    for box in page.locator("[type=password]").all():
        box.fill(PASSWORD)
    with page.expect_navigation():
        page.get_by_role("button", name="Sign up").click()
    return page
