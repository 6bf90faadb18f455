"""Finding a post from a phone."""

from playwright.sync_api import expect


def test_a_result_stands_clear_of_the_form_and_leads_to_its_post(transactional_db, table, open_page, check_accessible):
    table.bea.step("post", text="The wind she promised arrives.")
    page = open_page(table.ash.user, "/search/?q=wind", width=360)
    form, result = page.get_by_role("search").bounding_box(), page.get_by_role("article").bounding_box()
    assert result["y"] > form["y"] + form["height"]
    check_accessible(page)
    page.get_by_role("link", name="Bea in The Ford").click()
    expect(page.locator(".post").get_by_text("The wind she promised")).to_be_in_viewport()
