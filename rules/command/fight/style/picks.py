"""Reading the choices that a player makes for style rules along with a step."""

from collections.abc import Sequence

from rules.command.fight.arena import Fight
from rules.command.fight.moves import Source
from rules.command.fight.state import Member
from rules.command.fight.style.evaluation import affordable, cost_range, is_offered, owner_of
from rules.command.fight.style.occasion import Picks
from rules.names import name_key, named
from rules.problems import Refusal


def read_picks(
    fight: Fight, one: Member, sources: Sequence[Source], use: Sequence[str], ally: str, enemy: str
) -> Picks:
    offered = [source for source in sources if is_offered(source.rule)]
    ticks = {}
    for entry in use:
        name, _, number = entry.rpartition("=")
        if not (name and number.strip().isdecimal()):
            name, number = entry, ""
        if not (meant := called(offered, name)):
            raise Refusal(f"{one.name}'s style offers no “{name[:100]}” with this step.", "use", "styles")
        for source in meant:
            ticks[source.key] = spending(fight, one, source, int(number) if number else None, "use")
    return Picks(ticks, pick(fight, one, ally, "ally"), pick(fight, one, enemy, "enemy"))


def called(sources: Sequence[Source], name: str) -> list[Source]:
    """By its key or its name. Rules that share a name go together."""
    if keyed := next((source for source in sources if source.key == name), None):
        return [source for source in sources if source is keyed or rides_with(keyed, source)]
    meant = named(name, (source.name for source in sources))
    return [source for source in sources if meant and name_key(source.name) == name_key(meant)]


def rides_with(chosen: Source, other: Source) -> bool:
    """A free rule of the same name cannot be left out, as it may be the losing side of a wager."""
    return other is not chosen and other.name == chosen.name and other.rule.pay == "nothing"


def spending(fight: Fight, one: Member, source: Source, wanted: int | None, path: str) -> int:
    costs = cost_range(source.rule)
    if wanted is None or costs == range(1):
        wanted = costs[0]
    if wanted not in costs:
        span = f"{costs[0]} to {costs[-1]}" if len(costs) > 1 else str(costs[0])
        raise Refusal(f"{source.name} costs {span}.", path, "styles")
    if source.rule.when == "roll" and wanted not in affordable(source.rule, one, owner_of(fight, one, source)):
        raise Refusal(f"{one.name} cannot pay {wanted} for {source.name}.", path, "styles")
    return wanted


def pick(fight: Fight, one: Member, id: str, party: str) -> Member | None:
    if not id:
        return None
    chosen = fight.play.find(id, party)
    if (chosen.side == one.side) != (party == "ally"):
        raise Refusal(f"{chosen.name} is not {one.name}'s {party}.", party, "styles")
    return chosen
