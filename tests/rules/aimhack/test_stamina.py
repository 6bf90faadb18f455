from tests.rules.aimhack.conftest import fighting


def test_at_zero_hp_a_combatant_acts_and_bleeds_as_each_turn_ends(fight):
    fight.gm.adjust(fight.ash, hp=0, reason="A fall")
    assert "Ash" in fight.waiting
    fight.ash.take("Sword", dice=[2])
    assert fight.ash.stamina == 10
    fight.ash.end_turn()
    fight.ash.end_turn()
    assert fight.ash.stamina == 8


def test_at_zero_stamina_nothing_can_be_done_and_nobody_waits(fight):
    fight.gm.adjust(fight.ash, stamina=0, reason="Poison")
    assert all(option.reason for option in fight.ash.options())
    assert fight.waiting == ["Bea", "Orc"]
    with fight.refuses("no Stamina"):
        fight.ash.end_turn()


def test_bleeding_out_the_last_stamina_is_death(fight):
    fight.gm.adjust(fight.ash, hp=0, stamina=1, reason="A fall")
    fight.ash.end_turn()
    assert "Ash dies." in fight.bea.reads()
    with fight.refuses("Ash is dead"):
        fight.orc.attack(fight.ash, weapon="Sword", dice=[2])


def test_losing_the_last_hp_while_collapsed_is_death(fight):
    fight.gm.adjust(fight.ash, hp=1, stamina=0, reason="Poison")
    fight.orc.attack(fight.ash, weapon="Sword", dice=[15, 1])
    assert fight.ash.dead


def test_the_last_stamina_still_buys_its_roll_and_then_the_turn_passes():
    fight = fighting(order="fixed")
    assert fight.ash.attack(fight.orc, weapon="Sword", stamina=10, dice=[2, 1])["success"]
    assert fight.waiting == ["Bea"]
    fight.ash.end_turn()
    assert not fight.ash.acting


def test_a_potion_after_collapsing_gives_no_second_turn():
    fight = fighting(order="sides")
    fight.ash.check(skill="stealth", stamina=10, dice=[5])
    fight.gm.adjust(fight.ash, stamina=3, reason="A potion")
    with fight.refuses("has had a turn"):
        fight.ash.take("Sword", dice=[2])


def test_an_npcs_bleeding_is_secret_when_its_hp_is():
    fight = fighting(enemy_hp="none")
    fight.gm.adjust(fight.orc, hp=0, reason="A fall")
    fight.orc.end_turn()
    assert fight.ash.reads() == "Orc ends the turn."
    assert fight.ash.card_of(fight.orc).marks == ()
