"""The pages put what matters now first, and lead each person to their next step."""

import pytest

from characters.templatetags.books import initials_of
from tests.characters.factories import BookFactory
from tests.combat.tables import FLARE, hero, soup_of, text_of

HTMX = {"HX-Request": "true"}
UNDO = 'undo {"do":"undo"}'


def folded(page):
    return [text_of(summary) for summary in soup_of(page).select("details.box[id^=g-]:not([open]) > summary")]


def drawn_form(person):
    return {field["name"]: field["value"] for field in person.soup().select("[name=since], [name=nonce]")}


@pytest.mark.parametrize(
    ("name", "initials"),
    [("Tin Sentry 12", "T12"), ("The Overdue Librarian", "OL"), ("The", "T"), ("“Doc” Ëa", "DË"), ("🔥", "🔥")],
)
def test_initials_tell_names_apart(name, initials):
    assert initials_of(name)[0] == initials


def test_copies_share_a_colour_and_others_have_their_own():
    assert initials_of("Rat 1")[1] == initials_of("Rat 2")[1]
    assert len({initials_of(name)[1] for name in ("Ash", "Bea", "Orc", "Imp", "Rat")}) > 2


def test_what_is_rare_is_folded_and_a_long_list_of_threats_never_hides_settle(table):
    table.gm.step("configure", settings={"order": "free"})
    for _ in range(9):
        rat = table.add({"name": "Rat", "commands": [FLARE]})
        table.gm.step("strike", table.bea.id, actor=rat, dice=[1, 1])
    table.gm.step("strike", table.ash.id, actor=table.orc, dice=[1, 1])
    assert folded(table.ash.page()) == ["Take a hit for an ally", "More"]
    table.ash.step("settle")
    assert folded(table.ash.page()) == ["Provisions", "Take a hit for an ally", "More"]


def test_cover_unfolds_for_an_ally_who_faces_a_knock_out(table):
    table.gm.step("configure", settings={"order": "free"})
    table.gm.step("strike", table.bea.id, actor=table.orc, dice=[5, 1])
    table.gm.step("adjust", table.bea.id, hp=5, reason="Mud")
    assert "Cover Bea" in table.ash.page()
    assert "Take a hit for an ally" not in folded(table.ash.page())


def test_a_group_that_is_closed_for_one_reason_says_it_once(table):
    table.ash.step("strike", table.orc)
    table.ash.step("guard")
    assert "Actions No actions are left this turn." in folded(table.ash.page())


def test_the_gm_alone_is_told_that_the_fight_can_end(table):
    assert "fight can end" not in table.gm.page() + table.gm.browser.get("/").text
    table.gm.step("adjust", table.orc, table.imp, hp=0, reason="A rockfall")
    assert "fight can end" in table.gm.page()
    assert "fight can end" in table.gm.browser.get("/").text
    assert "fight can end" not in table.ash.page() + table.ash.browser.get("/").text


def test_undo_takes_one_step_back_however_often_it_is_pressed(table):
    table.ash.step("strike", table.orc)
    table.ash.step("raid", table.orc)
    form = drawn_form(table.gm) | {"step": UNDO}
    for _ in range(2):
        table.gm.browser.post(table.url, form)
    assert len(table.gm.combatant(table.orc)["incoming"]) == 1


def test_undo_spares_a_step_that_the_gm_has_not_seen(table):
    form = drawn_form(table.gm) | {"step": UNDO}
    table.ash.step("strike", table.orc)
    assert table.gm.browser.post(table.url, form).status_code == 400
    assert table.ash.browser.post(table.url, drawn_form(table.ash) | {"step": UNDO}).status_code == 403
    assert len(table.gm.combatant(table.orc)["incoming"]) == 1


def test_the_gm_is_offered_the_turns_of_players_with_the_dice_box_open(table):
    assert f'href="?as={table.ash.id}#turn">Ash<' in table.gm.page().partition("Act for a player")[2]
    assert table.gm.soup(f"?as={table.ash.id}").select("details#entered[open]")
    assert table.ash.soup().select("details#entered:not([open])")


def test_notes_are_kept_from_the_encounter_page_by_gms_alone(table):
    table.gm.browser.post(table.url + "notes/", {"notes": "The orc is a prince."}, headers=HTMX)
    assert "The orc is a prince." in table.gm.page("notes/", headers=HTMX)
    assert table.ash.browser.get(table.url + "notes/", headers=HTMX).status_code == 403
    assert "Your notes" not in table.ash.page()


def test_an_invited_newcomer_keeps_a_seat_and_joins_from_their_approved_book(table):
    crow = table.person("crow")
    assert crow.browser.post(f"{table.url}join/{table.invite}/", {"make": ""}).url.startswith("/books/new/")
    assert "no character here" in crow.browser.get("/").text
    book = BookFactory(owner=crow.user, data=hero("Cy"), approved=True)
    assert f'action="{table.url}join/"' in crow.browser.get(book.get_absolute_url()).text
    crow.browser.post(table.url + "join/", {"book": book.id})
    assert "Join as Cy" not in crow.browser.get(book.get_absolute_url()).text


def test_a_spectator_is_told_what_they_see(table, client_for):
    table.gm.ok("patch", "", {"public": True})
    assert "You are watching" in client_for(None).get(table.url).text
    assert "You are watching" not in table.ash.page()


def test_fallen_enemies_are_cleared_off_in_one_post_and_fallen_heroes_stay(table):
    table.gm.step("adjust", table.orc, table.imp, table.bea.id, hp=0, reason="A rockfall")
    table.gm.step("end_fight")
    assert "Clear them off" in table.gm.page()
    assert table.ash.browser.post(table.url + "enemies/", {"clear": ""}).status_code == 403
    table.gm.browser.post(table.url + "enemies/", {"clear": ""})
    assert [one["name"] for one in table.gm.sees()["combatants"]] == ["Ash", "Bea"]
    assert len({step["post"] for step in table.gm.log()[-2:]}) == 1
