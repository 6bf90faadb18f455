"""A character's ledger of posts, awards, and growing by them."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from characters import approval, drafts
from combat.automation.jobs import sweep
from combat.models import Encounter, Report
from combat.services.reports import Verdict, judge_report
from tests.combat.tables import hero
from tests.community.scenes import approve_revision, continued, notices, ok, refusal, words

EARNED = "Ash has reached 20 posts, and has earned an advancement."


def address(person):
    return f"/api/books/{person.book.id}/posts/"


def ledger(person):
    return ok(person.api.get(address(person)))


def type_in(person, posts, **more):
    return ok(person.api.put(address(person), {"posts": posts, **more}))


def write(person, times=1):
    return [person.step("post", text="Words.") for _ in range(times)][-1]


def test_a_turn_with_prose_is_one_post(table):
    table.ash.step("strike", table.orc, dice=[7, 3], text="She swings.")
    table.ash.step("end_turn", text="And waits.")
    table.bea.step("end_turn")
    write(table.ash)
    assert (ledger(table.ash)["total"], ledger(table.bea)["total"]) == (2, 0)


def test_whispers_talk_and_others_words_do_not_count(table):
    table.ash.step("post", text="Psst.", to=[table.bea.id])
    table.ash.step("post", text="Psst.", secret=True)
    table.ash.step("post", text="Back soon.", talk=True)
    table.gm.step("post", actor=table.ash.id, text="Ash nods.")
    table.gm.step("hide", table.ash.id)
    table.ash.step("strike", table.orc, dice=[7, 3], text="From the dark.")
    assert ledger(table.ash)["here"] == 0


def test_the_count_follows_undo_removal_editing_and_replay(table, moderator):
    write(table.ash, 3)
    table.gm.step("undo")
    assert ledger(table.ash)["here"] == 2
    said = write(table.ash)
    table.ash.ok("put", f"steps/{said['seq']}/prose/", {"text": "Other words."})
    table.bea.ok("post", f"steps/{said['seq']}/report/", {})
    assert ledger(table.ash)["here"] == 3
    judge_report(moderator, Report.objects.get().id, Verdict("remove"))
    assert ledger(table.ash)["here"] == 2
    struck = table.ash.step("strike", table.orc, dice=[7, 3], text="She swings.")
    table.gm.ok("post", "retarget/", {"seq": struck["seq"], "targets": [table.imp]})
    assert ledger(table.ash)["here"] == 3


def test_a_step_touches_none_of_the_communitys_tables(table):
    with CaptureQueriesContext(connection) as made:
        write(table.ash)
    assert made and not [query for query in made if "community_" in query["sql"] or "characters_" in query["sql"]]


def test_a_forum_count_replaces_the_last_and_copies_count_once(table):
    write(table.ash, 5)
    assert type_in(table.ash, 30)["total"] == type_in(table.ash, 30)["total"] == 35
    assert type_in(table.ash, 33, copies=3)["total"] == 35
    assert type_in(table.ash, 34)["total"] == 36
    assert "come to 5" in refusal(table.ash.api.put(address(table.ash), {"posts": 40, "copies": 6}))
    assert "2 at most" in refusal(table.ash.api.put(address(table.ash), {"posts": 2, "copies": 3}))
    table.ash.browser.post(f"/books/{table.ash.book.id}/posts/", {"posts": " 1,204 ", "copies": "4"})
    assert ledger(table.ash)["total"] == 1205


def test_posts_in_an_encounter_with_a_forum_thread_are_taken_for_copies(table):
    Encounter.objects.update(thread="https://forum.example.org/t/1")
    write(table.ash, 4)
    write(continued(table).ash)
    assert type_in(table.ash, 14)["total"] == 15


def test_the_approved_count_stands_for_the_forums_and_never_doubles_what_was_posted_here(table, moderator):
    ash = table.ash
    write(ash, 3)
    approve_revision(moderator, ash.book, hero("Ash") | {"posts": 43})
    write(ash, 2)
    assert ledger(ash)["total"] == 45
    approve_revision(moderator, ash.book, hero("Ash the Bold") | {"posts": 43})
    assert ledger(ash)["total"] == 45
    ok(ash.api.post(f"{address(ash)}use/"))
    ash.book.refresh_from_db()
    approval.approve(moderator, ash.book, approval.submit(ash.book).number, {})
    assert (ledger(ash)["in_book"], ledger(ash)["total"]) == (45, 45)


def test_a_player_is_told_once_and_it_is_taken_back_with_the_post(table):
    def told():
        sweep(table.id)
        return notices(table.ash.user).count(EARNED)

    type_in(table.ash, 18)
    write(table.ash)
    assert (told(), ledger(table.ash)["to_next"]) == (0, 1)
    write(table.ash)
    assert (told(), ledger(table.ash)["unclaimed"]) == (1, 1)
    table.gm.step("undo")
    assert told() == 0
    write(table.ash)
    assert told() == 1
    table.ash.user.notices.all().delete()
    write(table.ash)
    assert told() == 0


def test_only_its_player_and_moderators_read_it_and_no_private_encounter_is_named(table, moderator):
    write(table.ash, 2)
    assert table.gm.api.get(address(table.ash)).status_code == 403
    assert table.gm.api.put(address(table.ash), {"posts": 9}).status_code == 403
    assert ledger(table.ash)["encounters"] == [{"title": "The Ford", "url": table.url, "posts": 2}]
    seen = ok(moderator.api.get(address(table.ash)))
    assert (seen["encounters"], seen["elsewhere"]) == ([], 2)
    drafts.replace(table.ash.book, hero("Ash") | {"posts": 60}, None)
    review = words(moderator.browser, f"/books/{table.ash.book.id}/review/{approval.submit(table.ash.book).number}/")
    assert "This revision gives 60 posts, and the ledger has only 2." in review
    assert "The Ford" not in review


def test_an_award_counts_once_a_moderator_approves_it(table, moderator):
    award = {"to": [table.ash.id, table.bea.id], "posts": 20, "reason": "The bridge scene"}
    assert table.ash.send("post", "awards/", award).status_code == 403
    assert "Choose" in refusal(table.gm.send("post", "awards/", award | {"to": [table.orc]}))
    table.gm.browser.post(f"{table.url}awards/", award)
    assert "already waiting" in refusal(table.gm.send("post", "awards/", award))
    assert ledger(table.ash)["total"] == 0
    assert "The Ford" not in words(moderator.browser, "/desk/awards/")
    first, second = ok(moderator.api.get("/api/desk/awards/"))["results"]
    assert table.gm.api.post(f"/api/desk/awards/{first['id']}/", {"approve": True}).status_code == 403
    moderator.browser.post(f"/desk/awards/{first['id']}/", {"approve": ""})
    ok(moderator.api.post(f"/api/desk/awards/{second['id']}/", {"approve": False}))
    assert "already" in refusal(moderator.api.post(f"/api/desk/awards/{second['id']}/", {"approve": True}))
    assert (ledger(table.ash)["total"], ledger(table.bea)["total"]) == (20, 0)
    assert EARNED in notices(table.ash.user)
    assert "Your award of 20 posts for Bea was declined." in notices(table.gm.user)
    assert notices(moderator) == []


def test_an_approved_revision_is_offered_until_it_is_brought_in(table, moderator):
    def is_offered(person=table.ash):
        return bool(person.soup().select("#newer-revision"))

    approve_revision(moderator, table.ash.book, hero("Ash") | {"advancements": [{"type": "hp"}]})
    assert not is_offered()
    table.gm.step("end_fight")
    assert is_offered() and not is_offered(table.bea)
    table.ash.browser.post(f"{table.url}who/{table.ash.id}/", {"do": "revision"})
    assert table.ash.combatant(table.ash.id)["maximums"]["hp"] == 35
    assert not is_offered()
    table.gm.step("undo")
    assert is_offered()
    table.ash.book.delete()
    assert not is_offered()


def test_a_revision_approved_while_an_encounter_is_archived_is_offered_when_it_goes_on(table, moderator):
    table.gm.step("end_fight")
    table.gm.ok("patch", "", {"archived": True})
    approve_revision(moderator, table.ash.book, hero("Ash") | {"advancements": [{"type": "hp"}]})
    assert not table.ash.soup().select("#newer-revision")
    table.gm.ok("patch", "", {"archived": False})
    assert table.ash.soup().select("#newer-revision")
