"""What a frozen site holds beyond plain fights: house rules, a campaign, the GM's tools and the community's lists."""

import json

from characters import drafts
from characters.house_rules.models import HouseDraft
from characters.house_rules.versions import NewHouseRules, read_new
from characters.models import Book
from config.demo.stories import LIBRARY
from rules.registry import game_of


def stock_house(gm, moderator):
    changes = {"hp": 30, "elements": ["Blood"]}
    house = moderator("post", "rulesets/", {"base": LIBRARY, "name": "Lantern Rules", "changes": changes})["id"]
    _, _, sheet = read_new(NewHouseRules(LIBRARY, "Lantern Rules", changes | {"hp": 35}))
    drafts.create(HouseDraft, moderator.user, game_of(LIBRARY), sheet)
    path = "encounters/{id}/".format(**gm("post", "encounters/", {"title": "By Lantern Light", "ruleset": house}))
    for side in ("heroes", "foes"):
        gm("post", path + "combatants/", {"sheet": {"name": "Moth", "hp": 40}, "side": side, "count": 3})
    gm("post", path + "steps/", {"do": "start_fight", "text": "The wick catches."})
    for _ in range(2):
        gm("post", path + "batch/", gm("get", path + "batch/"))


def stock_campaign(gm, player, fight, image):
    """`fight` goes on in a second thread, which has a trigger, a secret clock, a picture and a redo."""
    sequel = gm("post", "encounters/", {"continues": fight.path.split("/")[1], "carry": ["hp"], "title": "Upstairs"})
    path = f"encounters/{sequel['id']}/"
    gm("patch", path + "campaign/", {"name": "The Drowned Library"})
    gm("patch", path + "premise/", {"premise": "The water is *rising*.", "thread": "https://example.org/t/2"})
    player("put", "me/speech-colours/", {"name": "Tamsin Tallow", "colour": "#cc6600"})
    player("put", "me/post-templates/", {"text": "{prose}\n\n{rolls}"})
    tag = gm("post", "pictures/", image)["tag"]
    announce = {"do": "announce", "words": "The bell tolls."}
    for step in (
        {"do": "post", "speaker": "The Porter", "text": f"{tag} @demo-player, mind the stairs."},
        {"do": "clock", "name": "The flood", "size": 6, "per_round": 1, "secret": True},
        {"do": "trigger", "name": "Midnight", "when": {"type": "round", "number": 3}, "steps": [announce]},
        {"do": "undo"},
        {"do": "redo"},
    ):
        gm("post", path + "steps/", step)
    said = {"do": "post", "actor": fight.ids["Tamsin Tallow"], "text": '"After you," she says.'}
    player("put", path + "read/", {"seq": player("post", path + "steps/", said)["seq"]})
    player("put", "drafts/", {"key": sequel["url"], "text": "She takes the first step and"})
    return path


def stock_lists(gm, moderator, player, friend, path, tamsin):
    books = {name: Book.objects.get(name=name).id for name in ("Tamsin Tallow", "Juniper Dew")}
    listed = path.replace("encounters/", "directory/")
    gm("put", listed, {"recruiting": True, "pitch": "Wet books, dry wit."})
    moderator("put", listed + "follow/")
    moderator("put", listed + "request/", {"note": "Room for one more?"})
    gm("post", path + "awards/", {"to": [tamsin], "posts": 2, "reason": "Well played."})
    player("put", f"books/{books['Tamsin Tallow']}/posts/", {"posts": 40, "note": "From the old forum."})
    friend("put", f"books/{books['Juniper Dew']}/roster/", {"listed": False})
    sheet = player("get", f"books/{books['Tamsin Tallow']}/")["sheet"]
    moderator("post", "desk/unclaimed/", {"files": [{"text": json.dumps(sheet | {"name": "Wick the Veteran"})}]})
    newcomer = friend("post", "books/", {"ruleset": LIBRARY, "sheet": sheet | {"name": "Tallow's Cousin"}})["id"]
    friend("post", f"books/{newcomer}/submit/", {})
    moderator("post", f"books/{newcomer}/approve/", {"revision": 1})
    gm("post", path + "invitations/", {"book": newcomer})
    moderator("post", "site/invitations/", {"note": "For the forum"})
    moderator("patch", "site/", {"welcome": "Mind the *ink*."})
