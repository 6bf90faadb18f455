"""The turn page's options."""

from rules.command.books.book import Book
from tests.rules.command.fight.repertoire import BLINK, CRUSH, knowing


def labels(one):
    return [option.label for option in one.options()]


def test_one_who_must_settle_sees_only_reactions(stage):
    fight = stage(ash=knowing(BLINK, CRUSH))
    attack = fight.orc.strike(fight.ash, dice=(5, 1))
    fight.imp.strike(fight.bea, dice=(5, 1))
    assert labels(fight.ash) == ["Dodge", "Ask for Cover", "Settle", "Blink", "Cover Bea", "End turn"]
    assert (fight.ash.option("Dodge").answers, fight.ash.option("Settle").odds) == (attack, "Costs 5 HP")


def test_out_of_turn_there_is_only_a_call_for_cover(stage):
    fight = stage(order="sides", orc={"npc": False})
    fight.ash.strike(fight.orc, dice=(5, 1))
    assert labels(fight.orc) == ["Ask for Cover", "End turn"]
    assert fight.orc.option("End turn").reason == "It is not Orc's turn."


def test_a_side_of_npcs_has_nobody_to_ask_for_cover(fight):
    fight.ash.strike(fight.orc, dice=(5, 1))
    assert "Ask for Cover" not in labels(fight.orc)


def test_a_greyed_option_says_what_its_refusal_would(fight):
    fight.ash.strike(fight.orc, dice=(1, 1))
    with fight.refuses(fight.ash.option("Breach").reason):
        fight.ash.breach(dice=(1, 1))


def test_defaults_stay_on_the_last_target_and_heal_the_most_hurt(fight):
    fight.ash.strike(fight.imp, dice=(1, 1))
    fight.bea.set(hp=3)
    assert fight.ash.option("Raid").as_offered().targets == ("imp",)
    assert fight.ash.option("Potion").as_offered().targets == ("bea",)


def test_downtime_offers_provisions_and_the_deck(stage):
    fight = stage(start=False, ash=Book("Ash", commands=(CRUSH,), deck=("Crush",)))
    assert {"Potion", "Tent", "Change deck"} <= set(labels(fight.ash))
    assert "Strike" not in labels(fight.ash)


def main(one):
    return [option.label for option in one.options() if option.weight == "main"]


def test_only_the_next_thing_to_press_stands_out(fight):
    own, allys = fight.orc.strike(fight.ash, dice=(5, 1)), fight.imp.strike(fight.bea, dice=(5, 1))
    fight.ash.dodge(own, dice=(1, 1))
    fight.ash.cover(allys, dice=(1, 1))
    assert main(fight.ash) == ["Settle"]
    fight.ash.settle()
    assert (main(fight.ash), main(fight.bea)) == (["End turn"], [])


def test_an_option_says_what_it_does(stage):
    fight = stage(ash=knowing(CRUSH))
    assert fight.ash.option("Guard").detail == "Soak up damage next turn."
    assert fight.ash.option("Crush").detail == "Roll STR: deal HR + 4 damage to one enemy."
    assert fight.ash.option("Charge").odds == "Nothing to Charge"
    fight.orc.strike(fight.bea, dice=(5, 1))
    assert fight.bea.option("Dodge").odds == "75% to avoid it"


def test_cover_comes_first_only_for_an_ally_who_asks(fight):
    fight.orc.strike(fight.bea, dice=(5, 1))
    assert labels(fight.ash)[0] == "Strike"
    fight.bea.ask_cover()
    assert labels(fight.ash)[0] == "Cover Bea"


def test_a_remembered_menu_follows_the_sheet_as_well_as_the_state(stage):
    assert "Crush" not in labels(stage().ash)
    assert "Crush" in labels(stage(ash=knowing(CRUSH)).ash)
