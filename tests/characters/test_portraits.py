"""Uploading a portrait."""

from base64 import b64encode
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from characters import portraits
from tests.characters.cast import ORC, picture, words

pytestmark = pytest.mark.usefixtures("media")


def upload(client, book, content):
    answer = client.post(
        f"/books/{book.id}/portrait/", {"portrait": SimpleUploadedFile("me.png", content)}, follow=True
    )
    book.refresh_from_db()
    return answer


def test_a_photo_is_shrunk_and_loses_its_metadata(client_for, ana, pip):
    exif = Image.Exif()
    exif[0x010E] = "taken at home"
    upload(client_for(ana), pip, picture(exif=exif))
    served = client_for(None).get(f"/{pip.portrait}")
    assert Image.open(BytesIO(served.content)).size == (384, 384)
    assert b"taken at home" not in served.content
    assert (served["Content-Type"], "immutable" in served["Cache-Control"]) == ("image/webp", True)


@pytest.mark.parametrize(
    "form, mode", [("PNG", "RGBA"), ("PNG", "I;16"), ("GIF", "P"), ("JPEG", "CMYK"), ("WEBP", "L")]
)
def test_any_usual_picture_will_do(api_for, ana, pip, form, mode):
    image = b64encode(picture((40, 30), form, mode)).decode()
    assert api_for(ana).put(f"/api/books/{pip.id}/portrait/", {"image": image}).json()["portrait"].endswith(".webp")


@pytest.mark.parametrize(
    "content", [b"<svg onload='x()'/>", picture()[:2000], picture(form="TIFF", size=(9, 9))], ids=len
)
def test_anything_else_is_refused(client_for, ana, pip, content):
    assert "not a whole JPEG" in words(upload(client_for(ana), pip, content))
    assert pip.portrait == ""


def test_a_small_file_of_very_many_pixels_is_refused(client_for, ana, pip):
    assert "16 million pixels" in words(upload(client_for(ana), pip, picture((9000, 9000), "PNG", "1")))


@pytest.mark.parametrize(
    ("size", "form", "options", "limit"),
    [((4100, 4100), "JPEG", {"progressive": True}, 16), ((3000, 3000), "WEBP", {"method": 0}, 8)],
)
def test_a_picture_that_is_held_whole_has_a_limit_of_its_own(client_for, ana, pip, size, form, options, limit):
    assert f"{limit} million pixels" in words(upload(client_for(ana), pip, picture(size, form, **options)))


@pytest.mark.parametrize(
    ("size", "form", "mode", "options"),
    [
        ((8000, 6000), "JPEG", "RGB", {}),
        ((4000, 4000), "JPEG", "CMYK", {"progressive": True}),
        ((4000, 4000), "PNG", "RGBA", {"compress_level": 1}),
        ((4000, 4000), "PNG", "LA", {"compress_level": 1}),
        ((4000, 4000), "GIF", "P", {"transparency": 0}),
        ((2828, 2828), "WEBP", "RGBA", {"method": 0, "lossless": True}),
    ],
)
def test_the_largest_picture_of_each_kind_fits_under_the_cap_on_memory(client_for, ana, pip, size, form, mode, options):
    upload(client_for(ana), pip, picture(size, form, mode, **options))
    assert pip.portrait


def test_a_sixteen_bit_grey_stays_grey(client_for, ana, pip):
    file = BytesIO()
    Image.new("I;16", (40, 40), 0x8000).save(file, "PNG")
    upload(client_for(ana), pip, file.getvalue())
    stored = Image.open(BytesIO(client_for(None).get(f"/{pip.portrait}").content))
    assert stored.convert("L").getpixel((9, 9)) == pytest.approx(128, abs=3)


def test_a_replaced_portrait_still_shows_in_old_fights(client_for, ana, pip):
    upload(client_for(ana), pip, picture())
    old = pip.portrait
    upload(client_for(ana), pip, picture())
    assert pip.portrait != old
    assert client_for(None).get(f"/{old}").status_code == 200


def is_gone(client_for, name):
    return client_for(None).get(f"/{name}").get("Location", "").endswith(".svg")


def test_a_moderator_takes_down_every_portrait_that_a_book_has_had(client_for, ana, ben, mod, approved):
    names = [upload(client_for(ana), approved, picture()) and approved.portrait for _ in range(2)]
    address = f"/books/{approved.id}/portrait/take-down/"
    assert client_for(ben).post(address).status_code == 403
    assert "Take the portrait down" in words(client_for(mod).get(approved.get_absolute_url()))
    assert "Take the portrait down" not in words(client_for(mod).post(address, follow=True))
    assert [is_gone(client_for, name) for name in names] == [True, True]


def test_the_owner_of_a_clone_cannot_erase_the_originals_portrait(client_for, api_for, ana, ben, mod):
    orc = api_for(ana).post("/api/enemies/", {"ruleset": "command-1.4", "sheet": ORC}).json()["id"]
    address = api_for(ana).put(f"/api/enemies/{orc}/portrait/", {"image": b64encode(picture()).decode()}).json()
    api_for(ana).post(f"/api/enemies/{orc}/share/", {"shared": True})
    clone = api_for(ben).post(f"/api/enemies/{orc}/clone/").json()["id"]
    assert api_for(ben).delete(f"/api/enemies/{clone}/portrait/").json() == {"portrait": ""}
    assert not is_gone(client_for, address["portrait"][1:])
    api_for(mod).delete(f"/api/enemies/{orc}/portrait/")
    assert is_gone(client_for, address["portrait"][1:])


def test_all_of_a_users_portraits_can_be_erased_even_a_deleted_books(client_for, ana, pip):
    upload(client_for(ana), pip, picture())
    client_for(ana).post(f"/books/{pip.id}/delete/")
    portraits.remove_portraits(ana)
    assert is_gone(client_for, pip.portrait)
