"""Writing in the box for a post, as a player does."""

from tests.browser.fight_steps import option


def story(page):
    return page.get_by_label("Your post")


def write(page, text, box=None):
    """Type, and wait until the server has it."""
    with page.expect_response(lambda answer: answer.request.method == "PUT" and answer.ok):
        (box or story(page)).fill(text)


def press(page, label):
    option(page, label).locator("button[name=step]").click()
