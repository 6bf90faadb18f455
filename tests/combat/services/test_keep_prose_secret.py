"""Secret prose comes back only to a secret box, and no filter or poll tells of it."""

from importlib import import_module

import pytest
from django.apps import apps

from accounts.drafts.models import Draft
from combat.models import Post
from tests.combat.automation.clockwork import foes_pass, heroes_pass
from tests.combat.tables import foe


@pytest.fixture
def lurker(table):
    """Hidden, and up."""
    lurker = table.add(foe("Lurker"), hidden=True)
    heroes_pass(table)
    return lurker


def drafts(table):
    return {draft.key.removeprefix(table.url): draft.text for draft in Draft.objects.exclude(text="")}


def listed(person, query):
    return [post["id"].removeprefix("p-") for post in person.soup(f"?{query}").select("#log .post")]


@pytest.mark.parametrize("begins_a_round", [False, True])
def test_a_hidden_turns_prose_comes_back_as_a_whisper(table, lurker, begins_a_round):
    if begins_a_round:
        foes_pass(table)
    table.gm.step("end_turn", actor=lurker, text="It waits.")
    table.gm.step("undo")
    assert drafts(table) == {"#whisper": "It waits."}


def test_a_secret_rolls_prose_comes_back_as_a_whisper(table):
    table.ash.step("free_roll", notation="1d6", secret=True, text="I palm the key.")
    table.gm.step("undo")
    assert drafts(table) == {"#whisper": "I palm the key."}


def test_open_prose_comes_back_to_the_story_box(table, lurker):
    table.gm.step("end_turn", actor=table.orc, text="It roars.")
    table.gm.step("undo")
    assert drafts(table) == {"": "It roars."}


@pytest.mark.parametrize("begins_a_round", [False, True])
def test_story_lists_a_post_only_for_those_who_can_read_its_prose(table, lurker, begins_a_round):
    if begins_a_round:
        foes_pass(table)
    post = table.gm.step("strike", table.ash.id, actor=lurker)["post"]
    seq = table.gm.step("end_turn", actor=lurker, text="It grins.")["seq"]
    assert (listed(table.ash, "show=story"), listed(table.gm, "show=story")) == ([], [post])
    table.gm.ok("put", f"steps/{seq}/prose/", {"text": "It grins widely."})
    assert (listed(table.ash, "show=story"), listed(table.gm, "show=story")) == ([], [post])
    assert listed(table.ash, f"who={lurker}") == []


def test_story_lists_secrets_for_those_who_share_them(table):
    whisper = table.gm.step("post", text="Psst.", to=[table.ash.id])["post"]
    table.gm.step("hide", table.ash.id)
    table.ash.step("strike", table.orc)
    turn = table.ash.step("end_turn", text="From the shadows.")["post"]
    assert (listed(table.ash, "show=story"), listed(table.bea, "show=story")) == ([turn, whisper], [])


def test_rolls_lists_a_post_only_for_those_who_can_see_its_dice(table, lurker):
    foes_pass(table)
    table.gm.step("charge", actor=lurker)
    table.gm.step("end_turn", actor=lurker)
    table.ash.step("free_roll", notation="1d6", secret=True)
    for person in (table.gm, table.ash, table.bea):
        with_dice = {step["post"] for step in person.log() if step["source"]}
        assert set(listed(person, "show=rolls")) == with_dice


def test_editing_secret_prose_wakes_no_players_page(table, lurker):
    foes_pass(table)
    seq = table.gm.step("end_turn", actor=lurker, text="It grins.")["seq"]
    poll = table.ash.soup().select_one("[data-poll]")["data-poll"]
    table.gm.ok("put", f"steps/{seq}/prose/", {"text": "It frowns."})
    assert table.ash.browser.get(poll).status_code == 204
    assert "It frowns." in table.gm.page()


def test_the_upgrade_takes_stored_hidden_prose_out_of_story(table, lurker):
    told = table.gm.step("post", text="Night falls.")["post"]
    foes_pass(table)
    hidden = table.gm.step("end_turn", actor=lurker, text="It grins.")["post"]
    Post.objects.filter(id=hidden).update(story=True)
    assert listed(table.ash, "show=story") == [hidden, told]
    migration = import_module("combat.migrations.0004_post_size")
    migration.unlist_hidden_prose(apps, None)
    assert (listed(table.ash, "show=story"), listed(table.gm, "show=story")) == ([told], [hidden, told])
