"""The GM's own steps in AIMhack."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.aimhack import menu, terms
from rules.aimhack.intents import Ask, Grant, Rest, Withdraw
from rules.aimhack.resting import why_not_rest
from rules.aimhack.state import Fighter
from rules.fields import Choice, Field
from rules.limits import NUMBER
from rules.table.menu import Option, pick_targets
from rules.table.state import Scene


def gm_options(scene: Scene[Fighter]) -> Iterator[Option]:
    present = sorted(scene.state.present(), key=lambda one: one.npc)
    able = [one for one in present if not one.down]
    nobody = "" if able else "Nobody here can roll."
    skills = skills_of(scene, able)
    asking = (
        pick_targets("Who rolls", able, many=True),
        Field("skill", "Skill", "one", "Perception", tuple(Choice(label, label) for label in skills)),
        replace(
            menu.DIFFICULTY, value=15, help="The total must be higher. Leave it empty to judge the total yourself."
        ),
        menu.SECRET_DIFFICULTY,
        menu.PURPOSE,
    )
    yield Option("Ask for a check", Ask(), "Checks", asking, reason=nobody, rule="checks", weight="main")
    if asked := [one for one in present if one.asked]:
        yield Option("Withdraw a check", Withdraw(), "Checks", (pick_targets("From", asked, many=True),), rule="checks")
    granting = (
        pick_targets("For", able, many=True),
        replace(menu.BONUS, value=2, extra=False),
        replace(menu.STAMINA_BONUS, extra=False, help=f"{terms.STAMINA_BONUS} if left empty."),
    )
    yield Option("Name a bonus", Grant(), "Checks", granting, detail="For one roll.", reason=nobody, rule="stamina")
    yield rest_option(scene, [one for one in present if not one.dead], able)


def skills_of(scene: Scene[Fighter], able: list[Fighter]) -> list[str]:
    trained = {skill.label for one in able for skill in scene.sheets[one.sheet].skills}
    common = {kind.label for kind in terms.SKILLS.values()} | set(terms.MENTIONED_SKILLS.values())
    return [*sorted(trained | common), *terms.ATTRIBUTES.values()]


def rest_option(scene: Scene[Fighter], living: list[Fighter], able: list[Fighter]) -> Option:
    who = pick_targets("Who rests", living, many=True)
    healers = (Choice("", "Nobody"), *(Choice(one.id, one.name) for one in able))
    fields = (
        replace(who, value=tuple(one.id for one in living if not one.npc) or who.value),
        Field("hp", "HP regained", "number", 0, low=0, high=NUMBER),
        Field("stamina", "Stamina regained", "number", help="All of it if left empty.", low=0, high=NUMBER),
        Field("healer", "Who rolls First Aid", "one", "", healers),
    )
    reason = why_not_rest(scene.state) or ("" if living else "There is nobody to rest.")
    return Option("Rest", Rest(), "Between fights", fields, reason=reason, rule="rest")
