"""A post's short lines, folded runs, and the posts that stand in the turn panel."""

from combat.models import Member
from tests.combat.automation.clockwork import heroes_pass
from tests.combat.tables import foe, text_of


def short_lines(person, post):
    return [text_of(line) for line in person.soup().select(f"#p-{post} .short")]


def test_a_post_has_its_prose_and_then_one_line_for_each_action(table):
    table.ash.step("command", table.orc, name="Flare", dice=[8, 5])
    table.ash.step("guard", dice=[6, 2])
    post = table.ash.step("end_turn", text="Burn.")["post"]
    assert short_lines(table.bea, post)[:2] == [
        "Flare → Orc: 10 Fire, Damage over time entered dice",
        "Guard: blocks 6 entered dice",
    ]
    drawn = table.bea.soup().select_one(f"#p-{post}")
    assert drawn.select_one(".prose + details:not([open]) .sum").text == "8 HR + 2 = 10"
    assert table.bea.log()[-3]["summary"] == [{"text": "Flare → Orc: 10 Fire, Damage over time", "by": "Ash"}]
    assert table.bea.soup(f"p/{post}/").select(".actions[open] .die")


def test_what_was_undone_is_struck_through_and_is_not_what_just_happened(table):
    post = table.ash.step("guard")["post"]
    table.ash.step("strike", table.orc)
    table.gm.step("undo")
    page = table.bea.soup()
    assert [text_of(line).split(":")[0] for line in page.select(f"#p-{post} .short s")] == ["Strike → Orc"]
    assert "Strike →" not in text_of(page.select_one("#glance"))


def test_a_turn_with_nothing_but_its_end_still_has_a_line(table):
    assert short_lines(table.bea, table.ash.step("end_turn")["post"]) == ["Ash ends the turn."]


def test_runs_of_joins_and_adjustments_fold_and_a_knock_out_does_not(table):
    table.add(foe("Lurker"), hidden=True)
    for hp in (20, 10):
        table.gm.step("adjust", table.ash.id, hp=hp)
    table.add(foe("Rat"))
    fall = table.gm.step("adjust", table.orc, hp=0)["post"]
    table.bea.ok("put", "read/", {"seq": table.bea.sees()["seq"]})
    page = table.bea.soup()
    assert [text_of(each) for each in page.select(".run > summary")] == [
        "2 adjustments to Ash · Rat joined",
        "Ash, Bea and 2 more joined",
    ]
    assert page.select_one(f"#log > #p-{fall}")
    assert text_of(table.gm.soup().select_one(".run > summary")) == "Lurker and Rat joined · 2 adjustments to Ash"


def test_the_editor_stands_under_the_newest_story_by_someone_else(table):
    table.gm.step("post", text="The bridge groans.")
    table.ash.step("post", text="Ash runs.")
    table.bea.step("post", text="Back in five.", talk=True)
    table.gm.step("post", text="For Bea alone.", to=[table.bea.id])
    answered = [text_of(each.soup().select_one("#answered .prose")) for each in (table.ash, table.bea)]
    assert answered == ["The bridge groans.", "For Bea alone."]
    assert text_of(table.ash.soup().select_one("#glance .prose")) == "Ash runs."


def test_a_glance_keeps_a_spoiler_shut(table):
    table.gm.step("post", text="[spoiler]The orc is a prince.\n\nSo is the imp.[/spoiler]")
    prose = table.ash.soup().select_one("#glance .prose")
    assert "So is the imp." in prose.select_one("details:not([open])").extract().text
    assert text_of(prose) == ""


def test_copy_stays_at_hand_until_the_next_turn_begins(table):
    assert "Copy my post" not in table.ash.page()
    heroes_pass(table)
    for number in range(25):
        table.gm.step("post", text=f"Tale {number}.")
    assert table.ash.soup().select("#menu #after-turn [data-copy-from]")
    for id in (table.orc, table.imp):
        table.gm.step("end_turn", actor=id)
    assert table.ash.soup().select("#closing #after-turn [data-copy-from]")
    table.ash.step("guard")
    assert "Copy my post" not in table.ash.page()


def test_target_lists_show_as_much_hp_as_the_reader_may_know(table):
    table.gm.step("adjust", table.orc, hp=13)
    table.gm.step("adjust", table.bea.id, hp=7)
    shown = {text_of(each.parent).split(" HP")[0] for each in table.ash.soup().select(".pick b")}
    assert shown == {"Orc Bloodied", "Imp Unhurt", "Ash 30/30", "Bea 7/30"}


def test_a_member_with_no_character_can_talk_and_do_no_more(table):
    guest = table.person("cedar")
    Member.objects.create(encounter_id=table.id, user=guest.user)
    assert guest.press("Talk out of character", text="Room for one more?").status_code == 302
    assert (table.ash.log()[-1]["by"], table.ash.log()[-1]["text"]) == ("cedar", "Room for one more?")
    assert "which combatant" in guest.refused("post", text="The roof falls in.")
    table.gm.ok("patch", "", {"public": True})
    onlooker = table.person("elm")
    assert not onlooker.soup().select("#turn")
    onlooker.refused("post", talk=True, text="Hello", status=403)
