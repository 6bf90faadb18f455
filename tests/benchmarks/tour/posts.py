"""Writing in an encounter of any game: posts and what is done to them, and the encounter's own settings."""

import json

from combat.models import Report
from tests.benchmarks.prose import new_name, prose
from tests.benchmarks.tour.people import filled


def time_fight_posts(world, fight):
    gm, player, page, api = world.gm, world.player, fight.page, fight.api
    said = fight.step(player, "post", actor=fight.hero, text=prose())
    for person in (gm, player):
        person.doing("after a step").get(page)
    player.api("PUT", f"{api}steps/{said['seq']}/prose/", text=prose())
    player.doing("edit").post(f"{page}p/{said['post']}/", do="edit", seq=said["seq"], text=prose())
    player.api("PUT", api + "read/", seq=said["seq"])
    gm.post(page + "read/", seq=said["seq"])
    gm.api("POST", f"{api}steps/{said['seq']}/report/", reason=prose(10))
    gm.api("POST", f"/api/reports/{Report.objects.latest('id').id}/", do="dismiss")
    gm.doing("report").post(f"{page}p/{said['post']}/", do="report", seq=said["seq"], reason=prose(10))
    gm.doing("with a report").get("/reports/")
    gm.post(f"/reports/{Report.objects.latest('id').id}/", do="dismiss")
    gm.api("DELETE", f"{api}steps/{said['seq']}/prose/")
    step = "post " + json.dumps({"do": "post", "actor": fight.hero})
    player.doing("a post, and the page").post(page, live=True, step=step, text=prose(), nonce=new_name())
    fight.step(player, "free_roll", actor=fight.hero, notation="4d6kh3")
    fight.step(gm, "undo")


def time_fight_undo_requests(world, fight):
    said = fight.step(world.player, "post", actor=fight.hero, text=prose())
    world.gm.doing("undo").post(fight.page + "mend/", do="step", seq=said["seq"])
    world.player.api("POST", fight.api + "undo-request/", actor=fight.hero, text=prose(10))
    world.gm.api("DELETE", fight.api + "undo-request/")
    world.player.doing("ask").post(fight.page + "mend/", do="ask", text=prose(10))
    world.gm.doing("decline").post(fight.page + "mend/", do="decline")


def time_fight_cards(world, fight):
    gm = world.gm
    card = gm.api("POST", fight.api + "cards/")
    world.visitor.doing("first drawing").get(f"/card/{card['id']}.png")
    gm.api("DELETE", f"{fight.api}cards/{card['id']}/")
    gm.post(fight.page + "share/", do="card")
    gm.api("DELETE", fight.api + "cards/")


def time_fight_settings(world, fight):
    gm, player, page, api = world.gm, world.player, fight.page, fight.api
    gm.api("PATCH", api, notes=prose())
    gm.post(page + "table/", **filled(gm.form(page + "table/", "[name=title]")) | {"do": "details", "notes": prose()})
    box = gm.send("GET", page + "notes/", headers={"HX-Request": "true"})
    base = box.body.decode().partition('name="base"')[2].split('"')[1]
    gm.post(page + "notes/", live=True, notes=prose(), base=base)
    gm.api("PATCH", api + "premise/", premise=prose())
    gm.post(page + "premise/", premise=prose(), thread="")
    player.api("PUT", f"{api}combatants/{fight.hero}/stand-in/", user=gm.name)
    player.post(f"{page}who/{fight.hero}/", do="stand_in", user="")
