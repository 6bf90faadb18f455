"""Weapons and bonuses keep to a skill while its name is typed."""

from collections.abc import Sequence

from msgspec import UNSET
from msgspec.structs import replace

from rules.aimhack import terms
from rules.aimhack.sheet import Bonus, Sheet, Skill, Weapon
from rules.handles import Named, handles_for
from rules.names import key

# The skills whose speciality is typed, and not chosen from a list.
TYPED_SPECIALITIES = ("martial", "religion")
# A skill's name and speciality.
Handle = tuple[str, str]


def follow_skills(before: Sheet, after: Sheet) -> Sheet:
    """Skills are added and removed but never moved, so one in the same place is the same skill."""
    if len(before.skills) != len(after.skills) or before.skills == after.skills:
        return after
    old = handles_of(before.skills)
    new = handles_of([replace(skill, known_as=handle) for skill, handle in zip(after.skills, old, strict=True)])
    skills = (
        replace(skill, known_as=UNSET if handle == (skill.name, skill.speciality) else handle)
        for skill, handle in zip(after.skills, new, strict=True)
    )
    renamed = [(was, now) for was, now in zip(old, new, strict=True) if was != now]
    styles = {key(was[1]): now[1] for was, now in renamed if key(was[0]) == "martial" and was[1]}
    labels = {key(terms.skill_label(*was)): terms.skill_label(*now) for was, now in renamed if is_whole(was)}

    def wielded(weapon: Weapon) -> Weapon:
        return replace(weapon, speciality=styles.get(key(weapon.style), weapon.speciality))

    def aimed(bonus: Bonus) -> Bonus:
        return replace(bonus, skill=labels.get(key(bonus.skill), bonus.skill))

    perks = (replace(perk, bonuses=tuple(map(aimed, perk.bonuses))) for perk in after.perks)
    return replace(after, skills=tuple(skills), weapons=tuple(map(wielded, after.weapons)), perks=tuple(perks))


def is_whole(handle: Handle) -> bool:
    """A bonus to plain “Martial” is for every weapon, and not for the one skill that names none yet."""
    name, speciality = handle
    return bool(speciality if key(name) in TYPED_SPECIALITIES else name) and key(name) != "magic"


def handles_of(skills: Sequence[Skill]) -> list[Handle]:
    handles = [(skill.name, skill.speciality) for skill in skills]
    # Those that share a speciality, usually none, are told apart by name.
    for speciality in {key(skill.speciality) for skill in skills if skill.is_custom}:
        places = [at for at, skill in enumerate(skills) if skill.is_custom and key(skill.speciality) == speciality]
        for at, name in zip(places, handles_for(named(skills, places, 0), key, terms.SKILLS), strict=True):
            handles[at] = name, skills[at].speciality
    for kind in TYPED_SPECIALITIES:
        places = [at for at, skill in enumerate(skills) if key(skill.name) == kind and not skill.is_custom]
        for at, speciality in zip(places, handles_for(named(skills, places, 1), key), strict=True):
            handles[at] = skills[at].name, speciality
    return handles


def named(skills: Sequence[Skill], places: Sequence[int], part: int) -> list[Named]:
    """By their names, or with `part` 1 by their specialities."""
    chosen = (skills[at] for at in places)
    return [Named((one.name, one.speciality)[part], one.known_as[part] if one.known_as else "") for one in chosen]


def follow_weapons(before: Sheet, after: Sheet) -> Sheet:
    """A weapon that took its skill from its own name keeps that skill under a new name."""
    pairs = list(zip(before.weapons, after.weapons, strict=False))
    changed = [at for at, (old, new) in enumerate(pairs) if old.name != new.name]
    if len(before.weapons) != len(after.weapons) or len(changed) != 1:
        return after
    old, new = pairs[changed[0]]
    if new.speciality.strip() or ("martial", key(old.name)) not in before.trained:
        return after
    weapons = (replace(each, speciality=old.name) if each is new else each for each in after.weapons)
    return replace(after, weapons=tuple(weapons))
