"""The site's own name, look and defaults, and changing one's name."""

import colorsys
import re
from io import BytesIO
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from PIL import Image

from core import accent, site
from core.models import StoredSite
from tests.characters.cast import soup
from tests.combat.gm.forms import fields_in
from tests.factories import ModeratorFactory, UserFactory


@pytest.fixture
def moderator(db):
    return ModeratorFactory()


@pytest.fixture
def change(moderator, api_for):
    return lambda **fields: api_for(moderator).patch("/api/site/", fields)


def filled_in(client):
    return fields_in(soup(client.get("/site/")).select_one("main form"))


def test_anyone_reads_the_settings_and_only_moderators_change_them(api_for, client_for):
    member = UserFactory()
    seen = api_for(None).get("/api/site/").json()
    assert (seen["name"], seen["signup"]) == ("Turnpost", "invited")
    assert api_for(member).patch("/api/site/", {"signup": "open"}).status_code == 403
    assert client_for(member).post("/site/", {"name": "Mine"}).status_code == 403


def test_pages_take_the_sites_name_words_and_forum(change, client_for):
    change(name=" <Moth>  & Lamp ", welcome="Come **in**. <script>", forum_url="forum.example.org")
    page = soup(client_for(None).get("/"))
    assert [page.select_one(each).text.strip() for each in (".brand", "h1")] == ["<Moth> & Lamp"] * 2
    assert page.title.text.strip().endswith("· <Moth> & Lamp")
    assert page.select_one("main .prose").text.strip() == "Come in. <script>"
    assert page.find("a", string="Forum")["href"] == "https://forum.example.org"


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("name", " "),
        ("accent", "red;}"),
        ("forum_url", "javascript://alert(1)"),
        ("ruleset", "chess"),
        ("signup", "never"),
        ("flavour", "usenet"),
        ("encounter", {"duration": 0}),
    ],
)
def test_a_bad_value_is_named_and_nothing_is_saved(change, field, value):
    answer = change(**{"welcome": "Hello", field: value})
    assert (answer.status_code, answer.json()["problems"][0]["path"].split(".")[0]) == (400, field)
    assert not StoredSite.objects.exists()


def test_a_page_pays_no_query_and_sees_another_workers_change_at_once(db, django_assert_num_queries):
    with django_assert_num_queries(0):
        assert site.current_site().name == "Turnpost"
    StoredSite.objects.create(pk=1, settings='{"name": "Elsewhere"}')
    site._grow_stamp()
    assert site.current_site().name == "Elsewhere"


def test_new_encounters_characters_and_people_start_with_the_defaults(change, api_for, client_for):
    change(ruleset="command-1.2", encounter={"Order": "free", "duration": 3}, markup="bbcode", flavour="XenForo")
    member = UserFactory()
    api, client = api_for(member), client_for(member)
    made = api.post("/api/encounters/", {"title": "Cellar", "settings": {"duration": 2}}).json()
    assert (made["ruleset"], made["settings"]["order"], made["settings"]["duration"]) == ("command-1.2", "free", 2)
    form = soup(client.get(reverse("new_encounter")))
    assert (form.select_one("[name=order][checked]")["value"], form.select_one("[name=duration]")["value"]) == (
        "free",
        "3",
    )
    assert "1.2" in soup(client.get("/books/new/")).select_one("main summary").text
    preferences = api.patch("/api/me/", {"time_zone": "UTC"}).json()["preferences"]
    assert (preferences["markup"], preferences["flavour"]) == ("bbcode", "xenforo")


def test_a_moderator_is_led_to_the_settings_until_they_are_saved(moderator, client_for):
    client = client_for(moderator)
    assert ("Set up the site" in client.get("/").text, "Set up" in client_for(UserFactory()).get("/").text) == (
        True,
        False,
    )
    client.post("/site/", filled_in(client))
    assert "Set up the site" not in client.get("/").text


def test_a_tab_left_open_does_not_undo_another_moderators_change(moderator, change, client_for):
    change(signup="open")
    client = client_for(moderator)
    form = filled_in(client)
    change(signup="approved", encounter={"revival": False})
    client.post("/site/", form | {"name": "Lamp"})
    now = site.stored_site()
    assert (now.name, now.signup, now.encounter.revival) == ("Lamp", "approved", False)


def test_a_logo_is_kept_whole_shown_and_removed(moderator, client_for, api_for, media):
    client, wide = client_for(moderator), BytesIO()
    Image.new("RGB", (400, 100), "red").save(wide, "JPEG")
    refused = client.post("/site/", filled_in(client) | {"name": "Lamp", "logo": SimpleUploadedFile("a.png", b"words")})
    assert (refused.status_code, soup(refused).select_one("[name=name]")["value"]) == (400, "Lamp")
    client.post("/site/", filled_in(client) | {"logo": SimpleUploadedFile("a.jpg", wide.getvalue())})
    shown = Image.open(BytesIO(client_for(None).get(soup(client.get("/")).select_one(".brand img")["src"]).getvalue()))
    assert (shown.size, shown.getpixel((48, 2))[3], shown.getpixel((2, 48))[3]) == ((96, 96), 0, 255)
    assert api_for(moderator).delete("/api/site/logo/").json()["logo"] == ""
    assert list(media.glob("logos/*")) == []


def test_the_accent_comes_as_a_style_sheet(change, client_for):
    assert change(accent="F0a").json()["accent"] == "#ff00aa"
    visitor = client_for(None)
    link = soup(visitor.get("/")).select_one("link[href*=accent]")["href"]
    assert visitor.get(link).text.count("--accent: #") == 2


def test_every_accent_reads_on_every_background_of_both_themes(settings):
    css = (Path(settings.STATICFILES_DIRS[0]) / "core/site.css").read_text()
    light, dark = re.findall(r":root \{(.*?)\}", css, re.DOTALL)[:2]
    for hue, lightness in ((hue / 12, lightness / 4) for hue in range(12) for lightness in range(5)):
        colour = "#" + bytes(round(255 * each) for each in colorsys.hls_to_rgb(hue, lightness, 1)).hex()
        for theme, shade in zip(
            (light, dark), re.findall(r"--accent: (#\w+)", accent.style_sheet(colour)), strict=True
        ):
            for behind in re.findall(r"--(?:paper|card|sunk|on-accent): (#\w+)", theme):
                channels = accent.channels("#ffffff" if behind == "#fff" else behind)
                assert accent.contrast(accent.channels(shade), channels) >= 4.5


def test_a_new_name_shows_on_posts_that_were_already_drawn(table, client_for):
    table.ash.step("post", text="Hello.")
    user = table.ash.user
    assert user.username in table.bea.soup().text
    client_for(user).post("/settings/name/", {"name": " Wren  Grey "})
    page = table.bea.soup().text
    assert ("Wren Grey" in page, user.username in page) == (True, False)


@pytest.mark.parametrize(("name", "status"), [("PIP", 400), ("a@b.example", 400), ("", 400), ("WREN", 200)])
def test_a_name_follows_the_rules_of_signing_up(name, status, api_for):
    UserFactory(username="Pip")
    assert api_for(UserFactory(username="Wren")).put("/api/me/name/", {"name": name}).status_code == status


def test_the_welcome_follows_a_change_of_markup(change, client_for):
    change(welcome="Come **in**", markup="bbcode")
    change(markup="markdown")
    assert "Come <strong>in</strong>" in client_for(None).get("/").text
