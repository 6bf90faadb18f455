"""What an AIMhack combatant can do now, with the odds that the viewer may know."""

from collections.abc import Iterator
from dataclasses import dataclass

from msgspec import structs

from rules.aimhack import perks, rolls, terms
from rules.aimhack.attacks import means_of, why_not_target
from rules.aimhack.checks import answers, skills_asked
from rules.aimhack.intents import Attack, Check, Prepare, Roll
from rules.aimhack.rests import spells_held, why_not_prepare
from rules.aimhack.sheet import Sheet, Skill, Spell
from rules.aimhack.state import Fighter, Request, why_not_act, why_not_attack, why_not_end_turn
from rules.common.intents import EndTurn
from rules.common.lines import percent, plural
from rules.common.menu import END, Option
from rules.common.notation import read_notation
from rules.common.state import Scene, Viewer
from rules.fields import Choice, Field, choices
from rules.limits import NUMBER
from rules.names import key

PURPOSE = Field("purpose", "What for", "text", "", extra=True)
DIFFICULTY = Field("difficulty", "Difficulty", "number", help="Leave it empty for the GM to judge.", high=NUMBER)
SECRET_DIFFICULTY = Field("secret_difficulty", "Keep the difficulty secret", "flag", False)
SECRET = Field("secret", "Roll in secret", "flag", False, help="Only its player and the GM see it.", extra=True)
BONUS = Field("bonus", "Bonus or penalty", "number", low=-NUMBER, high=NUMBER, extra=True)
STAMINA_BONUS = Field("stamina_bonus", "Bonus for each point of Stamina", "number", low=0, high=NUMBER, extra=True)
# Odds are shown against these until a difficulty is named.
SAMPLE_DIFFICULTIES = (10, 15, 20)


def sample_odds(modifier: int) -> str:
    return ", ".join(f"{percent(rolls.chance(modifier, mark))} to beat {mark}" for mark in SAMPLE_DIFFICULTIES)


def untrained(sheet: Sheet) -> list[Skill]:
    have = {name for name, _ in sheet.trained}
    names = (*terms.SKILLS, *terms.MENTIONED_SKILLS, *terms.ATTRIBUTES)
    return [Skill(name, "", name if name in terms.ATTRIBUTES else "", 0) for name in names if name not in have]


@dataclass
class Menu:
    scene: Scene[Fighter]
    one: Fighter
    viewer: Viewer

    def __post_init__(self) -> None:
        self.state = self.scene.state
        self.sheet: Sheet = self.scene.sheets[self.one.sheet]
        in_reach = [
            other for other in self.state.present() if self.viewer.sees(other) and not why_not_target(self.one, other)
        ]
        self.targets = sorted(in_reach, key=lambda other: (other.side == self.one.side, other.down))

    def options(self) -> Iterator[Option]:
        one, sheet = self.one, self.sheet
        yield from self.answers()
        for weapon in sheet.weapons:
            yield self.attack_with(Attack(actor=one.id, weapon=weapon.name), weapon.name, "Attack")
        yield self.other_attack()
        for spell in sheet.spells:
            yield self.cast(spell)
        if sheet.spells:
            yield self.prepare()
        yield self.check()
        detail = "At 0 HP this costs 1 Stamina." if not one.hp and not one.down else ""
        reason = why_not_end_turn(self.state, one)
        ending = Option("End turn", EndTurn(actor=one.id), END, detail=detail, reason=reason, rule="turns")
        yield structs.replace(ending, weight="main") if one.acting and not one.asked else ending

    def modifier(self, skill: Skill, roll: Roll) -> int:
        return rolls.total_of(rolls.modifiers(self.state, self.sheet, self.one, skill, roll, isinstance(roll, Attack)))

    def reminding(self, detail: str, *, attacking: bool) -> str:
        return f"{detail} {perks.reminders(self.sheet, attacking)}".strip()

    def why_not_attack(self) -> str:
        return why_not_attack(self.state, self.one) or ("" if self.targets else "There is nobody to attack.")

    def attack_with(self, intent: Attack, label: str, group: str, reason: str = "") -> Option:
        if reason:
            return Option(label, intent, group, reason=reason, rule="spells")
        means = means_of(self.sheet, self.one, intent)
        modifier = self.modifier(means.skill, intent)
        targets = tuple(Choice(each.id, each.name, self.to_hit(modifier, each, means.against)) for each in self.targets)
        fields = (
            Field("targets", "Target", "one", targets[0].value if targets else None, targets),
            *self.effort(means.skill, attacking=True),
        )
        return Option(
            label,
            intent,
            group,
            fields,
            tag=f"d20{modifier:+}",
            detail=self.reminding(f"{means.damage} damage, against {terms.ATTRIBUTES[means.against]}.", attacking=True),
            odds=" · ".join(filter(None, (self.first_odds(targets), means.damage.summary("damage")))),
            reason=self.why_not_attack(),
            rule="attacks",
            weight="plain" if self.one.acting else "main",
        )

    @staticmethod
    def first_odds(targets: tuple[Choice, ...]) -> str:
        return f"{targets[0].hint} {targets[0].label}" if targets and targets[0].hint else ""

    def to_hit(self, modifier: int, target: Fighter, against: str) -> str:
        return f"{self.chance(modifier, target, against)} to hit" if self.viewer.knows(target) else ""

    def to_hit_each(self, modifier: int, target: Fighter) -> str:
        """Against each of its three defences."""
        if not self.viewer.knows(target):
            return ""
        chances = (f"{label} {self.chance(modifier, target, name)}" for name, label in terms.ATTRIBUTES.items())
        return ", ".join(chances)

    def chance(self, modifier: int, target: Fighter, against: str) -> str:
        defence = rolls.defence(self.state, self.scene.sheets[target.sheet], target, against)
        return percent(rolls.chance(modifier, defence))

    def other_attack(self) -> Option:
        intent = Attack(actor=self.one.id)
        skills = [each for each in self.sheet.skills if key(each.name) in ("martial", "magic") and each.rank > 0]
        skills += [rolls.skill_for(self.sheet, "martial", style) for style in ("improvised", "thrown")]
        modifier = self.modifier(skills[0], intent)
        targets = tuple(Choice(each.id, each.name, self.to_hit_each(modifier, each)) for each in self.targets)
        help = f"Chances are to hit with {skills[0].label}." if any(each.hint for each in targets) else ""
        fields = (
            Field("targets", "Target", "one", targets[0].value if targets else None, targets, help),
            self.pick_skill(skills, intent),
            Field("against", "Against", "one", "dexterity", choices(terms.ATTRIBUTES)),
            Field("damage", "Damage", "text", "1d4", help="A number, or dice such as 1d6+1."),
            *self.effort(None, attacking=True),
        )
        label = "Other attack" if self.sheet.weapons else "Attack"
        detail = self.reminding("", attacking=True)
        return Option(label, intent, "Attack", fields, detail=detail, reason=self.why_not_attack(), rule="attacks")

    def cast(self, spell: Spell) -> Option:
        reason = rolls.why_not_cast(self.sheet, self.one, spell)
        if spell.damage.strip():
            return self.attack_with(Attack(actor=self.one.id, spell=spell.name), spell.name, "Spells", reason)
        intent = Check(actor=self.one.id, spell=spell.name)
        if reason:
            return Option(spell.name, intent, "Spells", reason=reason, rule="spells")
        skill = rolls.skill_for(self.sheet, "magic", self.sheet.school_of(spell))
        modifier, heals = self.modifier(skill, intent), bool(spell.healing.strip())
        help = "A number, or dice such as 1d6+1. It heals unless the check fails."
        fields = (
            self.pick_subject(heals),
            structs.replace(DIFFICULTY, help="If it is empty, only a natural 1 fails.") if heals else DIFFICULTY,
            Field("healing", "HP that it heals", "text", spell.healing, help=help, extra=True),
            *self.effort(skill, attacking=False),
            SECRET,
        )
        odds = sample_odds(modifier)
        return Option(
            spell.name,
            intent,
            "Spells",
            fields,
            tag=f"d20{modifier:+}",
            detail=self.reminding(spell.text, attacking=False),
            odds=f"Heals {read_notation(spell.healing).summary('HP')} · {odds}" if heals else odds,
            reason=why_not_act(self.one),
            rule="spells",
        )

    def pick_subject(self, heals: bool) -> Field:
        """Whom a spell that is no attack is cast on: the caster, then its own side, then the others."""
        others = sorted(self.targets, key=lambda other: other.side != self.one.side)
        named = tuple(Choice(each.id, each.name) for each in (self.one, *others))
        if heals:
            return Field("targets", "On", "one", self.one.id, named)
        return Field("targets", "On", "one", "", (Choice("", "Nobody in particular"), *named))

    def prepare(self) -> Option:
        known = tuple(Choice(spell.name, spell.name) for spell in self.sheet.spells)
        limit = f"Up to {plural(spells_held(self.sheet, self.one), 'spell')}."
        field = Field("spells", "Spells to hold", "many", tuple(self.one.prepared), known, limit)
        reason = why_not_prepare(self.one)
        return Option("Swap spells", Prepare(actor=self.one.id), "Spells", (field,), reason=reason, rule="rest")

    def check(self) -> Option:
        intent = Check(actor=self.one.id)
        fields = (
            self.pick_skill([*self.sheet.skills, *untrained(self.sheet)], intent),
            DIFFICULTY,
            *((SECRET_DIFFICULTY,) if self.viewer.gm else ()),
            *self.effort(None, attacking=False),
            PURPOSE,
            SECRET,
        )
        detail, reason = self.reminding("", attacking=False), why_not_act(self.one)
        return Option("Make a check", intent, "Checks", fields, detail=detail, reason=reason, rule="checks", check=True)

    def answers(self) -> Iterator[Option]:
        """One for each skill that the GM has asked for, on the terms of the oldest request that it answers."""
        sheet, requests = self.sheet, self.one.requests
        skills = {skill.label: skill for request in requests for skill in skills_asked(sheet, request)}
        for skill in skills.values():
            yield self.answer(next(each for each in requests if answers(sheet, skill, each)), skill)

    def answer(self, request: Request, skill: Skill) -> Option:
        intent = Check(actor=self.one.id, skill=skill.label)
        difficulty = request.difficulty if self.viewer.gm or not request.secret_difficulty else None

        def odds(stamina: int) -> str:
            if difficulty is None:
                return ""
            return f"{percent(rolls.chance(self.modifier(skill, Check(stamina=stamina)), difficulty))} to pass"

        amounts = tuple(
            Choice(str(spent), f"{spent} Stamina (+{spent * self.one.stamina_bonus})" if spent else "None", odds(spent))
            for spent in range(min(self.one.stamina, terms.STAMINA) + 1)
        )
        _, *extras = self.effort(skill, attacking=False)
        against = "" if difficulty is None else f"Beat {difficulty}."
        return Option(
            f"Roll {skill.label}",
            intent,
            "The GM asks",
            (Field("stamina", "Spend Stamina", "one", "0", amounts, extra=True), *extras, SECRET),
            tag=f"d20{self.modifier(skill, intent):+}",
            detail=self.reminding(" ".join(filter(None, (request.purpose, against))), attacking=False),
            odds=odds(0) or sample_odds(self.modifier(skill, intent)),
            rule="checks",
            weight="main",
            check=True,
        )

    def pick_skill(self, skills: list[Skill], roll: Roll) -> Field:
        modifiers, mark = {skill.label: self.modifier(skill, roll) for skill in skills}, SAMPLE_DIFFICULTIES[1]
        options = tuple(
            Choice(label, label, f"d20{modifier:+}, {percent(rolls.chance(modifier, mark))} to beat {mark}")
            for label, modifier in modifiers.items()
        )
        return Field("skill", "Skill", "one", options[0].value, options)

    def effort(self, skill: Skill | None, attacking: bool) -> Iterator[Field]:
        """The ways to raise a roll, Stamina first. `skill` is None where it has yet to be chosen."""
        help = f"Each point adds {self.one.stamina_bonus}. At 0 Stamina you can do nothing."
        yield Field("stamina", "Spend Stamina", "number", 0, help=help, low=0, high=self.one.stamina, extra=True)
        ticks: dict[str, list[str]] = {}
        for perk, bonus in perks.bonuses_of(self.sheet):
            name, label = (key(skill.name), skill.label) if skill else (key(bonus.skill), "")
            if bonus.when == "ticked" and perks.covers(bonus, name, label, attacking):
                ticks.setdefault(perks.tick_of(perk, bonus), []).append(perks.gain_of(bonus))
        if ticks:
            offered = tuple(Choice(tick, tick, ", ".join(gains)) for tick, gains in ticks.items())
            yield Field("perks", "Perks that apply", "many", (), offered)
        if self.viewer.gm:
            yield from (BONUS, STAMINA_BONUS)
