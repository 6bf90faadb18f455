from tests.rules.aimhack.conftest import seated


def test_a_rest_gives_all_stamina_and_the_hp_that_the_gm_sets(camp):
    camp.gm.adjust(camp.ash, hp=2, stamina=0, reason="A long day")
    camp.gm.rest(camp.ash, camp.bea, hp=5)
    assert (camp.ash.hp, camp.ash.stamina, camp.ash.down, camp.bea.hp) == (7, 10, False, 14)


def test_a_short_rest_gives_the_stamina_that_the_gm_sets(camp):
    camp.gm.adjust(camp.ash, stamina=2, reason="A long day")
    camp.gm.rest(camp.ash, stamina=3)
    assert camp.ash.stamina == 5


def test_first_aid_is_rolled_beside_a_rest(camp):
    assert camp.gm.rest(camp.ash, hp=3, healer="bea", dice=[12])["total"] == 15
    assert "Bea rolls First Aid" in camp.ash.reads()


def test_nobody_rests_during_a_fight(fight):
    with fight.refuses(fight.gm.option("Rest").reason):
        fight.gm.rest(fight.ash)


def test_rest_does_not_raise_the_dead(camp):
    camp.gm.adjust(camp.ash, hp=0, stamina=0, reason="The octopus")
    with camp.refuses("dead"):
        camp.gm.rest(camp.ash, hp=5)


def test_spells_are_swapped_once_after_each_rest(camp):
    camp.gm.rest(camp.ash)
    camp.ash.prepare(spells=["frost"])
    assert camp.ash.prepared == ["Frost"]
    with camp.refuses("after a rest"):
        camp.ash.prepare(spells=["Spark"])


def test_the_chance_to_swap_ends_when_a_fight_begins(camp):
    camp.gm.rest(camp.ash)
    camp.gm.start_fight()
    assert camp.ash.option("Swap spells").reason


def test_intelligence_limits_the_swap():
    camp = seated(ash={"attributes": {"strength": 5, "intelligence": 2}})
    camp.gm.rest(camp.ash)
    with camp.refuses("can hold 2 spells"):
        camp.ash.prepare(spells=["Spark", "Glow", "Frost"])


def test_a_new_level_brings_its_hp_and_keeps_the_wounds(camp):
    camp.gm.adjust(camp.ash, hp=10, reason="A fall")
    camp.ash.refit(levels=[{"attribute": "strength"}])
    assert camp.ash.hp == 15
