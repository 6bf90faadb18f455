import msgspec
import pytest

from characters.models import Enemy
from combat.models import Encounter
from tests.characters.factories import EnemyFactory
from tests.combat.gm.forms import Builder
from tests.combat.tables import foe, text_of

SET = "Set the trigger"


def press(table, **button):
    return Builder(table.gm, table.gm.browser.post(table.url + "triggers/", button))


def waiting(table):
    return table.gm.ok("get", "triggers/")["results"]


def test_a_second_phase_is_built_from_menus_and_fires(table):
    form, cherub = (EnemyFactory(owner=table.gm.user, data=foe(name)) for name in ("Orc Unbound", "Cherub"))
    builder = press(table, new="At half HP").press("Say something", when__who=table.orc)
    builder.press("Change form", steps__0__words="Enough!")
    builder.press("Bring someone in", steps__1__sheet=form.id, steps__1__targets=[table.orc])
    builder.press(SET, steps__2__sheet=cherub.id, steps__2__count="2")
    steps = [text_of(step) for step in builder.page.select(".trigger li")]
    assert steps == ["Say “Enough!”", "Change Orc to Orc Unbound", "Bring in Cherub ×2"]
    Enemy.objects.all().delete()
    table.gm.step("adjust", table.orc, hp=15)
    assert [one["name"] for one in table.ash.sees()["combatants"]][2:] == ["Orc Unbound", "Imp", "Cherub 1", "Cherub 2"]
    assert "Enough!" in table.ash.page()


def test_a_trigger_is_edited_in_place_and_removed(table):
    steps = [
        {"do": "adjust", "targets": [table.orc], "pool": "hp", "by": 3},
        {"do": "change_side", "targets": ["foes"]},
    ]
    id = table.gm.step("trigger", when={"type": "round", "every": 1}, steps=steps)["outcome"]["id"]
    press(table, edit=id).press(SET, when__every="2", name="Tide")
    (trigger,) = waiting(table)
    assert (trigger["id"], trigger["name"], trigger["when"]["every"], trigger["steps"]) == (id, "Tide", 2, steps)
    press(table, remove=id)
    assert waiting(table) == []
    assert "is gone" in press(table, edit=id).text


def test_an_unfinished_trigger_says_what_it_lacks_and_can_be_taken_up_again(table):
    builder = press(table, new="Every round").press(SET)
    assert ("at least one step" in builder.text, waiting(table)) == (True, [])
    assert "“Hazard” is not set yet" in text_of(table.gm.page("triggers/"))


def test_what_does_not_fit_is_not_saved_and_the_rest_is(table):
    builder = (
        press(table, new="Every round")
        .press("Bring someone in")
        .press("Save and check", steps__0__count="-4", name="Kept")
    )
    assert (builder.status, builder.form.select_one("[name='steps.0.count']")["value"]) == (400, "-4")
    assert builder.page.h1.text == "Kept"


def test_going_back_to_a_trigger_that_is_set_changes_it_and_adds_no_other(table):
    builder = press(table, new="A wind-up")
    address = builder.address
    builder.press(SET)
    Builder(table.gm, table.gm.browser.get(address)).press(SET, name="Megaflare")
    assert [each["name"] for each in waiting(table)] == ["Megaflare"]
    assert "Megaflare" in table.ash.page()


@pytest.mark.parametrize("ruleset", ["command-1.0", "aimhack", "duality"])
def test_every_step_on_offer_can_be_added_and_opened(set_table, ruleset):
    table = set_table(ruleset)
    table.add(msgspec.to_builtins(Encounter.objects.get().game.npcs.examples()[0]))
    table.gm.step("clock", name="Bell", size=2)
    builder = press(table, new="When a clock is full")
    labels = [text_of(each.span).removeprefix("+ ") for each in builder.form.select("[aria-label='Add a step'] button")]
    for label in labels:
        assert builder.press(label).status == 200, label
    assert f"{len(labels)} of 20" in builder.text


def test_a_request_for_a_roll_is_one_of_the_steps(table):
    table.gm.step("clock", name="Bell", size=1)
    press(table, new="When a clock is full").press("Ask for").press(SET)
    table.gm.step("clock", name="Bell", by=1)
    assert table.bea.step("check", dice=[8, 8])["outcome"]["success"]


def test_a_bestiary_enemy_carries_its_triggers_and_they_follow_a_renamed_summons(table):
    enemy = EnemyFactory(owner=table.gm.user, data=foe("Queen"))
    builder = Builder(table.gm, table.gm.browser.get(f"/bestiary/{enemy.id}/build/?page=forms"))
    builder.press("A new summons").press("Triggers", forms__0__hp="4").press("As the fight starts")
    builder.press("Bring someone in").press("Forms").press("Edit").press("Done", forms__0__name="Drone")
    table.gm.ok("post", "combatants/", {"enemy": enemy.id})
    drone = table.gm.sees()["combatants"][-1]
    assert (drone["name"], drone["pools"]["hp"]) == ("Drone", 4)


@pytest.mark.parametrize("undone", [False, True])
def test_one_who_is_no_longer_here_is_never_shown_as_an_id(table, undone):
    rat = table.add(foe("Rat"))
    builder = press(table, new="At half HP").press("Attack")
    builder.press("Save", when__who=rat, steps__0__targets=[rat], steps__0__source=rat)
    table.gm.step("undo") if undone else table.gm.step("dismiss", rat)
    builder.take(table.gm.browser.get(builder.address))
    assert rat not in builder.text
    assert ("someone who is not here" if undone else "Rat (who has left)") in builder.text
