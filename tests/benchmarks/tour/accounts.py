"""A person's own account, and the moderators' care of people and of the site."""

import base64
import random
from urllib.parse import urlsplit

from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec
from django.contrib.auth.models import User
from django.utils.http import urlsafe_base64_encode

from accounts.notices.unsubscribe import unsubscribe_address
from accounts.signup.models import Application
from tests.benchmarks.prose import new_name, prose
from tests.benchmarks.tour.people import Person, as_file, filled, newcomer, picture

PASSWORD = "a long way round the mill"
TWICE = {"password1": PASSWORD, "password2": PASSWORD}


def save_unchanged(person, page, holding, **changes):
    person.post(page, **filled(person.form(page, holding)) | changes)


def time_preferences(world):
    player = world.player
    player.api("PATCH", "/api/me/", time_zone="Europe/Oslo")
    save_unchanged(player, "/settings/", "[name=time_zone]")
    player.api("PATCH", "/api/notices/settings/", once=True)
    save_unchanged(player, "/settings/notices/", "[name=once]")
    player.api("POST", "/api/notices/read/")
    player.api("PUT", "/api/me/post-templates/", text=f"{prose(20)} {{prose}}")
    player.post("/settings/post-template/", text=f"{prose(20)} {{prose}}", flavour="plain")
    player.api("PUT", "/api/me/speech-colours/", name=new_name(), colour="#aa3366")
    player.post("/settings/speech-colours/", name=new_name(), colour="#aa3366")
    player.post("/settings/tokens/", name=new_name())
    player.post(f"/settings/tokens/{player.user.tokens.latest('id').id}/revoke/")


def time_writing_aids(world):
    player = world.player
    player.api("POST", "/api/preview/", text=prose())
    player.post("/preview/", live=True, text=prose())
    draft = player.api("PUT", "/api/drafts/", key=f"/rolls/#{new_name()}", text=prose())
    player.post("/drafts/", key=draft["key"], version=draft["version"])
    roll = player.api("POST", "/api/rolls/", notation=f"{random.randint(1, 100)}d1000")["id"]
    player.post("/rolls/", notation="2d6+1", label=new_name())
    for address in (f"/rolls/{roll}/", f"/api/rolls/{roll}/"):
        player.get(address)


def time_pictures(world):
    player = world.player
    name = player.api("POST", "/api/pictures/", image=base64.b64encode(picture()).decode())["name"]
    player.get(f"/pictures/{name}.webp")
    player.api("DELETE", f"/api/pictures/{name}/")
    player.post("/pictures/", picture=as_file(picture(), "map.jpg"))
    player.post(f"/pictures/{player.api('GET', '/api/pictures/')['results'][0]['name']}/erase/")


def time_alerts(world):
    """For someone who gets no notices, so that the site has nothing to send to the push service."""
    person, key = newcomer(world), ec.generate_private_key(ec.SECP256R1()).public_key()
    point = key.public_bytes(serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint)
    keys = {"p256dh": urlsafe_base64_encode(point), "auth": urlsafe_base64_encode(random.randbytes(16))}
    person.api("POST", "/api/alerts/", endpoint=f"https://fcm.googleapis.com/{new_name()}", keys=keys)
    person.api("POST", "/api/alerts/stop/")
    person.post("/settings/notices/stop-alerts/")
    world.visitor.get(unsubscribe_address(person.user))
    world.visitor.post(unsubscribe_address(person.user), expect=(200,))


def time_signing_in(world):
    name, person = new_name(), Person(world, "visitor")
    link = urlsplit(world.gm.api("POST", "/api/site/invitations/")["link"]).path
    person.keep_session(person.send("GET", link, expect=(302,)))
    person.keep_session(person.post("/accounts/signup/", username=name, **TWICE))
    person.post("/accounts/reauthenticate/", password=PASSWORD)
    person.post("/accounts/email/", email=f"{name}@example.org", password=PASSWORD)
    key = EmailConfirmationHMAC(EmailAddress.objects.get(user__username=name)).key
    person.get(f"/accounts/confirm-email/{key}/")
    person.post(f"/accounts/confirm-email/{key}/")
    person.get("/accounts/password/change/")
    person.keep_session(person.post("/accounts/password/change/", oldpassword=PASSWORD, **TWICE))
    person.post("/accounts/logout/")
    person.post("/accounts/password/reset/", email=f"{name}@example.org")
    person.post("/accounts/login/", login=name, password=PASSWORD)
    newcomer(world).post("/accounts/password/set/", **TWICE)


def time_leaving(world):
    person = newcomer(world)
    person.api("PUT", "/api/me/name/", name=new_name())
    person.post("/settings/name/", name=(name := new_name()))
    person.post("/settings/delete/", name=name)
    members = User.objects.filter(username__startswith="member", memberships__isnull=False)
    seasoned = members.exclude(memberships__gm=True).exclude(pk=world.player.user.pk).latest("id")
    Person(world, "a player in some fights", seasoned).api("POST", "/api/me/delete/", name=seasoned.username)


def time_people(world):
    gm, name, visitor = world.gm, newcomer(world).name, Person(world, "visitor")
    gm.api("POST", f"/api/people/{name}/standing/", do="suspend")
    gm.post("/people/manage/", do=f"reinstate {name}")
    gm.api("PUT", f"/api/people/{name}/storage/", megabytes=100)
    gm.post(f"/people/storage/?name={name}", megabytes=200)
    link = urlsplit(gm.api("POST", f"/api/people/{name}/reset-link/")["link"]).path
    visitor.keep_session(opened := visitor.send("GET", link, expect=(302,)))
    visitor.post(opened.location, **TWICE)
    first, second = (gm.api("POST", "/api/site/invitations/", note=new_name())["id"] for _ in range(2))
    gm.post("/site/invitations/", note=new_name(), uses=1, days=7)
    gm.api("DELETE", f"/api/site/invitations/{first}/")
    gm.post(f"/site/invitations/{second}/cancel/")
    first, second = (
        Application.objects.create(user=User.objects.create(username=new_name(), is_active=False)) for _ in range(2)
    )
    gm.api("POST", f"/api/site/sign-ups/{first.user.username}/", do="approve")
    gm.post("/site/sign-ups/", do=f"decline {second.user.username}")


def time_the_site(world):
    gm, accent = world.gm, f"{random.randrange(0x40):02x}3366"
    gm.api("PATCH", "/api/site/", welcome=prose(), accent=f"#{accent}")
    gm.get(f"/site/accent/{accent}.css")
    save_unchanged(gm, "/site/", "[name=welcome]", welcome=prose())
    gm.send("PUT", "/api/site/logo/", picture(), {"Content-Type": "image/jpeg"})
    gm.get(gm.api("GET", "/api/site/")["logo"])
    gm.api("DELETE", "/api/site/logo/")
