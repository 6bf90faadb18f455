"""The ideas that a feature can start from."""

import random
from contextlib import suppress

import msgspec
import pytest
from msgspec.structs import replace

from rules.command.commands import Command, Damaging, Empowering, Healing, Hindering, Lingering, Stylish
from rules.command.style_language import Feature, Resource, Rule, Style
from rules.command.workshop.common_ideas import IDEAS
from rules.problems import Refusal
from rules.registry import game_of
from rules.try_out import TryOut, replay
from rules.workshop import search_ideas, workshop_of
from tests.rules.command.books.cast import book

GAME = game_of("command-1.4")
ALL = [each for ideas in IDEAS.values() for each in ideas]
GAUGE = Feature("resource", rules=(Rule(when="acted", do="gain", amount=1),), resource=Resource("Grit"))
HURT = Damaging()


def book_with(feature):
    """With commands of each sort, so that every idea has its occasion."""
    own = Empowering(feature.name) if feature.kind == "positive" else Hindering(feature.name or "slow")
    commands = (
        Command("Blaze", stat="mag", element="fire", properties=(HURT, HURT, Stylish())),
        Command("Mend", stat="def", properties=(Healing(), Empowering("regen"), Lingering())),
        Command("Mark", stat="agl", element="fire", properties=(own, HURT, Lingering())),
    )
    needs_gauge = any(each.edit.value == feature and each.edit.reason for each in workshop_of(GAME).ideas(book()))
    return replace(book("command"), commands=commands, style=Style("Own", features=(*[GAUGE] * needs_gauge, feature)))


@pytest.mark.parametrize("idea", ALL, ids=lambda each: each.label)
def test_an_idea_is_legal_as_it_stands(idea):
    problems = GAME.books.check(book_with(idea.feature)).problems
    is_reminder = any(rule.do == "remind" for rule in idea.feature.rules)
    assert [each.severity for each in problems if each.severity != "hint"] == ["judgement"] * is_reminder


def as_a_move(option, chance):
    """With every box ticked that lets a rule fire, and any of the targets on offer."""
    fields = (
        field.holding(tuple(each.value for each in field.choices) if field.kind == "many" else field.choices[-1].value)
        if field.name == "use" or (field.name == "targets" and field.kind == "many" and chance.random() < 0.5)
        else field.holding(chance.choice(field.choices).value)
        if field.name == "targets" and field.kind == "one"
        else field
        for field in option.fields
    )
    return msgspec.to_builtins(replace(option, fields=tuple(fields)).as_offered())


def any_prompt(try_out, chance):
    """Each group is as likely as another, however many prompts it has."""
    prompts = try_out.prompts()
    group = chance.choice(sorted({each.group for each in prompts}))
    return chance.choice([each.id for each in prompts if each.group == group])


@pytest.mark.parametrize("idea", ALL, ids=lambda each: each.label)
def test_each_rule_of_an_idea_can_be_made_to_fire_in_a_try_out(idea):
    sheet, waiting = book_with(idea.feature), set(idea.feature.rules)
    # Most fire in the first fight. One that needs the same command to land twice takes many.
    for seed in range(300):
        try_out, chance = TryOut(GAME, sheet, False, seed), random.Random(seed)
        for _ in range(50):
            options = try_out.options()
            is_own = options and chance.random() < 0.7
            with suppress(Refusal):
                try_out.play(as_a_move(chance.choice(options), chance) if is_own else any_prompt(try_out, chance))
            if not (waiting := waiting - set(try_out.counts)):
                return
    assert not waiting


@pytest.mark.parametrize(
    "query, first",
    [
        ("when I dodge", "When I Dodge, I hit back"),
        ("when I am healed…", "When I am healed, my next attack hits harder"),
        ("when I'm healed", "When I am healed, my next attack hits harder"),
        ("when I get hit", "When I am hurt, I hit back"),
        ("when I take damage", "When I am hurt, I hit back"),
        ("bleed", "A curse that hurts its bearer when they attack"),
        ("KO", "When I knock an enemy out, the others take damage"),
        ("poison", "When my Strike hurts, it Slows the target"),
        ("LIFESTEAL", "When I hurt an enemy, I heal"),
        ("stances", "I switch between two stances"),
        ("my pet wolf bites", "A pet attacks at the end of my turn"),
    ],
)
def test_an_idea_is_found_by_a_players_own_words(query, first):
    assert search_ideas(workshop_of(GAME).ideas(book()), query)[0].edit.label == first


@pytest.mark.parametrize("first", ["dummy-strike-friend", "dummy-hp-0"])
def test_a_try_out_offers_only_what_can_be_done(first):
    sheet = book_with(ALL[0].feature)
    prompts = replay(GAME, sheet, False, 0, [first]).prompts()
    assert {len(replay(GAME, sheet, False, 0, [first, each.id]).log) for each in prompts} == {3}
