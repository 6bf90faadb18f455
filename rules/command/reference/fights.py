"""How a fight runs."""

from rules.command.editions import ORDINARY, Edition, needs
from rules.command.terms import DIE_SIZES
from rules.reference.topics import Topic, only, table


def holds_breach(edition: Edition) -> bool:
    """Whether a Breach is a bonus that waits for an attack, and not an attack itself."""
    return edition.breach == "boosts_next_attack"


def turns(edition: Edition) -> Topic:
    return Topic(
        "turns",
        "Turns",
        "Two actions a turn, on two different stats, and one of them may be a command.",
        (
            "An action rolls its stat's die twice. The larger face is the High Roll (HR) and the smaller is the Low "
            "Roll (LR). The action says which one counts, and the two are never summed.",
            "Beside your actions you can use one provision. The turn closes with a cooldown roll.",
        ),
        (
            "Your turn opens when you first act, settle an attack or use a provision. It stays open, for days if need "
            "be, until you end it. Posting, rolling free dice and asking for Cover do not open it.",
            "Dodges come first, then incoming attacks settle, then you spend what actions you have left. You can Cover "
            "at any point. Dodge and Cover each take an action.",
            *only("counterattack" in edition.actions, "A Counterattack is an action too, and comes after settling."),
            "Ending the turn runs Regen, damage over time, the cooldown roll and the expiry of conditions, in that "
            "order.",
            "A command takes up its stat for the turn. One that needs no dice has no stat to take up.",
            "The GM picks the order of play. With sides, the default, the sides take it in turns and teammates post as "
            "they please. With a fixed order, combatants go one by one. With a free order, nobody waits.",
            "The round is over once all who are able to act have ended a turn.",
            "Where a roll is followed by a choice, you can rank your preferences before rolling. If you don't, the "
            "site takes the dearest command that qualifies, or your longest-held negative conditions.",
        ),
        see=("actions", "attacks", "cooldown", "provisions", "downtime"),
    )


def caps(edition: Edition) -> Topic:
    uncapped = "Breach and affinities" if holds_breach(edition) else "Affinities"
    return Topic(
        "caps",
        "Caps",
        f"Flat bonuses to a roll stop at +{edition.modifier_cap}, and no die is larger than a d{DIE_SIZES[-1]}.",
        (
            "The High and Low Roll are never added to each other.",
            "Two Guards in a turn do not pile up: the better one stands. The same goes for their Recoil.",
        ),
        (
            f"Bonuses from a style count toward the +{edition.modifier_cap}. {uncapped} are applied after the cap.",
            "Conditions that grow and shrink a die cancel out first, and the result is kept from d4 to d14.",
            "The d14 limit is used in every edition, including those written before it was stated.",
        ),
        see=("attacks", "commands", "advancements"),
    )


def knock_out(edition: Edition) -> Topic:
    lost = "Guard, Shell and Breach" if holds_breach(edition) else "Guard and Shell"
    return Topic(
        "knock-out",
        "Knock-out and revival",
        "At 0 HP you are out of the fight until someone heals you.",
        (
            "A knocked-out (KO) character has no actions and no provisions, and sheds every condition and timed "
            "effect. You can still try to Dodge the blow that would fell you.",
            "It is not death. What 0 HP means in the story is for the character's player to say.",
        ),
        (
            f"Falling ends your turn and removes your {lost}. Commands on cooldown stay there.",
            "The fallen cannot be attacked and hold nobody up. Revived while your side is still acting, you get your "
            "turn if you have not had it.",
            "The GM can switch revival off for an encounter. Healing aimed at the fallen is then wasted.",
            "Only healing can be aimed at the fallen, and they can be given no condition, even by the GM.",
            "The rulebooks before 1.4 do not cover 0 HP, so Turnpost plays them this way too.",
        ),
        see=("healing", "phoenix-down", "dodge"),
    )


def cooldown(edition: Edition) -> Topic:
    return Topic(
        "cooldown",
        "Cooldown",
        "A command that you have used is unavailable until a roll brings it back.",
        (
            f"As each of your turns ends, roll a d{edition.cooldown_die}. One command whose CP is no more "
            "than the face comes back, so long as you did not use it in this turn.",
        ),
        (
            "If no command could come back, the die is left alone. One that costs more than the roll can reach has to "
            "be Charged.",
            "Unless you name a preference, the dearest one that qualifies comes back.",
            "Cooldowns last from one fight of an encounter into the next.",
        ),
        see=("charge", "chant", "silence", "ether"),
    )


def downtime(edition: Edition) -> Topic:
    held = ", Guard and Breach" if holds_breach(edition) else " and Guard"
    return Topic(
        "downtime",
        "Encounters and downtime",
        "An encounter is one thread: its fights, and the downtime between them.",
        ("You enter a thread with full IP. Between fights you are free to rearrange your deck.",),
        (
            "You take your HP, IP and cooldowns with you into the next fight.",
            f"When a fight ends, so do its incoming attacks, conditions, style resources{held}.",
            "In downtime you can post, make free rolls and change your deck. You can also use as many provisions as "
            "you can pay for, apart from those that attack or defend.",
            "In a fight or out of one, the GM may ask you for a check. Roll the stat's two dice: it succeeds if the "
            "High Roll reaches the difficulty. It takes no action and uses up no stat.",
        ),
        see=("tent", "deck", "dice"),
    )


ENEMIES = Topic(
    "enemies",
    "Enemies and NPC allies",
    "The rulebook leaves enemies to whoever runs them.",
    ("A fight needs no GM. Any player may run the opposition, if the others in the thread agree.",),
    (
        "Give an enemy or NPC ally whatever HP, IP, dice, affinities, commands and number of actions suit it. "
        "Its commands have no CP limit, and one that names no stat rolls its largest die.",
        "Its actions go in pairs. Within a pair no stat repeats and there is one command at most. "
        "An extra action from Quickening joins the final pair.",
        "An enemy set not to react takes each hit as soon as it is rolled, which suits minions.",
        "One with no actions is a thing, such as a door. Nobody waits on it, and attacks hit it at once.",
        "The GM can make up an attack of any amount. You answer it like any other, and its condition lands as if "
        "its die showed 4. Between fights it lands at once.",
        "Players see roughly how hurt an enemy is. They learn its affinities and commands as those come into play.",
    ),
    see=("turns", "attacks", "silence"),
)


def attacks(edition: Edition) -> Topic:
    breach = "Breach, " if holds_breach(edition) else ""
    return Topic(
        "attacks",
        "Attacks and damage",
        "There is no roll to hit: an attack lands unless its target does something about it.",
        (
            "The defender's answers are Dodge, a Guard raised beforehand, or an ally's Cover.",
            *only("counterattack" in edition.actions, "Once an attack has hurt you, you can try a Counterattack."),
        ),
        (
            "You roll an attack in your turn, and it waits as incoming until its target's turn settles it. "
            "One that arrives after that turn has begun waits for the following turn.",
            "While attacks of your own are waiting, all you can do is Dodge, Cover, settle them, or end your turn, "
            "which settles them too.",
            f"To find the damage, take the die and add flat bonuses (+{edition.modifier_cap} at most), {breach}and "
            f"{edition.affinity} for a weakness. Subtract {edition.affinity} for a resistance and the Low Roll of any "
            "Cover, stopping at 0. Guard absorbs what it can of that, then Shell, then a style's shield.",
            "Attacks land oldest first, unless the defender chooses an order. An attacker's fall does not call its "
            "attacks back. Attacks on someone who is out of the fight vanish.",
            "Mine, Recoil, Zombie and styles deal damage that is not an attack. It is immediate, has no element and "
            "triggers nothing, but Guard and Shell do absorb it. Nothing absorbs damage over time. "
            "Any of these can knock you out.",
        ),
        see=("dodge", "guard", "cover", "counterattack", "affinities", "caps", "knock-out"),
    )


def affinities(edition: Edition) -> Topic:
    levels = (
        ("Weak", f"+{edition.affinity}", edition.weak),
        ("Neither", "+0", ORDINARY),
        ("Resistant", f"−{edition.affinity}", edition.resistant),
    )
    rows = [(name, damage, needs(each.inflict), needs(each.cleanse)) for name, damage, each in levels]
    return Topic(
        "affinities",
        "Affinities and elements",
        f"A weakness or resistance to an element shifts damage by {edition.affinity}; "
        "one to a condition shifts the roll it needs.",
        (
            f"The elements are {', '.join(map(str.title, edition.elements))}.",
            "You gain affinities through advancements.",
            *only(edition.free_affinity, "A new character may also have one element weakness and resistance free."),
        ),
        (
            "A pair is made of two elements or of two conditions. You cannot be weak to something that you resist.",
            "After a Cover, the coverer's affinities are the ones that count.",
            "An enemy may be immune to an element. An attack of it then does nothing, conditions included, and leaves "
            "Guard alone. If the enemy absorbs the element, the attack also heals it by its amount.",
            "Immunity to a condition stops only that condition.",
            *only(edition.free_affinity, "The free pair does not count against the advancement's cap."),
        ),
        (table("What they do", ("Affinity", "Element damage", "Condition lands", "Condition is cleansed"), rows),),
        ("conditions", "attacks", "advancements"),
    )


def topics(edition: Edition) -> tuple[Topic, ...]:
    return (
        turns(edition),
        attacks(edition),
        cooldown(edition),
        affinities(edition),
        knock_out(edition),
        caps(edition),
        downtime(edition),
        ENEMIES,
    )
