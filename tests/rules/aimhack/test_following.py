"""Weapons and bonuses keep to their own skill, whatever is typed in its name."""

import msgspec
import pytest

from characters.builder import paths
from characters.builder.form import walk
from rules.parsing import parse
from rules.registry import game_of

SHEETS = game_of("aimhack").books
WREN = {
    "skills": [
        {"name": "martial", "speciality": "Axe"},
        {"name": "martial", "speciality": "Sword"},
        {"name": "Cooking"},
        {"name": "stealth"},
    ],
    "weapons": [{"name": "Hatchet", "speciality": "Axe"}, {"name": "Sword"}],
    "perks": [
        {"bonuses": [{"on": "skill", "skill": name} for name in ("Martial (Axe)", "Martial", "Cooking", "Stealth")]}
    ],
}


def typed(path, *texts):
    sheet = parse(WREN, SHEETS.type)
    for text in texts:
        sheet = paths.put(SHEETS, sheet, path, text)
    return sheet


def helped(sheet):
    return [bonus.skill for bonus in sheet.perks[0].bonuses]


@pytest.mark.parametrize("on_the_way", ["", "Sword", "S"])
def test_a_martial_style_keeps_its_weapons_and_bonuses(on_the_way):
    sheet = typed("skills.0.speciality", on_the_way, "Sword and board")
    assert [weapon.style for weapon in sheet.weapons] == ["Sword and board", "Sword"]
    assert helped(sheet) == ["Martial (Sword and board)", "Martial", "Cooking", "Stealth"]
    assert b"known_as" not in msgspec.json.encode(sheet)


@pytest.mark.parametrize("on_the_way", ["", "Stealth", "Martial"])
def test_an_invented_skill_keeps_its_bonus_and_its_name_field(on_the_way):
    form = SHEETS.form(typed("skills.2.name", on_the_way), "skills")
    assert "skills.2.name" in [getattr(item, "name", "") for item in walk(form)]
    assert helped(typed("skills.2.name", on_the_way, "Baking")) == ["Martial (Axe)", "Martial", "Baking", "Stealth"]


def test_a_renamed_weapon_keeps_its_skill():
    assert typed("weapons.1.name", "", "Needle").weapons[1].style == "Sword"
