"""Searching one's encounters by word, character and day."""

from datetime import timedelta

import pytest
from bs4 import BeautifulSoup
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from combat.ledger import stamp_of
from combat.models import Report
from combat.search.candidates import AT_ONCE
from combat.search.models import StepWords
from combat.search.words import excerpt
from tests.characters.factories import BookFactory
from tests.combat.forum.cast import downloaded, exported
from tests.combat.tables import foe, hero
from tests.factories import ModeratorFactory, UserFactory
from tests.rules.triggers.staging import step, trigger


def found(person, **query):
    answer = person.api.get("/api/search/", query)
    assert answer.status_code == 200, answer.content
    return ["".join(result["excerpt"]) for result in answer.json()["results"]]


@pytest.mark.parametrize(
    ("prose", "typed"),
    [
        ("The LANTERN fell.", "lantern"),
        ("Старый ДРАКОН спит.", "дракон"),
        ("Ο ΟΔΥΣΣΕΥΣ", "Οδυσσεύς"),
        ("Die Straße brennt.", "STRASSE"),
        ("Café noir", "cafe"),
        ("İSTANBUL ışık", "istanbul IŞIK"),
        ("古い竜が目を覚ます", "竜が"),
        ("ドラゴン", "ﾄﾞﾗｺﾞﾝ"),
        ("용사가 왔다", "용사"),
        ("Don’t run", "don't"),
        ("Salt & 100% iron_ore", "& 100% iron_ore"),
        ("The red gate opens", "opens, red"),
        ("The red gate opens", "“red  gate”"),
    ],
)
def test_words_are_found_in_any_case_and_script(table, prose, typed):
    table.ash.step("post", text=prose)
    table.ash.step("post", text="Something else.")
    assert found(table.bea, q=typed) == [prose]


@pytest.mark.parametrize("typed", ['"gate red"', "red door", "r_d", "%", "strong", "<p>"])
def test_near_misses_and_markup_are_not_found(table, typed):
    table.ash.step("post", text="The **red** gate")
    assert found(table.ash, q='"red gate"') == ["The red gate"]
    assert found(table.ash, q=typed) == []


def test_only_what_one_may_read_is_found(table):
    lurker = table.add(foe("Lurker"), hidden=True)
    table.gm.step("post", text="whispered clue", to=[table.bea.id])
    table.gm.step("post", text="private clue", secret=True)
    table.gm.step("post", actor=lurker, text="lurking clue")
    assert found(table.gm, q="clue") == ["lurking clue", "private clue", "whispered clue"]
    assert found(table.gm, character="lurk") == ["lurking clue"]
    assert found(table.bea, q="clue") == ["whispered clue"]
    assert found(table.ash, q="clue") == found(table.ash, character="lurk") == []


def test_a_public_encounter_is_searched_only_by_its_members(table):
    table.gm.ok("patch", "", {"public": True})
    table.ash.step("post", text="open secret")
    assert table.api_for(UserFactory()).get("/api/search/?q=secret").json() == {"results": [], "next": None}


def test_edits_undos_and_removals_are_followed(table):
    seq = table.ash.step("post", text="first words")["seq"]
    table.ash.ok("put", f"steps/{seq}/prose/", {"text": "second words"})
    table.ash.step("post", text="undone words")
    table.gm.step("undo")
    assert found(table.bea, q="words") == found(table.bea, q="second") == ["second words"]
    assert found(table.bea, q="first") == []
    table.bea.ok("post", f"steps/{seq}/report/", {})
    table.api_for(ModeratorFactory()).post(f"/api/reports/{Report.objects.get().id}/", {"do": "remove"})
    assert found(table.bea, q="words") == []
    assert not StepWords.objects.filter(words__contains="second").exists()


def test_a_spoiler_is_found_but_not_shown(table):
    table.ash.step("post", text="It was ||the butler|| all along.")
    assert found(table.bea, q="butler") == ["It was … all along."]


def test_the_sites_own_words_in_a_post_are_not_found(table):
    table.ash.step("post", text="![A lantern](https://e.org/a.png) Hello ||there||")
    assert found(table.bea, q="show") == found(table.bea, q="spoiler") == []
    assert found(table.bea, q="lantern") == ["A lantern Hello …"]


def test_by_character_and_day(table):
    table.ash.step("strike", table.orc, dice=[7, 3])
    table.ash.step("end_turn", text="one blow")
    table.bea.step("post", text="one word")
    today, day = timezone.localdate(), timedelta(days=1)
    assert found(table.gm, q="one", character=" ASH") == ["one blow"]
    assert found(table.gm, q="one", since=today - day, until=today + day) == ["one word", "one blow"]
    assert found(table.gm, q="one", since=today + day) == found(table.gm, q="one", until=today - day) == []


def test_a_character_is_found_behind_many_posts_of_others(table):
    for number in range(31):
        (table.bea if number % 10 else table.ash).step("post", text=f"word {number}")
    assert found(table.gm, q="word", character="ash") == ["word 30", "word 20", "word 10", "word 0"]


def test_pages_follow_one_another(table):
    for number in range(45):
        table.ash.step("post", text=f"step {number}")
    address, texts = "/api/search/?q=step", []
    while address:
        page = table.bea.api.get(address).json()
        address, texts = page["next"], texts + ["".join(result["excerpt"]) for result in page["results"]]
    assert texts == [f"step {number}" for number in reversed(range(45))]


def test_no_post_is_lost_between_pages_where_a_copy_has_the_same_seq(table):
    for number in range(25):
        table.ash.step("post", text=f"step {number}")
    transcript = downloaded(table.gm.api.get(f"/api/encounters/{table.id}/export/?as=json"))
    table.gm.api.post("/api/transcripts/", transcript, content_type="application/json")
    table.ash.step("post", text="one step more")
    address, posts = "/api/search/?q=step", []
    while address:
        page = table.gm.api.get(address).json()
        address, posts = page["next"], posts + [result["post"] for result in page["results"]]
    assert len(posts) == len(set(posts)) == 51


def test_an_imported_transcript_is_found(table):
    table.ash.step("post", text="the old tale")
    transcript = downloaded(table.gm.api.get(f"/api/encounters/{table.id}/export/?as=json"))
    reader = table.api_for(UserFactory())
    assert reader.post("/api/transcripts/", transcript, content_type="application/json").status_code == 201
    assert [result["names"] for result in reader.get("/api/search/?q=tale&character=ash").json()["results"]] == [
        ["Ash"]
    ]


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("q=a+b+c+d+e+f+g+h+i+j+k", "at most 10 words"),
        ("since=soon", "valid date"),
        ("since=2027-02-01&until=2027-01-01", "before the first day"),
    ],
)
def test_bad_input_is_named(table, client_for, query, cause):
    for answer in (table.ash.api.get(f"/api/search/?{query}"), client_for(table.ash.user).get(f"/search/?{query}")):
        assert (answer.status_code, cause in answer.text) == (400, True)


def test_the_page_marks_the_match_and_keeps_text_as_text(table, client_for):
    table.ash.step("post", text="<script>Lantern</script>")
    page = client_for(table.bea.user).get("/search/?q=lantern").text
    assert "&lt;script&gt;<mark>Lantern</mark>&lt;/script&gt;" in page


def test_an_excerpt_marks_the_right_letters_when_folding_changes_the_length():
    assert excerpt("Große Straße hier", "grosse strasse hier", ["strasse"]) == ("Große ", "Straße", " hier")


def test_a_redo_brings_the_words_back(table):
    table.ash.step("post", text="here again")
    table.gm.step("undo")
    table.gm.step("redo")
    assert found(table.bea, q="again") == ["here again"]


def test_anyone_in_view_is_found_in_a_batch_though_only_its_ends_are_read(set_table):
    table = set_table()
    ash = table.person("alder")
    ash.join(hero("Ash"))
    table.add(foe("Lurking Rat"), count=8, hidden=True)
    table.add(foe("Rat"), count=12)
    table.gm.step("start_fight")
    ash.step("end_turn")
    rats = table.gm.sees()["waiting_on"]
    turns = [{"actors": rats, "steps": [{"do": "strike", "targets": [ash.id]}]}]
    table.gm.ok("post", "batch/", {"turns": turns, "text": "They swarm."})

    def names(person, character):
        results = person.api.get("/api/search/", {"q": "swarm", "character": character}).json()["results"]
        return [result["names"] for result in results]

    ends = ["Rat 1", "Rat 2", "Rat 3", "Rat 4", "Rat 12"]
    assert (names(ash, "rat"), names(ash, "rat 7")) == ([ends], [[*ends, "Rat 7"]])
    assert names(ash, "lurking") == []
    assert "Lurking Rat 7" in names(table.gm, "lurking rat 7")[0]


def test_an_enemy_is_found_by_the_name_that_each_post_gives_it(table):
    table.gm.step("post", actor=table.orc, text="It grunts.")
    table.gm.step("trigger", **trigger("hp", step("transform", table.orc, sheet=foe("Drake")), who=table.orc))
    table.gm.step("adjust", table.orc, hp=1)
    table.gm.step("post", actor=table.orc, text="It roars.")
    assert found(table.ash, q="it", character="orc") == ["It grunts."]
    assert found(table.ash, q="it", character="drake") == ["It roars."]


def test_a_change_of_form_in_hiding_does_not_show_in_a_players_search(table):
    table.gm.step("post", actor=table.orc, text="It grunts.")
    table.gm.step("hide", table.orc)
    table.gm.step("transform", table.orc, sheet=foe("Drake"))
    assert (found(table.ash, character="orc"), found(table.ash, character="drake")) == (["It grunts."], [])


def test_only_the_gm_finds_an_enemy_by_the_number_that_it_had_in_hiding(table):
    table.add(foe("Rat"), count=3, hidden=True)
    rat = next(one["id"] for one in table.gm.sees()["combatants"] if one["name"] == "Rat 3")
    table.gm.step("post", actor=rat, text="It lurks.")
    table.gm.step("reveal", rat)
    table.gm.step("post", actor=rat, text="It leaps.")
    assert (found(table.gm, character="rat 3"), found(table.ash, character="rat 3")) == (["It lurks."], [])


def test_a_character_is_found_by_its_name_before_a_revision(table):
    table.ash.step("post", text="Before the wedding.")
    table.gm.step("end_fight")
    book = table.ash.book
    sheet = BookFactory(owner=book.owner, data=hero("Rowan")).sheet
    book.approved = book.revisions.create(number=2, ruleset=book.ruleset, name="Rowan", sheet=sheet)
    book.save()
    table.ash.ok("post", f"combatants/{table.ash.id}/sheet/")
    assert table.gm.combatant(table.ash.id)["name"] == "Rowan"
    assert found(table.bea, character="ash") == ["Before the wedding."]


def test_a_post_whose_last_step_is_undone_is_found_on_the_day_that_the_log_gives_it(table, monkeypatch):
    table.ash.step("strike", table.orc, dice=[7, 3], text="one blow")
    later = timezone.now() + timedelta(days=5)
    monkeypatch.setattr("combat.log.stamp", lambda: stamp_of(later))
    table.ash.step("end_turn")
    table.gm.step("undo")
    day = timezone.localdate(later)
    assert found(table.bea, q="blow", since=day, until=day) == ["one blow"]


def test_a_turn_without_prose_is_found_by_character_in_an_archive(table):
    table.ash.step("strike", table.orc, dice=[7, 3])
    table.ash.step("end_turn")
    reader = table.api_for(UserFactory())
    reader.post("/api/transcripts/", exported(table.gm, "json"), content_type="application/json")
    assert [each["names"] for each in reader.get("/api/search/?character=ash").json()["results"]] == [["Ash"]]


def test_a_post_is_found_behind_many_that_its_reader_cannot_see(table):
    table.ash.step("post", text="an open clue")
    for _ in range(2 * AT_ONCE):
        table.gm.step("post", text="a private clue", secret=True)
    assert found(table.bea, q="clue") == ["an open clue"]


def test_more_copies_of_a_post_than_are_fetched_at_once_are_all_found(table):
    table.ash.step("post", text="the old tale")
    transcript = exported(table.gm, "json")
    for _ in range(AT_ONCE + 2):
        table.gm.api.post("/api/transcripts/", transcript, content_type="application/json")
    assert len(found(table.gm, q="tale")) == len(found(table.gm, q="tale", character="ash")) == AT_ONCE + 3


def test_a_turn_that_goes_on_after_its_prose_is_found_in_its_new_place(table):
    table.ash.step("strike", table.orc, dice=[7, 3], text="first blow")
    table.bea.step("post", text="a blow, she thinks")
    assert found(table.gm, q="blow") == ["a blow, she thinks", "first blow"]
    table.ash.step("end_turn")
    assert found(table.gm, q="blow") == found(table.gm, q="blow", character="a") == ["first blow", "a blow, she thinks"]


def test_words_are_found_across_the_steps_of_one_post_but_not_across_posts(table):
    table.ash.step("strike", table.orc, dice=[7, 3], text="The red gate")
    table.bea.step("post", text="A green gate")
    table.ash.step("end_turn", text="The gate opens")
    assert found(table.bea, q="red opens") == ["The red gate The gate opens"]
    assert found(table.bea, q="gate") == ["The red gate The gate opens", "A green gate"]
    assert found(table.bea, q="green opens") == []


def test_a_second_search_follows_an_edit_and_is_no_other_readers(table):
    lurker = table.add(foe("Lurker"), hidden=True)
    seq = table.ash.step("post", text="a first clue")["seq"]
    table.gm.step("post", actor=lurker, text="a lurking clue")
    assert found(table.gm, q="clue") == ["a lurking clue", "a first clue"]
    assert found(table.bea, q="clue") == ["a first clue"]
    table.ash.ok("put", f"steps/{seq}/prose/", {"text": "a better clue"})
    assert found(table.bea, q="clue") == ["a better clue"]


def test_a_speaker_who_is_not_on_the_board_is_found_by_name(table):
    table.gm.step("post", speaker="Éloïse the Ferrywoman", text="Two coins.")
    assert found(table.ash, character="ELOISE") == ["Two coins."]


def test_a_refused_search_keeps_what_was_typed_as_text(table, client_for):
    page = client_for(table.ash.user).get("/search/", {"q": '"><b>', "character": "Ash", "since": "soon"})
    fields = {field["name"]: field for field in BeautifulSoup(page.text, "html.parser").select("[role=search] input")}
    assert {name: field["value"] for name, field in fields.items()} == {
        "q": '"><b>',
        "character": "Ash",
        "since": "soon",
        "until": "",
    }
    assert [name for name, field in fields.items() if field.get("aria-invalid")] == ["since"]


def test_a_page_of_results_from_many_posts_takes_as_many_queries_as_one(table):
    def queries():
        with CaptureQueriesContext(connection) as made:
            assert found(table.bea, q="word")
        return len(made)

    table.ash.step("post", text="a word")
    for_one = queries()
    for _ in range(30):
        table.ash.step("post", text="another word")
    assert queries() == for_one
