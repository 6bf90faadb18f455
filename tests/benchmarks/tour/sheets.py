"""Books, enemies, house rules and the moderators' desk."""

import base64
import json
import random
from urllib.parse import urlsplit

from rules.registry import game_of
from rules.storage import plain
from tests.benchmarks.prose import new_name, prose
from tests.benchmarks.tour.people import as_file, filled, picture
from tests.rules.command.house.random_rules import random_rules

RULESET = "command-1.4"


def veteran(world):
    """Fifty advancements, under a name that no cache has seen."""
    return world.player.api("GET", f"/api/books/{world.values['book_id']}/")["sheet"] | {"name": new_name()}


def any_enemy():
    return plain(random.choice(game_of(RULESET).npcs.examples())) | {"name": new_name()}


def stat_block():
    return f"{new_name()}\nHP: {random.randint(10, 99)}\nSTR d8 MAG d6 DEF d6 AGL d10\nWeak: Fire\n\n{prose(40)}"


def id_in(address):
    return address.split("/")[2]


def type_in_builder(person, address):
    form = person.doing(urlsplit(address).query).form(address, "[name=_version]")
    box = form.select_one("input[type=text]")
    typed = filled(form) | ({box["name"]: new_name()} if box else {}) | {"_editor": "1"}
    person.doing(f"a live check, {urlsplit(address).query}").post(form["action"], live=True, **typed)


def use_workshop(person, page):
    idea = person.form(page + "ideas/", "[name=idea]").select_one("[name=idea]:not([disabled])")
    form = person.form(page + "try/", "[name=option]")
    person.post(page + "try/", expect=(200,), **filled(form) | {"option": form.select_one("[name=option]")["value"]})
    person.post(page + "ideas/", idea=idea["value"])


def change_portraits(person, page, api):
    set_at = person.api("PUT", api + "portrait/", image=base64.b64encode(picture()).decode())["portrait"]
    person.get(urlsplit(set_at).path)
    person.api("DELETE", api + "portrait/")
    person.post(page + "portrait/", portrait=as_file(picture(), "face.jpg"))
    person.post(page + "portrait/take-down/")


def time_checks(world):
    player, body = world.player, {"ruleset": RULESET, "sheet": veteran(world)}
    player.api("POST", "/api/books/check/", **body)
    player.api("POST", "/api/books/try/", **body, moves=["dummy-strike-self", {"do": "end_turn"}] * 2)
    player.api("POST", "/api/books/ideas/", **body, q="when I am healed")
    words = f"Deals HR+{random.randint(1, 4)} Fire damage to all enemies. CP: 3 | Stat: MAG"
    player.api("POST", "/api/commands/read/", ruleset=RULESET, text=words)


def time_books_by_api(world):
    gm, player, sheet = world.gm, world.player, veteran(world)
    api = f"/api/books/{player.api('POST', '/api/books/', ruleset=RULESET, sheet=sheet)['id']}/"
    player.api("POST", api + "submit/")
    player.api("POST", api + "withdraw/")
    revision = player.api("POST", api + "submit/")["revision"]
    gm.get(api + "review/")
    gm.api("POST", api + "send-back/", revision=revision, comment=prose(20))
    gm.api("POST", api + "approve/", revision=player.api("POST", api + "submit/")["revision"])
    player.api("PUT", api + "posts/", posts=random.randint(520, 600))
    player.api("POST", api + "posts/use/")
    player.api("POST", api + "revert/")
    player.api("POST", api + "move/", ruleset="command-1.3")
    player.api("DELETE", api + "loose-ends/")
    player.api("DELETE", api)
    (imported,) = player.api("POST", "/api/books/import/", text=json.dumps(sheet), ruleset=RULESET)["books"]
    player.api("DELETE", f"/api/books/{imported['id']}/")


def time_books_by_page(world):
    gm, player = world.gm, world.player
    id = id_in(player.post("/books/import/", text=json.dumps(veteran(world)), ruleset=RULESET).location)
    page = f"/books/{id}/"
    player.post(page + "submit/")
    player.post(page + "withdraw/")
    number = player.post(page + "submit/").location.rpartition("=")[2]
    gm.doing("waiting").get(f"{page}review/{number}/")
    gm.post(f"{page}review/{number}/", verdict="approve")
    player.post(page + "posts/", posts=random.randint(520, 600))
    player.post(page + "posts/use/")
    player.post(page + "revert/")
    for part in ("", "advancements", "commands", "style", "deck"):
        type_in_builder(player, f"{page}build/?page={part}")
    player.doing("page=finish").get(page + "build/?page=finish")
    player.post(page + "move/", ruleset="command-1.3")
    player.post(page + "loose-ends/")
    player.post(page + "delete/")


def time_new_books(world):
    player = world.player
    id = id_in(player.post("/books/new/", name=new_name()).location)
    use_workshop(player, f"/books/{id}/")
    change_portraits(player, f"/books/{id}/", f"/api/books/{id}/")
    player.doing("a new book").post(f"/books/{id}/delete/")


def time_enemies(world):
    gm = world.gm
    id = gm.api("POST", "/api/enemies/", ruleset=RULESET, sheet=any_enemy())["id"]
    page, api = f"/bestiary/{id}/", f"/api/enemies/{id}/"
    gm.api("PUT", api, sheet=any_enemy())
    gm.api("POST", api + "share/", shared=True)
    gm.post(page + "share/", shared="false")
    gm.api("DELETE", api + "loose-ends/")
    gm.post(page + "loose-ends/")
    type_in_builder(gm, page + "build/")
    change_portraits(gm, page, api)
    blank = id_in(gm.post("/bestiary/new/", name=new_name()).location)
    use_workshop(gm, f"/bestiary/{blank}/")
    made = [
        gm.api("POST", api + "clone/")["id"],
        id_in(gm.post(page + "clone/").location),
        gm.api("POST", "/api/enemies/import/", text=stat_block(), ruleset=RULESET)["enemies"][0]["enemy"]["id"],
        id_in(gm.post("/bestiary/import/", text=stat_block(), ruleset=RULESET).location),
    ]
    for each in (*made, blank):
        gm.api("DELETE", f"/api/enemies/{each}/")
    gm.post(page + "delete/")


def time_precedents(world):
    gm = world.gm
    first, second = (gm.api("POST", "/api/precedents/", title=new_name(), text=prose())["id"] for _ in range(2))
    gm.api("PUT", f"/api/precedents/{first}/", title=new_name(), text=prose())
    gm.post("/precedents/", title=new_name(), text=prose())
    gm.api("DELETE", f"/api/precedents/{first}/")
    gm.post(f"/precedents/{second}/delete/")


def time_moving_in(world):
    gm, player = world.gm, world.player
    files = [{"text": json.dumps(veteran(world))} for _ in range(4)]
    books = [gm.api("POST", "/api/desk/unclaimed/", files=[file])["imported"][0] for file in files[:3]]
    gm.post("/desk/moving-in/", text=files[3]["text"], ruleset=RULESET)
    gm.post(f"/desk/moving-in/{books[0]['id']}/")
    gm.api("DELETE", f"/api/desk/unclaimed/{books[0]['id']}/")
    link = urlsplit(gm.api("POST", f"/api/desk/unclaimed/{books[1]['id']}/")["link"]).path
    player.get(link)
    player.post(link)
    player.api("POST", f"/api/books/{books[2]['id']}/claim/", key=books[2]["link"].split("/")[-2])
    for book in books[1:]:
        player.api("DELETE", f"/api/books/{book['id']}/")


def time_house_rules(world):
    gm = world.gm
    rules = {"base": RULESET, "name": new_name(), "changes": plain(random_rules(random.randrange(10**6)).changes)}
    gm.api("POST", "/api/rulesets/check/", **rules)
    id = gm.api("POST", "/api/rulesets/", **rules)["id"]
    gm.api("PATCH", f"/api/house-rules/{id}/", offered=False)
    gm.post(f"/site/rules/{id}/", offer="")
    file = gm.api("GET", f"/api/house-rules/{id}/export/")
    gm.api("POST", "/api/house-rules/", **file | {"name": new_name()})
    gm.post("/site/rules/import/", file=as_file(file | {"name": new_name()}, "rules.json"))
    builder = gm.post("/site/rules/", name=new_name(), base=RULESET).location
    type_in_builder(gm, builder)
    gm.post(builder.partition("build/")[0] + "delete/")
    draft = gm.doing("revise").post(f"/site/rules/{id}/", revise="").location.partition("build/")[0]
    type_in_builder(gm, draft + "build/")
    gm.post(draft, **filled(gm.form(draft, "[name=version]")) | {"default": []})
