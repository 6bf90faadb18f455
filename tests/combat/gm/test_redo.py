from accounts.drafts.store import see_draft
from combat.models import Encounter


def state(table):
    return Encounter.objects.get(id=table.id).state


def undone(table):
    return [step["do"] for step in table.bea.log() if step["undone"]]


def test_redo_walks_forward_as_undo_walked_back(table):
    table.ash.step("strike", table.orc, dice=[7, 3])
    struck = state(table)
    table.ash.step("guard", dice=[5, 1])
    guarded = state(table)
    table.gm.step("undo")
    table.gm.step("undo")
    table.bea.step("post", text="One too many?", talk=True)
    table.gm.step("redo")
    assert (state(table), undone(table)) == (struck, ["guard", "undo"])
    table.gm.step("redo")
    assert (state(table), undone(table)) == (guarded, ["undo", "undo"])
    assert "nothing to redo" in table.gm.refused("redo")
    table.gm.step("undo")
    assert state(table) == struck


def test_a_new_step_ends_the_chance_to_redo_even_if_it_is_undone(table):
    table.ash.step("strike", table.orc, dice=[7, 3])
    table.gm.step("undo")
    table.bea.step("guard", dice=[5, 1])
    assert "nothing to redo" in table.gm.refused("redo")
    table.gm.step("undo")
    table.gm.step("redo")
    assert "nothing to redo" in table.gm.refused("redo")


def test_only_the_gm_redoes(table):
    table.gm.step("undo")
    table.ash.refused("redo", status=403)


def test_a_redone_turn_goes_on_in_its_post(table):
    post = table.ash.step("strike", table.orc, dice=[7, 3])["post"]
    table.gm.step("undo")
    table.gm.step("redo")
    assert table.ash.step("end_turn")["post"] == post


def test_redone_prose_leaves_its_authors_box_and_what_they_added_stays(table):
    table.ash.step("end_turn", text="Ash waits.")
    table.gm.step("undo")
    draft = see_draft(table.ash.user, table.url)
    table.ash.api.put("/api/drafts/", {"key": table.url, "text": "Ash waits.\n\nNext time.", "version": draft.version})
    table.gm.step("redo")
    assert see_draft(table.ash.user, table.url).text == "Next time."


def test_the_page_redoes_a_whole_post_once(table):
    table.ash.step("strike", table.orc, dice=[7, 3])
    table.ash.step("end_turn")
    played = state(table)
    table.gm.step("undo", post=True)
    table.gm.step("undo")
    table.gm.step("redo")
    form = table.gm.soup("mend/").select_one("form:has([value=redo])")
    assert "Ash ends the turn." in form.text
    sent = {"do": "redo", "seq": form.select_one("[name=seq]")["value"]}
    assert [table.gm.browser.post(table.url + "mend/", sent).status_code for _ in range(2)] == [302, 400]
    assert state(table) == played
    assert "Ash ends the turn" not in "".join(struck.text for struck in table.bea.soup().select("s"))


def test_a_secret_step_is_redone_in_secret(table):
    lurker = table.add({"name": "Lurker"}, hidden=True)
    seen = table.ash.sees(), table.ash.log()
    table.gm.step("adjust", lurker, hp=3)
    table.gm.step("undo")
    table.gm.step("redo")
    assert (table.ash.sees(), table.ash.log()) == seen


def test_a_turn_that_is_cut_short_again_can_still_get_its_prose(table):
    post = table.ash.step("strike", table.orc)["post"]
    for do in ("end_fight", "undo", "redo"):
        table.gm.step(do)
    assert table.ash.step("post", text="Ash lowers her blade.", turn=True)["post"] == post
