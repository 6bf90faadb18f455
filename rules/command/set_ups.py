"""The set-ups that ship with the site: a boss, a race against a clock, and a chase. Each plays in every edition."""

from typing import Any

from rules.command.books.bestiary import ENEMIES
from rules.command.books.starters import HEAL, HURT, MANY, made
from rules.command.commands import Hindering
from rules.command.fighter import Npc, Stats
from rules.common import intents as i
from rules.common.sheet_triggers import SheetStep, SheetTrigger
from rules.common.state import When
from rules.set_ups import Copies, SetUp
from rules.storage import plain
from rules.triggers.targets import HEROES, ME, ONE_HERO, SUMMONS


def trigger(name: str, when: When, *steps: SheetStep, shown: bool = False) -> SheetTrigger:
    return SheetTrigger(name=name, when=when, steps=steps, shown=shown)


def say(words: str) -> i.Announce:
    return i.Announce(words=words)


def steps(*intents: i.Intent) -> tuple[dict[str, Any], ...]:
    return tuple(map(plain, intents))


LANTERN = Npc(name="Halo Lantern", notes="It feeds her light. It does nothing by itself.", hp=15, ip=0, actions=0)
CHERUB = Npc(
    name="Cherub",
    notes="A shard with wings, and a grudge.",
    hp=14,
    ip=0,
    stats=Stats(8, 4, 4, 6),
    actions=1,
    reacts=False,
)
UNLEADED = Npc(
    name="The Seraph Unleaded",
    notes="Every pane flies loose, and fire only feeds her now.",
    hp=120,
    ip=0,
    stats=Stats(10, 12, 6, 12),
    weak=("earth",),
    absorb=("fire",),
    actions=4,
    commands=(
        made("Thousand Panes", "agl", HURT, HURT, MANY, Hindering("dot")),
        made("Burning Glass", "mag", HURT, HURT, HURT, HURT, element="fire"),
        made("Lead Lash", "str", HURT, HURT, HURT),
    ),
)
SERAPH = Npc(
    name="The Glass Seraph",
    notes="Boss for three novices; four need her to have more HP. She has stepped out of the east window.",
    hp=120,
    ip=0,
    stats=Stats(8, 8, 8, 6),
    weak=("earth",),
    immune=("fire",),
    actions=3,
    commands=(
        made("Coloured Light", "mag", HURT, HURT, Hindering("slow"), element="light"),
        made("Mend the Lead", "def", HEAL, HEAL, HEAL),
    ),
    forms=(UNLEADED, CHERUB, LANTERN),
    triggers=(
        trigger("The lantern", When("start"), i.Summon(sheet=LANTERN.name)),
        trigger(
            "The lantern breaks",
            When("falls", LANTERN.name),
            say("The lantern bursts, and the light drains out of her arms."),
            i.Adjust(targets=(ME,), condition="stun", turns=2),
        ),
        trigger(
            "Falling glass",
            When("round", every=1),
            i.Improvise(name="Falling glass", targets=(ONE_HERO,), amount="1d4"),
        ),
        trigger(
            "She gathers the light",
            When("round", every=3),
            trigger(
                "Daybreak",
                When("turn", ME),
                i.Improvise(name="Daybreak", targets=(HEROES,), amount="2d6+3", element="light", source=ME),
                shown=True,
            ),
        ),
        trigger(
            "Second form",
            When("hp", ME, 50),
            say("The lead gives way. She does not fall apart: she opens."),
            i.Transform(targets=(ME,), sheet=UNLEADED.name),
            i.Summon(sheet=CHERUB.name, count=2),
        ),
        trigger(
            "The last pane",
            When("falls", ME),
            say("She comes down as a quiet rain of colours."),
            i.Dismiss(targets=(SUMMONS,)),
            i.EndFight(result="won"),
        ),
    ),
)
BOSS = SetUp(
    "The Glass Seraph",
    "For three hundred years she has stood in the east window, blessing the same twelve pews. "
    "This morning somebody threw a stone.",
    "She changes form at half HP and calls two Cherubs. Breaking her lantern stuns her.",
    enemies=(Copies(plain(SERAPH), ("seraph",)),),
)

SLUICE = Npc(
    name="Sluice Gate",
    notes="Oak and iron, rusted shut.",
    hp=85,
    ip=0,
    weak=("thunder",),
    immune=("water", "poison"),
    actions=0,
)
TOAD = next(each for each in ENEMIES if each.name == "Toll Toad")
WATER, DRAIN = "Rising water", "Break the sluice gate before the cistern fills"
RACE = SetUp(
    "The Cistern Fills",
    "The hatch has locked behind you, and the water is at your knees. "
    "There is one way out for it, and two toads are sitting in front of that.",
    "The water rises each round. The heroes win by breaking the gate, whoever else still stands.",
    enemies=(Copies(plain(SLUICE), ("gate",)), Copies(plain(TOAD), ("toad-1", "toad-2"))),
    steps=steps(
        i.MoveClock(name=WATER, size=4, per_round=1, objective=DRAIN, when_full="failed"),
        trigger(
            "The undertow",
            When("round", number=3),
            say("The water is chest high, and it has begun to turn."),
            i.Improvise(name="Undertow", targets=(HEROES,), amount="3", element="water", condition="slow"),
        ),
        trigger(
            "The gate breaks",
            When("falls", "gate"),
            say("The gate bursts, and the whole cistern leaves through it, toads first."),
            i.SetObjective(objective=DRAIN, status="done"),
            i.EndFight(result="won"),
        ),
        trigger(
            "The cistern is full",
            When("clock", name=WATER),
            say("The water meets the roof. You wake on a mudbank, a long way from your luggage."),
            i.EndFight(result="lost"),
        ),
    ),
)

AWAY, WATCH, PIGEONS, ESCAPE = (
    "Getting away",
    "The Watch closes in",
    "The pigeon loft",
    "Reach the river with the crown",
)
CHASE = SetUp(
    "Over the Rooftops",
    "The crown is in a hatbox, the hatbox is under your arm, and the whole Night Watch is on the stairs.",
    f"Ask for checks of difficulty 6, in which a success fills “{AWAY}” and a failure “{WATCH}”. "
    "Move the secret clock whenever somebody makes a noise.",
    steps=steps(
        i.MoveClock(name=AWAY, size=6, objective=ESCAPE, when_full="done"),
        i.MoveClock(name=WATCH, size=4, objective=ESCAPE, when_full="failed"),
        i.MoveClock(name=PIGEONS, size=2, secret=True),
        trigger(
            "The pigeons wake",
            When("clock", name=PIGEONS),
            say("Four hundred pigeons wake at once, and every lantern in the street swings your way."),
            i.Improvise(name="Pigeons", targets=(HEROES,), amount="2"),
            i.MoveClock(name=WATCH, by=1),
        ),
        trigger(
            "The river",
            When("clock", name=AWAY),
            say("One last jump, and a coal barge carries you off under the bridge."),
            i.RemoveTrigger(trigger="Caught"),
        ),
        trigger(
            "Caught",
            When("clock", name=WATCH),
            say("The next roof is already full of helmets."),
            i.Adjust(targets=(HEROES,), tag="Under arrest"),
            i.RemoveTrigger(trigger="The river"),
        ),
    ),
)

SET_UPS = (BOSS, RACE, CHASE)
