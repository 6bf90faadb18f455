"""An edition's pages and hints speak only of that edition."""

import pytest

from rules.command.editions import EDITIONS
from rules.reference.library import manuals
from rules.registry import game_of
from rules.storage import dump
from tests.rules.common.playing import Table


@pytest.mark.parametrize("edition", EDITIONS, ids=lambda edition: edition.id)
def test_no_page_names_an_action_that_the_edition_lacks(edition):
    text = dump(manuals()[edition.id].chapters).lower()
    lacked = {action for other in EDITIONS for action in other.actions} - set(edition.actions)
    assert lacked
    assert [action for action in lacked if action in text] == []


@pytest.mark.parametrize("ruleset", ["command-1.1", "command-1.2"])
def test_a_breach_that_is_an_attack_is_not_said_to_be_held(ruleset):
    topics = manuals()[ruleset].topics
    assert [id for id in ("caps", "knock-out", "downtime") if "Breach" in dump(topics[id])] == []


@pytest.mark.parametrize("topic", ["attacks", "turns"])
def test_the_first_edition_tells_of_counterattack_with_the_other_answers(topic):
    assert "Counterattack" in dump(manuals()["command-1.0"].topics[topic])


@pytest.mark.parametrize(
    ("number", "evaded"),
    [
        ("1.0", ["Counterattack", "Dodge"]),
        ("1.1", ["Cover", "Dodge"]),
        ("1.2", ["Cover", "Dodge"]),
        ("1.3", ["Dodge"]),
        ("1.4", ["Dodge"]),
    ],
)
def test_all_that_cannot_answer_a_raid_is_in_its_hint_and_on_their_pages(number, evaded):
    game = game_of(f"command-{number}")
    table = Table(game, order="free")
    ash = table.seat(game.books.blank("Ash"), "ash", "heroes", npc=False)
    table.seat(game.npcs.blank("Orc"), "orc", "foes", npc=True)
    table.gm.start_fight()
    raid = ash.option("Raid")
    assert " or ".join(evaded) in raid.detail
    assert f"no {' or '.join(evaded)}" in raid.odds
    topics = manuals()[game.id].topics.values()
    assert sorted(topic.title for topic in topics if "It cannot answer a Raid." in topic.text) == evaded
