"""Perks: when a bonus counts, how it reads, and the rulebook's seven examples."""

from collections.abc import Iterator

from rules.aimhack.sheet import Bonus, Perk, Sheet
from rules.aimhack.terms import MOMENTUM_HITS, skill_label
from rules.names import key

MOST_REMINDERS = 5
SCOPES = {
    "rolls": "every roll",
    "attacks": "attacks",
    "checks": "checks",
    "other_checks": "checks other than Martial and Magic",
    "skill": "one skill",
    "defences": "every defence",
}
OCCASIONS = {
    "always": "always",
    "under_half": "while under half HP",
    "fighting": "during a fight",
    "ticked": "when ticked for a roll",
    "momentum": f"for each melee hit this turn (at most {MOMENTUM_HITS}), until the next turn",
}

CANDLE = Perk("Burning the Candle at Both Ends", "An attack that takes the last point of Stamina is a critical hit.")
GLIMPSE = Perk(
    "Glimpse of Infinity",
    "Feels when a portal is close. A natural 20 brings a vision, and the GM adds a little to the next roll.",
)
EXAMPLES = (
    CANDLE,
    GLIMPSE,
    Perk(
        "Happy Misanthrope",
        "Frightens people and charms everything else.",
        (
            Bonus(2, "skill", "intimidate", "ticked", "facing a humanoid"),
            Bonus(-2, "skill", "diplomacy", "ticked", "facing a humanoid"),
            Bonus(-2, "skill", "intimidate", "ticked", "facing a non-humanoid"),
            Bonus(2, "skill", "diplomacy", "ticked", "facing a non-humanoid"),
        ),
    ),
    Perk("Calm Under Pressure", "Thinks best with blades out.", (Bonus(2, "other_checks", when="fighting"),)),
    Perk("Seize the Advantage", "Punishes the unwary.", (Bonus(4, "attacks", when="ticked", case="unseen"),)),
    Perk("Reckless Abandon", "Most dangerous when badly hurt.", (Bonus(1, "rolls", when="under_half"),)),
    Perk("Momentum", "Hard to pin down while the blows keep landing.", (Bonus(1, "defences", when="momentum"),)),
)


def bonuses_of(sheet: Sheet) -> Iterator[tuple[Perk, Bonus]]:
    return ((perk, bonus) for perk in sheet.perks for bonus in perk.bonuses)


def is_candle(perk: Perk) -> bool:
    """By name, which players often cut short."""
    return key(perk.name).startswith("burningthecandle")


def set_off(sheet: Sheet, *, last_stamina: bool, natural_20: bool) -> Iterator[Perk]:
    """The rulebook's two perks that wait for a moment, where a roll has brought it."""
    for perk in sheet.perks:
        if last_stamina and is_candle(perk):
            yield Perk(perk.name, perk.text or CANDLE.text)
        elif natural_20 and key(perk.name) == key(GLIMPSE.name):
            yield Perk(perk.name, perk.text or GLIMPSE.text)


def reminders(sheet: Sheet, attacking: bool) -> str:
    """The perks that the site cannot add to a roll, for the player to read before making one."""
    own = (perk for perk in sheet.perks if not perk.bonuses and (attacking or not is_candle(perk)))
    said = [f"{perk.name}: {perk.text}" if perk.text else f"{perk.name}." for perk in own]
    more = f" The sheet has {len(said) - MOST_REMINDERS} more." if len(said) > MOST_REMINDERS else ""
    return " ".join(said[:MOST_REMINDERS]) + more


def tick_of(perk: Perk, bonus: Bonus) -> str:
    """What the player ticks to claim it."""
    return f"{perk.name}: {bonus.case}" if bonus.case.strip() else perk.name


def covers(bonus: Bonus, skill: str, label: str, attacking: bool) -> bool:
    """Whether it is for this kind of roll. A bonus may name "Martial" or just "Martial (Sword)"."""
    match bonus.on:
        case "attacks":
            return attacking
        case "checks":
            return not attacking
        case "other_checks":
            return not attacking and skill not in ("martial", "magic")
        case "skill":
            return key(bonus.skill) in (skill, key(label))
    return bonus.on == "rolls"


def gain_of(bonus: Bonus) -> str:
    return f"{bonus.amount:+} to {skill_label(bonus.skill) if bonus.on == 'skill' else SCOPES[bonus.on]}"


def describe(bonus: Bonus) -> str:
    when = "" if bonus.when == "always" else f" {OCCASIONS[bonus.when]}"
    case = f" ({bonus.case})" if bonus.when == "ticked" and bonus.case.strip() else ""
    return f"{gain_of(bonus)}{when}{case}."


def effect_of(perk: Perk) -> str:
    return " ".join(map(describe, perk.bonuses)) or "A reminder: the GM applies it."
