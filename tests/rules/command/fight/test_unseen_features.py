"""Twenty-four model-written style features, made up from the rulebook's list of what a point buys.

Each is built from the menus' words, passes the check, and is played. One cannot be said: "the bearer cannot be targeted
until it attacks". The last three needed words that the language gained only after they were written.
"""

import pytest

from rules.command import style_language as lang
from rules.command.commands import Empowering, Hindering, Stylish
from rules.command.editions import V1_4
from rules.command.fighter import Stats
from rules.command.style_language import Feature, Resource, Rule, Style
from rules.command.styles.checks import check_style
from rules.command.styles.examples.parts import COMMAND, FELLED, HURT, STYLISH, feature, pool, using
from tests.rules.command.fight.repertoire import HARM, HEAL, MINION, SCORCH, command

HEX = command("Hex", "mag", Hindering("slow"))
MEND = command("Mend", "mag", HEAL)
DRAIN = command("Drain", "mag", HARM, element="dark")
BLESS = command("Bless", None, Empowering("haste"))
FINISHER = command("Finisher", "mag", HARM, Stylish())
GIVE = command("Give", None, Empowering("Bravery"))
CURSE = command("Curse", "mag", Hindering("Cursed"))


@pytest.fixture
def having(stage):
    """A fight in which Ash has these features. The enemies are hit at once."""

    def start(*features, orc=MINION, **sheet):
        style = Style("Mine", features=features)
        assert [each for each in check_style(style, V1_4, 3, "style") if each.severity == "error"] == []
        commands = (HEX, MEND, DRAIN, BLESS, FINISHER, GIVE, CURSE)
        return stage(
            ash={"style": style, "commands": commands, **sheet}, bea={"commands": (SCORCH,)}, orc=orc, imp=MINION
        )

    return start


def test_raids_deal_more_to_the_unhurt(having):
    unhurt = lang.HpIs(who="other", compare="at_least", percent=100)
    fight = having(feature("damage", "", Rule(ifs=(using("raid"), unhurt))))
    for hp in 27, 26:
        fight.ash.raid(fight.orc, dice=(1, 1))
        fight.ash.end_turn()
        assert fight.orc.hp == hp


def test_a_knock_out_hurts_another_enemy(having):
    fight = having(feature("damage", "", Rule(when="hit", ifs=(FELLED,), do="damage", to="chosen_enemy")))
    fight.orc.set(hp=1)
    fight.ash.strike(fight.orc, dice=(1, 1))
    assert fight.imp.hp == 28


def test_a_strike_after_a_dodge(having):
    fight = having(feature("damage", "", Rule(ifs=(using("strike"), lang.Did(actions=("dodge",))))))
    fight.ash.dodge(fight.orc.strike(fight.ash, dice=(1, 1)), dice=(9, 1))
    fight.ash.strike(fight.orc, dice=(1, 1))
    assert fight.orc.hp == 27


def test_a_cleanse_that_works_burns_an_enemy(having):
    ifs = (using("cleanse"), lang.CountIs(count="ended", number=1))
    rule = Rule(when="acted", ifs=ifs, do="damage", to="chosen_enemy", element_from="named", element="light")
    fight = having(feature("damage", "", rule))
    fight.ash.give("slow")
    fight.ash.cleanse(enemy="imp", dice=(4, 1))
    assert (fight.orc.hp, fight.imp.hp) == (30, 28)


def test_dark_commands_drain(having):
    dark = lang.ElementIs(elements=("dark",))
    fight = having(feature("heal", "", Rule(when="hit", ifs=(dark, HURT), do="heal", scale="half_damage", cap=4)))
    fight.ash.set(hp=10)
    fight.ash.cast(DRAIN, fight.orc, dice=(10, 1))
    assert fight.ash.hp == 14


def test_allies_with_regen_recover_more(having):
    fight = having(feature("heal", "", Rule(when="turn_start", do="heal", to="allies", having="regen")))
    fight.step("adjust", fight.ash, fight.bea, hp=10)
    fight.bea.give("regen")
    fight.ash.settle()
    assert (fight.ash.hp, fight.bea.hp) == (10, 12)


def test_a_provision_for_an_ally_heals_me_too(having):
    fight = having(
        feature("heal", "", Rule(when="acted", ifs=(using("provision"), lang.OtherIs(party="ally")), do="heal"))
    )
    fight.ash.set(hp=10)
    fight.ash.use("Potion", fight.bea, dice=(1, 1))
    assert fight.ash.hp == 12


def test_each_fight_starts_with_protect(having):
    assert having(feature("support", "", Rule(when="fight_start", do="apply", condition="protect"))).ash.has == {
        "protect"
    }


def test_my_boons_come_with_a_shield(having):
    boon = lang.ConditionIs(condition=lang.ANY_POSITIVE, mine=True)
    fight = having(feature("support", "", Rule(when="gains", whom="other_ally", ifs=(boon,), do="shield", to="other")))
    fight.bea.give("regen")
    assert fight.bea.shield == 0
    fight.ash.cast(BLESS, fight.bea)
    assert fight.bea.shield == 2


def test_guarding_against_me_spoils_the_next_guard(having):
    rule = Rule(when="hit", ifs=(lang.OutcomeIs(outcome="guarded"),), do="penalty", roll="guard", once=True, to="other")
    fight = having(feature("hinder", "", rule))
    fight.orc.raise_guard(5)
    fight.ash.strike(fight.orc, dice=(1, 1))
    for guard in 3, 5:
        fight.orc.raise_guard(5)
        assert fight.orc.member.guard == guard


def test_whoever_afflicts_me_shares_it(having):
    rule = Rule(when="gains", ifs=(lang.ConditionIs(),), do="apply", condition=lang.THAT_CONDITION, to="attacker")
    fight = having(feature("hinder", "", rule), orc={"commands": (HEX,)})
    fight.orc.cast(HEX, fight.ash, dice=(9, 9))
    fight.ash.settle()
    assert fight.ash.has == fight.orc.has == {"slow"}


def test_the_wounded_are_easier_to_afflict(having):
    fight = having(feature("hinder", "", Rule(ifs=(lang.HpIs(who="other"),), roll="inflict")))
    fight.orc.set(hp=15)
    fight.ash.cast(HEX, fight.orc, dice=(2, 1))
    assert fight.orc.has == {"slow"}


def test_spells_linger_in_odd_rounds(having):
    ifs = (COMMAND, lang.StatIs(stats=("mag",)), lang.RoundIs(compare="odd"))
    for round, turns in (3, 3), (4, 1):
        fight = having(feature("property", "", Rule(ifs=ifs, do="add_property", property="lingering")))
        fight.step("round", number=round)
        fight.ash.cast(HEX, fight.orc, dice=(4, 1))
        assert fight.orc.conditions["slow"].turns == turns


def test_healing_spreads_once_an_ally_has_fallen(having):
    ifs = (lang.PropertyIs(property="healing"), lang.CountIs(count="fallen", number=1))
    fight = having(feature("property", "", Rule(ifs=ifs, do="add_property")))
    with fight.refuses("only one target"):
        fight.ash.cast(MEND, fight.ash, fight.bea, dice=(4, 1))
    fight.bea.set(hp=0)
    fight.ash.cast(MEND, fight.ash, fight.bea, dice=(4, 1))
    assert fight.bea.hp == 4


def test_combo_points(having):
    build = Rule(when="hit", ifs=(using("strike", "raid"), HURT), do="gain", amount=1)
    fight = having(pool(Resource("Combo"), build, Rule(ifs=(STYLISH,), pay="resource", cost_up_to=3, scale="spent")))
    fight.ash.strike(fight.imp, dice=(1, 1))
    fight.ash.raid(fight.imp, dice=(1, 1))
    fight.ash.end_turn()
    fight.ash.cast(FINISHER, fight.orc, dice=(1, 1))
    assert (fight.orc.hp, fight.ash.resource) == (25, 0)


def test_mana_for_rerolls(having):
    rest = Rule(when="turn_end", ifs=(lang.Did(actions=("command",), negated=True),), do="gain", amount=1)
    fight = having(pool(Resource("Mana", start=3), rest, Rule("Again", pay="resource", offered=True, do="reroll")))
    fight.ash.strike(fight.orc, use=["Again"], dice=(1, 1, 8))
    assert (fight.orc.hp, fight.ash.resource) == (22, 2)
    fight.ash.end_turn()
    assert fight.ash.resource == 3


def test_a_hit_on_my_weakness_builds_resolve(having):
    rule = Rule(when="attacked", ifs=(lang.OutcomeIs(outcome="weakness"),), do="gain", amount=1)
    fight = having(pool(Resource("Resolve")), feature("generator", "", rule), weak=("fire",))
    fight.step("improvise", fight.ash, amount=1, element="fire")
    fight.ash.settle()
    assert fight.ash.resource == 1


def test_bravery(having):
    fearless = Rule(when="aura", do="affinity", affinity="immune", condition="panic")
    fight = having(Feature("positive", "Bravery", (Rule(), fearless)))
    fight.ash.cast(GIVE, fight.bea)
    fight.step("improvise", fight.bea, amount=0, condition="panic")
    fight.bea.settle()
    fight.bea.strike(fight.orc, dice=(1, 1))
    assert (fight.bea.has, fight.orc.hp) == ({"Bravery"}, 27)


def test_oil_waits_for_fire(having):
    fight = having(
        Feature("negative", "Cursed", (Rule(when="incoming", ifs=(lang.ElementIs(),), roll="taken", pay="condition"),))
    )
    fight.ash.cast(CURSE, fight.orc, dice=(4, 1))
    fight.bea.cast(SCORCH, fight.orc, dice=(1, 1))
    assert (fight.orc.hp, fight.orc.has) == (25, set())


def test_a_seed_that_feeds_me(having):
    rules = (Rule(when="turn_end", do="damage"), Rule(when="turn_end", do="heal", to="owner"))
    fight = having(Feature("negative", "Cursed", rules))
    fight.ash.set(hp=10)
    fight.ash.cast(CURSE, fight.orc, dice=(4, 1))
    fight.orc.end_turn()
    assert (fight.ash.hp, fight.orc.hp) == (12, 28)


def test_striking_with_agility(having):
    rule = Rule("Finesse", ifs=(using("strike"),), offered=True, do="use_stat")
    fight = having(feature("support", "", rule), stats=Stats(4, 8, 8, 12))
    fight.ash.strike(fight.orc, use=["Finesse"], dice=(12, 1))
    assert fight.orc.hp == 18


def test_a_failed_dodge_steadies_the_next_guard(having):
    failed = lang.CountIs(count="dodged", compare="exactly", number=0)
    for face, has in (9, set()), (1, {"+2 Guard, once"}):
        fight = having(
            feature("support", "", Rule(when="acted", ifs=(using("dodge"), failed), roll="guard", once=True))
        )
        fight.ash.dodge(fight.orc.strike(fight.ash, dice=(5, 1)), dice=(face, 1))
        assert fight.ash.has == has


def test_one_more_action_once_a_fight(having):
    fight = having(feature("support", "", Rule("Surge", "button", limit="fight", do="extra_action")))
    fight.ash.press("Surge")
    for action in fight.ash.guard, fight.ash.charge:
        action(dice=(1, 1))
    fight.ash.strike(fight.orc, dice=(1, 1))
    fight.ash.end_turn()
    assert fight.ash.option("End turn").tag == "2 actions left"
