"""Checks that the GM asks for."""

import pytest

from rules.common.menu import fill_in
from rules.storage import codec_of
from tests.rules.aimhack.conftest import AIMHACK, seated

SCHOLAR = {
    "skills": [
        {"name": "magic", "speciality": "divination", "rank": 1},
        {"name": "magic", "speciality": "evocation", "rank": 3},
        {"name": "martial", "speciality": "staff"},
        {"name": "martial", "speciality": "sling", "attribute": "dexterity"},
        {"name": "religion", "speciality": "old gods"},
        {"name": "religion", "speciality": "new gods"},
        {"name": "lore", "speciality": "dragons"},
    ]
}


def test_a_second_request_waits_behind_the_first_with_its_own_difficulty(camp):
    camp.gm.ask(camp.ash, skill="perception", difficulty=5)
    camp.gm.ask(camp.ash, skill="perception", difficulty=15)
    assert camp.ash.check(dice=[10])["success"] is True
    assert camp.waiting == ["Ash"]
    assert camp.ash.take("Roll Perception", dice=[10])["success"] is False
    assert camp.waiting == []


def test_requests_for_different_skills_are_answered_in_any_order(camp):
    camp.gm.ask(camp.ash, skill="perception", difficulty=5)
    camp.gm.ask(camp.ash, skill="stealth", difficulty=30)
    assert camp.ash.take("Roll Stealth", dice=[10])["success"] is False
    assert camp.bea.card_of(camp.ash).marks[0].label == "To roll Perception"


def test_one_skill_or_every_request_is_withdrawn(camp):
    for skill in ("perception", "stealth", "history"):
        camp.gm.ask(camp.ash, skill=skill)
    camp.gm.withdraw(camp.ash, skill="stealth")
    assert [request.skill for request in camp.ash.requests] == ["Perception", "History"]
    camp.gm.withdraw(camp.ash)
    assert camp.waiting == []


def test_a_state_stored_with_one_request_still_holds_it():
    stored = (
        '{"settings":{},"combatants":{"a":{"id":"a","name":"Ash","side":"heroes","sheet":"s","hp":9,"stamina":9,'
        '"asked":{"skill":"Stealth","difficulty":12}}}}'
    )
    (request,) = codec_of(AIMHACK.fights).states.decode(stored).combatants["a"].requests
    assert (request.skill, request.difficulty) == ("Stealth", 12)


@pytest.mark.parametrize(("fields", "total"), [({}, 16), ({"skill": "Magic (Divination)"}, 14)])
def test_a_request_for_magic_takes_any_school_and_by_default_the_best(fields, total):
    camp = seated(ash=SCHOLAR)
    camp.gm.ask(camp.ash, skill="Magic", difficulty=15)
    assert [option.label for option in camp.ash.options()[:2]] == ["Roll Magic (Evocation)", "Roll Magic (Divination)"]
    assert camp.ash.check(dice=[10], **fields) == {"total": total, "success": total > 15}
    assert camp.waiting == []


def test_every_skill_offered_can_be_asked_of_everyone_and_answered_even_on_a_newer_sheet():
    camp = seated(ash=SCHOLAR, orc={"skills": [{"name": "martial"}, {"name": "magic"}]})
    asking, scene = camp.gm.option("Ask for a check"), camp.scene
    for choice in asking.fields[1].choices:
        for newer in (None, SCHOLAR, {"skills": [{"name": "martial"}]}, {"skills": []}):
            camp.scene = scene
            answers = [("targets", ("ash", "bea", "orc")), ("skill", choice.value)]
            camp.play(fill_in(asking.intent, answers), camp.gm.viewer)
            for seat in (camp.ash, camp.bea) if newer else ():
                seat.refit(**newer)
            assert camp.waiting == ["Ash", "Bea", "Orc"]
            for seat in (camp.ash, camp.bea, camp.orc):
                camp.play(seat.options()[0].as_offered(), seat.viewer, [10])
            assert camp.waiting == [], (choice.value, newer)
