"""Plays batches inside a site's own shell. It keeps to the pages and the API, so that any version can run it."""

import json
import sys
import time

from bs4 import BeautifulSoup
from django.contrib.auth import get_user_model
from django.test import Client

from rules.registry import game_of
from rules.storage import plain

# With HP enough that nobody falls, so that every batch has as many turns.
HP = 900
LINE_UPS = {
    "50 against 50": ("command-1.4", "free", {"heroes": {"Hollow Duellist": 50}, "foes": {"Bramble Hound": 50}}),
    "1.1, a side at a time": ("command-1.1", "sides", {"heroes": {"Tin Sentry": 50}, "foes": {"Inkblot": 50}}),
    "AIMhack, 50 against 50": ("aimhack", "free", {"heroes": {"Millstone Golem": 50}, "foes": {"Ditch Newt": 50}}),
}


def call(gm, path, data):
    answer = gm.post(path, json.dumps(data), "application/json")
    assert answer.status_code == 201, answer.content
    return answer.json()


def start_fight(gm, line_up):
    ruleset, order, sides = LINE_UPS[line_up]
    beasts = {sheet.name: plain(sheet) for sheet in game_of(ruleset).npcs.examples()}
    id = call(gm, "/api/encounters/", {"title": line_up, "ruleset": ruleset, "settings": {"order": order}})["id"]
    for side, enemies in sides.items():
        for name, count in enemies.items():
            joining = {"sheet": beasts[name] | {"hp": HP}, "side": side, "count": count}
            call(gm, f"/api/encounters/{id}/combatants/", joining)
    call(gm, f"/api/encounters/{id}/steps/", {"do": "start_fight", "first": next(iter(sides))})
    return id


def through_api(gm, id):
    """How many turns are suggested, and the request that plays them."""
    path = f"/api/encounters/{id}/batch/"
    suggested = gm.get(path).json()
    return sum(len(each["actors"]) for each in suggested["turns"]), lambda: call(gm, path, suggested)


def through_page(gm, id):
    path = f"/e/{id}/batch/"
    form = BeautifulSoup(gm.get(path).content, "html.parser").select_one(".squad").find_parent("form")
    fields = {each["name"]: each.get("value", "") for each in form.select("input[type=hidden]")}
    fields["squad"] = [each["value"] for each in form.select("input[name=squad]")]
    for menu in form.select("select"):
        fields[menu["name"]] = (menu.select_one("option[selected]") or menu.option)["value"]

    def submit():
        assert gm.post(path, fields).status_code == 302

    return len(" ".join(fields["squad"]).split()), submit


WAYS = {"page": through_page, "API": through_api}


def answer_requests():
    """Each line of input names a line-up and a way. It is answered with the turns played and their processor time."""
    gm = Client(headers={"host": "localhost"})
    gm.force_login(get_user_model().objects.create_superuser("gm"))
    # Each fight goes on from batch to batch, so that there are attacks to settle and commands to bring back.
    fights = {line_up: start_fight(gm, line_up) for line_up in LINE_UPS}
    for line in sys.stdin:
        line_up, way = json.loads(line)
        turns, play = WAYS[way](gm, fights[line_up])
        began = time.process_time()
        play()
        print(json.dumps([turns, time.process_time() - began]), flush=True)
