"""Commands as players describe them."""

from dataclasses import replace
from pathlib import Path

import pytest

from rules.command.commands import Command, Damaging, Stylish
from rules.command.editions import V1_0, V1_4
from rules.command.style_language import HasCondition, Rule
from tests.rules.command.reader.shorthand import gist, meaning, read
from tests.rules.command.reader.vocabulary import HOUSE, STYLE

LINES = Path(__file__).with_name("descriptions.txt").read_text(encoding="utf-8").splitlines()
LINES = [line.replace("\\n", "\n") for line in LINES if not line.startswith("#")]


@pytest.mark.parametrize("text, means", list(zip(LINES[::2], LINES[1::2], strict=True)), ids=range(len(LINES) // 2))
def test_a_description_is_read_as_it_is_meant(text, means):
    assert meaning(gist(read(text))) == meaning(means.split()[1:]), text


@pytest.mark.parametrize(
    "text, message",
    [
        ("Deals HR+5 damage. Stat: STR", "HR+5 damage cannot be bought"),
        ("Deals HR+2 damage. CP: 3 | Stat: STR", "It says 3 CP, and what was understood comes to 2."),
        ("Deals HR+6 damage. CP: 4 | Stat: STR", "If it draws on your style, add Resonant."),
        ("Deals HR+4 damage.", "does not say which stat"),
        ("A ball of fire. Deals HR+4 damage. Stat: MAG", "It speaks of Fire"),
        ("Deals LR+4 damage. Stat: STR", "It gives LR for damage, which takes HR here"),
        ("Hindering, Damaging x2. Stat: STR", "does not say which condition"),
        ("Deals HR+2 damage (Damaging x3). Stat: STR", "It lists Damaging 3 times, and HR+2 damage takes 2."),
        ("The flash stuns all who look. Deals HR+2 damage. CP: 3 | Stat: MAG", "“stuns” may be only story"),
        pytest.param("She walks on. " * 200 + "Heals HR+4. Stat: MAG", "only its last 2,000 characters", id="long"),
        ("She is very cross.", "No properties were found"),
    ],
)
def test_each_doubt_names_its_cause(text, message):
    assert message in " ".join(read(text).unread)


def test_the_words_are_marked_by_what_was_made_of_them():
    passages = read("She grins. Deals [b]HR+4[/b] damage and picks a pocket. Stat: AGL").passages
    marked = [(each.mark, each.text.strip()) for each in passages if each.mark != "story"]
    assert marked[:2] == [("read", "HR+4[/b] damage"), ("unread", "picks a pocket")]


def test_the_vocabulary_is_the_rulesets_own():
    text = "Piercing. Deals HR Blood Moon damage and inflicts Deep Freeze. CP: 3 | Stat: MAG"
    assert gist(read(text, HOUSE))[1:] == [
        "element=blood moon",
        "damaging",
        "homebrew-piercing",
        "hindering:deep-freeze",
    ]
    assert read(text).unread
    counter = "Counterattack for HR+2 damage. CP: 3 | Stat: AGL"
    assert gist(read(counter, V1_0)) == ["stat=agl", "essential:counterattack", "damaging"]
    assert read(counter).unread


def test_the_budget_is_the_rulesets_own():
    roomy = replace(V1_4, prices=replace(V1_4.prices, command_cp=5))
    text = "Deals HR+8 damage. CP: 5 | Stat: STR"
    assert (gist(read(text, roomy)), gist(read(text))[1]) == (["stat=str", "damaging*5"], "mastered")


def test_a_styles_own_conditions_are_known():
    text = "Deals HR+2 Water damage and leaves the target Soaked. CP: 3 | Stat: MAG"
    assert gist(read(text, style=STYLE))[-1] == "hindering:Soaked"


def test_a_provision_has_no_stat_and_an_enemy_no_budget():
    assert gist(read("Heals HR.", kind="provision")) == ["healing"]
    assert gist(read("Heals HR. Stat: MAG", kind="provision")) == ["healing", "unsure"]
    assert gist(read("Deals HR+12 damage.", bound=False)) == ["damaging*7"]


@pytest.mark.parametrize(
    "words, rule",
    [
        ("+3 damage if the target has Slow", Rule(ifs=(HasCondition(who="other", condition="slow"),), amount=3)),
        ("spend up to 3 Embers for +2 damage each", Rule(pay="resource", cost_up_to=3, offered=True, scale="spent")),
        ("+2 healing", Rule(roll="healing")),
        ("+2 damage for each ally who is singing", None),
    ],
)
def test_a_stylish_effect_is_read_whole_or_not_at_all(words, rule):
    reading = read(f"Deals HR+4 damage. Stylish: {words}. Stat: STR", style=STYLE)
    assert reading.command == Command(stat="str", properties=(*[Damaging()] * 3, Stylish((rule,) if rule else ())))
    assert bool(reading.unread) == (rule is None)
