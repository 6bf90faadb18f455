"""What a writer's markup looks like, and the pages around writing."""

from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from core.markup.looks import HUES
from tests.combat.forum.cast import exported, strike
from tests.combat.forum.pictures import photo, upload

CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}
STORY = """[center][size=6][color=goldenrod]The Ford[/color][/size][/center]

{picture}

Ash steps into the water. [color=#ffff00]“Stay behind me,”[/color] she says. [color=navy]“Never.”[/color]
[size=1]A whisper of reeds.[/size] [ooc]Back on Monday.[/ooc]

| Who | Carries | A heading that is far too wide for any phone to hold | More | And more | Still more |
|---|--:|---|---|---|---|
| Ash | 3 | Supercalifragilisticexpialidocious | a | b | c |

[spoiler=[color=red]Her plan[/color]]She has none.[/spoiler]

![the map](https://pictures.example.org/map.png)
"""
# The lowest contrast of any colour on any background that prose stands on.
LOWEST_CONTRAST = """(classes) => {
  const pen = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
  const light = (colour) => {
    pen.fillStyle = colour;
    pen.fillRect(0, 0, 1, 1);
    const linear = [...pen.getImageData(0, 0, 1, 1).data].map((v) => ((v / 255 + .055) / 1.055) ** 2.4);
    return .2126 * linear[0] + .7152 * linear[1] + .0722 * linear[2] + .05;
  };
  const span = document.querySelector(".prose").appendChild(document.createElement("span"));
  return Math.min(...classes.flatMap((name) => ["paper", "card", "sunk"].map((ground) => {
    span.className = name;
    span.style.background = `var(--${ground})`;
    const { color, backgroundColor } = getComputedStyle(span);
    return Math.max(light(color) / light(backgroundColor), light(backgroundColor) / light(color));
  })));
}"""


@pytest.mark.parametrize(("width", "scheme"), [(360, "dark"), (1280, "light")])
def test_a_rich_post_is_readable_and_stays_in_its_box(open_page, check_accessible, table, media, width, scheme):
    post = strike(table, STORY.format(picture=upload(table.ash, photo((900, 300)))["tag"]))["post"]
    page = open_page(table.ash.user, f"{table.url}p/{post}/", width, color_scheme=scheme)
    expect(page.locator(".post .prose img")).to_have_js_property("naturalWidth", 900)
    assert page.locator(".post .prose details").inner_text() == "Her plan"
    check_accessible(page)
    classes = ["ink", "grey", *(f"hue-{hue}{tone}" for hue in range(HUES) for tone in ("", " muted"))]
    assert page.evaluate(LOWEST_CONTRAST, classes) >= 4.5
    table.ash.api.put("/api/me/speech-colours/", {"name": "Ash", "colour": "teal"})
    table.ash.api.put("/api/me/post-templates/", {"text": "{{prose}}\n{{hp}}"})
    for path in ("/pictures/", "/settings/post-template/", "/settings/speech-colours/"):
        page.goto(path)
        check_accessible(page)


def test_a_picture_from_another_site_loads_only_when_asked(open_page, table):
    table.ash.step("post", text="![the map](https://pictures.example.org/map.png)")
    page, requests = open_page(table.bea.user, "/rolls/", 360), []

    def answer(route):
        requests.append(route.request.headers)
        route.fulfill(body=photo(), content_type="image/jpeg")

    page.route("https://pictures.example.org/**", answer)
    page.goto(table.url)
    offer = page.locator("#log").get_by_text("Show a picture from pictures.example.org")
    expect(offer).to_be_visible()
    assert requests == []
    offer.click()
    expect(page.locator("#log .prose img")).to_have_js_property("naturalWidth", 60)
    assert not requests[0].get("referer")
    table.ash.step("post", text="And on.")
    expect(page.locator("#log").get_by_text("And on.")).to_be_visible()
    expect(page.locator("#log .prose img")).to_have_js_property("naturalWidth", 60)


def test_copying_warns_of_the_length_and_offers_the_gms_thread(open_page, check_accessible, table):
    desk = open_page(table.gm.user, f"{table.url}premise/", 360)
    desk.get_by_label("Story so far").fill("The *ford* is held.")
    desk.get_by_label("Address of the forum thread").fill("forum.example.org/t/4")
    desk.get_by_role("button", name="Save").click()
    expect(desk.locator(".prose em")).to_have_text("ford")
    check_accessible(desk)
    table.ash.api.put("/api/me/post-templates/", {"longest": 100})
    strike(table)
    page = open_page(table.ash.user, table.url, 360, **CLIPBOARD)
    page.get_by_role("link", name="Copy my post").click()
    expect(page.locator("#copy-note")).to_contain_text("may take only 100")
    thread = page.get_by_role("link", name="Open the forum thread")
    expect(thread).to_have_attribute("href", "https://forum.example.org/t/4")
    assert page.evaluate("navigator.clipboard.readText()").startswith("Ash swings.\n\n[b]Ash")


def test_an_exported_file_shows_a_picture_each_time(browser, transactional_db, table, media):
    tag = upload(table.ash)["tag"]
    for text in (f"||{tag}||", tag):
        table.ash.step("post", text=text)
    page = browser.new_page()
    page.set_content(exported(table.bea, "html"))
    red, green, blue = Image.open(BytesIO(page.locator(".prose svg").last.screenshot())).getpixel((30, 20))[:3]
    page.close()
    assert red < 10 and 118 < green < 138 and 118 < blue < 138
