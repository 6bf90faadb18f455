"""The option for one action, command or provision, with its targets and its odds."""

from collections.abc import Sequence
from functools import lru_cache

from rules.command.descriptions import describe_command
from rules.command.editions import Edition
from rules.command.fight import conditions, cooldown
from rules.command.fight.aim import Aim, cleaves_by
from rules.command.fight.arena import Arena
from rules.command.fight.attacks import wears_guard, why_not_covered
from rules.command.fight.card import attack_name, attack_text
from rules.command.fight.intents import intent_for
from rules.command.fight.kit import Kit
from rules.command.fight.menu import hints, style
from rules.command.fight.moves import TENT, Move
from rules.command.fight.odds import Forecast, depends_on_target, dodge_chance
from rules.command.fight.refusals import why_not, why_not_counter, why_not_dodge
from rules.command.fight.rolls import sides_of
from rules.command.fight.state import Attack, Member
from rules.command.fight.style.preview import price_of, rules_may_apply
from rules.common.lines import percent, spell_list
from rules.common.menu import Option, Weight
from rules.common.state import Viewer
from rules.fields import Choice, Field

NOTHING_TO_ANSWER = {
    "dodge": "Nothing is incoming that can be dodged.",
    "cover": "No ally has an attack that can be Covered.",
    "counterattack": "No attack that hurt this turn can be answered.",
}
BASICS = {
    "strike": "Attack for the higher of two dice.",
    "raid": "Attack for the lower of two dice.",
    "breach": "Boost your next attack.",
    "guard": "Soak up damage next turn.",
    "charge": "Bring a command off cooldown.",
    "cleanse": "End up to two of your conditions.",
    "counterattack": "Hit back, if the higher die beats that attack.",
}
WEARING_BREACH = "Wear down a Guard by the lower die, then attack for as much."


def evaded_by_raid(edition: Edition) -> str:
    return spell_list(sorted(map(str.title, edition.raid_evades)), "or")


@lru_cache(maxsize=4096)
def detail_of(move: Move, kit: Kit) -> str:
    if move.kind == "basic":
        if move.topic == "raid" and (evaded := evaded_by_raid(kit.edition)):
            return f"{BASICS['raid']} No {evaded} can answer it."
        return WEARING_BREACH if wears_guard(kit.edition, move.behaviour.action) else BASICS[move.topic]
    return (
        kit.edition.generics[move.generic].text
        if move.generic
        else describe_command(move.command, kit.edition, kit.fighter.style)
    )


class OptionBuilder:
    """Builds one combatant's options, finding who can be named only once for all of them."""

    def __init__(self, arena: Arena, one: Member, viewer: Viewer) -> None:
        self.arena, self.one, self.viewer, self.kit = arena, one, viewer, arena.kit(one)
        self.foes = [each for each in arena.enemies(one) if viewer.sees(each)]
        self.allies = [one, *(each for each in arena.allies(one) if each is not one and viewer.sees(each))]
        self.standing = [each for each in self.allies if not each.down]
        self.healable = [*self.allies, *(each for each in self.foes if arena.healing_reversed_by(each))]
        self.most_hurt = min(self.allies if arena.state.settings.revival else self.standing or [one], key=self.health)
        provocation = arena.edition.conditions.provoking.first_in(one.conditions)
        wanted = (one.conditions[provocation.id].by,) if provocation else one.last_targets
        self.default_foes = [each for each in self.foes if each.id in wanted][:1] or self.foes[:1]

    def health(self, ally: Member) -> float:
        if self.arena.healing_reversed_by(ally):
            return 2.0
        known = ally.down or self.viewer.knows_hp(ally, self.arena.state.settings)
        return ally.hp / max(1, self.arena.kit(ally).fighter.hp) if known else 1.0

    def coverable(self) -> list[tuple[Member, Attack]]:
        edition = self.arena.edition
        return [
            (ally, each) for ally in self.allies[1:] for each in ally.incoming if not why_not_covered(edition, each)
        ]

    def tag(self, move: Move) -> str:
        if move.kind == "provision":
            return f"{price_of(self.arena, self.one, move)} IP"
        die = f"{move.stat.upper()} d{sides_of(self.arena, self.one, move)}" if move.stat else ""
        return die if move.kind == "basic" else hints.join((die, f"{move.cost} CP"))

    def option(self, move: Move, group: str, label: str = "", weight: Weight = "plain") -> Option:
        answerable = self.answerable(move) if move.behaviour.action in NOTHING_TO_ANSWER else None
        reason = why_not(self.arena, self.one, move)
        if not reason and answerable == ():
            reason = NOTHING_TO_ANSWER[move.behaviour.action or ""]
        if not reason and move.behaviour.attacks and not self.foes and move.behaviour.action != "counterattack":
            reason = "There is no enemy to attack."
        fields, odds, warnings = ((), "", "") if reason else self.questions(move, answerable)
        label = label or (move.name if move.mode == 1 else f"{move.name} (second form)")
        intent, detail = intent_for(self.one.id, move), detail_of(move, self.kit) + warnings
        return Option(label, intent, group, fields, self.tag(move), detail, odds, reason, move.topic, weight=weight)

    def answer(
        self, move: Move, group: str, label: str, aim: Aim, reason: str, detail: str = "", weight: Weight = "plain"
    ) -> Option:
        """A basic Dodge or Cover of one attack, to stand beside it."""
        arena, one, attack = self.arena, self.one, aim.attack
        assert attack
        fields: Sequence[Field] = ()
        odds = ""
        if not reason and move.behaviour.action == "dodge":
            odds = self.dodge_odds(move, attack)
        elif not reason:
            odds = hints.for_itself(Forecast(arena, one, move, aim, self.viewer))
        if not reason and rules_may_apply(arena, one, move):
            fields = style.fields_for(arena, *style.rules_for(arena, one, move, aim, self.viewer), self.viewer)
        intent = intent_for(one.id, move, attack=attack.id)
        return Option(
            label, intent, group, tuple(fields), self.tag(move), detail, odds, reason, move.topic, attack.id, weight
        )

    def dodge_odds(self, move: Move, attack: Attack) -> str:
        return f"{percent(dodge_chance(self.arena, self.one, move, attack, self.viewer))} to avoid it"

    def answerable(self, move: Move) -> tuple[Choice, ...]:
        arena, one, viewer = self.arena, self.one, self.viewer
        if move.behaviour.action == "cover":
            return tuple(
                Choice(each.id, f"{ally.name}, from {attack_text(arena, ally, each, viewer)}")
                for ally, each in self.coverable()
            )
        if move.behaviour.action == "dodge":
            return tuple(
                Choice(each.id, attack_name(arena, each, viewer), self.dodge_odds(move, each))
                for each in one.incoming
                if not why_not_dodge(arena, one, each)
            )
        found = []
        for wound in one.turn.wounds if one.turn else ():
            if not why_not_counter(arena, wound):
                attacker = arena.state.combatants[wound.by]
                forecast = Forecast(arena, one, move, Aim([attacker], []), viewer)
                beats = forecast.result("counterattack", move.behaviour.action_die).at_least(wound.amount + 1)
                found.append(
                    Choice(wound.id, f"{viewer.name(attacker)}'s {wound.name}", f"{percent(beats)} to hit back")
                )
        return tuple(found)

    def questions(self, move: Move, answerable: tuple[Choice, ...] | None) -> tuple[tuple[Field, ...], str, str]:
        """Its fields, its odds if none of them is changed, and any warnings."""
        arena, one, behaviour = self.arena, self.one, move.behaviour
        reach = Aim(self.foes if behaviour.attacks else [], self.friends_for(move) if move.helps else [])
        many, styled, warnings = behaviour.overcharged > 0, [], ""
        if rules_may_apply(arena, one, move):
            occasion, sources = style.rules_for(arena, one, move, reach, self.viewer)
            many |= style.spreads(sources)
            styled = style.fields_for(arena, occasion, sources, self.viewer)
            warnings = "".join(f" {each}" for each in style.cap_warnings(arena, occasion, sources))

        # One forecast serves for every target, unless the roll depends on whom it is for.
        forecast = Forecast(arena, one, move, reach, self.viewer) if behaviour.rolls else None
        shared = None if depends_on_target(arena, one, move) else forecast
        fields = [Field("attack", "Which attack", "one", answerable[0].value, answerable)] if answerable else []
        aims = behaviour.attacks and behaviour.action != "counterattack"
        if aims:
            fields += self.foe_fields(move, shared, many)
        if reach.friends:
            crowded = aims and len(self.foes) > 1
            picked = self.default_friends(move, behaviour.overcharged > crowded)
            choices = named_with(reach.friends, self.friend_hints(move, shared, reach.friends))
            fields.append(targets("For", choices, picked, many or move.generic == TENT))
        odds = [hint_of_default(field) for field in fields]
        if forecast:
            odds += hints.for_friends(forecast, [one]) if behaviour.helps and not move.helps else ()
            odds.append(hints.for_itself(forecast))
        if behaviour.action == "raid" and (evaded := evaded_by_raid(arena.edition)):
            odds.append(f"no {evaded}")
        if behaviour.action in ("charge", "cleanse"):
            fields += self.preference(behaviour.action, reach.friends or [one])
        return (*fields, *styled), hints.join(odds), warnings

    def foe_fields(self, move: Move, shared: Forecast | None, many: bool) -> list[Field]:
        arena, one = self.arena, self.one
        if shared:
            texts = hints.at_foes(shared, self.foes)
        else:
            forecasts = (Forecast(arena, one, move, Aim([foe], []), self.viewer) for foe in self.foes)
            texts = [text for forecast in forecasts for text in hints.at_foes(forecast, forecast.aim.foes)]
        choices = named_with(self.foes, texts)
        fields = [targets("At", choices, self.foes if move.behaviour.overcharged else self.default_foes, many)]
        if (cleave := cleaves_by(arena, one, move)) and not many and len(self.foes) > 1:
            others = (Choice("", "Nobody"), *(Choice(each.id, each.name) for each in self.foes))
            fields.append(Field("targets", f"{cleave.name} also hits", "one", "", others))
        return fields

    def friend_hints(self, move: Move, shared: Forecast | None, friends: Sequence[Member]) -> list[str]:
        if shared:
            return hints.for_friends(shared, friends)
        if not move.behaviour.rolls:
            return [""] * len(friends)
        foes = self.default_foes if move.behaviour.attacks else []
        forecasts = (Forecast(self.arena, self.one, move, Aim(foes, [each]), self.viewer) for each in friends)
        return [text for forecast in forecasts for text in hints.for_friends(forecast, forecast.aim.friends)]

    def friends_for(self, move: Move) -> list[Member]:
        if move.only_heals:
            return self.healable
        return self.allies if move.behaviour.healing or move.generic == TENT else self.standing

    def default_friends(self, move: Move, many: bool) -> list[Member]:
        if move.generic == TENT:
            return self.allies
        if many and move.behaviour.healing:
            return [each for each in self.allies if not self.arena.healing_reversed_by(each)] or [self.one]
        if many:
            return self.standing or [self.one]
        return [self.most_hurt if move.only_heals else self.one]

    def preference(self, action: str, among: Sequence[Member]) -> list[Field]:
        if action == "charge":
            names = [name for each in among for name in cooldown.waiting(self.arena, each, self.viewer)]
            return prefer_field("Bring back first", names)
        afflicted = (each for each in among if each.conditions)
        names = [status.name for each in afflicted for status in conditions.cleansable(self.arena, each)]
        return prefer_field("Cleanse first", names)


def named_with(members: Sequence[Member], texts: Sequence[str]) -> list[Choice]:
    return [Choice(each.id, each.name, text) for each, text in zip(members, texts, strict=True)]


def targets(label: str, choices: Sequence[Choice], picked: Sequence[Member], many: bool) -> Field:
    if many:
        return Field("targets", label, "many", tuple([each.id for each in picked]), tuple(choices))
    return Field("targets", label, "one", picked[0].id, tuple(choices))


def hint_of_default(field: Field) -> str:
    first = field.picked[0]
    return next(choice.hint for choice in field.choices if choice.value == first)


def prefer_field(label: str, names: Sequence[str]) -> list[Field]:
    distinct = dict.fromkeys(names)
    if len(distinct) < 2:
        return []
    return [Field("prefer", label, "many", (), tuple(Choice(name, name) for name in distinct), extra=True)]
