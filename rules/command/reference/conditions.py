"""The standard conditions."""

from rules.command.editions import Edition
from rules.command.fight.rolls import SILENCED_DIE
from rules.command.fight.settlement import MINE_DAMAGE
from rules.command.fight.turn import TICK
from rules.command.reference.facts import in_words
from rules.command.terms import CONDITIONS, Condition
from rules.reference.topics import Topic, index_of

SUMMARIES = {
    "dot": f"You lose {TICK} HP a turn (DoT).",
    "weaken": "Your damaging attacks get the Low Roll in place of the High.",
    "silence": f"You miss your cooldown roll. An NPC's commands roll nothing larger than a d{SILENCED_DIE}.",
    "zombie": "Healing hurts you.",
    "regen": f"You recover {TICK} HP a turn.",
    "mine": f"Whoever attacks you takes {MINE_DAMAGE} damage.",
    "cleave": "Your Strike can also hit a second target, for its Low Roll.",
    "recoil": "Your Guard deals its Low Roll to whoever attacks you.",
    "shell": "Your Charge also absorbs up to its Low Roll in damage next turn.",
    "chant": "Your cooldown roll is the better of two d6.",
}
ANSWERS = "It answers every attack that you settle or dodge, however harmless. Its damage is not an attack."
REMINDED = "The site does not enforce this. It reminds you who inflicted it, and logs a turn that pays it no heed."
RULINGS = {
    "dot": ("It ticks as your turn ends, after Regen. Guard and Shell are no help, and it can knock you out.",),
    "weaken": ("If a roll deals damage, everything in it that would use the High Roll uses the Low Roll.",),
    "berserk": (REMINDED,),
    "panic": (REMINDED,),
    "zombie": (
        "Any healing, from Regen and provisions too, becomes the same amount of damage.",
        "So a command or provision that does nothing but heal can be aimed at an enemy.",
    ),
    "regen": ("It ticks as your turn ends, ahead of damage over time.",),
    "mine": (ANSWERS,),
    "cleave": ("The second hit is a separate attack, with no bonuses on it.",),
    "recoil": (
        "You need Recoil when you roll the Guard. It works until that Guard falls, even if the pool is empty.",
        ANSWERS,
    ),
    "shell": ("The pool rises and falls when a Guard would, and absorbs after Guard. It stops only damage.",),
}
RELATED = {
    "silence": "cooldown",
    "chant": "cooldown",
    "cleave": "strike",
    "recoil": "guard",
    "shell": "charge",
    "zombie": "healing",
}


def condition_topic(id: str, condition: Condition, edition: Edition) -> Topic:
    rulings: tuple[str, ...] = RULINGS.get(id, ())
    stat = (condition.stat or "").upper()
    if not stat:
        summary = SUMMARIES.get(id) or in_words({"berserk": edition.berserk, "panic": edition.panic}[id])
    elif condition.positive:
        summary = f"Your {stat} die is one size larger, and you can use {stat} twice in a turn."
        rulings = (f"Both of your actions may be {stat} ones, whether basic actions or commands.",)
    else:
        summary = f"Your {stat} die is one size smaller, and your {stat} commands are barred."
        rulings = (f"You keep your basic {stat} actions, and roll them on the smaller die.",)
    see = (
        "conditions",
        "empowering" if condition.positive else "cleanse",
        RELATED.get(id, "caps" if condition.stat else ""),
    )
    tag = "Positive condition" if condition.positive else "Negative condition"
    return Topic(id, condition.name, summary, rulings=rulings, see=tuple(filter(None, see)), tags=(tag,))


def topics(edition: Edition) -> tuple[Topic, ...]:
    each = [condition_topic(id, condition, edition) for id, condition in CONDITIONS.items()]
    head = ("Condition", "What it does")
    overview = Topic(
        "conditions",
        "How conditions work",
        "Commands put conditions on allies and enemies. A negative one needs a roll of 4 to land.",
        ("A Command Style can add conditions of its own to the standard ones.",),
        (
            "The GM sets how many of its bearer's turns a condition lasts. The duration is one unless changed, "
            "and Lingering adds two.",
            "It takes effect on landing. A turn counts against it only if it was already there as the turn began, or "
            "arrived with the attacks that the turn settled. Empowering yourself therefore costs you none of its time.",
            "Conditions tick and run out at the end of a turn that counts.",
            "A condition never stacks with itself. Given it again, you keep whichever has longer to run.",
            "A negative condition arrives when its attack settles. Positive conditions and healing are immediate.",
        ),
        (
            index_of("Negative conditions", head, (one for one in each if not CONDITIONS[one.id].positive)),
            index_of("Positive conditions", head, (one for one in each if CONDITIONS[one.id].positive)),
        ),
        ("hindering", "empowering", "lingering", "cleanse", "affinities", "styles"),
    )
    return (overview, *each)
