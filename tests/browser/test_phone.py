"""A crowded fight on a small phone: what the first screen shows, what a turn costs in taps, and what holds still."""

import io
import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.crowded_fight import crowded_fight
from tests.browser.fight_steps import option, place, play
from tests.combat.tables import foe, hero

WIDTH, HEIGHT = 360, 740
TEMPLATE = "[b]{{name}}[/b] HP {{hp}}/{{max hp}}\n{{prose}}\n{{rolls}}"
# Controls that stand by themselves and are smaller than a finger, and text under 12 px.
TOO_SMALL = """() => {
    const shown = [...document.querySelectorAll("main *")].filter((each) => each.checkVisibility());
    // These reach beyond their own box, or stand inside a sentence.
    const exempt = ".place h3 a, #glance > a, .notice a:not(.button), .prose *";
    const controls = shown.filter((each) => each.matches("a, button, summary, .pick") && !each.matches(exempt));
    const hasText = (each) => [...each.childNodes].some((node) => node.nodeType === 3 && node.data.trim());
    return [
        ...controls.filter((each) => Math.min(each.offsetWidth, each.offsetHeight) < 44),
        ...shown.filter((each) => hasText(each) && parseFloat(getComputedStyle(each).fontSize) < 12),
    ].map((each) => each.outerHTML.slice(0, 120));
}"""


@pytest.fixture
def fight(transactional_db, set_table):
    return crowded_fight(set_table)


@pytest.fixture
def phone(fight, open_page):
    permissions = ["clipboard-read", "clipboard-write"]
    page = open_page(fight.me.user, "/", width=WIDTH, has_touch=True, permissions=permissions)
    page.set_viewport_size({"width": WIDTH, "height": HEIGHT})
    page.goto(fight.url)
    return page


def top_of(locator):
    return locator.bounding_box()["y"]


def bottom_of(locator):
    box = locator.bounding_box()
    return box["y"] + box["height"]


def jump(page, name):
    page.locator("#parts").get_by_role("link", name=name).tap()


def picture():
    file = io.BytesIO()
    Image.new("RGB", (320, 120), "teal").save(file, "PNG")
    return {"name": "lantern.png", "mimeType": "image/png", "buffer": file.getvalue()}


def test_a_coloured_post_with_a_picture_goes_from_the_first_screen_to_the_clipboard(
    media, fight, phone, check_accessible, record_property
):
    saved = fight.me.api.put("/api/me/post-templates/", {"text": TEMPLATE, "flavour": "xenforo"})
    assert saved.status_code == 200, saved.content
    first_screen = {
        "what just happened": phone.locator("#glance", has_text="Strike → Tamsin Tallow: 6 damage"),
        "my HP": phone.locator("#turn-title .number", has_text="HP 30/30"),
        "what is incoming": phone.locator(".threat", has_text="Librarian's Strike: 6 damage"),
        "my first choice": option(phone, "Dodge"),
    }
    for name, part in first_screen.items():
        record_property(name, round(bottom_of(part)))
        assert 0 < top_of(part) < bottom_of(part) <= top_of(phone.locator("#parts")) < HEIGHT, name
    expect(phone.locator("#glance")).to_contain_text("The sentries step down")

    # The dearest case: the Dodge leaves an attack to settle, and the target is not the one that is offered.
    phone.evaluate("window.taps = 0; addEventListener('pointerdown', () => window.taps++)")
    play(phone, "Dodge")
    play(phone, "Settle")
    play(phone, "Flare", "The Overdue Librarian")
    box = phone.get_by_label("Your post")
    box.tap()
    phone.keyboard.type("She lifts the lantern. ")
    assert 0 < top_of(box) - bottom_of(phone.locator("#answered")) < 100
    expect(phone.locator("#answered")).to_contain_text("This is a reading room")
    before_extras = phone.evaluate("taps")

    phone.get_by_role("button", name="Colour", exact=True).tap()
    phone.get_by_role("button", name="Teal").tap()
    phone.keyboard.type("Overdue yourself.")
    phone.keyboard.press("Control+End")
    with phone.expect_file_chooser() as chooser:
        phone.get_by_role("link", name="Picture", exact=True).tap()
    chooser.value.set_files(picture())
    expect(box).to_have_value(re.compile(r"/pictures/"))
    extras = phone.evaluate("taps") - before_extras

    play(phone, "End turn")
    taps = phone.evaluate("taps") - extras
    record_property("taps", taps)
    assert taps <= 7
    post = phone.locator("#log .post").first
    expect(post.locator(".short", has_text="Flare →")).to_have_text(
        re.compile(r"Librarian: \d+ Fire, Damage over time")
    )
    colour_of = "each => getComputedStyle(each).color"
    assert post.get_by_text("Overdue yourself.").evaluate(colour_of) != post.locator(".prose").evaluate(colour_of)
    expect(post.locator(".prose img")).to_have_attribute("width", "320")

    copy = phone.get_by_role("link", name="Copy my post")
    expect(copy).to_be_in_viewport()
    copy.tap()
    expect(phone.locator("#after-turn")).to_contain_text("Copied")
    copied = phone.evaluate("navigator.clipboard.readText()")
    hp = fight.me.combatant(fight.me.id)["pools"]["hp"]
    assert copied.startswith(f"[b]Tamsin Tallow[/b] HP {hp}/30\nShe lifts the lantern. ")
    assert "[color=#109595]overdue yourself.[/color]" in copied.lower()
    assert re.search(r"\[img\]http://[^[]+/pictures/[^[]+\[/img\]", copied, re.IGNORECASE)
    assert "uses Flare on The Overdue Librarian" in copied
    check_accessible(phone)


def test_story_board_and_turn_are_each_one_tap_away_and_keep_their_place(phone):
    box = phone.get_by_label("Your post")
    box.evaluate("box => box.scrollIntoView({block: 'center'})")
    was = top_of(box)
    jump(phone, "Story")
    expect(phone.locator("#log .post").first.get_by_text("The sentries step down")).to_be_in_viewport()
    jump(phone, "Board")
    expect(place(phone, "Tamsin Tallow")).to_be_in_viewport(ratio=1)
    expect(phone.locator("#parts [aria-current]")).to_have_text("Board")
    jump(phone, "Your turn")
    expect(box).to_be_in_viewport(ratio=1)
    assert top_of(box) == pytest.approx(was, abs=1)


def test_nothing_is_too_small_to_tap_or_to_read(fight, phone):
    fight.gm.step("adjust", fight.me.id, condition="slow", turns=2, reason="Mud")
    fight.me.step("settle")
    phone.reload()
    phone.evaluate("document.querySelectorAll('main details').forEach((each) => (each.name = '', each.open = true))")
    expect(phone.locator("#log .die i", has_text="HR").first).to_be_visible()
    expect(option(phone, "Strike").locator(".pick").first).to_have_text(re.compile(r"Tin Sentry 1\s+Hurt"))
    assert phone.evaluate(TOO_SMALL) == []


@pytest.mark.parametrize("where", ["first screen", "caret", "story"])
def test_an_update_moves_nothing_under_a_finger_or_a_caret(fight, phone, where):
    # Safari has no scroll anchoring of its own.
    phone.evaluate("document.documentElement.style.overflowAnchor = 'none'")
    held = {
        "first screen": option(phone, "Dodge"),
        "caret": phone.get_by_label("Your post"),
        "story": phone.locator(f"#{phone.locator('#log .post').nth(4).get_attribute('id')}"),
    }[where]
    if where == "caret":
        held.tap()
        phone.keyboard.type("She waits")
    elif where == "story":
        held.evaluate("post => post.scrollIntoView()")
    was = top_of(held)

    fight.gm.step("post", text="The tide turns.")
    for condition in ("slow", "weaken", "dot"):
        fight.gm.step("adjust", fight.me.id, condition=condition, turns=2)
    expect(phone.locator("#turn-title")).to_contain_text("Damage over time")
    assert top_of(held) == pytest.approx(was, abs=1)

    for _ in range(3):
        fight.gm.step("undo")
    expect(phone.locator("#turn-title")).not_to_contain_text("Slow")
    assert top_of(held) == pytest.approx(was, abs=1)


def test_the_longest_names_stay_text_and_inside_the_screen(transactional_db, set_table, open_page, check_accessible):
    name, other = (f"<img src=x>{letter * 89}" for letter in "WM")
    table = set_table()
    player = table.person("alder")
    player.join(hero(name))
    enemy = table.add(foe(other))
    table.gm.step("clock", name=name, size=4)
    table.gm.step("start_fight", first="foes")
    table.gm.step("raid", player.id, actor=enemy)
    table.gm.step("end_turn", actor=enemy, text="It comes.")
    page = open_page(player.user, table.url, width=WIDTH)
    expect(page.locator("#glance")).to_contain_text(f"Raid → {name}")
    check_accessible(page)
    play(page, "Settle")
    option(page, "Strike").locator("summary").first.click()
    check_accessible(page)
    expect(page.locator("img[src=x]")).to_have_count(0)
