from combat.models import Step
from tests.combat.tables import foe, text_of


def test_a_turn_is_one_post_however_it_interleaves(table):
    first = table.ash.step("strike", table.orc, dice=[7, 3])
    other = table.bea.step("guard", dice=[2, 2])
    last = table.ash.step("end_turn", text="She *lunges*.")
    assert first["post"] == last["post"] != other["post"]
    page = table.bea.page()
    assert page.index(f'id="p-{last["post"]}"') < page.index(f'id="p-{other["post"]}"')
    assert "She <em>lunges</em>." in page


def test_the_page_plays_a_turn_with_scripts_off(table):
    assert table.ash.press("Strike").status_code == 302
    assert table.ash.press("End turn", text="Done.").status_code == 302
    assert len(table.gm.combatant(table.orc)["incoming"]) == 1
    assert table.ash.sees()["waiting_on"] == [table.bea.id]


def test_prose_in_the_box_outlives_an_action_and_is_not_posted_by_it(table):
    assert "Half a thought" in table.ash.press("Guard", text="Half a thought").text
    assert not any(step["text"] for step in table.ash.log())


def test_a_refused_form_keeps_what_was_typed(table):
    answer = table.ash.press("Free roll", notation="4d6k3", text="My long post")
    assert answer.status_code == 400
    assert all(words in answer.text for words in ("Write kh or kl", 'value="4d6k3"', "My long post"))


def test_a_double_click_takes_one_step(table):
    form = table.ash.form("Free roll", notation="d20")
    assert [table.ash.browser.post(table.url, form).status_code for _ in range(2)] == [302, 302]
    assert Step.objects.filter(do="free_roll").count() == 1


def test_a_repeated_key_gives_the_first_answer_to_that_user_only(table):
    def end(person):
        return person.ok("post", "steps/", {"do": "end_turn", "actor": person.id}, headers={"Idempotency-Key": "k"})

    first = end(table.ash)
    assert end(table.ash) == first
    assert end(table.bea) != first
    assert Step.objects.filter(do="end_turn").count() == 2


def test_a_step_is_stale_only_if_something_came_in_at_its_actor(table):
    table.gm.step("configure", settings={"order": "free"})
    ash, bea = table.ash.form("End turn", text="Keep me"), table.bea.form("End turn")
    table.gm.step("strike", table.ash.id, actor=table.orc)
    stale = table.ash.browser.post(table.url, ash)
    assert stale.status_code == 409
    assert "Keep me" in stale.text
    assert table.bea.browser.post(table.url, bea).status_code == 302


def test_entered_faces_are_read_as_people_type_them_and_labelled(table):
    table.ash.press("Strike", dice="[7, 3]", link="https://forum.example/roll/1")
    step = table.bea.log()[-1]
    assert (step["source"], step["link"]) == ("entered", "https://forum.example/roll/1")
    assert "entered dice" in table.bea.page()
    assert "not a die" in table.bea.press("Strike", dice="seven 3").text


def test_by_default_only_the_gm_enters_faces(table):
    table.gm.step("configure", settings={})
    assert "Only the GM" in table.ash.refused("strike", table.orc, dice=[10, 10])
    table.gm.step("strike", table.orc, actor=table.ash.id, dice=[10, 10])
    assert (table.ash.log()[-1]["by"], table.ash.log()[-1]["name"]) == ("keeper", "Ash")


def test_a_link_must_be_a_web_address(table):
    assert "web address" in table.ash.refused("guard", dice=[1, 1], link="javascript:alert(1)")


def test_nobody_acts_for_another_or_takes_the_gms_steps(table):
    table.ash.refused("guard", actor=table.bea.id, status=403)
    table.ash.refused("guard", actor=table.orc, status=403)
    table.ash.refused("adjust", table.ash.id, hp=30, reason="Why not", status=403)
    table.ash.refused("undo", status=403)


def test_a_post_past_the_limit_is_refused_by_name(table):
    table.ash.step("post", text="x" * 50_000)
    assert "50,000" in table.ash.refused("post", text="x" * 50_001)
    assert "Write something" in table.ash.refused("post", text=" ")


def test_the_page_says_what_changed_since_your_turn(table):
    table.ash.step("end_turn")
    table.gm.step("adjust", table.ash.id, hp=21, condition="slow", turns=2, reason="Mud")
    page = table.ash.page()
    assert "HP went from 30 to 21 and Slow began" in page
    assert "New since you last read" in page


def test_the_gm_is_shown_the_enemy_who_is_up(table):
    table.add(foe("Rat"))
    assert "The GM's menu" in table.gm.page()
    table.ash.step("end_turn")
    table.bea.step("end_turn")
    assert "Orc's turn" in text_of(table.gm.page())
    assert "Imp's turn" in text_of(table.gm.press("End turn", htmx=True).text)
