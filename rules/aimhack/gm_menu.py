"""The GM's own steps in AIMhack."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.aimhack import menu, rolls, terms
from rules.aimhack.intents import Ask, FirstAid, Grant, Rest, Withdraw
from rules.aimhack.rests import why_not_rest
from rules.aimhack.state import Fighter
from rules.common.clocks import check_clock_fields
from rules.common.improvising import improvise_option
from rules.common.lines import spell_list
from rules.common.menu import Option, pick_targets
from rules.common.state import Scene
from rules.fields import Choice, Field, choices
from rules.limits import NUMBER

BETWEEN_FIGHTS = "Between fights"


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
        *check_clock_fields(scene.state),
        menu.PURPOSE,
    )
    yield Option("Ask for a check", Ask(), "Checks", asking, reason=nobody, rule="checks", weight="main", check=True)
    if asked := [one for one in present if one.asked]:
        yield Option("Withdraw a check", Withdraw(), "Checks", tuple(withdrawing(asked)), rule="checks")
    granting = (
        pick_targets("For", able, many=True),
        replace(menu.BONUS, value=2, extra=False),
        replace(menu.STAMINA_BONUS, extra=False, help=f"{terms.STAMINA_BONUS} if left empty."),
    )
    yield Option("Name a bonus", Grant(), "Checks", granting, detail="For one roll.", reason=nobody, rule="stamina")
    yield improvise_option([one for one in present if not one.dead], "It needs no roll to hit, and lands at once.")
    yield first_aid_option(scene, able)
    yield rest_option(scene, [one for one in present if not one.dead])


def withdrawing(asked: list[Fighter]) -> Iterator[Field]:
    yield pick_targets("From", asked, many=True)
    if any(one.queued for one in asked):
        skills = {request.skill: request.skill for one in asked for request in one.requests}
        yield Field("skill", "Which", "one", "", choices({"": "All of them"} | skills))


def skills_of(scene: Scene[Fighter], able: list[Fighter]) -> list[str]:
    trained = {skill.label for one in able for skill in scene.sheets[one.sheet].skills}
    common = {kind.label for kind in terms.SKILLS.values()} | set(terms.MENTIONED_SKILLS.values())
    return [*sorted(trained | common), *terms.ATTRIBUTES.values()]


def first_aid_option(scene: Scene[Fighter], able: list[Fighter]) -> Option:
    def modifier(one: Fighter) -> int:
        sheet = scene.sheets[one.sheet]
        return rolls.total_of(rolls.training(sheet, rolls.skill_for(sheet, "first-aid", asked=True)))

    detail = "Roll it before the rest, then choose the HP by the result."
    if reason := why_not_rest(scene.state) or ("" if able else "Nobody here can roll."):
        return Option("Roll First Aid", FirstAid(), BETWEEN_FIGHTS, reason=reason, rule="rest")
    healers = sorted(able, key=lambda one: (one.npc, -modifier(one)))
    offered = tuple(Choice(one.id, one.name, f"d20{modifier(one):+}") for one in healers)
    who = Field("targets", "Who rolls", "one", offered[0].value, offered)
    return Option("Roll First Aid", FirstAid(), BETWEEN_FIGHTS, (who,), detail=detail, rule="rest")


def rest_option(scene: Scene[Fighter], living: list[Fighter]) -> Option:
    who = pick_targets("Who rests", living, many=True)
    rolled = spell_list(f"{one.name} rolled {one.first_aid}" for one in living if one.first_aid is not None)
    help = f"First Aid: {rolled}." if rolled else "Nobody has rolled First Aid for this rest."
    fields = (
        replace(who, value=tuple(one.id for one in living if not one.npc) or who.value),
        Field("hp", "HP regained", "number", 0, help=help, low=0, high=NUMBER),
        Field("stamina", "Stamina regained", "number", help="All of it if left empty.", low=0, high=NUMBER),
    )
    reason = why_not_rest(scene.state) or ("" if living else "There is nobody to rest.")
    return Option("Rest", Rest(), BETWEEN_FIGHTS, fields, reason=reason, rule="rest")
