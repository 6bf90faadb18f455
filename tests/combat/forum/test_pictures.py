import base64
import json
import re
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from PIL import Image

from combat.forum.models import Picture
from community.site.settings import SiteChanges, change_site
from core.storage_budget import forget_count, used_by
from tests.combat.forum.cast import exported
from tests.combat.forum.pictures import photo, upload
from tests.combat.tables import foe, soup_of
from tests.factories import ModeratorFactory

pytestmark = pytest.mark.usefixtures("media")


def who_sees(address, **people):
    return {name for name, person in people.items() if person.browser.get(address).status_code == 200}


def test_an_upload_keeps_its_shape_and_only_its_pixels(table):
    exif = Image.Exif()
    exif[0x0112], exif[0x010F] = 6, "SecretCamera"
    picture = upload(table.ash, photo((3000, 1500), exif=exif))
    stored = table.ash.browser.get(picture["url"]).content
    assert Image.open(BytesIO(stored)).size == (640, 1280) and b"SecretCamera" not in stored
    table.ash.step("post", text=picture["tag"])
    drawn = table.bea.soup().select_one(".prose img")
    assert (drawn["src"], drawn["width"], drawn["height"]) == (picture["url"], "640", "1280")


def test_the_editor_gets_a_tag_or_a_reason(table):
    def send(data):
        typed = {"picture": SimpleUploadedFile("a.jpg", data), "markup": "bbcode"}
        return table.ash.browser.post("/pictures/", typed, headers={"HX-Request": "true"})

    assert re.fullmatch(r"\[img\]/pictures/[0-9a-f]{32}-60x40\.webp\[/img\]", send(photo()).text)
    refused = send(b"<svg onload=alert(1)>")
    assert (refused.status_code, refused.text[:30]) == (400, "That file is not a whole JPEG,")
    assert table.ash.browser.get("/pictures/").text.count('<img src="/pictures/') == 1


def test_it_is_seen_by_those_who_may_read_it(table):
    picture = upload(table.gm)
    people = {"gm": table.gm, "ash": table.ash, "bea": table.bea, "yew": table.person("yew")}
    assert who_sees(picture["url"], **people) == {"gm"}
    table.gm.step("post", actor=table.add(foe("Lurker"), hidden=True), text=picture["tag"])
    assert who_sees(picture["url"], **people) == {"gm"}
    table.gm.step("post", text=picture["tag"], to=[table.ash.id])
    assert who_sees(picture["url"], **people) == {"gm", "ash"}
    said = table.gm.step("post", text="Look.")
    table.gm.ok("put", f"steps/{said['seq']}/prose/", {"text": picture["tag"]})
    assert who_sees(picture["url"], **people) == {"gm", "ash", "bea"}
    table.gm.ok("patch", "", {"public": True})
    assert who_sees(picture["url"], **people) == set(people)


def test_a_copied_post_shares_its_picture_while_it_stands(table, client):
    picture = upload(table.ash)
    post = table.ash.step("post", text=picture["tag"])["post"]
    copied = table.ash.ok("get", f"posts/{post}/block/", {"prose": "true"})["text"]
    shared = re.match(r"\[img\]http://[^/]+(/pictures/\S+\?key=\w+)\[/img\]", copied)[1]
    assert client.get(shared)["Content-Type"] == "image/webp"
    assert client.get(picture["url"]).status_code == client.get(shared + "0").status_code == 404
    table.gm.step("undo")
    assert client.get(shared).status_code == 404


def test_visitors_see_one_in_the_welcome_text(table, client):
    picture = upload(table.ash)
    change_site(ModeratorFactory(), SiteChanges(welcome=picture["tag"]))
    assert client.get(soup_of(client.get("/").text).select_one(".prose img")["src"]).status_code == 200


def test_a_moderator_sees_a_reported_picture_and_removal_hides_it(table, client_for):
    picture, moderator = upload(table.ash), client_for(ModeratorFactory())
    seq = table.ash.step("post", text=picture["tag"])["seq"]
    assert moderator.get(picture["url"]).status_code == 404
    table.bea.ok("post", f"steps/{seq}/report/", {})
    assert moderator.get(picture["url"]).status_code == 200
    report = moderator.get("/api/reports/").json()["results"][0]["id"]
    moderator.post(f"/api/reports/{report}/", {"do": "remove"}, content_type="application/json")
    assert who_sees(picture["url"], ash=table.ash, bea=table.bea) == {"ash"}


def test_it_counts_against_the_budget_until_it_is_erased(table, settings, media):
    user = table.ash.user
    before, picture = used_by(user.pk), upload(table.ash)
    assert used_by(user.pk) == before + picture["size"]
    Picture.objects.update(size=2 << 20)
    settings.ACCOUNT_MEGABYTES = 1
    forget_count(user.pk)
    refused = table.ash.api.post("/api/pictures/", {"image": base64.b64encode(photo()).decode()})
    assert "at most 1 MB" in refused.json()["problems"][0]["message"]
    assert table.bea.api.delete(f"/api/pictures/{picture['name']}/").status_code == 404
    table.ash.browser.post(f"/pictures/{picture['name']}/erase/")
    assert used_by(user.pk) == before and not list(media.rglob("*.webp"))


def test_exports_carry_the_pictures_that_their_reader_may_see(table, client):
    shown, whispered = upload(table.gm), upload(table.gm, photo((7, 7)))
    table.gm.ok("patch", "premise/", {"premise": "Long ago.", "thread": "https://e.org/t"})
    for _ in range(2):
        table.gm.step("post", text=f"[color=teal]Look:[/color] {shown['tag']}")
    table.gm.step("post", text=whispered["tag"], to=[table.ash.id])
    page = exported(table.bea, "html")
    assert (page.count("data:image/webp"), page.count("<use "), page.count('class="hue-12"')) == (1, 2, 2)
    text = exported(table.bea, "bbcode")
    address = re.search(r"\[color=teal\]Look:\[/color\] \[img\]http://[^/]+(\S+)\[/img\]", text)[1]
    assert client.get(address).status_code == 200
    for form in ("html", "bbcode", "markdown", "json"):
        text = exported(table.bea, form)
        assert "Long ago." in text and "https://e.org/t" in text and whispered["name"] not in text


def test_a_transcript_brings_its_pictures_to_another_site(table):
    picture, yew = upload(table.ash), table.person("yew")
    table.ash.step("post", text=picture["tag"])
    table.gm.ok("patch", "premise/", {"premise": "Long ago."})
    filed = exported(table.bea, "json")
    table.ash.api.delete(f"/api/pictures/{picture['name']}/")
    made = yew.api.post("/api/transcripts/", filed, content_type="application/json").json()
    path = f"/api/encounters/{made['id']}/"
    yew.api.patch(path, {"public": True})
    address = soup_of(table.bea.browser.get(made["url"]).text).select_one(".prose img")["src"]
    assert who_sees(address, bea=table.bea) and yew.api.get(f"{path}premise/").json()["premise"] == "Long ago."
    broken = json.dumps(json.loads(filed) | {"pictures": {picture["name"]: "AAAA"}})
    assert "A picture cannot be" in yew.api.post("/api/transcripts/", broken, content_type="application/json").text


def test_a_deleted_account_leaves_no_picture(table, media):
    upload(table.ash)
    table.ash.api.post("/api/me/delete/", {"name": "alder"})
    assert not list(media.rglob("*.webp"))


def test_a_moderator_erases_a_picture_from_a_report_or_from_its_post(table, client_for, media):
    moderator = client_for(ModeratorFactory())
    table.gm.ok("patch", "", {"public": True})
    receipt = table.ash.step("post", text=upload(table.ash)["tag"] + upload(table.ash)["tag"])
    table.bea.ok("post", f"steps/{receipt['seq']}/report/", {})
    post = reverse("post", args=[table.id, receipt["post"]])
    assert "Erase this picture" not in table.bea.browser.get(post).text
    for page, left in [(reverse("reports"), 2), (post, 1)]:
        buttons = soup_of(moderator.get(page).text).select("button.erase")
        assert len(buttons) == left and moderator.post(buttons[0]["formaction"]).url == page
    assert not list(media.rglob("*.webp"))
