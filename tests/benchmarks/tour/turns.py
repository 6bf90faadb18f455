"""Turns and the GM's tools, in the encounters of games that have turns."""

import random

from rules.storage import plain
from tests.benchmarks.arena import ending_form
from tests.benchmarks.prose import new_name, prose
from tests.benchmarks.tour.people import filled
from tests.benchmarks.visitor import parsed


def time_fight_turns(world, fight):
    gm, player, hero, api = world.gm, world.player, fight.hero, fight.api
    fight.give_turn_to(hero)
    if fight.game.family == "command":
        struck = fight.step(player, "strike", actor=hero, targets=[fight.foe])
        gm.api("POST", api + "retarget/", seq=struck["seq"], targets=[fight.foes[1]])
        fight.step(gm, "undo", post=True)
    fight.give_turn_to(hero)
    fight.step(player, "end_turn", actor=hero, text=prose())
    fight.give_turn_to(hero)
    form = ending_form(parsed(player.get(fight.page)), prose())
    player.doing("the end of a turn").post(fight.page, **form)


def time_fight_batches(world, fight):
    gm, page = world.gm, fight.page + "batch/"
    fight.give_turn_to(fight.foe)
    gm.doing("the enemies' turn").get(fight.api + "batch/")
    gm.api("POST", fight.api + "batch/", turns=[{"actors": fight.foes}], text=prose())
    for person in (gm, world.player):
        person.doing("after a batch").get(fight.page)
    fight.step(gm, "undo", post=True)
    form = gm.doing("the enemies' turn").form(page, "[name=squad]")
    gm.post(page, **filled(form) | {"text": prose()})
    fight.step(gm, "undo", post=True)


def time_fight_plans(world, fight):
    player, api, page = world.player, f"{fight.api}combatants/{fight.hero}/", f"{fight.page}who/{fight.hero}/"
    fight.give_turn_to(fight.foe)
    player.api("PUT", api + "orders/", orders=player.api("GET", api + "orders/")["sensible"])
    player.post(page + "orders/", do="sensible")
    player.api("POST", api + "plan/options/", steps=[])
    player.api("PUT", api + "plan/", steps=[], text=prose())
    player.get(api + "plan/")
    player.post(page + "plan/", do="save", text=prose())
    player.api("DELETE", api + "plan/")


def time_fight_deadlines(world, fight):
    gm, api = world.gm, fight.api
    gm.api("PUT", api + "deadline/", hours=random.randint(24, 72))
    gm.api("POST", api + "deadline/restart/")
    gm.post(fight.page + "deadline/", hours=random.randint(24, 72))
    gm.api("DELETE", api + "deadline/")


def time_fight_grid(world, fight):
    gm, page = world.gm, fight.page + "grid/"
    blow = {"do": "adjust", "targets": [fight.foe], "change": "-1"}
    gm.doing("one change").api("POST", fight.api + "grid/", steps=[blow])
    fight.step(gm, "undo", post=True)
    for note, changed in (("one change", [fight.foe]), ("a change for everyone", fight.cast)):
        typed = filled(gm.form(page, "[name=row]"))
        gm.doing(note).post(page, **typed | {f"{id}-pool-hp": "-1" for id in changed})
        fight.step(gm, "undo", post=True)


def time_fight_enemies(world, fight):
    gm, page, api = world.gm, fight.page, fight.api
    # One with triggers might get up again.
    sheet = random.choice([each for each in map(plain, fight.game.npcs.examples()) if not each.get("triggers")])
    enemy = gm.api("POST", "/api/enemies/", ruleset=fight.game.id, sheet=sheet)["id"]
    added = gm.api("POST", api + "combatants/", enemy=enemy, count=2)["ids"]
    for id in added:
        fight.step(gm, "adjust", targets=[id], hp=0)
    if fight.game.family == "command":  # elsewhere, no HP left is not yet down
        gm.api("DELETE", api + "fallen/")
    gm.post(page + "enemies/", enemy=enemy, count=2)
    fight.step(gm, "undo", post=True)


def time_fight_builder(world, fight):
    gm, page = world.gm, fight.page
    start = gm.form(page + "triggers/", "[name=new]").select_one("[name=new]")["value"]
    gm.post(page + "triggers/", new=start)
    builder = gm.post(f"{page}who/{fight.foe}/edit/").location
    typed = filled(gm.form(builder, "[name=_version]"))
    gm.get(builder.removesuffix("build/"))
    gm.doing("done").post(builder, **typed | {"_do": "done", "notes": prose(20)})


def time_fight_set_ups(world, fight):
    saved = world.gm.api("POST", fight.api + "set-ups/", name=new_name())["id"]
    world.gm.get(f"/api/set-ups/{saved}/")
    world.gm.doing("save").post(fight.page + "set-ups/", name=new_name())
    empty = world.gm.api("POST", "/api/encounters/", title=new_name(), ruleset=fight.game.id)["id"]
    world.gm.api("POST", f"/api/encounters/{empty}/set-ups/use/", set_up=saved)
    world.gm.api("DELETE", f"/api/set-ups/{saved}/")
    world.gm.doing("archive").api("PATCH", f"/api/encounters/{empty}/", archived=True)
