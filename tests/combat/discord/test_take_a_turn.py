import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from accounts.drafts.store import see_draft
from accounts.roles import suspend
from combat.discord.models import StoredScreen
from combat.forum.models import FreeRoll
from combat.models import Step
from core import limits
from tests.accounts.notices.discord_limits import controls
from tests.combat.discord.players import Player, post_signed
from tests.combat.tables import foe, hero

PRIVATE = 64


def done(person):
    return [step["do"] for step in person.log() if step["actor"] == person.id and step["do"] != "join"]


def test_only_what_discord_has_just_signed_is_believed(bot, settings):
    ping = {"type": 1}
    assert post_signed(ping).json() == ping
    refused = [post_signed(ping, Ed25519PrivateKey.generate()), post_signed(ping, age=600), post_signed(ping, age=-600)]
    settings.DISCORD_PUBLIC_KEY = ""
    assert [answer.status_code for answer in (*refused, post_signed(ping))] == [401] * 4


@pytest.mark.parametrize("body", [[], {"type": 2}, {"type": 99, "user": {"id": "1"}}, {"type": 2, "user": {"id": "x"}}])
def test_what_is_no_interaction_is_refused(bot, body):
    assert post_signed(body).status_code == 400


def test_a_strike_a_guard_and_prose_take_four_presses_and_a_dialog(table, ash):
    ash.command("turn")
    assert "Your turn" in ash.text and "HP 30/30" in ash.text and ash.find("Strike · Damage")
    ash.press("Strike", "Imp", "Guard", "End turn").write("She *lunges*.", "And waits.")
    *_, strike, _, end = table.ash.log()
    assert done(table.ash) == ["strike", "guard", "end_turn"] and "Imp" in str(strike["lines"])
    assert end["text"] == "She *lunges*.\n\nAnd waits." and "Waiting on Bea" in ash.text
    assert all(answer["data"].get("flags", PRIVATE) & PRIVATE for answer in ash.answers)


def test_what_is_incoming_shows_with_its_answers_and_their_odds(table, ash):
    table.ash.step("end_turn")
    table.bea.step("end_turn")
    table.gm.step("strike", table.ash.id, actor=table.orc, dice=[5, 2])
    for actor in (table.orc, table.imp):
        table.gm.step("end_turn", actor=actor)
    assert "Incoming: " in ash.command("turn").text
    assert any(label.startswith("Dodge") and "% to avoid" in label for label, _ in ash.presses())
    assert "HP 25/30" in ash.press("Settle").text


def test_a_repeated_press_or_dialog_does_nothing_twice(table, ash):
    for act in (
        lambda: ash.press("Guard"),
        lambda: ash.press("Post").write("Hm."),
        lambda: ash.press("End turn").write(),
    ):
        ash.command("turn")
        act()
        assert "already" in ash.send(ash.sent).text
    assert done(table.ash) == ["guard", "post", "end_turn"] and not see_draft(table.ash.user, table.url).text


def test_two_ways_from_one_menu_make_one_strike(table, ash):
    menu = ash.command("turn").message
    at_orc = ash.press("Strike").find("Orc")
    ash.message = menu
    ash.press("Strike", "Imp")
    assert "already" in ash.send(ash.interaction(3, at_orc)).text and done(table.ash) == ["strike"]


def next_round(table):
    for person, actor in [
        (table.ash, table.ash.id),
        (table.bea, table.bea.id),
        (table.gm, table.orc),
        (table.gm, table.imp),
    ]:
        person.step("end_turn", actor=actor)


def test_last_rounds_menu_spends_nothing_of_this_round(table, ash):
    ash.command("turn")
    next_round(table)
    assert "out of date" in ash.press("Guard").text and done(table.ash) == ["end_turn"]
    ash.press("Guard")
    assert done(table.ash) == ["end_turn", "guard"]


def test_a_target_that_has_gone_is_not_swapped_for_another(table, ash):
    ash.command("turn").press("Strike")
    table.gm.step("hide", table.orc)
    assert "no longer be chosen" in ash.press("Orc").text and done(table.ash) == []


@pytest.mark.parametrize("mishap", [next_round, lambda table: StoredScreen.objects.all().delete()])
def test_prose_that_cannot_be_posted_is_kept_and_offered_again(table, ash, mishap):
    ash.command("turn").press("End turn")
    mishap(table)
    assert "kept as a draft" in ash.write("An hour's work.").text
    ash.command("turn").press("End turn").write()
    assert table.ash.log()[-1]["text"] == "An hour's work." and not see_draft(table.ash.user, table.url).text


def test_kept_prose_that_filled_both_boxes_is_offered_in_both(table, ash):
    boxes = ["First.\n\n" + "a" * 3_900, "b" * 500]
    ash.command("turn").press("End turn")
    next_round(table)
    ash.write(*boxes).command("turn").press("End turn").write()
    assert table.ash.log()[-1]["text"] == "\n\n".join(boxes) and not see_draft(table.ash.user, table.url).text


def test_prose_for_a_turn_that_the_gm_cut_short_joins_it(table, ash):
    ash.command("turn").press("Guard", "End turn")
    table.gm.step("end_turn", actor=table.ash.id)
    ash.write("Too late?")
    assert Step.objects.get(text="Too late?").post.steps.filter(do="guard").exists()


def test_someone_elses_press_does_nothing_and_leaves_their_menu(table, ash, gm):
    gm.message = ash.command("turn").message
    assert "someone else's" in gm.press("Guard").text and gm.answers[-1]["type"] == 4 and done(table.ash) == []


def test_someone_who_was_removed_or_suspended_can_do_nothing(table, ash, bea):
    ash.command("turn")
    table.gm.ok("delete", "members/alder/")
    suspend(table.bea.user)
    assert "not a member" in ash.press("Guard").text and "suspended" in bea.command("turn").text


def test_typed_answers_and_flags_survive_a_refusal(table, ash):
    ash.command("turn").press("More choices for Free roll", "Secret", "Yes", "Free roll").write("2dx", "Luck")
    assert "Luck" in ash.text and done(table.ash) == []
    ash.press("Free roll").write("2d6")
    assert done(table.ash) == ["free_roll"] and "Luck" in ash.text and "Luck" not in str(table.bea.log())


def test_a_whisper_keeps_its_listeners_across_pages(table, ash):
    for number in range(30):
        last = table.add(foe(f"Rat {number}"))
    ash.command("turn").press("Whisper", "Bea", "Next page", "Rat 29", "Whisper").write("Psst.")
    assert set(Step.objects.get(text="Psst.").audience.split()) == {table.ash.id, table.bea.id, last}


def test_turn_finds_the_one_that_waits_and_asks_when_several_do(table, ash, set_table):
    made = table.gm.api.post("/api/encounters/", {"title": "The Mill", "ruleset": table.ruleset}).json()
    path = f"/api/encounters/{made['id']}/"
    table.ash.api.post(f"{path}combatants/", {"book": table.ash.book.id, "invite": made["invite"]})
    table.gm.api.post(f"{path}combatants/", {"sheet": foe("Rat"), "side": "foes"})
    assert "The Ford" in ash.command("turn").text
    table.gm.api.post(f"{path}steps/", {"do": "start_fight"})
    assert "The Mill" in ash.command("turn").press("The Mill").text
    ash.command("post", text="Here.").press("The Mill")
    assert Step.objects.get(text="Here.").encounter_id == made["id"]


def test_post_writes_as_the_character_or_for_the_gm_as_narration(table, ash, gm):
    ash.command("post", text="@everyone hail").send(ash.sent)
    gm.command("post").write("Rain falls.")
    assert [(step["name"], step["text"]) for step in table.bea.log()[-2:]] == [
        ("Ash", "@everyone hail"),
        ("", "Rain falls."),
    ]


def test_a_stand_in_posts_as_their_own_character(table, bea):
    table.ash.ok("put", f"combatants/{table.ash.id}/stand-in/", {"user": "birch"})
    bea.command("post", text="Mine.")
    assert Step.objects.get(text="Mine.").actor == table.bea.id


def test_roll_is_free_outside_the_encounters_channel_and_logged_inside_it(table, ash, gm, catch_up):
    ash.command("roll", dice="2d6 + 1", **{"for": "luck"}).send(ash.sent)
    assert FreeRoll.objects.get().id in ash.text and not ash.message["flags"] & PRIVATE
    assert ash.command("roll", dice="2d6k1").message["flags"] & PRIVATE and "kh" in ash.text
    gm.command("bind")
    catch_up()
    ash.command("roll", dice="d20").send(ash.sent)
    assert done(table.ash) == ["free_roll"]


def test_check_answers_the_gms_request_once(table, ash):
    assert "no check" in ash.command("check").text
    for stat in ("agl", "str"):
        table.gm.step("ask", table.ash.id, stat=stat, difficulty=5)
    ash.command("check")
    assert "already" in ash.send(ash.sent).text and done(table.ash) == ["check"]


def test_the_board_is_what_its_viewer_may_see(table, ash, gm):
    table.add(foe("Lurker"), hidden=True)
    table.gm.step("clock", name="Flood", size=6, by=2)
    table.gm.step("adjust", table.orc, tag="Soaked")
    assert "Lurker" in gm.command("board").text and "Lurker" not in ash.command("board").text
    assert "**Orc** HP Unhurt" in ash.text and "Flood" in ash.text and "Soaked" in ash.text


def test_the_gm_accepts_the_batch_once(table, gm):
    table.ash.step("end_turn")
    table.bea.step("end_turn")
    assert "**Orc**: Strike" in gm.command("turn").press("Suggested turns").text
    gm.press("Accept with prose").write("They charge.")
    assert "already" in gm.send(gm.sent).text and table.gm.sees()["round"] == 2
    assert Step.objects.get(text="They charge.").post.steps.filter(do="end_turn").count() == 2


def test_the_gm_nudges_and_undoes_only_the_step_that_was_shown(table, gm, ash, told):
    assert "You nudged Ash" in gm.command("nudge").press("Ash").text and "nudges you" in told(table.ash)[-1]
    table.ash.step("guard")
    gm.command("undo")
    table.bea.step("guard")
    assert "not the latest" in gm.press("Undo this step").text
    gm.press("Undo", "Undo this step").send(gm.sent)
    assert list(Step.objects.exclude(undone_by=None).values_list("actor", flat=True)) == [table.bea.id]
    assert all("no encounter" in ash.command(name).text for name in ("undo", "nudge", "bind"))


def test_the_gm_plays_anyone(table, gm):
    gm.command("turn").press("Play someone else", "Bea", "Guard")
    assert (table.gm.log()[-1]["name"], table.gm.log()[-1]["by"]) == ("Bea", "keeper")


def test_presses_are_counted_by_the_person_and_not_by_discords_address(ash, bea, settings, monkeypatch):
    settings.RATE_LIMITS = True
    monkeypatch.setattr(limits, "WRITES_A_MINUTE", 1)
    monkeypatch.setattr(limits.Limits, "tally", limits.Tally())
    assert "too many" in ash.command("turn").command("turn").text and "Your turn" in bea.command("turn").text


def test_a_hundred_long_names_fit_every_menu_and_message(bot, set_table, channel, catch_up):
    table, names = set_table(), [f"{number:02} *@everyone* 🐉".ljust(100, "_") for number in range(100)]
    table.gm.ok("patch", "", {"title": names[0]})
    person = table.person("alder")
    person.join(hero(names[0]))
    for name in names[1:]:
        last = table.add(foe(name))
    player, gm = Player(person.user), Player(table.gm.user)
    gm.command("bind").command("turn").press("Start the fight")
    player.command("turn").press("Strike").page_to("99").press("99", "End turn").write("🐉*" * 1_300, "*" * 4_000)
    assert table.gm.combatant(last)["incoming"]
    pages = [player.command("board").text]
    while "**99 " not in pages[-1]:
        pages.append(player.press("Next page").text)
    assert all(f"**{number:02} " in "".join(pages) for number in range(100))
    gm.command("turn").press("Play someone else").page_to("99").press("99", "Suggested turns", "Accept")
    assert len(player.command("turn").text) < 2_000 and len(controls(gm.command("undo").message)) == 4
    catch_up()
    assert channel.text.count("🐉") > 1_300 and "@everyone" not in channel.text


@pytest.mark.parametrize("ending", ["", ":nonsense", ":view:nonsense", ":next:x", ":pick", ":typed", ":undo-step:x"])
def test_a_press_that_no_menu_had_does_nothing(table, ash, ending):
    screen = ash.command("turn").find("Guard")["custom_id"].partition(":")[0]
    before = table.gm.sees()["seq"]
    ash.send(ash.interaction(3, {"custom_id": screen + ending}))
    assert table.gm.sees()["seq"] == before


def test_a_gm_who_speaks_as_someone_is_shown_as_them(table, gm, channel, catch_up):
    gm.command("bind").command("turn").press("Speak as").write("Last orders.", "", "The innkeeper")
    catch_up()
    assert [body["username"] for _, body in channel.requests if "Last orders." in str(body)] == ["The innkeeper"]


def test_a_spoiler_that_was_kept_as_a_draft_stays_one_for_someone_who_writes_bbcode(table, ash):
    table.ash.api.patch("/api/me/", {"markup": "bbcode"})
    ash.command("turn").press("End turn")
    next_round(table)
    ash.write("He is ||a traitor||").command("turn").press("End turn").write()
    assert "<details" in table.gm.log()[-1]["html"]


@pytest.mark.parametrize("since", ["undo", "redo", "guard"])
def test_a_batch_menu_that_the_fight_has_left_behind_plays_nothing(table, gm, since):
    table.ash.step("end_turn")
    table.bea.step("end_turn")
    table.gm.step("adjust", table.ash.id, hp=1)
    if since == "redo":
        table.gm.step("undo")
    gm.command("batch")
    table.gm.step(since, actor=table.orc if since == "guard" else None)
    before = Step.objects.count()
    assert "out of date" in gm.press("Accept").text and Step.objects.count() == before
