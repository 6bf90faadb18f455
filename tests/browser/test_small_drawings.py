"""Small things on the encounter page that only a browser can measure."""

from io import BytesIO

from PIL import Image


def test_a_full_clock_is_drawn_full(transactional_db, table, open_page):
    table.gm.step("clock", name="Flood", size=6)
    table.gm.step("clock", name="Flood", by=6)
    dial = open_page(table.ash.user, table.url).locator(".clock svg")
    picture = Image.open(BytesIO(dial.screenshot())).convert("L")
    middle = picture.width // 2
    darkest, lightest = picture.crop((middle - 9, middle - 9, middle + 9, middle - 3)).getextrema()
    assert lightest - darkest < 40


def test_copy_my_post_and_its_neighbour_take_one_line_on_a_phone(transactional_db, table, open_page):
    table.ash.step("end_turn", text="She waits.")
    page = open_page(table.ash.user, table.url, width=360)
    assert page.locator(".copy-last").bounding_box()["height"] <= 46
