"""Perks: when a bonus counts, how it reads, and the rulebook's seven examples."""

from collections.abc import Iterator

from rules.aimhack.sheet import Bonus, Perk, Sheet
from rules.aimhack.terms import MOMENTUM_HITS, skill_label
from rules.naming import key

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

EXAMPLES = (
    Perk("Burning the Candle at Both Ends", "An attack that takes the last point of Stamina is a critical hit."),
    Perk(
        "Glimpse of Infinity",
        "Feels when a portal is close. A natural 20 brings a vision, and the GM adds a little to the next roll.",
    ),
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
