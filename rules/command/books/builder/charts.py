"""What the dice will do for a command, before any style bonus, condition or affinity."""

from functools import lru_cache

from rules.command.behaviour import behaviours_of
from rules.command.books.totals import die_for
from rules.command.commands import Command
from rules.command.descriptions import effect_text
from rules.command.editions import Edition
from rules.command.fighter import Fighter
from rules.command.odds import command_odds
from rules.command.terms import DIE_SIZES
from rules.common.lines import percent
from rules.forms import Bar, Chart


def chart_of(command: Command, fighter: Fighter, edition: Edition, provision: bool) -> Chart | None:
    if not command.properties:
        return None
    # Without its words, so that typing them does not miss the cache.
    return chart(Command(properties=command.properties), die_for(command, fighter, provision), provision, edition)


@lru_cache(maxsize=512)
def chart(command: Command, sides: int | None, provision: bool, edition: Edition) -> Chart | None:
    """The bars are those of its first amount, and the captions cover the rest."""
    title, bars, captions = "Odds", tuple[Bar, ...](), []
    each_mode = command_odds(command, sides or DIE_SIZES[0], edition)
    for place, (behaviour, odds) in enumerate(
        zip(behaviours_of(command, edition), each_mode, strict=True) if sides else ()
    ):
        lead = "Second list. " * bool(place)
        amounts = {"Damage": odds.damage, "Healing": odds.healing, (behaviour.action or "").title(): odds.action}
        for label, spread in amounts.items():
            if spread:
                low, *_, high = spread.chances
                captions.append(f"{lead}{label}: {low} to {high}, and {spread.mean:.1f} on average.")
            if spread and not bars:
                title = f"{label} on a d{sides}"
                bars = tuple(Bar(str(result), chance) for result, chance in spread.chances.items())
        for each, lands in zip(behaviour.hinders, odds.lands, strict=True):
            captions.append(f"{lead}{effect_text(each.effect, edition)} lands {percent(lands)} of the time.")
    if not provision:
        captions.append(cooldown_caption(each_mode[0].turns_to_return))
    return Chart(title, bars, tuple(captions)) if captions else None


def cooldown_caption(turns: float | None) -> str:
    if turns is None:
        return "The cooldown die never brings it back."
    return (
        f"The cooldown die brings it back {percent(1 / turns)} of the time: {turns:.1f} turns without it, on average."
    )
