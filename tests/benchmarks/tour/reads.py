"""Every route that can be read with the ids of the filled site, and the filters of its lists."""

import random
import re

from tests.benchmarks.arena import PARTY
from tests.benchmarks.prose import RARE
from tests.benchmarks.tour.coverage import requests
from tests.routes import PARAMETER

ANSWERED = range(200, 500)
FILTERED = [
    "/?archived",
    "/directory/?show=recruiting",
    "/directory/?show=following",
    "/roster/?q=member1",
    "/roster/?page=50",
    "/desk/activity/?show=away",
    "/desk/activity/?show=stalled&days=1",
    "/people/?q=ber19",
    "/people/?page=30",
    "/bestiary/?q=toad",
    "/bestiary/?page=20",
    "/api/enemies/?shelf=shared&q=toad",
    "/api/rules/search/?q=cover+dodge",
    "/rules/?q=stun",
    "/rules/compare/?first=command-1.0&second=command-1.4",
    "/books/new/?ruleset=aimhack",
    "/new/?ruleset=duality",
]


def read_routes(world, values, wanted):
    """A route is timed for each person whom it answers."""
    for method, route in requests():
        names = PARAMETER.findall(route)
        if method == "GET" and wanted(route) and values.keys() >= set(names) and "(" not in route:
            address = PARAMETER.sub("{}", route).format(*(values[name] for name in names))
            for person in (world.gm, world.player):
                person.send("GET", address + values.get(route, ""), expect=ANSWERED)


def time_site_reads(world):
    values = {"draft_id": world.values["book_id"], "number": 1, "ruleset": "command-1.4", "other": "command-1.0"}
    values |= world.values | {"topic": "conditions", "name": world.player.name}
    values["/people/storage/"] = f"?name={world.player.name}"
    read_routes(world, values, lambda route: "encounter_id" not in route)
    world.visitor.send("GET", "/accounts/3rdparty/login/error/", expect=(401,))
    world.visitor.get("/help/players/turn/")
    for address in ("/", "/accounts/login/", "/accounts/signup/", "/accounts/password/reset/"):
        world.visitor.get(address)
    for address in FILTERED:
        world.gm.doing(address.partition("?")[2]).get(address)


def time_searches(world):
    queries = {
        "a common word": "q=lantern",
        "a rare word": f"q={random.choice(RARE[-1000:])}",
        "two rare words": f"q={'+'.join(random.sample(RARE, 2))}",
        "a word that is nowhere": "q=nowhere",
        "a phrase": "q=%22she+he+lantern%22",
        "a letter of a name": "character=a",
        "a character": f"character={random.choice(PARTY).split()[-1]}",
        "a character and a word": f"character=tamsin&q={random.choice(RARE[:100])}",
        "a character who is nowhere": "character=nobody",
        "a date": "since=2000-01-01",
        "a date with no posts": "until=2000-01-01",
    }
    for note, query in queries.items():
        for person in (world.gm, world.player):
            for path in ("/search/", "/api/search/"):
                person.doing(note).get(f"{path}?{query}")


def time_fight_reads(world, fight):
    post = fight.encounter.posts.filter(story=True, actors__contains=fight.hero).latest("seq")
    values = {"encounter_id": fight.id, "combatant": fight.hero, "post_id": post.id, "invite": fight.encounter.invite}
    values["/api/encounters/<slug:encounter_id>/options/"] = f"?actor={fight.hero}"
    read_routes(world, values, lambda route: "encounter_id" in route and "/export/" not in route)
    world.gm.get(f"{fight.api}combatants/{fight.foe}/enemy/")
    for person in (world.gm, world.player):
        person.doing("the first page of the log").get(fight.page + "?after=0")
        page = person.get(fight.page).body.decode()
        person.send("GET", re.search(r"/poll/[^\"]+", page)[0], expect=(204, 205))
    if rolled := fight.encounter.posts.filter(rolls=True, audience=None).first():
        world.visitor.get(f"/r/{rolled.id}/")
        world.player.get(f"/api/posts/{rolled.id}/rolls/")
