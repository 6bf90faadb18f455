"""AIMhack's rules reference."""

from rules.aimhack import terms
from rules.aimhack.perks import EXAMPLES, effect_of
from rules.reference.dice import EVERY_GAME
from rules.reference.topics import Chapter, Manual, Topic, table

ATTRIBUTES = Topic(
    "attributes",
    "Attributes",
    f"A new character splits {terms.ATTRIBUTE_POINTS} points among Strength, Dexterity and Intelligence.",
    (
        "Each needs at least 1, and a score of only 1 is a serious handicap.",
        "Strength is for melee, toughness and heavy lifting. Dexterity is for ranged attacks and getting out of the "
        "way. Intelligence is for magic and for seeing through it.",
    ),
    tables=(
        table(
            "The other numbers",
            ("Number", "At level 1", "Measures"),
            (
                ("HP", f"{terms.BASE_HP} + Strength", "Health"),
                ("Stamina", terms.STAMINA, "Reserves of effort"),
                ("Speed", terms.SPEED, "Movement in a turn"),
            ),
        ),
    ),
    see=("skills", "stamina", "levels"),
)


def attribute_of(skill: terms.SkillKind) -> str:
    return "Strength or Dexterity" if skill.id == "martial" else terms.ATTRIBUTES.get(skill.attribute, "None")


SKILLS = Topic(
    "skills",
    "Skills",
    f"Your rank in a skill is your bonus when rolling it. You start with {terms.SKILL_POINTS} points to buy ranks.",
    (
        "Each new rank costs as many points as its number.",
        "Every weapon under Martial is a separate skill, and so is every school under Magic.",
    ),
    (
        "You may leave points unspent.",
        f"A skill that is not on the list, such as {' or '.join(terms.MENTIONED_SKILLS.values())}, is allowed. "
        "The moderator is asked to look at it.",
    ),
    (
        table(
            "The skills",
            ("Skill", "Adds", "Covers"),
            ((each.label, attribute_of(each), each.covers) for each in terms.SKILLS.values()),
        ),
        table("Prices", ("Rank", "Points in all"), ((rank, terms.cost_of(rank)) for rank in range(1, 9))),
    ),
    ("checks", "spells", "levels"),
)

SPELLS = Topic(
    "spells",
    "Spells",
    "With a rank in a school of Magic, you can keep as many spells prepared as your Intelligence.",
    (
        "Casting does not normally use a spell up. Changing which are prepared takes some hours of study.",
        "You can learn several schools, and pay for each separately.",
    ),
    (
        "A spell that has damage on your sheet is rolled as an attack. Any other is rolled as a check, and can name "
        "whom it is cast on.",
        "A healing spell restores a number of HP or a dice roll, agreed with your GM, unless its check fails.",
    ),
    (table("Schools", ("School", "Covers"), ((name.title(), covers) for name, covers in terms.SCHOOLS.items())),),
    ("skills", "attacks", "checks"),
)

LEVELS = Topic(
    "levels",
    "Levels",
    "A level brings a point of one attribute, more HP, and skill points.",
    ("The GM awards levels and says how many skill points come with each. Ranks cost what they did at the start.",),
    ("The attribute goes up first. HP then grows by your Strength as it now stands.",),
    see=("attributes", "skills", "perks"),
)

PERKS = Topic(
    "perks",
    "Perks",
    "A made-to-measure reward from the GM for something memorable.",
    rulings=(
        "A perk is a piece of text that may also carry bonuses. The site adds those that always apply, that belong to "
        "a skill, or that need you to be under half HP. Any other you tick on the roll where it counts.",
        "A perk with no bonus is for the GM to apply. You are reminded of it before you roll, and the log calls out "
        "Burning the Candle and Glimpse of Infinity when their moment comes.",
    ),
    tables=(
        table("The rulebook's examples", ("Perk", "In short"), ((each.name, effect_of(each)) for each in EXAMPLES)),
    ),
    see=("checks", "levels"),
)

CHECKS = Topic(
    "checks",
    "Checks",
    f"Roll a d{terms.DIE}, add your bonuses, and try to beat the difficulty that the GM set.",
    (
        "You add your rank in the skill, the skill's attribute if it has one, and anything else that applies.",
        "Good roleplay can make a roll unnecessary.",
    ),
    (
        "Equalling the difficulty is a failure.",
        f"A natural 1 fails and a natural {terms.DIE} succeeds whatever the total. The log points out both, "
        "for the GM to make something of.",
        "You can make a check at any time, in a fight or not.",
        "If the GM asks for several checks, they all wait for you. Asked for Magic or Martial, you pick which one.",
    ),
    see=("skills", "stamina", "perks"),
)

ATTACKS = Topic(
    "attacks",
    "Attacks and defence",
    f"An attack is a check against a defence of {terms.BASE_DEFENCE} plus one attribute and any bonuses.",
    ("Which attribute defends depends on the kind of attack.",),
    (
        "The attacker says which attribute that is.",
        "A weapon attack adds the attribute of its Martial skill as well as the rank. An untrained weapon adds "
        "Strength in melee and Dexterity at range.",
        "The rulebook never says how much a hit deals. Here it is a number or a dice roll, taken from the weapon or "
        "spell on your sheet or typed in. It is dealt immediately.",
    ),
    see=("checks", "bleeding", "dice"),
)

STAMINA = Topic(
    "stamina",
    "Stamina",
    "Spend it for a bonus on any roll. Run out and you are helpless.",
    (
        f"You have {terms.STAMINA}. Ordinary actions and attacks are free, but the GM may charge for unusual ones. "
        "Rest or a potion brings it back.",
    ),
    (
        f"Each point is worth +{terms.STAMINA_BONUS}, unless the GM sets a different figure.",
        "With none left you can do nothing at all.",
    ),
    see=("rest", "bleeding"),
)

BLEEDING = Topic(
    "bleeding",
    "Bleeding out",
    "At 0 HP your Stamina drains away. When both are 0, you are dead.",
    rulings=("HP never goes negative.", "You can keep acting at 0 HP. Each turn that you end there costs 1 Stamina."),
    see=("stamina", "rest"),
)

REST = Topic(
    "rest",
    "Rest",
    "Resting restores Stamina and HP, and First Aid helps.",
    rulings=(
        "The GM says how much of each comes back. Unless told otherwise, Stamina refills.",
        "First Aid is rolled first, and the GM sees the result while choosing the amounts.",
    ),
    see=("stamina", "spells"),
)

TURNS = Topic(
    "turns",
    "Turns",
    "The rulebook has no action count, so the GM judges what a turn can hold.",
    rulings=(
        "The GM also picks the order of play: side by side, one combatant at a time, or free for all.",
        "A turn lasts until you end it. Checks need not wait for your turn.",
    ),
    see=("attacks", "checks", "bleeding"),
)

MANUALS = (
    Manual(
        "aimhack",
        "AIMhack",
        "AIMhack",
        "A small d20 game for playing over chat: three attributes, thirteen skills, and Stamina to push your luck.",
        "AIMhack began in 2009 among players on the Spiderweb Software forums.",
        (
            Chapter("Playing", (CHECKS, ATTACKS, TURNS, STAMINA, BLEEDING, REST)),
            Chapter("Characters", (ATTRIBUTES, SKILLS, SPELLS, LEVELS, PERKS)),
            EVERY_GAME,
        ),
    ),
)
