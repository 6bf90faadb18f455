import pytest

from tests.combat.automation.clockwork import heroes_pass, hours_from_now


def hours_left(table, combatant):
    return hours_from_now(table.gm.ok("get", "deadline/")["due"][combatant])


def test_a_combatant_that_is_handed_over_has_its_whole_time(table, clock):
    table.gm.ok("put", "deadline/", {"hours": 24})
    heroes_pass(table)
    clock.wait(100)
    table.gm.ok("put", f"combatants/{table.orc}/player/", {"user": "alder"})
    assert hours_left(table, table.orc) == 24
    clock.wait(2)
    table.gm.ok("put", f"combatants/{table.orc}/player/", {"user": "alder"})
    assert hours_left(table, table.orc) == 22


def test_so_has_one_whose_player_leaves_and_nobody_else_gains(table, clock):
    table.gm.ok("put", "deadline/", {"hours": 24, "times_gm": True})
    clock.wait(18)
    table.ash.ok("delete", "members/alder/")
    assert (hours_left(table, table.ash.id), hours_left(table, table.bea.id)) == (24, 6)


def form_of(table):
    boxes = table.gm.soup("deadline/").select("[name=hours], [name=reminder]")
    return {box["name"]: box.get("value", "") for box in boxes}


@pytest.mark.parametrize(
    ("given", "typed", "kept"), [(None, "6", [6, 1.5]), (None, "1,5", [1.5, 0.375]), (2, "6", [6, 2])]
)
def test_a_reminder_follows_the_hours_unless_it_was_typed(table, given, typed, kept):
    table.gm.ok("put", "deadline/", {"hours": 48, "reminder": given})
    assert table.gm.browser.post(table.url + "deadline/", form_of(table) | {"hours": typed}).status_code == 302
    terms = table.gm.ok("get", "deadline/")["deadline"]
    assert [terms["hours"], terms["reminder"]] == kept


def test_terms_that_a_program_reads_can_be_sent_back_with_fewer_hours(table):
    terms = table.gm.ok("put", "deadline/", {"hours": 48})["deadline"]
    assert table.gm.ok("put", "deadline/", terms | {"hours": 6})["deadline"]["reminder"] == 1.5


def test_a_fight_that_is_reopened_from_the_archive_gives_its_whole_time(table, clock):
    table.gm.ok("put", "deadline/", {"hours": 24})
    clock.wait(20)
    table.gm.ok("patch", "", {"archived": True})
    clock.wait(500)
    table.gm.ok("patch", "", {"archived": False})
    clock.wait()
    assert hours_left(table, table.ash.id) == 24
