"""Two fights that differ only in a secret look the same to a player, until the secret shows."""

import random

import pytest
from msgspec.structs import replace

from rules import engine
from rules.command.editions import EDITIONS
from rules.command.fight.state import Member
from rules.command.style_language import HpIs, Rule
from rules.common.state import GM, Scene
from rules.common.wording import Reader
from rules.dice import EnteredDice, SeededDice
from rules.problems import Refusal
from rules.storage import codec_of
from tests.rules.command.fight.made_up import any_answers, any_sheet
from tests.rules.command.fight.repertoire import CRUSH, ruled
from tests.rules.command.fight.table import CAST, PLAYER, CommandTable

STEPS = 30
NPCS = ("bea", "orc", "imp")
FINISHER = Rule(ifs=(HpIs(who="other", percent=90),))


def copy_of(table):
    return codec_of(table.game.fights).copy(Scene(table.state, dict(table.scene.sheets)))


def other_affinities(scene, one):
    sheet, known = scene.sheets[one.sheet], set(one.known_affinities)
    weak, resist = set(sheet.weak), set(sheet.resist)
    swapped = {"weak": tuple(weak & known | resist - known), "resist": tuple(resist & known | weak - known)}
    scene.sheets[one.sheet] = replace(sheet, **swapped)


def other_hp(scene, one):
    """The same share of a greater whole, less a little that stays within the band."""
    sheet = scene.sheets[one.sheet]
    scene.sheets[one.sheet] = replace(sheet, hp=sheet.hp * 100)
    floor = max(share for share in (0, 25, 50) if share * sheet.hp < one.hp * 100 or not share)
    one.hp = one.hp * 100 if one.hp in (0, sheet.hp) else floor * sheet.hp + 1


def other_ip(scene, one):
    one.ip = (one.ip + 5) % 10


def other_commands(scene, one):
    sheet = scene.sheets[one.sheet]
    scene.sheets[one.sheet] = replace(sheet, commands=(*sheet.commands, replace(CRUSH, name="Unused")))
    one.cooling.append("Unused")


def a_lurker(scene, one):
    lurker = Member(id=f"{one.id}2", name="Lurker", side=one.side, sheet=one.sheet, npc=True, hidden=True, hp=1, ip=1)
    scene.state.combatants[lurker.id] = lurker
    # A round does wait for the hidden, though it never says for whom.
    scene.state.done.append(lurker.id)


def sights(table, scene):
    return engine.show(table.game, scene, PLAYER), engine.options(table.game, scene, "ash", PLAYER)


def answer_to(table, scene, intent, dice):
    """The refusal, or else the outcome and the lines."""
    try:
        play = engine.apply(table.game, scene, intent, dice, PLAYER)
    except Refusal as refusal:
        return str(refusal), None, None
    reader = Reader(PLAYER, play.state.combatants, play.state.settings)
    return "", play.outcome, engine.word(table.game, play.events, reader)


def may_show(lines):
    """A secret shows in what happens to an NPC, or in a style rule that it sets off."""
    names = tuple(id.title() for id in NPCS)
    return any(line.text.startswith((*names, "None of", "A command")) or line.tone == "style" for line in lines or ())


def compare_twins(table, change, chance):
    twin = copy_of(table)
    for id in NPCS:
        change(twin, twin.state.combatants[id])
    seen = sights(table, table.scene)
    assert sights(table, twin) == seen
    for option in chance.sample(seen[1], min(3, len(seen[1]))):
        intent, faces = any_answers(chance, option), [chance.randint(1, 4)] * chance.choice((0, 2, 2, 3, 4))
        first, second = (answer_to(table, scene, intent, EnteredDice(faces)) for scene in (table.scene, twin))
        assert first[0] == second[0]
        first, second = (answer_to(table, scene, intent, SeededDice(1)) for scene in (table.scene, twin))
        assert first[0] == second[0]
        assert first == second or may_show(first[2]) or may_show(second[2])


def play_twins(change, seed):
    chance, dice = random.Random(f"{change.__name__} {seed}"), SeededDice(seed)
    edition = EDITIONS[seed % len(EDITIONS)]
    sheets = {id: any_sheet(chance, edition) for id in CAST}
    sheets["bea"]["npc"] = True
    if seed % 2:
        sheets["ash"] |= ruled(FINISHER, commands=sheets["ash"]["commands"][:4])
    table = CommandTable(edition.id.removeprefix("command-"), **sheets)
    for _ in range(STEPS):
        offered = engine.options(table.game, table.scene, chance.choice(list(CAST)), GM)
        if open_to_it := [each for each in offered if not each.reason]:
            table.play(chance.choice(open_to_it).as_offered(), GM, dice)
        compare_twins(table, change, chance)


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("change", [other_affinities, other_hp, other_ip, other_commands, a_lurker])
def test_a_secret_changes_nothing_that_a_player_sees(change, seed):
    play_twins(change, seed)


@pytest.mark.parametrize("hp", [3, 30])
@pytest.mark.parametrize("dice", [(5, 1), (5, 1, 2, 2)])
def test_no_count_of_dice_tells_whether_an_npcs_phoenix_down_would_fire(stage, hp, dice):
    fight = stage(imp={"hp": hp, "reacts": False})
    fight.imp.use("phoenix-down")
    fight.ash.strike(fight.imp, dice=dice, by=PLAYER)
    assert ("Phoenix Down fires" in fight.log(PLAYER)) == (hp == 3)


@pytest.mark.parametrize("hp", [27, 28])
def test_no_count_of_dice_tells_whether_a_reroll_would_fire(stage, hp):
    fight = stage(ash=ruled(replace(FINISHER, do="reroll")))
    fight.orc.set(hp=hp)
    fight.ash.strike(fight.orc, dice=(5, 1, 2), by=PLAYER)
    assert ("rolled again" in fight.log(PLAYER)) == (hp == 27)
