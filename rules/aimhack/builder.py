"""The form that builds an AIMhack sheet."""

from collections.abc import Callable, Iterator

from rules.aimhack import outline, perks, terms
from rules.aimhack.sheet import BONUSES, ENTRIES, Bonus, Level, Perk, Sheet, Skill, Spell, Weapon
from rules.common.lines import plural
from rules.fields import Choice, Field, choices
from rules.forms import Edit, Edits, Group, Item, Page, why_full
from rules.names import capitalised, key, unused

BASICS = Page("basics", "Attributes", ("name", "description", "attributes", "hp", "stamina", "speed"))
SKILLS = Page("skills", "Skills", ("skills",))
ARMS = Page("arms", "Weapons and spells", ("weapons", "spells"))
GROWTH = Page("growth", "Levels and perks", ("levels", "perks"))
PAGES = (BASICS, SKILLS, ARMS, GROWTH)

ATTRIBUTES = choices(terms.ATTRIBUTES)
SCHOOLS = tuple(Choice(school, school.capitalize(), covers) for school, covers in terms.SCHOOLS.items())
USES = {"strength": "Melee and HP.", "dexterity": "Ranged attacks and stealth.", "intelligence": "Magic and lore."}


def basics(sheet: Sheet, npc: bool) -> Iterator[Item]:
    yield Field("name", "Name", "text", sheet.name)
    scores = {name: getattr(sheet.attributes, name) for name in terms.ATTRIBUTES}
    yield Group(
        "attributes",
        "Attributes",
        tuple(
            Field(f"attributes.{name}", label, "number", scores[name], help=USES[name], low=0 if npc else 1)
            for name, label in terms.ATTRIBUTES.items()
        ),
        help=f"Each defence is {terms.BASE_DEFENCE} plus its attribute. Enter them as they were at level 1.",
        badge="" if npc else f"{sum(scores.values())} of {terms.ATTRIBUTE_POINTS} points",
        sentence=f"{sheet.max_hp} HP, {sheet.max_stamina} Stamina and Speed {sheet.pace}.",
    )
    # A character shows these only to clear what an imported sheet set.
    for name, label in (("hp", "HP"), ("stamina", "Stamina"), ("speed", "Speed")):
        if npc or getattr(sheet, name) is not None:
            yield Field(name, label, "number", getattr(sheet, name), help="Leave it empty for the usual.", low=0)
    yield Field("description", "Description", "prose", sheet.description)


def skills(sheet: Sheet, npc: bool) -> Iterator[Item]:
    def add(label: str, skill: Skill, hint: str) -> Edit:
        taken = (key(skill.name), key(skill.speciality)) in sheet.trained
        return Edit(
            label, "append", "skills", skill, hint, "Already trained." if taken else why_full(sheet.skills, ENTRIES)
        )

    style = unused("Sword", (skill.speciality for skill in sheet.skills))
    edits = [
        add(kind.label, Skill(kind.id, style, "strength") if kind.id == "martial" else Skill(kind.id), kind.covers)
        for kind in terms.SKILLS.values()
        if kind.id != "magic"
    ]
    edits += [add(f"Magic ({school.label})", Skill("magic", school.value), school.hint) for school in SCHOOLS]
    other = Skill(unused("Bluff", (skill.name for skill in sheet.skills)))
    edits.append(add("Another skill", other, "One beyond the thirteen."))
    yield Group(
        "skills",
        "Skills",
        (*(skill_group(sheet, place, npc) for place in range(len(sheet.skills))), Edits("Add a skill", tuple(edits))),
        help="" if npc else "Each rank costs its own number, so ranks 1 to 5 cost 1, 3, 6, 10 and 15 in all.",
        badge="" if npc else f"{sheet.skill_points - sheet.skill_points_left} of {sheet.skill_points} points",
    )


def skill_group(sheet: Sheet, place: int, npc: bool) -> Group:
    skill, path = sheet.skills[place], f"skills.{place}"
    name, fields = key(skill.name), []
    if skill.is_custom:
        fields.append(Field(f"{path}.name", "Skill", "text", skill.name, reshapes=True))
    if name == "magic":
        fields.append(Field(f"{path}.speciality", "School", "one", key(skill.speciality), SCHOOLS))
    elif name in ("martial", "religion") or skill.speciality:
        label = {"martial": "Weapon or style", "religion": "Pantheon"}.get(name, "Speciality")
        fields.append(Field(f"{path}.speciality", label, "text", skill.speciality))
    if name == "martial":
        fields.append(Field(f"{path}.attribute", "Adds", "one", skill.adds, choices(terms.MARTIAL_ATTRIBUTES)))
    elif name not in terms.SKILLS:
        fields.append(Field(f"{path}.attribute", "Adds", "one", skill.adds, (Choice("", "Nothing"), *ATTRIBUTES)))
    fields.append(Field(f"{path}.rank", "Rank", "number", skill.rank, low=0))
    badge = "" if npc else plural(terms.cost_of(skill.rank), "point")
    sentence = outline.skill_effect(sheet, skill)
    return Group(path, skill.label or "Skill", tuple(fields), badge=badge, sentence=sentence, removable=True)


def arms(sheet: Sheet, npc: bool) -> Iterator[Item]:
    styles = [skill.speciality for skill in sheet.skills if key(skill.name) == "martial" and key(skill.speciality)]
    style = next(iter(styles), "")
    weapon = Weapon(unused(capitalised(style)[:90] or "Club", (each.name for each in sheet.weapons)), style)
    yield Group(
        "weapons",
        "Weapons",
        (
            *(weapon_group(sheet, place, styles) for place in range(len(sheet.weapons))),
            Edits("", (Edit("Add a weapon", "append", "weapons", weapon, reason=why_full(sheet.weapons, ENTRIES)),)),
        ),
        help="Each is one tap on your turn. Agree its damage with your GM.",
    )
    held = sheet.scores["intelligence"]
    name = unused("New spell", (each.name for each in sheet.spells))
    spell = Spell(name, next(iter(sheet.schools), ""), prepared=npc or len(sheet.prepared) < held)
    yield Group(
        "spells",
        "Spells",
        (
            *(spell_group(sheet, place) for place in range(len(sheet.spells))),
            Edits("", (Edit("Add a spell", "append", "spells", spell, reason=why_full(sheet.spells, ENTRIES)),)),
        ),
        help="Casting takes a rank in the spell's school of Magic. Prepared spells can be swapped at a rest.",
        badge="" if npc else f"{len(sheet.prepared)} of {held} prepared",
    )


def harm_fields(means: Weapon | Spell, path: str, help: str) -> tuple[Field, Field]:
    return (
        Field(f"{path}.damage", "Damage", "text", means.damage, help=help),
        Field(f"{path}.against", "Against", "one", key(means.against), ATTRIBUTES),
    )


def weapon_group(sheet: Sheet, place: int, styles: list[str]) -> Group:
    weapon, path = sheet.weapons[place], f"weapons.{place}"
    offered = {key(style): style for style in (*styles, weapon.speciality) if key(style)}
    # With no speciality it takes the skill that shares its name, if there is one.
    wielded = (
        *(Choice(style, terms.skill_label("martial", style)) for style in offered.values()),
        *(() if key(weapon.name) in offered else (Choice("", "Untrained"),)),
    )
    reaches = choices({"": "Go by its name"} | terms.MARTIAL_ATTRIBUTES)
    reach = Field(f"{path}.attribute", "Untrained, it adds", "one", key(weapon.attribute), reaches)
    trained = ("martial", key(weapon.style)) in sheet.trained
    fields = (
        Field(f"{path}.name", "Name", "text", weapon.name),
        Field(f"{path}.speciality", "Skill", "one", offered.get(key(weapon.style), ""), wielded, reshapes=True),
        *(() if trained and not weapon.attribute else (reach,)),
        *harm_fields(weapon, path, "A number, or dice such as 1d6+1."),
    )
    sentence = outline.weapon_effect(sheet, weapon)
    return Group(path, weapon.name or "Weapon", fields, sentence=sentence, removable=True, movable=True)


def spell_group(sheet: Sheet, place: int) -> Group:
    spell, path = sheet.spells[place], f"spells.{place}"
    fields = (
        Field(f"{path}.name", "Name", "text", spell.name),
        Field(f"{path}.school", "School", "one", key(spell.school), (Choice("", "The caster's best"), *SCHOOLS)),
        Field(f"{path}.prepared", "Prepared", "flag", spell.prepared),
        *harm_fields(spell, path, "Leave it empty for a spell that is not an attack."),
        Field(f"{path}.healing", "Healing", "text", spell.healing, help="For a spell that heals: HP, such as 1d6+1."),
        Field(f"{path}.text", "What it does", "prose", spell.text),
    )
    sentence = outline.spell_effect(sheet, spell)
    return Group(path, spell.name or "Spell", fields, sentence=sentence, removable=True, movable=True)


def growth(sheet: Sheet, npc: bool) -> Iterator[Item]:
    raises = tuple(
        Edit(label, "append", "levels", Level(name), reason=why_full(sheet.levels, ENTRIES))
        for name, label in terms.ATTRIBUTES.items()
    )
    yield Group(
        "levels",
        "Levels",
        (*(level_group(sheet, place) for place in range(len(sheet.levels))), Edits("Gain a level, raising", raises)),
        help="A level raises one attribute, adds your Strength to your HP, and brings the skill points your GM gave.",
        badge=f"Level {len(sheet.levels) + 1}",
    )
    names = [perk.name for perk in sheet.perks]
    edits = [
        Edit(
            perk.name,
            "append",
            "perks",
            perk,
            perk.text,
            "Already taken." if perk.name in names else why_full(names, ENTRIES),
        )
        for perk in perks.EXAMPLES
    ]
    edits.append(Edit("Your own", "append", "perks", Perk(unused("New perk", names)), reason=why_full(names, ENTRIES)))
    yield Group(
        "perks",
        "Perks",
        (*(perk_group(perk, f"perks.{at}") for at, perk in enumerate(sheet.perks)), Edits("Add a perk", tuple(edits))),
        help="Armour and the like go here too, as a bonus to defences." if npc else "Your GM awards these.",
    )


def level_group(sheet: Sheet, place: int) -> Group:
    level, path = sheet.levels[place], f"levels.{place}"
    fields = (
        Field(f"{path}.attribute", "Raises", "one", key(level.attribute), ATTRIBUTES),
        Field(f"{path}.skill_points", "Skill points from the GM", "number", level.skill_points, low=0),
    )
    sentence = outline.level_effect(level, sheet.hp_gains[place])
    return Group(path, f"Level {place + 2}", fields, sentence=sentence, removable=True)


def perk_group(perk: Perk, path: str) -> Group:
    items: tuple[Item, ...] = (
        Field(f"{path}.name", "Name", "text", perk.name),
        Field(f"{path}.text", "What it does", "prose", perk.text),
        *(bonus_group(bonus, f"{path}.bonuses.{place}") for place, bonus in enumerate(perk.bonuses)),
        Edits("", (Edit("Add a bonus", "append", f"{path}.bonuses", Bonus(), reason=why_full(perk.bonuses, BONUSES)),)),
    )
    return Group(path, perk.name or "Perk", items, sentence=perks.effect_of(perk), removable=True, folded=True)


def bonus_group(bonus: Bonus, path: str) -> Group:
    fields = [
        Field(f"{path}.amount", "Amount", "number", bonus.amount),
        Field(f"{path}.on", "Added to", "one", bonus.on, choices(perks.SCOPES), reshapes=True),
    ]
    if bonus.on == "skill":
        fields.append(Field(f"{path}.skill", "Skill", "text", bonus.skill, help="Such as Stealth or Martial (Sword)."))
    fields.append(Field(f"{path}.when", "Counts", "one", bonus.when, choices(perks.OCCASIONS), reshapes=True))
    if bonus.when == "ticked":
        fields.append(Field(f"{path}.case", "Tick it when", "text", bonus.case, help="Such as “in the dark”."))
    return Group(path, "Bonus", tuple(fields), sentence=perks.describe(bonus), removable=True)


FORMS: dict[str, Callable[[Sheet, bool], Iterator[Item]]] = {
    BASICS.id: basics,
    SKILLS.id: skills,
    ARMS.id: arms,
    GROWTH.id: growth,
}
