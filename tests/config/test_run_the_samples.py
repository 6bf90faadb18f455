"""The manual's samples work as they are printed."""

import json
import re
import shlex
from pathlib import Path

import pytest

from tests.factories import ModeratorFactory

DOCS = Path(__file__).parents[2] / "docs"
RULESET = "command-1.4"


def samples(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (DOCS / page).read_text(), re.DOTALL)


def naming(sample, *ids):
    """The sample, with an id in place of each of its blanks."""
    for id in ids:
        sample = re.sub(r"…|RAT\d", id, sample, count=1)
    return json.loads(sample)


@pytest.fixture
def send(api_for):
    client = api_for(ModeratorFactory())

    def post(path, body):
        answer = client.post(f"/api/{path}", body)
        assert answer.status_code < 300, answer.content
        return answer.json()

    return post


def test_a_book_and_a_stat_block_import(send):
    (book,), (block,) = samples("help/players/importing.md", "text"), samples("help/gms/enemies.md", "text")
    (wren,) = send("books/import/", {"text": book, "ruleset": RULESET})["books"]
    (troll,) = send("enemies/import/", {"text": block, "ruleset": RULESET})["enemies"]
    assert (wren["name"], wren["sheet"]["deck"]) == ("Wren Halloway", ["Hit and Run"])
    assert (troll["enemy"]["sheet"]["weak"], troll["loose_ends"]) == (["fire"], [])


def test_the_sheets_are_legal(send):
    style, odile, hive = map(json.loads, samples("api/sheets.md", "json"))
    for body in (
        {"ruleset": RULESET, "sheet": {"name": "Briar", "style": style}},
        {"ruleset": "duality", "sheet": odile},
        {"ruleset": RULESET, "sheet": hive, "kind": "enemy"},
    ):
        assert [each for each in send("books/check/", body)["problems"] if each["severity"] == "error"] == []


def test_the_house_rules_publish(send):
    (command,) = samples("api/sheets.md", "sh")
    assert send("rulesets/", json.loads(shlex.split(command)[-1]))["changes"]["hp"] == 40


def test_the_steps_the_batch_and_the_rehearsal_are_accepted(set_table):
    table = set_table()
    gm, tamsin = table.gm, table.person("tamsin")
    tamsin.join(gm.api.get(f"/api/rulesets/{RULESET}/sheets/").json()["books"][0])
    rats = gm.ok("post", "combatants/", {"sheet": {"name": "Rat", "hp": 50}, "count": 2})["ids"]
    gm.step("configure", settings={"order": "free"})
    gm.step("start_fight")
    gm.step("adjust", tamsin.id, pool="resource", value=3)
    (command, trigger), (batch, rehearsal) = samples("api/steps.md", "json"), samples("api/routes.md", "json")

    tamsin.ok("post", "steps/", naming(command, tamsin.id, rats[0]))
    assert gm.ok("post", "steps/", naming(trigger, rats[0]))["outcome"]["id"]
    assert gm.ok("post", "batch/", naming(batch, *rats))["skipped"] == []
    assert gm.ok("post", "rehearsals/", json.loads(rehearsal))["id"]
