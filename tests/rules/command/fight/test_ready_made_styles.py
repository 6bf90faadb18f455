"""Each of the ready-made styles, played."""

from tests.rules.command.fight.repertoire import CRUSH, HARM, SCORCH, command, knowing, styled
from tests.rules.command.fight.table import PLAYER


def amount(target):
    return target.card().incoming[-1].amount


def test_wick_and_wax(stage):
    fight = stage(ash=styled("Wick and Wax"))
    fight.ash.cast("Kindle", fight.imp, dice=(1, 1))
    fight.ash.end_turn()
    fight.orc.strike(fight.ash, dice=(3, 1))
    fight.ash.settle()
    assert "Orc takes 2 damage from Ash's Hot Wax." in fight.log(PLAYER)
    fight.ash.charge(dice=(3, 1))
    fight.ash.end_turn()
    fight.ash.cast("Bonfire", fight.orc, use=["Burn Embers=2"], dice=(5, 1))
    assert "5 HR + 2 + 4 Burn Embers = 11" in fight.log()
    assert [(pool.label, pool.value) for pool in fight.ash.card().pools][-1] == ("Embers", 1)


def test_the_bell_answers(stage):
    fight = stage(ash=styled("The Bell Answers"))
    fight.ash.cover(fight.imp.strike(fight.bea, dice=(8, 1)), dice=(3, 3))
    fight.ash.cast("Toll", fight.orc, dice=(4, 4))
    fight.ash.end_turn()
    fight.orc.settle()
    assert (fight.ash.hp, fight.orc.has) == (27, {"Tolled", "weaken"})
    fight.orc.strike(fight.bea, dice=(5, 5))
    fight.orc.raid(fight.ash, dice=(5, 5))
    assert (amount(fight.bea), amount(fight.ash)) == (3, 5)


def test_red_ledger(stage):
    fight = stage(ash=styled("Red Ledger"), orc={"reacts": False})
    fight.ash.cast("Serve Notice", fight.orc, use=["Blood Price"], dice=(4, 4))
    assert (fight.orc.hp, fight.orc.has) == (24, {"Indebted"})
    fight.ash.end_turn()
    fight.ash.set(hp=10)
    fight.ash.dodge(fight.imp.strike(fight.ash, dice=(5, 1)), dice=(4, 1))
    fight.ash.strike(fight.orc, dice=(3, 1))
    fight.bea.strike(fight.orc, dice=(3, 1))
    assert (fight.orc.hp, fight.ash.hp) == (16, 12)


def test_paper_theatre(stage):
    fight = stage(ash=styled("Paper Theatre"))
    fight.bea.set(hp=5)
    fight.ash.give("quick")
    fight.ash.set(resource=3)
    fight.ash.cast("Take the Stage", fight.ash, fight.bea, use=["Full Cast"], dice=(3, 1))
    fight.ash.guard(dice=(1, 1))
    fight.ash.strike(fight.orc, dice=(4, 1))
    fight.ash.end_turn()
    assert (fight.ash.resource, amount(fight.orc), fight.bea.hp, fight.bea.has) == (5, 6, 10, {"Spotlit"})
    fight.ash.cast("Curtain Call", fight.orc, use=["Ovation=5"], dice=(1, 1))
    assert amount(fight.orc) == 1 + 2 + 5 + 2


def test_sun_and_moon_kata(stage):
    fight = stage(ash=styled("Sun and Moon Kata"))
    fight.ash.strike(fight.orc, dice=(4, 1))
    fight.ash.press("Change stance", choice="moon")
    with fight.refuses("Once a turn"):
        fight.ash.press("Change stance", choice="Sun")
    fight.ash.raise_guard(4)
    assert (amount(fight.orc), fight.ash.member.guard, fight.ash.card().pools[-1].band) == (6, 6, "Moon")


def test_breaking_point(stage):
    fight = stage(ash=styled("Breaking Point"))
    fight.ash.set(resource=3, hp=16)
    fight.orc.strike(fight.ash, dice=(2, 1))
    fight.ash.settle()
    fight.ash.strike(fight.orc, dice=(1, 1))
    fight.ash.end_turn()
    fight.ash.cast("Last Straw", fight.orc, use=["Snap"], dice=(1, 1))
    assert (fight.ash.hp, fight.ash.resource, amount(fight.orc)) == (16, 0, 9)


def test_hound_and_horn(stage):
    fight = stage(ash=styled("Hound and Horn"), orc={"hp": 14, "reacts": False})
    fight.ash.cast("Sound the Horn", fight.orc, dice=(4, 4))
    fight.ash.end_turn()
    fight.bea.strike(fight.orc, dice=(3, 1))
    assert (fight.orc.hp, fight.imp.hp) == (3, 30)
    fight.ash.strike(fight.orc, dice=(1, 1))
    assert (fight.orc.down, fight.ash.cooling) == (True, [])


def test_three_beat_waltz(stage):
    fight = stage(ash=styled("Three-Beat Waltz"), orc={"reacts": False, "hp": 50})
    fight.ash.set(resource=1)
    fight.ash.strike(fight.orc, dice=(1, 1))
    fight.ash.raid(fight.orc, dice=(1, 1))
    fight.ash.end_turn()
    fight.ash.cast("Grand Turn", fight.orc, use=["Finale"], dice=(4, 4))
    assert (fight.orc.hp, fight.orc.has, fight.ash.resource) == (50 - 1 - 3 - 14, {"stun"}, 1)
    fight.ash.end_turn()
    fight.ash.end_turn(dice=(1,))
    assert fight.ash.resource == 0


def test_house_edge(stage):
    fight = stage(ash=styled("House Edge", CRUSH))
    fight.ash.cool(CRUSH)
    fight.ash.guard(dice=(3, 1))
    fight.ash.strike(fight.orc, use=["Cash a Chip"], dice=(2, 7, 7))
    fight.ash.end_turn(dice=(1,))
    assert (amount(fight.orc), fight.ash.resource, fight.ash.cooling) == (9, 0, [])


def test_prism(stage):
    fight = stage(ash=styled("Prism"), orc={"weak": ("ice",), "reacts": False}, imp=knowing(SCORCH))
    fight.imp.cast(SCORCH, fight.ash, dice=(6, 1))
    fight.ash.settle()
    fight.ash.press("Attune", choice="Ice")
    fight.ash.strike(fight.orc, dice=(3, 1))
    assert (fight.orc.hp, fight.ash.hp) == (23, 26)


def test_bedside_manner(stage):
    fight = stage(ash=styled("Bedside Manner"))
    fight.orc.give("slow", "weaken", "regen", turns=1)
    fight.ash.cast("House Call", fight.orc, dice=(5, 2))
    fight.orc.end_turn()
    assert (fight.orc.hp, fight.imp.hp, fight.orc.has) == (30 - 7 - 2 + 3, 28, {"Blight"})


def test_martyrs_hymn(stage):
    fight = stage(ash=styled("Martyr's Hymn"))
    fight.ash.give("dualcast", "quick")
    fight.bea.give("slow")
    fight.ash.charge(use=["Offering"], dice=(1, 1))
    fight.ash.cleanse(ally="bea", dice=(1, 1))
    fight.ash.end_turn()
    fight.ash.cast("Descant", fight.bea, dice=(1, 1))
    fight.bea.strike(fight.orc, dice=(3, 1))
    assert (fight.ash.hp, fight.ash.shield, fight.bea.shield, fight.bea.has, amount(fight.orc)) == (28, 2, 2, set(), 5)


def test_last_round(stage):
    fight = stage(ash=styled("Last Round"))
    fight.ash.set(resource=2)
    fight.ash.raid(fight.orc, use=["Fire a bullet"], dice=(3, 3))
    assert amount(fight.orc) == 5
    fight.ash.end_turn()
    fight.ash.cast("Trick Shot", fight.orc, fight.imp, use=["The Sixth"], dice=(1, 1))
    assert (fight.ash.resource, amount(fight.imp)) == (0, 3)
    fight.ash.charge(dice=(1, 1))
    assert fight.ash.resource == 6


def test_mirror_fencing(stage):
    fight = stage(ash=styled("Mirror Fencing"))
    fight.ash.raid(fight.orc, dice=(1, 1))
    fight.ash.raise_guard(1)
    fight.orc.settle()
    fight.orc.strike(fight.ash, dice=(5, 1))
    fight.ash.dodge(fight.imp.strike(fight.ash, dice=(5, 1)), dice=(6, 1))
    fight.ash.settle()
    assert (fight.imp.hp, fight.orc.has, fight.ash.hp) == (28, {"weaken"}, 28)


def test_bone_choir(stage):
    fight = stage(ash=styled("Bone Choir"), imp={"hp": 5, "reacts": False})
    fight.ash.cast("Dirge", fight.imp, dice=(1, 1))
    fight.ash.end_turn()
    assert (fight.ash.resource, fight.orc.hp) == (2, 28)
    fight.orc.strike(fight.ash, dice=(5, 1))
    fight.ash.settle()
    assert (fight.ash.resource, fight.ash.hp) == (1, 27)


def test_magpie(stage):
    fight = stage(ash=styled("Magpie"), orc=knowing(CRUSH))
    fight.orc.give("haste")
    fight.orc.cast(CRUSH, fight.ash, dice=(3, 1))
    fight.ash.settle()
    fight.ash.press("Pilfer")
    assert "Take one positive condition from an enemy." in fight.log(PLAYER)
    fight.ash.reminder(fight.orc, name="Pilfer", effect="end", condition="haste")
    fight.ash.reminder(name="Pilfer", effect="apply", condition="haste")
    assert (fight.ash.hp, fight.ash.has, fight.orc.has) == (25, {"haste"}, set())


def test_overdrive(stage):
    jab = command("Jab", "str", HARM)
    fight = stage(ash=styled("Overdrive") | knowing(jab), orc={"reacts": False, "hp": 99}, imp={"weak": ("light",)})
    for _ in range(3):
        fight.ash.strike(fight.orc, dice=(1, 1))
        fight.ash.raid(fight.orc, dice=(1, 1))
        fight.ash.end_turn()
    assert fight.ash.resource == 4
    fight.ash.press("Enter Form")
    fight.ash.cast(jab, fight.orc, dice=(5, 1))
    assert (fight.orc.hp, fight.ash.has) == (86, {"Form"})
    for dice in (), (1,), ():
        fight.ash.end_turn(dice=dice)
    assert (fight.ash.has, fight.imp.hp) == ({"Form"}, 30)
    fight.ash.end_turn()
    assert (fight.ash.has, fight.orc.hp, fight.imp.hp, fight.ash.reminders) == (set(), 84, 24, [])


def test_chorus_line(stage):
    chorus = styled("Chorus Line")
    fight = stage(ash=chorus | knowing(SCORCH, *chorus["commands"]), bea=knowing(SCORCH))
    alone = fight.ash.option("Scorch").odds
    fight.bea.cast(SCORCH, fight.orc, dice=(5, 1))
    assert fight.ash.option("Scorch").odds != alone
    fight.ash.cast(SCORCH, fight.imp, dice=(5, 1))
    assert (amount(fight.orc), amount(fight.imp)) == (7, 9)
    fight.ash.end_turn()
    fight.bea.end_turn()

    fight.ash.cast("From the Top")
    fight.bea.give("slow")
    assert fight.bea.option("Cleanse").odds == "99% to Cleanse"
    fight.bea.cleanse(dice=(2, 1))
    assert fight.bea.has == set()
    fight.ash.give("Encore", turns=0)
    assert fight.bea.auras == ()

    fight.bea.set(hp=0)
    fight.ash.use("Potion", fight.bea, dice=(3, 1))
    assert (fight.bea.hp, fight.bea.shield, fight.ash.reminders) == (3, 2, [])


def test_hourglass(stage):
    fight = stage(ash=styled("Hourglass"))
    fight.ash.cast("Drag the Hour", fight.orc, dice=(4, 4))
    fight.ash.end_turn()
    fight.orc.end_turn()
    assert fight.orc.conditions["slow"].turns == 1

    fight.ash.cast("Last Grains", fight.imp, dice=(4, 1))
    fight.ash.end_turn(dice=(2,))
    fight.imp.settle()
    fight.imp.guard(dice=(9, 9))
    fight.imp.end_turn()
    assert (fight.imp.hp, fight.imp.member.guard) == (25, 9)

    assert fight.ash.option("End turn").odds == "100% to bring a command back"
    fight.ash.end_turn(dice=(1,))
    assert (len(fight.ash.cooling), fight.ash.has, fight.ash.reminders) == (1, set(), [])


def test_field_notes(stage):
    fight = stage(ash=styled("Field Notes"), orc=knowing(SCORCH), imp={"weak": ("fire",)})
    for hp in 23, 18:
        fight.step("adjust", fight.orc, cooldown=[])
        fight.orc.cast(SCORCH, fight.ash, dice=(5, 1))
        fight.orc.end_turn()
        fight.ash.end_turn()
        assert fight.ash.hp == hp
    fight.ash.cast("Peer Review", fight.imp, use=["Specimen"], dice=(1, 1))
    assert (amount(fight.imp), fight.ash.remembered) == (9, None)
    fight.ash.end_turn()
    fight.ash.give("slow", "weaken")
    fight.ash.cleanse(dice=(4, 1))
    assert (fight.ash.hp, fight.ash.reminders) == (20, [])


def test_petty_cash(stage):
    fight = stage(ash=styled("Petty Cash"), imp={"hp": 3, "reacts": False})
    fight.ash.strike(fight.imp, use=["Grease a Palm"], dice=(1, 1))
    assert "Ash pays 1 IP (Grease a Palm). Now at 9." in fight.log()
    assert (fight.imp.down, fight.ash.ip) == (True, 10)
    assert "use" not in [field.name for field in fight.ash.option("Guard").fields]

    fight.ash.cover(fight.orc.strike(fight.bea, dice=(3, 1)), dice=(3, 3))
    for _ in range(3):
        fight.bea.end_turn()
    fight.orc.end_turn()
    attack = fight.orc.strike(fight.bea, dice=(6, 1))
    assert fight.bea.option("Dodge").odds == "84% to avoid it"
    fight.bea.dodge(attack, dice=(5, 1))
    assert (fight.bea.incoming, fight.bea.has, fight.ash.reminders) == ([], set(), [])
