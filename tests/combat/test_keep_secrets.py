from tests.combat.tables import foe


def test_secret_steps_leave_a_players_encounter_exactly_as_it_was(table):
    before = table.ash.sees(), table.ash.log()
    lurker = table.add(foe("Lurker"), hidden=True)
    table.gm.step("adjust", lurker, hp=3, reason="Starved")
    table.gm.step("free_roll", notation="d20", secret=True)
    table.bea.step("post", text="Psst", secret=True)
    table.gm.step("undo")
    table.gm.ok("patch", "", {"notes": "It is the butler"})
    assert (table.ash.sees(), table.ash.log()) == before


def test_a_hidden_combatant_is_refused_like_one_that_does_not_exist(table):
    lurker = table.add(foe("Lurker"), hidden=True)
    assert table.ash.refused("strike", lurker) == table.ash.refused("strike", "0123456789abcdef")
    assert table.ash.refused("guard", actor=lurker) == table.ash.refused("guard", actor="0123456789abcdef")


def test_a_hidden_attacker_stays_nameless_until_it_is_revealed(table):
    lurker = table.add(foe("Lurker"), hidden=True)
    for actor in (table.ash.id, table.bea.id, table.orc, table.imp):
        table.gm.step("end_turn", actor=actor)
    table.gm.step("strike", table.ash.id, actor=lurker)
    table.gm.step("end_turn", actor=lurker, text="The Lurker grins")
    assert len(table.ash.combatant(table.ash.id)["incoming"]) == 1
    assert "Lurker" not in table.ash.page() + str(table.ash.log())
    table.gm.step("reveal", lurker)
    assert "Lurker appears" in table.ash.page()


def test_a_whisper_reaches_its_listeners_whoever_drew_the_post_first(table):
    table.gm.step("post", text="The key is under the mat", to=[table.ash.id])
    assert ["the mat" in person.page() for person in (table.gm, table.ash, table.bea)] == [True, True, False]


def test_a_whisper_stays_one_when_it_sets_off_something_public(table):
    table.gm.step("adjust", table.ash.id, hp=5, reason="A long day")
    table.gm.step("end_fight")
    table.ash.step("provision", table.ash.id, name="tent")
    for _ in range(2):
        table.ash.step("post", text="I am the traitor", secret=True)
    assert table.bea.combatant(table.ash.id)["pools"]["hp"] == 15
    assert "traitor" not in table.bea.page() + str(table.bea.log())


def test_players_see_enemy_hp_as_the_gm_chooses(table):
    table.gm.step("adjust", table.orc, hp=14, reason="An old wound")
    seen = {}
    for setting in ("band", "exact", "none"):
        table.gm.step("configure", settings={"enemy_hp": setting})
        orc = table.ash.combatant(table.orc)
        seen[setting] = orc["pools"].get("hp"), orc["bands"].get("hp")
    assert seen == {"band": (None, "Bloodied"), "exact": (14, None), "none": (None, None)}
