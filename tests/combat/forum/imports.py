"""A fight to export, and importing its transcript."""

import json

from combat.models import Encounter
from rules.registry import game_of
from rules.storage import plain


def set_fight(set_table, ruleset="command-1.4"):
    table = set_table(ruleset)
    table.ash = table.person("alder")
    table.ash.join()
    table.add(plain(game_of(ruleset).npcs.examples()[0]), count=2)
    table.gm.step("start_fight")
    table.ash.step("free_roll", notation="d20", text="*Ash* swings.")
    return table


def send(table, file):
    body = file if isinstance(file, str | bytes) else json.dumps(file)
    return table.gm.api.post("/api/transcripts/", body, content_type="application/json")


def move_to_copy(table, file):
    answer = send(table, file)
    assert answer.status_code == 201, answer.content
    table.id, table.url, table.invite = (answer.json()[name] for name in ("id", "url", "invite"))
    table.path = f"/api/encounters/{table.id}/"


def story(person):
    return [(step["name"], step["lines"], step["html"], step["undone"], step["secret"]) for step in person.log()]


def refusal(table, file):
    answer = send(table, file)
    assert answer.status_code == 400 and Encounter.objects.count() == 1
    return answer.json()["problems"][0]["message"]
