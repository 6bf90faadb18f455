import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from combat.models import Encounter, Post
from rules.command.set_ups import SET_UPS
from rules.registry import games
from tests.combat.forum.cast import downloaded
from tests.combat.tables import foe, hero, text_of

BOSS, RACE, CHASE = "command~the-glass-seraph", "command~the-cistern-fills", "command~over-the-rooftops"


@pytest.fixture
def party(set_table):
    table = set_table()
    table.ash = table.person("alder")
    table.ash.join(hero("Ash"))
    return table


def use(table, id):
    return table.gm.ok("post", "set-ups/use/", {"set_up": id})


def named(table):
    return {one["name"]: one["id"] for one in table.gm.sees()["combatants"]}


def another(table, ruleset="command-1.4"):
    """The same GM moves to a new encounter."""
    made = table.gm.api.post("/api/encounters/", {"title": "Again", "ruleset": ruleset}).json()
    table.path, table.url = f"/api/encounters/{made['id']}/", made["url"]


@pytest.mark.parametrize("ruleset", [game.id for game in games().values() if game.family == "command"])
def test_each_ready_made_set_up_is_one_post_in_every_edition(set_table, ruleset):
    table = set_table(ruleset)
    for id in (BOSS, RACE, CHASE):
        use(table, id)
    assert Post.objects.count() == 3
    assert Encounter.objects.get().premise == "\n\n".join(each.premise for each in SET_UPS)


def test_the_boss_changes_form_and_takes_her_summons_with_her(party):
    use(party, BOSS)
    party.gm.step("start_fight")
    seraph = named(party)["The Glass Seraph"]
    party.gm.step("adjust", named(party)["Halo Lantern"], hp=0)
    assert list(party.ash.combatant(seraph)["conditions"]) == ["stun"]
    party.gm.step("adjust", seraph, hp=45)
    assert list(named(party)) == ["Ash", "The Seraph Unleaded", "Halo Lantern", "Cherub 1", "Cherub 2"]
    party.gm.step("adjust", seraph, hp=0)
    assert (list(named(party)), party.ash.sees()["fighting"]) == (["Ash", "The Seraph Unleaded", "Halo Lantern"], False)


@pytest.mark.parametrize("won", [True, False])
def test_the_race_ends_with_the_gate_or_with_the_clock(party, won):
    use(party, RACE)
    party.gm.step("start_fight")
    if won:
        party.gm.step("adjust", named(party)["Sluice Gate"], hp=0)
    while (seen := party.gm.sees())["fighting"]:
        party.gm.step("end_turn", actor=seen["waiting_on"][0])
    assert (list(seen["objectives"].values()), seen["clocks"]["Rising water"]["value"]) == ([won], 0 if won else 4)


def test_the_chase_is_won_by_checks_and_keeps_its_secret(party):
    use(party, CHASE)
    assert "pigeon" not in party.ash.page().lower()
    for _ in range(6):
        party.gm.step("ask", party.ash.id, stat="agl", difficulty=1, success="Getting away")
        party.ash.step("check")
    assert "coal barge" in party.ash.page()
    assert list(party.ash.sees()["objectives"].values()) == [True]


def test_a_saved_set_up_is_fresh_and_names_the_new_cast(party):
    orc, gone = party.add(foe("Orc")), party.add(foe("Gone"))
    party.add(foe("Rat"), count=2, hidden=True)
    party.gm.ok("patch", "premise/", {"premise": "A ford at dusk."})
    party.gm.step("clock", name="Bell", size=4, by=2, secret=True)
    steps = [
        {"do": "summon", "sheet": foe("Ghost")},
        {"do": "adjust", "targets": [party.ash.id, gone], "tag": "Haunted"},
        {"do": "adjust", "targets": [gone], "tag": "Sad"},
    ]
    party.gm.step("trigger", when={"type": "falls", "who": orc}, steps=steps)
    party.gm.step("leave", actor=gone)
    party.gm.step("start_fight")
    party.gm.step("adjust", orc, hp=0)
    party.gm.browser.post(party.url + "set-ups/", {"name": "Ford", "before_fight": "on"})
    another(party, "command-1.2")
    button = party.gm.soup("set-ups/").select_one("[name=use]")
    assert "Enemies: Orc and Rat × 2" in text_of(button.find_parent("form"))
    for _ in range(2):
        party.gm.browser.post(party.url + "set-ups/", {"use": button["value"], "nonce": "same"})
    seen = party.gm.sees()
    assert [(one["name"], one["hidden"]) for one in seen["combatants"]] == [
        ("Orc", False),
        ("Rat 1", True),
        ("Rat 2", True),
    ]
    assert (seen["clocks"]["Bell"]["value"], party.gm.ok("get", "premise/")["premise"]) == (0, "A ford at dusk.")
    bea = party.add(foe("Bea"), side="heroes")
    party.gm.step("adjust", named(party)["Orc"], hp=0)
    assert ("Ghost" in named(party), party.gm.combatant(bea)["tags"]) == (True, {"Haunted": None})


def test_a_set_up_is_its_owners_alone_and_stays_in_its_game(party):
    party.add(foe("Orc"))
    assert party.ash.send("post", "set-ups/", {"name": "Stolen"}).status_code == 403
    address = f"/api/set-ups/{(id := party.gm.ok('post', 'set-ups/', {'name': 'Ford'})['id'])}/"
    assert (party.ash.api.get(address).status_code, party.ash.api.delete(address).status_code) == (404, 404)
    another(party, "aimhack")
    assert party.gm.send("post", "set-ups/use/", {"set_up": id}).status_code == 404
    assert party.gm.send("post", "set-ups/", {"name": "Empty"}).status_code == 400
    assert party.gm.api.delete(f"/api/set-ups/{BOSS}/").status_code == 403
    assert party.gm.api.delete(address).status_code == 204
    assert [each["id"] for each in party.gm.api.get("/api/set-ups/").json()["results"]] == [BOSS, RACE, CHASE]


def test_a_transcript_carries_the_triggers_that_wait(party):
    use(party, BOSS)
    use(party, CHASE)
    party.gm.step("start_fight")
    party.gm.step("undo")
    party.gm.step("redo")
    before = party.gm.sees()["clocks"], [each["sentence"] for each in party.gm.ok("get", "triggers/")["results"]]
    file = downloaded(party.gm.send("get", "export/?as=json&secrets=1"))
    answer = party.gm.browser.post("/import/", {"file": SimpleUploadedFile("t.json", file.encode())})
    assert answer.status_code == 302, text_of(answer.text)
    Encounter.objects.filter(id=party.id).delete()
    party.path = f"/api/encounters/{Encounter.objects.get().id}/"
    assert (
        party.gm.sees()["clocks"],
        [each["sentence"] for each in party.gm.ok("get", "triggers/")["results"]],
    ) == before
    party.gm.step("adjust", named(party)["The Glass Seraph"], hp=40)
    assert {"The Seraph Unleaded", "Cherub 2"} <= named(party).keys()


def test_the_recap_tells_each_viewer_of_the_turns_that_they_saw(party):
    use(party, BOSS)
    use(party, CHASE)
    party.gm.step("start_fight")
    party.gm.step("adjust", named(party)["The Glass Seraph"], hp=40)
    party.gm.step("clock", name="The pigeon loft", by=2)
    party.gm.step("clock", name="The Watch closes in", by=9)
    told, known = (
        {each["text"] for each in who.ok("get", "recap/")["turning_points"]} for who in (party.ash, party.gm)
    )
    assert {"The Glass Seraph changes form.", "Objective failed: Reach the river with the crown"} <= told
    assert known - told == {"The clock “The pigeon loft” is full."}


def test_in_a_fight_a_set_ups_rounds_count_from_now(table):
    table.gm.step("round", number=7)
    use(table, RACE)
    assert table.gm.ok("get", "triggers/")["results"][0]["when"]["number"] == 9


def test_a_transcript_for_the_forum_ends_with_the_open_clocks(party):
    use(party, CHASE)
    party.gm.step("clock", name="The Watch closes in", by=4)
    ending = downloaded(party.gm.send("get", "export/?as=bbcode")).partition("As it stands")[2]
    assert ("The Watch closes in: 4/4" in ending, "Objective failed" in ending, "pigeon" in ending) == (
        True,
        True,
        False,
    )


def saved_and_used(table):
    id = table.gm.ok("post", "set-ups/", {"name": "Mine"})["id"]
    another(table)
    use(table, id)


def test_hp_that_was_added_to_a_saved_boss_still_goes_into_her_next_form(party):
    use(party, BOSS)
    party.gm.step("adjust", named(party)["The Glass Seraph"], maximum=400)
    saved_and_used(party)
    party.gm.step("adjust", seraph := named(party)["The Glass Seraph"], hp=200)
    assert party.gm.combatant(seraph)["pools"]["hp"] >= 200


def test_saved_summons_still_answer_to_their_name(party):
    party.gm.step("summon", sheet=foe("Rat"))
    party.gm.step("trigger", when={"type": "falls", "who": "Rat"}, steps=[{"do": "announce", "words": "Squeak."}])
    saved_and_used(party)
    party.gm.step("adjust", named(party)["Rat"], hp=0)
    assert party.gm.log()[-1]["lines"][-1]["text"] == "Squeak."


def test_a_set_up_that_is_played_again_starts_with_its_clock_empty(party):
    use(party, RACE)
    party.gm.step("start_fight")
    party.gm.step("clock", name="Rising water", by=4)
    use(party, RACE)
    assert party.gm.sees()["clocks"]["Rising water"]["value"] == 0


def test_a_saved_trigger_does_without_a_clock_that_was_removed(party):
    party.gm.step("clock", name="Bell", size=4)
    ask = {"do": "ask", "targets": ["heroes"], "stat": "agl", "difficulty": 6, "success": "Bell"}
    party.gm.step("trigger", when={"type": "start"}, steps=[{"do": "clock", "name": "Bell", "by": 1}, ask])
    party.gm.step("clock", name="Bell", remove=True)
    saved_and_used(party)
    assert [step["do"] for step in party.gm.ok("get", "triggers/")["results"][0]["steps"]] == ["ask"]
