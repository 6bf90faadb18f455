"""Between fights, and the steps that take no turn."""

from msgspec.structs import replace

from rules.command.books.book import Advancement, Book
from rules.common.intents import Refit
from rules.common.state import GM
from tests.rules.command.fight.repertoire import BALM, CRUSH, FAMILIAR, HARM, SCORCH, TWO_FACES, command, knowing
from tests.rules.command.fight.table import PLAYER

BOOK = Book("Ash", commands=(CRUSH, SCORCH, TWO_FACES), deck=("Crush", "Scorch"), marks=("light",))


def test_only_hp_ip_and_cooldowns_outlast_a_fight(stage):
    fight = stage(ash=knowing(FAMILIAR))
    fight.ash.set(hp=10, guard=4, breach=2)
    fight.ash.cast(FAMILIAR)
    fight.ash.use("potion", dice=(1, 1))
    fight.orc.strike(fight.ash, dice=(4, 4))
    fight.step("end_fight")
    card = fight.ash.card()
    assert (fight.ash.hp, fight.ash.ip, fight.ash.cooling) == (11, 9, ["Familiar"])
    assert card.conditions == card.marks == card.incoming == ()


def test_downtime_allows_any_number_of_provisions_and_no_actions(stage):
    fight = stage(start=False, ash={"provisions": (command("Bomb", None, HARM),)})
    fight.ash.use("potion", dice=(1, 1))
    fight.ash.use("potion", dice=(1, 1))
    with fight.refuses("only of use in a fight"):
        fight.ash.use("Bomb", fight.orc, dice=(1, 1))
    with fight.refuses("No fight"):
        fight.ash.charge(dice=(1, 1))


def test_a_tent_serves_each_at_their_own_second_downtime_post(stage):
    fight = stage(start=False, bea=knowing(CRUSH))
    fight.bea.set(hp=0)
    fight.bea.cool(CRUSH)
    fight.ash.use("tent", fight.ash, fight.bea)
    fight.bea.post()
    fight.bea.post(talk=True)
    assert fight.bea.down
    fight.bea.post()
    assert (fight.bea.hp, fight.bea.cooling, fight.ash.ip, fight.ash.tents) == (10, [], 5, [2])


def test_a_tent_is_not_for_fights(fight):
    with fight.refuses("between fights"):
        fight.ash.use("tent")


def test_a_deck_changes_in_downtime_within_its_slots(stage):
    fight = stage(start=False, ash=BOOK)
    with fight.refuses("3 slots"):
        fight.ash.do("deck", commands=["Crush", "Two Faces"])
    fight.ash.do("deck", commands=["two faces"])
    fight.step("start_fight")
    with fight.refuses("not in the deck"):
        fight.ash.cast(CRUSH, fight.orc, dice=(1, 1))
    with fight.refuses("between fights"):
        fight.ash.do("deck", commands=["Crush"])


def test_mirage_commands_fill_the_extra_deck(stage):
    fight = stage("1.3", start=False, ash=replace(BOOK, commands=(*BOOK.commands, replace(BALM, mirage=True))))
    fight.ash.do("deck", commands=["Crush", "Scorch", "Balm"])
    assert len(fight.ash.card().commands) == 3


def test_a_newer_book_keeps_the_damage_taken(stage):
    fight = stage(start=False, ash=BOOK)
    fight.ash.set(hp=20)
    fight.ash.cool(CRUSH, SCORCH)
    fight.scene.sheets["newer"] = Book("Ash", advancements=(Advancement("hp"),), commands=(CRUSH,), deck=("Crush",))
    fight.play(Refit(actor="ash", sheet="newer"), GM)
    assert (fight.ash.hp, fight.ash.cooling) == (25, ["Crush"])


def test_an_invoked_mark_waits_for_the_gm(stage):
    fight = stage(ash=BOOK)
    fight.ash.invoke(name="The Light", request="Is the door warded?")
    assert (fight.last.outcome, fight.ash.option("Invoke a Mark").group) == ({"for_gm": True}, "More")
    assert fight.game.fights.waits_on_gm(fight.scene.state)
    fight.step("answer_mark", fight.ash, answer="It is.")
    assert fight.log(PLAYER) == "The GM answers Ash's call on The Light: It is."
    assert not fight.game.fights.waits_on_gm(fight.scene.state)


def test_marks_are_not_invoked_in_early_editions(stage):
    fight = stage("1.1", ash=BOOK)
    with fight.refuses("cannot be invoked"):
        fight.ash.invoke(name="light")


def test_the_gm_readies_a_command_and_drops_an_attack(stage):
    fight = stage(orc=knowing(CRUSH))
    fight.step("drop_attack", attack=fight.orc.cast(CRUSH, fight.ash, dice=(1, 1)), reason="A slip")
    fight.step("ready_command", name="orc/Crush")
    assert (fight.ash.incoming, fight.orc.cooling) == ([], [])
