"""A small site that holds every ruleset and every kind of stored thing: the demo, and then all that it lacks."""

import base64
import io
import json
import random
import uuid
from unittest import mock

from django.apps import apps
from django.contrib.auth.models import User
from django.core.management import call_command
from PIL import Image
from rest_framework.test import APIClient

from accounts.notices.models import Webhook
from accounts.notices.outbox import stop
from accounts.tokens import make_token
from characters.models import Book
from combat.access import seat_at
from combat.automation.worker import Timekeeper
from combat.gm.scene_drafts import open_enemy
from combat.models import Encounter
from config.demo.stories import LIBRARY, fill_site
from tests.logs.stock_community import stock_campaign, stock_house, stock_lists

SHORT_LIVED = {"accounts.FirstModeratorLink", "notices.Message", "combat_discord.StoredScreen"}


class Caller:
    """One of the demo's accounts, at the API."""

    def __init__(self, role):
        self.user = User.objects.get(username=f"demo-{role}")
        self.api = APIClient(headers={"Authorization": f"Token {make_token(self.user)}"})

    def __call__(self, method, path, body=None, **options):
        answer = getattr(self.api, method)(f"/api/{path}", body, **options)
        content = answer.getvalue()
        assert answer.status_code < 300, (path, content)
        return json.loads(content or "null")


class Fight:
    def __init__(self, gm, **which):
        self.path = f"encounters/{Encounter.objects.get(**which).id}/"
        self.ids = {one["name"]: one["id"] for one in gm("get", self.path)["combatants"]}

    def step(self, caller, actor, do, *targets, **fields):
        body = {"do": do, "actor": self.ids.get(actor), "targets": [self.ids[name] for name in targets], **fields}
        return caller("post", self.path + "steps/", body, headers={"Idempotency-Key": uuid.uuid4().hex})

    def of(self, name, part):
        return f"{self.path}combatants/{self.ids[name]}/{part}/"


def picture(colour):
    file = io.BytesIO()
    Image.new("RGB", (8, 8), colour).save(file, "PNG")
    return {"image": base64.b64encode(file.getvalue()).decode()}


def stock_shelves(gm, moderator, player):
    """Returns the enemy."""
    book = f"books/{Book.objects.get(name='Tamsin Tallow').id}/"
    player("put", book + "portrait/", picture("orange"))
    sheet = player("get", book)["sheet"]
    for number, posts in enumerate((1, 2), 2):
        player("put", book, {"sheet": sheet | {"posts": posts}})
        player("post", book + "submit/", {"note": "She has been posting."})
        verdict = {"revision": number, "comment": "Counted them.", "comments": {"commands.0": "A fine name."}}
        moderator("post", book + ("send-back/" if number == 2 else "approve/"), verdict)
    copy = player("post", "books/", {"ruleset": LIBRARY, "sheet": sheet | {"name": "Tamsin the Elder"}})
    player("post", f"books/{copy['id']}/move/", {"ruleset": "command-1.0"})
    moderator("post", "precedents/", {"title": "Candles", "text": "A wick counts as a weapon."})
    enemy = gm("post", "enemies/", {"ruleset": LIBRARY, "sheet": {"name": "Silverfish", "weak": ["fire"]}})["id"]
    gm("put", f"enemies/{enemy}/portrait/", picture("silver"))
    gm("post", f"enemies/{enemy}/share/", {"shared": True})
    player("patch", "me/", {"time_zone": "Asia/Tokyo", "markup": "bbcode"})
    player("post", "rolls/", {"notation": "2d6+1", "label": "Weather"})
    return enemy


def stock_library(gm, moderator, player, friend, enemy):
    fight = Fight(gm, title__startswith="Closing Time")
    step, path = fight.step, fight.path
    gm("patch", path, {"notes": "The Almanac is a forgery."})
    fight.ids["Silverfish"] = gm("post", path + "combatants/", {"enemy": enemy})["id"]
    step(gm, "", "adjust", "Brother Anvil", hp=20, reason="A swig of tea")
    step(friend, "Brother Anvil", "settle")
    slip = step(gm, "Brother Anvil", "strike", "Silverfish", dice=[4, 2], link="https://example.org/rolls/1")
    gm("post", path + "retarget/", {"seq": slip["seq"], "targets": [fight.ids["The Overdue Librarian"]]})
    step(friend, "Brother Anvil", "guard")
    step(gm, "", "undo")
    step(gm, "", "post", text="Something drips *behind* you.", to=[fight.ids["Tamsin Tallow"]])
    step(gm, "", "free_roll", notation="1d20+2", label="The tide", secret=True)
    said = step(player, "Tamsin Tallow", "post", text="[b]Ça brûle![/b] 火 <b>& 🕯")
    player("put", f"{path}steps/{said['seq']}/prose/", {"text": "[i]Ça brûle bien![/i] 火 <b>& 🕯"})
    friend("post", f"{path}steps/{said['seq']}/report/", {"reason": "Arson"})
    step(friend, "Juniper Dew", "post", text="Back on Tuesday.", talk=True)
    player("post", path + "undo-request/", {"actor": fight.ids["Tamsin Tallow"], "text": "Wrong shelf."})
    player("post", path + "cards/", {})
    friend("put", fight.of("Juniper Dew", "stand-in"), {"user": player.user.username})
    orders = fight.of("Juniper Dew", "orders")
    friend("put", orders, {"orders": friend("get", orders)["sensible"]})
    gm("put", fight.of("Silverfish", "plan"), {"steps": [{"do": "guard"}], "text": "It hides in a hymnal."})
    gm("put", path + "deadline/", {"hours": 48, "skip": ["sunday"]})
    gm("post", path + "nudge/", {"combatant": fight.ids["Tamsin Tallow"]})
    gm("post", path + "rehearsals/", {"fights": 25, "seed": 1})
    gm("get", path + "recap/")
    gm("post", path + "set-ups/", {"name": "The library"})
    open_enemy(seat_at(gm.user, path.split("/")[1]), fight.ids["Silverfish"], copies=False)
    # It is stopped at once, so that nothing is ever sent.
    gm("put", path + "webhook/", {"address": "https://discord.com/api/webhooks/1/fiction"})
    stop(Webhook.objects.get(), "Discord says that it no longer exists.")


def stock_other_games(gm, player):
    mill, stairs, bridge = (Fight(gm, ruleset=ruleset) for ruleset in ("aimhack", "duality", "command-1.1"))
    mill.step(player, "Brunna Kettlehelm", "check", skill="stealth", difficulty=8)
    gm("patch", mill.path, {"public": True})
    stairs.step(player, "Odile Nightjar", "roll", focus="ego")
    gm("post", bridge.path + "batch/", gm("get", bridge.path + "batch/") | {"text": "The toad swells."})
    bridge.step(gm, "", "end_fight")
    bridge.step(gm, "Toll Toad", "leave")
    gm("post", "transcripts/", gm("get", bridge.path + "export/?as=json"))


@mock.patch("secrets.randbelow", random.Random(1).randrange)  # nobody that the script needs is knocked out
def stock_site():
    fill_site()
    gm, moderator, player, friend = map(Caller, ("gm", "moderator", "player", "friend"))
    stock_library(gm, moderator, player, friend, stock_shelves(gm, moderator, player))
    stock_other_games(gm, player)
    stock_house(gm, moderator)
    library = Fight(gm, title__startswith="Closing Time")
    sequel = stock_campaign(gm, player, library, picture("teal"))
    stock_lists(gm, moderator, player, friend, sequel, library.ids["Tamsin Tallow"])
    Timekeeper().tick()
    call_command("db_worker", "--batch", "--no-startup-delay", "--no-reload", "--queue-name=*", verbosity=0)
    ours = [model for model in apps.get_models() if model.__module__.startswith(("characters", "combat", "community"))]
    empty = {model._meta.label for model in ours if not model.objects.exists()} - SHORT_LIVED
    assert not empty, f"Stock these tables too: {empty}"
