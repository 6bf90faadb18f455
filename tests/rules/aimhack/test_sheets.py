import pytest

from rules.aimhack.sheet import Sheet
from rules.parsing import parse
from tests.rules.aimhack.conftest import AIMHACK

MAGIC = {"name": "magic", "speciality": "Evocation"}
FOUR_SPELLS = [{"name": name} for name in ("Hush", "Tether", "Mirage", "Frost")]


def wren(**changes):
    return parse({"name": "Wren", **changes}, Sheet)


def check(**changes):
    return AIMHACK.books.check(wren(**changes))


def test_a_new_character():
    assert check().errors == []
    assert check().totals.items() >= {"hp": 14, "stamina": 10, "speed": 5, "skill_points_left": 20}.items()


def test_each_rank_costs_its_own_number():
    report = check(skills=[{"name": "stealth", "rank": 4}, {"name": "First Aid", "rank": 3}])
    assert report.totals["skill_points_left"] == 4
    assert {problem.severity for problem in report.problems} == {"hint"}


@pytest.mark.parametrize(
    ("changes", "path"),
    [
        ({"name": " "}, "name"),
        ({"attributes": {"strength": 5}}, "attributes"),
        ({"attributes": {"intelligence": 6, "dexterity": 0}}, "attributes.dexterity"),
        ({"hp": 99}, "hp"),
        ({"skills": [{"name": "stealth", "rank": 6}]}, "skills"),
        ({"skills": [{"name": "stealth", "rank": -1}]}, "skills.0.rank"),
        ({"skills": [{"name": "first-aid"}, {"name": "First Aid"}]}, "skills.1"),
        ({"skills": [{"name": "stealth", "attribute": "strength"}]}, "skills.0.attribute"),
        ({"skills": [{"name": "magic"}]}, "skills.0.speciality"),
        ({"skills": [{"name": "magic", "speciality": "cookery"}]}, "skills.0.speciality"),
        ({"skills": [{"name": "martial"}]}, "skills.0.speciality"),
        ({"skills": [{"name": "martial", "speciality": "bow", "attribute": "intelligence"}]}, "skills.0.attribute"),
        ({"skills": [MAGIC], "spells": FOUR_SPELLS}, "spells"),
        ({"weapons": [{"name": "Axe", "damage": "lots"}]}, "weapons.0.damage"),
        ({"weapons": [{"name": "Axe"}, {"name": "AXE"}]}, "weapons.1.name"),
        ({"levels": [{"attribute": "luck"}]}, "levels.0.attribute"),
        ({"perks": [{"name": "Parry", "bonuses": [{"on": "defences", "when": "ticked"}]}]}, "perks.0.bonuses.0.when"),
    ],
)
def test_what_is_illegal(changes, path):
    assert [problem.path for problem in check(**changes).errors] == [path]


def test_a_fourth_spell_may_be_known_unprepared_or_held_after_a_level():
    assert not check(skills=[MAGIC], spells=[*FOUR_SPELLS[:3], {"name": "Frost", "prepared": False}]).errors
    assert not check(skills=[MAGIC], spells=FOUR_SPELLS, levels=[{"attribute": "intelligence"}]).errors


def test_a_skill_beyond_the_thirteen_is_for_the_moderator():
    report = check(skills=[{"name": "bluff"}])
    assert not report.errors
    assert [problem.path for problem in report.problems if problem.severity == "judgement"] == ["skills.0"]


def test_a_level_raises_an_attribute_before_it_adds_strength_to_hp():
    totals = check(levels=[{"attribute": "dexterity", "skill_points": 3}, {"attribute": "strength"}]).totals
    assert (totals["hp"], totals["skill_points_left"]) == (14 + 4 + 5, 23)


def test_no_budget_binds_an_npc():
    ogre = wren(attributes={"strength": 12}, hp=80, skills=[MAGIC | {"rank": 9}], spells=FOUR_SPELLS)
    assert AIMHACK.npcs.check(ogre).problems == []
    assert AIMHACK.npcs.check(wren(hp=0)).errors


def test_growing_is_no_rebuild_but_unlearning_is():
    approved = wren(skills=[{"name": "stealth", "rank": 2}])
    assert AIMHACK.books.rebuilt(approved, wren(skills=[{"name": "stealth", "rank": 3}], levels=[{}])) == []
    assert AIMHACK.books.rebuilt(approved, wren()) == ["Stealth drops from rank 2 to 0."]


def test_weapons_follow_a_renamed_martial_skill():
    before, after = (
        wren(skills=[{"name": "martial", "speciality": style}], weapons=[{"name": "Sword"}])
        for style in ("Sword", "Blades")
    )
    assert AIMHACK.books.follow_edit(before, after).weapons[0].style == "Blades"
