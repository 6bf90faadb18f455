"""AIMhack played from standing orders. The rulebook counts no actions, so they make one attack a turn."""

from functools import lru_cache
from typing import Literal

from msgspec.structs import replace

from rules import engine
from rules.aimhack import rolls
from rules.aimhack.attacks import Means, means_of, why_not_target
from rules.aimhack.intents import Attack, Check
from rules.aimhack.sheet import Sheet
from rules.aimhack.state import Fighter
from rules.aimhack.terms import BASE_DEFENCE
from rules.common.intents import EndTurn, Intent
from rules.common.lines import spell_list
from rules.common.menu import Option
from rules.common.state import Scene, Viewer
from rules.fields import Choice, Field, choices
from rules.limits import Name
from rules.names import key
from rules.tactics import Aimed, FixedDice, Order, Orders, Tactics, apparent_hp, ask_whom, word_whom

# The guess at a defence that the viewer does not know.
USUAL_DEFENCE = BASE_DEFENCE + 3
BARE_HANDS = "1d4"
EFFORTS = {"none": "Spend none", "spare": "Spend 1 on each attack, but keep 2"}
KEPT_STAMINA = 2


class AttackOrder(Aimed, frozen=True, tag="attack"):
    """`using` names a weapon or a spell. Without it, or while that cannot be used, the best one is."""

    using: Name = ""
    stamina: Literal["none", "spare"] = "none"


class SheetKey:
    """A sheet as a cache's key. Hashing a whole sheet would cost more than the cache saves."""

    __slots__ = ("sheet",)

    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet

    def __hash__(self) -> int:
        return id(self.sheet)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, SheetKey) and other.sheet is self.sheet


@lru_cache(maxsize=2_000)
def rated_attacks(cache_key: SheetKey, prepared: tuple[str, ...]) -> list[tuple[Attack, Means, float]]:
    """Each attack that it can make, with the middle of its damage."""
    sheet = cache_key.sheet
    one = Fighter(id="", name=sheet.name, side="", sheet="", hp=1, stamina=1, prepared=list(prepared))
    spells = (spell for spell in sheet.spells if spell.damage.strip() and not rolls.why_not_cast(sheet, one, spell))
    attacks = [*(Attack(weapon=weapon.name) for weapon in sheet.weapons), *(Attack(spell=each.name) for each in spells)]
    if not attacks:
        martial = [skill for skill in sheet.skills if key(skill.name) == "martial"]
        skill = max(martial, key=lambda skill: skill.rank).label if martial else "martial"
        attacks = [Attack(skill=skill, against="dexterity", damage=BARE_HANDS)]
    rated = [(attack, means_of(sheet, one, attack)) for attack in attacks]
    return [(attack, means, sum(means.damage.bounds()) / 2) for attack, means in rated]


def choose_target(scene: Scene[Fighter], one: Fighter, whom: str, viewer: Viewer) -> Fighter | None:
    """Damage does nothing to one at 0 HP, so it is left to bleed."""
    foes = [
        each
        for each in scene.state.combatants.values()
        if each.side != one.side and not (each.left or each.down or why_not_target(one, each)) and viewer.sees(each)
    ]
    settings, ranked = scene.state.settings, []
    for place, each in enumerate(foes):
        if hp := apparent_hp(each, each.hp, scene.sheets[each.sheet].max_hp, settings, viewer):
            ranked.append((each.id != whom, -hp if whom == "strongest" else hp, place))
    return foes[min(ranked)[2]] if ranked else None


def attack(scene: Scene[Fighter], one: Fighter, order: AttackOrder, viewer: Viewer) -> Attack | None:
    if (target := choose_target(scene, one, order.whom, viewer)) is None:
        return None
    state, sheet = scene.state, scene.sheets[one.sheet]

    def worth(rated: tuple[Attack, Means, float]) -> tuple[bool, float]:
        intent, means, damage = rated
        known = viewer.knows(target)
        defence = rolls.defence(state, scene.sheets[target.sheet], target, means.against) if known else USUAL_DEFENCE
        modifier = rolls.total_of(rolls.modifiers(state, sheet, one, means.skill, intent, attacking=True))
        return key(means.name) == key(order.using), damage * chance(modifier, defence)

    rated = rated_attacks(SheetKey(sheet), tuple(one.prepared))
    best = (max(rated, key=worth) if len(rated) > 1 else rated[0])[0]
    spent = int(order.stamina == "spare" and one.stamina > KEPT_STAMINA)
    return replace(best, actor=one.id, targets=(target.id,), stamina=spent)


chance = lru_cache(maxsize=4_096)(rolls.chance)


class AimhackTactics(Tactics[Fighter]):
    orders = (AttackOrder,)

    def order_menu(self, scene: Scene[Fighter], actor: str, viewer: Viewer) -> list[Option]:
        one = scene.state.combatants[actor]
        sheet: Sheet = scene.sheets[one.sheet]
        names = [*(each.name for each in sheet.weapons), *(each.name for each in sheet.spells if each.damage.strip())]
        fields = (
            ask_whom(scene, one, ("weakest", "strongest"), viewer),
            Field("using", "With", "one", "", (Choice("", "My best attack"), *(Choice(name, name) for name in names))),
            Field("stamina", "Stamina", "one", "none", choices(EFFORTS)),
        )
        detail = "One attack a turn. A check that the GM has asked for is rolled with or without orders."
        return [Option("Attack", AttackOrder(), "Orders", fields, detail=detail, rule="attacks")]

    def word_order(self, scene: Scene[Fighter], order: Order, viewer: Viewer) -> str:
        assert isinstance(order, AttackOrder)
        effort = f", spending 1 Stamina while I have over {KEPT_STAMINA}" if order.stamina == "spare" else ""
        return f"Attack {word_whom(scene, order.whom, viewer)} with {order.using or 'my best attack'}{effort}"

    def sensible_orders(self, scene: Scene[Fighter], actor: str) -> Orders:
        return (AttackOrder(),)

    def next_step(self, scene: Scene[Fighter], actor: str, orders: Orders, viewer: Viewer) -> Intent:
        one = scene.state.combatants[actor]
        if one.asked:
            return Check(actor=actor)
        for order in () if one.acting else orders:
            if isinstance(order, AttackOrder) and (intent := attack(scene, one, order, viewer)):
                return intent
        return EndTurn(actor=actor)

    def unmodelled(self, scene: Scene[Fighter], actor: str) -> list[str]:
        sheet: Sheet = scene.sheets[scene.state.combatants[actor].sheet]
        spells = [spell.name for spell in sheet.spells if not spell.damage.strip()]
        perks = [perk.name for perk in sheet.perks if not perk.bonuses or any(b.when == "ticked" for b in perk.bonuses)]
        notes = [f"It never casts {spell_list(spells, 'or')}, whose effect is the GM's call."] if spells else []
        if perks:
            notes.append(f"What is the GM's call in {spell_list(perks)} is left out.")
        if not sheet.weapons and not any(spell.damage.strip() for spell in sheet.spells):
            notes.append(f"It has no weapon or attack spell, so it deals {BARE_HANDS}.")
        return notes

    def pencil(self, scene: Scene[Fighter], intent: Intent, viewer: Viewer) -> None:
        # The lowest die always fails, so nothing happens but what the roll costs.
        after = engine.apply(self.game, self.trial_copy(scene), intent, FixedDice(), viewer).state
        assert intent.actor
        scene.state.combatants[intent.actor] = after.combatants[intent.actor]

    def is_move(self, intent: Intent) -> bool:
        return isinstance(intent, Attack | Check)

    def is_out(self, one: Fighter) -> bool:
        return one.down or not one.hp


TACTICS = AimhackTactics
