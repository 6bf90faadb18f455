from io import BytesIO
from urllib.parse import urlsplit

from PIL import Image

from characters.models import Book
from characters.portraits import store_portrait
from combat.forum.card_text import drawable
from combat.forum.status_cards import picture_of
from tests.characters.factories import BookFactory
from tests.combat.forum.cast import AWKWARD, plant_secrets, strike
from tests.combat.tables import foe


def card(person, **asked):
    return urlsplit(person.ok("post", "cards/", asked)["url"]).path


def pixels(client, path):
    image = Image.open(BytesIO(client.get(path).content), formats=["PNG"])
    return image.crop((0, 0, image.width, image.height - 40))  # above the time


def test_a_card_shows_the_board_as_of_its_post(table, client):
    receipt = strike(table)
    then = pixels(client, card(table.ash))
    table.gm.step("adjust", table.ash.id, hp=3, reason="a fall")
    picture_of.cache_clear()
    assert pixels(client, card(table.bea, post=receipt["post"])) == then
    assert pixels(client, card(table.bea)) != then


def test_the_gms_card_does_not_change_with_the_secrets(table, client):
    table.gm.step("adjust", table.orc, hp=29, reason="a scratch")
    before = pixels(client, card(table.gm))
    table.add(foe("Lurker"), hidden=True)
    table.gm.step("adjust", table.orc, hp=20, reason="still only hurt")
    assert pixels(client, card(table.gm)) == before


def test_a_revoked_card_is_gone_at_once(table, client):
    made = table.ash.ok("post", "cards/", {})
    path = urlsplit(made["url"]).path
    assert made["embed"] == f"[img]{made['url']}[/img]" and client.get(path).status_code == 200
    assert table.bea.send("delete", f"cards/{made['id']}/").status_code == 403
    table.gm.browser.post(table.url + "share/", {"do": "revoke", "card": made["id"]})
    assert client.get(path).status_code == 404
    assert card(table.ash) != path


def test_only_a_gm_revokes_every_card(table):
    card(table.ash), card(table.bea)
    assert table.ash.send("delete", "cards/").status_code == 403
    table.gm.ok("delete", "cards/")
    assert table.ash.ok("get", "cards/")["results"] == []


def test_a_busy_page_costs_one_query_and_no_picture(table, client, django_assert_num_queries):
    path = card(table.ash)
    tag = client.get(path)["ETag"]
    with django_assert_num_queries(1):
        assert client.get(path, headers={"If-None-Match": tag}).status_code == 304


def test_a_spectator_and_a_secret_post_get_no_card(table):
    secret = plant_secrets(table)
    table.gm.ok("patch", "", {"public": True})
    assert table.person("yew").send("post", "cards/", {}).status_code == 403
    assert table.gm.send("post", "cards/", {"post": secret["post"]}).status_code == 400


def test_a_card_has_the_portraits(table, client, media):
    file, cass = BytesIO(), table.person("cedar")
    Image.new("RGB", (50, 50), "#00ff00").save(file, "PNG")
    book = BookFactory(owner=cass.user, portrait=store_portrait(file), approved=True)
    cass.ok("post", "combatants/", {"book": Book.objects.get(id=book.id).id, "invite": table.invite})
    assert any(green > 240 and red < 20 for _, (red, green, _) in pixels(client, card(cass)).getcolors(10**6))


def test_a_full_table_of_long_names_makes_a_card_of_modest_size(table, client):
    table.add(foe(AWKWARD + "\n剣﷽" * 25), count=90, side="W" * 100)
    image = pixels(client, card(table.gm))
    assert image.width == 720 and image.height < 1500


def test_other_scripts_are_drawn_or_spelled_but_never_boxes():
    assert drawable("Zoë Ωμέγα Жар 桜の剣 한별") == "Zoë Ωμέγα Жар 桜の剣 한별"
    assert drawable("שלום 🔥\u202e") == "slvm :fire:"
