import pytest

from rules.storage import dump
from tests.rules.tactics.field import Field

STATS = {"str": 10, "mag": 8, "def": 8, "agl": 8}
FLARE = {"name": "Flare", "stat": "mag", "element": "fire", "properties": [{"type": "damaging"}] * 3}
FROST = {**FLARE, "name": "Frost", "element": "ice"}
CURE = {"name": "Cure", "stat": "mag", "properties": [{"type": "healing"}] * 3}


def hero(name):
    return {"name": name, "stats": STATS, "commands": [FLARE, FROST, CURE], "deck": ["Flare", "Frost", "Cure"]}


@pytest.fixture
def field():
    foes = [{"name": "Orc", "hp": 40, "stats": STATS, "weak": ["ice"]}, {"name": "Imp", "hp": 10, "stats": STATS}]
    return Field("command-1.4", [hero("Ash"), hero("Pip")], foes, order="free")


def test_with_no_orders_it_passes(field):
    field.step("Orc", "strike", "Ash", dice=(5, 1))
    assert field.next("Ash").do == "end_turn"


@pytest.mark.parametrize(("roll", "step"), [(5, "dodge"), (6, "settle")])
def test_it_dodges_the_biggest_attack_only_if_the_chance_is_over_half(field, roll, step):
    field.step("Imp", "strike", "Ash", dice=(2, 1))
    field.step("Orc", "strike", "Ash", dice=(roll, 1))
    intent = field.next("Ash", {"do": "guard"}, {"do": "dodge"})
    assert intent.do == step
    assert step == "settle" or intent.attack == field["Ash"].incoming[1].id


@pytest.mark.parametrize(("pip", "ash", "step"), [(5, 20, "cover"), (6, 20, "end_turn"), (5, 5, "end_turn")])
def test_it_covers_against_a_knock_out_that_it_would_survive(field, pip, ash, step):
    field["Pip"].hp, field["Ash"].hp = pip, ash
    field.step("Orc", "strike", "Pip", dice=(5, 1))
    assert field.next("Ash", {"do": "cover", "whom": "Pip"}).do == step


def test_it_heals_with_a_command_and_then_with_a_provision(field):
    assert field.next("Ash", {"do": "heal"}).do == "end_turn"
    field["Pip"].hp = 4
    assert (field.next("Ash", {"do": "heal"}).name, field.next("Ash", {"do": "heal"}).targets) == ("Cure", ("Pip",))
    field["Ash"].cooling = ["Cure"]
    assert field.next("Ash", {"do": "heal"}).name == "Hi-Potion"


def test_the_weakest_is_judged_by_what_the_player_can_see(field):
    field["Orc"].hp = 15
    assert field.next("Ash", {"do": "attack"}).targets == ("Orc",)
    field["Orc"].hidden = True
    assert field.next("Ash", {"do": "attack", "whom": "Orc"}).targets == ("Imp",)


def test_a_weakness_is_used_only_once_it_has_shown(field):
    assert field.next("Ash", {"do": "attack", "whom": "Orc"}).name == "Flare"
    field["Orc"].known_affinities.append("ice")
    assert field.next("Ash", {"do": "attack", "whom": "Orc"}).name == "Frost"


def test_it_charges_and_cleanses_only_when_that_could_help(field):
    orders = {"do": "cleanse"}, {"do": "charge"}
    assert field.next("Ash", *orders).do == "end_turn"
    field["Ash"].cooling = ["Cure"]
    assert field.next("Ash", *orders).do == "charge"
    field.step(None, "adjust", "Ash", condition="dot", turns=2, reason="Embers.")
    assert field.next("Ash", *orders).do == "cleanse"


def test_looking_ahead_changes_nothing(field):
    field.step("Orc", "strike", "Ash", dice=(5, 1))
    before, flare = dump(field.scene.state), field.intent("Ash", "command", "Orc", name="Flare")
    options = field.tactics.options_ahead(field.scene, "Ash", [flare], field.viewer("Ash"))
    reasons = {option.label: option.reason for option in options}
    assert (reasons["Strike"], reasons["Frost"]) == ("", "MAG has been used this turn.")
    assert dump(field.scene.state) == before


@pytest.mark.parametrize(("using", "is_ticked"), [("strike", True), ("raid", False)])
def test_an_offer_is_not_ticked_for_an_action_that_no_rule_can_bear_on(using, is_ticked):
    rule = {"offered": True, "ifs": [{"type": "action", "actions": ["strike"]}]}
    style = {"name": "Heavy Hand", "features": [{"name": "Heft", "rules": [rule]}]}
    field = Field("command-1.4", [hero("Ash")], [{"name": "Orc", "style": style}], order="free")
    step = field.next("Orc", {"do": "style"}, {"do": "attack", "using": using})
    assert (step.do, bool(step.use)) == (using, is_ticked)
