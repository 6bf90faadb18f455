import json
import random
from copy import deepcopy

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from combat.models import Encounter, Step
from rules.registry import game_of, games
from rules.storage import plain
from tests.combat.forum.cast import exported, leaks, plant_secrets
from tests.combat.forum.imports import move_to_copy, refusal, send, set_fight, story


def play(table, steps):
    """The GM takes steps that the menus offer, for whoever has any."""
    chance = random.Random(1)
    for _ in range(steps):
        seen = table.gm.sees()
        actor = chance.choice(seen["waiting_on"] or [one["id"] for one in seen["combatants"]])
        offers = [
            each["step"] for each in table.gm.ok("get", f"options/?actor={actor}")["results"] if not each["reason"]
        ]
        table.gm.send("post", "steps/", {**chance.choice(offers), "text": "On it goes."})


@pytest.mark.parametrize("ruleset", games())
def test_a_transcript_with_the_secrets_is_played_on(set_table, ruleset):
    table = set_fight(set_table, ruleset)
    play(table, 15)
    table.gm.step("undo")
    before, board = story(table.gm), table.gm.sees()
    move_to_copy(table, exported(table.gm, "json", secrets="true"))
    assert story(table.gm) == before
    assert all(table.gm.sees()[name] == board[name] for name in ("combatants", "round", "waiting_on", "seq"))
    assert {step["source"] for step in table.gm.log()} == {None, "imported"}
    play(table, 5)
    table.gm.step("undo")
    assert len(table.gm.log()) > len(before) + 1 and "imported" in table.gm.page()


def test_a_session_imports_as_a_token_does(fight, client_for):
    browser, secret = client_for(fight.gm.user, enforce_csrf_checks=True), "a" * 32
    browser.cookies["csrftoken"] = secret
    file = exported(fight.gm, "json")
    assert browser.post("/api/transcripts/", file, "application/json").status_code == 403
    assert browser.post("/api/transcripts/", {"file": file}, headers={"X-CSRFToken": secret}).status_code == 415
    answer = browser.post("/api/transcripts/", file, "application/json", headers={"X-CSRFToken": secret})
    assert (answer.status_code, Encounter.objects.count()) == (201, 2)


def test_a_players_transcript_becomes_an_archive_that_exports_again(fight):
    before = story(fight.ash)
    for _ in range(2):
        move_to_copy(fight, exported(fight.gm, "json"))
        assert story(fight.gm)[: len(before)] == before and fight.gm.sees()["archived"]
    assert "imported dice" in fight.gm.page("?show=rolls") and "As it stood" in fight.gm.page()
    post = next(step["post"] for step in fight.gm.log() if step["source"])
    assert "Imported from a file" in fight.ash.browser.get(f"/r/{post}/").text
    assert "imported dice" in fight.gm.page(f"p/{post}/block/")


def test_no_imported_post_belongs_to_an_account(fight):
    move_to_copy(fight, exported(fight.gm, "json", secrets="true"))
    assert not Step.objects.filter(encounter=fight.id).exclude(author=None).exists()
    assert "alder" not in fight.gm.page() and fight.ash.send("get", "").status_code == 404


def test_the_secrets_stay_secret_after_the_move(fight):
    plant_secrets(fight)
    move_to_copy(fight, exported(fight.gm, "json", secrets="true"))
    bea = fight.person("birch")
    bea.ok("post", "members/", {"invite": fight.invite})
    assert not leaks(bea.page() + exported(fight.gm, "json")) and "whispermarker" in fight.gm.page()
    fight.gm.ok("put", f"combatants/{fight.ash.id}/player/", {"user": "birch"})
    assert leaks(bea.page()) == ["whispermarker"]


def test_prose_is_rendered_again_and_rolls_cannot_claim_to_be_ours(fight):
    file = json.loads(exported(fight.gm, "json"))
    file["posts"][-1]["steps"][0] |= {"html": "<script>x</script>", "text": "<b>x</b>", "source": "rolled"}
    move_to_copy(fight, file)
    step = fight.gm.log()[-2]
    assert (step["html"], step["source"]) == ("<p>&lt;b&gt;x&lt;/b&gt;</p>", "imported")


def test_a_title_loses_a_terminals_colour_codes(fight):
    move_to_copy(fight, json.loads(exported(fight.gm, "json")) | {"title": "\x1b[1;31mThe [Red]\x1b[0m Ford"})
    assert fight.gm.sees()["title"] == "The [Red] Ford"


def test_a_file_saved_by_notepad_is_uploaded_on_the_page(fight):
    text = json.dumps(json.loads(exported(fight.gm, "json")), indent=2, sort_keys=True).replace("\n", "\r\n")
    answer = fight.ash.browser.post(
        "/import/", {"file": SimpleUploadedFile("a.json", text.encode("utf-8-sig"))}, follow=True
    )
    assert "The transcript is imported" in answer.text and "<em>Ash</em> swings." in answer.text


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"format":1', '"format":99', "newer Turnpost"),
        ('"turnpost":"transcript",', "", "not a Turnpost transcript"),
        ("command-1.4", "chess", "no ruleset “chess”"),
        ("\n]}", "", "not a whole JSON transcript in UTF-8. It stops before its end"),
        ("swings", "\\u0000", "Post 4 cannot be imported. This text holds a NUL"),
        ("swings", "a" * 50_000, "at most 50,000 characters"),
        ('"source":"rolled"', '"link":"javascript:x"', "must be a web address"),
        ('"seq":', '"seq":9', "in the future"),
        ('"faces":[[20,', '"faces":[[0,', "a face that it does not have"),
        ('"posts":[', '"posts":[{"steps":[]},', "Post 1 cannot be imported. It has no steps"),
        ('"posts":[', '"posts":[{"steps":7},', "Post 1 cannot be imported. It must hold a list"),
        ('"posts":[', '"posts":[' + '{"steps":[' + "[" * 100_000, "Post 1 is nested too deeply"),
        ('"posts":[', '"chapters":[', "no list of posts"),
        ("\n]}", "\n]}{}", "has a mistake near"),
        ('"format":1,', '"format":1,,', '"format":1,,"title"'),
        ("swings", "a" * 5_000_000, "Post 4 cannot be imported. It has a part of more than 4 MB"),
        ('"sheets":{"', '"sheets":{"0', "a sheet that the file does not hold"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_file_is_refused_by_its_cause(fight, old, new, cause):
    assert cause in refusal(fight, exported(fight.gm, "json", secrets="true").replace(old, new))


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_a_file_in_another_encoding_is_refused(fight, encoding):
    file = exported(fight.gm, "json").replace("swings", "café")
    assert "in UTF-8" in refusal(fight, file.encode(encoding, "replace"))


def spots(node):
    for key in node if isinstance(node, dict) else range(len(node)):
        yield node, key
        if isinstance(node[key], dict | list):
            yield from spots(node[key])


@pytest.mark.parametrize(
    ("ruleset", "secrets"), [("command-1.4", "true"), ("aimhack", "true"), ("duality", "true"), ("command-1.4", "")]
)
def test_a_damaged_file_is_refused_or_gives_pages_that_work(set_table, ruleset, secrets):
    table, chance = set_fight(set_table, ruleset), random.Random(7)
    play(table, 4)
    whole = json.loads(exported(table.gm, "json", secrets=secrets))
    for _ in range(40):
        file = deepcopy(whole)
        node, key = chance.choice(list(spots(file)))
        node[key] = chance.choice([-1, 0, 10**8, 10**30, "", "x y", "0" * 16, None, True, [], {}])
        answer = send(table, file)
        assert answer.status_code in (201, 400)
        if answer.status_code == 201:
            url, cast = answer.json()["url"], [one["id"] for one in answer.json()["combatants"]]
            for path in ("", "share/", "mend/", "recap/", *(f"?as={id}" for id in cast)):
                assert table.gm.browser.get(url + path).status_code == 200


def test_sorting_a_files_keys_keeps_the_turn_order(fight):
    fight.add(plain(game_of("command-1.4").npcs.examples()[0]), count=6)
    order = [one["id"] for one in fight.gm.sees()["combatants"]]
    move_to_copy(fight, json.dumps(json.loads(exported(fight.gm, "json", secrets="true")), sort_keys=True))
    assert [one["id"] for one in fight.gm.sees()["combatants"]] == order


def test_what_was_undone_before_the_move_is_redone_after_it(fight):
    def standing():
        return [step["seq"] for step in fight.gm.log() if not step["undone"] and step["do"] not in ("undo", "redo")]

    play(fight, 6)
    fight.gm.step("undo"), fight.gm.step("redo"), fight.gm.step("undo")
    play(fight, 4)
    boards = []
    for whole_post in (False, True, False):
        boards.append((fight.gm.sees()["combatants"], standing()))
        fight.gm.step("undo", post=whole_post)
    fight.gm.step("post", text="One moment.", talk=True)
    talk = fight.gm.log()[-1]["seq"]
    move_to_copy(fight, exported(fight.gm, "json", secrets="true"))
    for combatants, seqs in reversed(boards):
        fight.gm.step("redo")
        assert (fight.gm.sees()["combatants"], standing()) == (combatants, [*seqs, talk])
    assert fight.gm.send("post", "steps/", {"do": "redo"}).status_code == 400
