"""Provisions, knock-out and revival."""

import pytest

from rules.command.books.book import Advancement, Book
from rules.command.commands import Essential
from tests.rules.command.fight.repertoire import CRUSH, HEAL, SCORCH, TWO_FACES, command, knowing


@pytest.mark.parametrize(
    ("name", "hp", "ip"),
    [("potion", 15, 9), ("hi-potion", 17, 8), ("mega-potion", 17, 7), ("elixir", 14, 6), ("megalixir", 14, 5)],
)
def test_what_each_healing_provision_gives_and_costs(fight, name, hp, ip):
    fight.bea.set(hp=10)
    fight.ash.use(name, fight.bea, dice=(2, 5))
    assert (fight.bea.hp, fight.ash.ip) == (hp, ip)


def test_one_provision_a_turn_and_only_with_the_ip(stage):
    fight = stage(ash={"ip": 2})
    with fight.refuses("costs 4 IP"):
        fight.ash.use("elixir", dice=(1, 1))
    fight.ash.use("potion", dice=(1, 1))
    with fight.refuses("One provision"):
        fight.ash.use("potion", dice=(1, 1))


def test_a_potion_serves_one(fight):
    with fight.refuses("only one target"):
        fight.ash.use("potion", fight.ash, fight.orc, dice=(1, 1))


def test_a_mega_ether_charges_everyone_named(stage):
    fight = stage(ash=knowing(CRUSH), bea=knowing(TWO_FACES))
    fight.ash.cool(CRUSH)
    fight.bea.cool(TWO_FACES)
    fight.ash.use("mega-ether", fight.ash, fight.bea, dice=(4, 1))
    assert (fight.ash.cooling, fight.bea.cooling) == ([], ["Two Faces"])


def test_a_custom_provision_takes_no_action_and_counts_as_its_essential(stage):
    fight = stage(ash={"provisions": (command("Smoke", None, Essential("dodge")),)})
    fight.ash.use("smoke", attack=fight.orc.strike(fight.ash, dice=(4, 1)), dice=(5, 1))
    assert (fight.ash.incoming, fight.ash.ip, fight.ash.turn.actions) == ([], 8, [])


def test_advancements_make_provisions_bigger_and_cheaper(stage):
    picks = (Advancement("provision_die", True), Advancement("key_item", True, name="Tea"))
    fight = stage(ash=Book("Ash", advancements=picks, provisions=(command("Tea", None, HEAL),)))
    fight.ash.set(hp=1)
    fight.ash.use("Tea", dice=(8, 1))
    assert (fight.ash.hp, fight.ash.ip) == (9, 10)


def test_the_fallen_lose_their_effects_and_keep_their_cooldowns(stage):
    fight = stage(ash=knowing(CRUSH))
    fight.ash.raise_guard(5)
    fight.ash.cool(CRUSH)
    fight.ash.give("regen")
    fight.ash.set(breach=3, hp=0)
    assert (fight.ash.has, fight.ash.card().marks, fight.ash.cooling) == (set(), (), ["Crush"])
    with fight.refuses("cannot be attacked"):
        fight.orc.strike(fight.ash, dice=(1, 1))


def test_falling_to_damage_over_time_skips_the_cooldown_roll(stage):
    fight = stage(ash=knowing(CRUSH, hp=3))
    fight.ash.cool(CRUSH)
    fight.ash.give("dot")
    fight.ash.end_turn()
    assert (fight.ash.down, fight.ash.acting) == (True, False)


@pytest.mark.parametrize(("revival", "hp"), [(True, 5), (False, 0)])
def test_healing_revives_only_where_the_table_allows(stage, revival, hp):
    fight = stage(revival=revival)
    fight.ash.set(hp=0)
    fight.bea.use("potion", fight.ash, dice=(5, 1))
    assert (fight.ash.hp, fight.ash.down, fight.bea.ip) == (hp, not hp, 9)


def test_phoenix_down_clears_conditions_and_the_rest_still_settle(stage):
    fight = stage(ash={"hp": 10}, orc=knowing(SCORCH))
    fight.bea.use("phoenix-down", fight.ash)
    fight.ash.give("zombie")
    fight.orc.cast(SCORCH, fight.ash, dice=(9, 9))
    fight.imp.strike(fight.ash, dice=(3, 1))
    fight.ash.settle(dice=(4, 1))
    assert (fight.ash.hp, fight.ash.has, fight.ash.acting) == (5, set(), True)


def test_phoenix_down_lasts_three_counted_turns(stage):
    fight = stage(duration=5)
    fight.ash.use("phoenix-down")
    for _ in range(4):
        assert fight.ash.has == {"phoenix-down"}
        fight.ash.end_turn()
    assert not fight.ash.has


def test_the_fallen_cannot_be_given_a_condition(fight):
    fight.ash.set(hp=0)
    with fight.refuses("hold no conditions"):
        fight.ash.give("regen")
    with fight.refuses("only healing"):
        fight.bea.use("phoenix-down", fight.ash)


@pytest.mark.parametrize(("name", "cooling"), [("mega-ether", []), ("megalixir", []), ("ether", ["Crush"])])
def test_whether_a_provision_for_an_ally_charges_its_user_too(stage, name, cooling):
    fight = stage(ash=knowing(CRUSH))
    fight.ash.cool(CRUSH)
    fight.ash.set(hp=10)
    fight.ash.use(name, fight.bea, dice=(3, 1))
    assert (fight.ash.cooling, fight.ash.hp) == (cooling, 10)


def test_the_gms_zero_is_no_blow_for_a_phoenix_down_to_answer(fight):
    fight.ash.use("phoenix-down")
    fight.ash.set(hp=0)
    assert fight.ash.down


def test_zombie_does_not_spoil_the_phoenix_down_that_it_sets_off(fight):
    fight.ash.use("phoenix-down")
    fight.ash.end_turn()
    fight.ash.set(hp=1)
    fight.ash.give("zombie")
    fight.ash.use("potion", dice=(5, 1, 3, 1))
    assert (fight.ash.hp, fight.ash.has) == (7, set())
