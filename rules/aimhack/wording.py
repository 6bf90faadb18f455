"""The words for AIMhack's events. An NPC's bonuses would betray its defences, so players see only its die."""

from rules.aimhack import events as e
from rules.aimhack.terms import ATTRIBUTES, DIE
from rules.common.events import Event
from rules.common.lines import Die, Line, Term, spell_list, spell_sum
from rules.common.wording import Reader

NATURALS = {1: " A natural 1: the GM says what goes wrong.", DIE: " A natural 20: the GM says what goes right."}


def word(event: Event, reader: Reader) -> Line | None:
    name, known = reader.name(event.subject), reader.knows(event.subject)
    match event:
        case e.Checked():
            return word_check(event, reader)
        case e.Attacked():
            return word_attack(event, reader)
        case e.Exerted() if known:
            return Line(f"{name} spends {event.spent} Stamina. Now at {event.stamina}.", tone="quiet", rule="stamina")
        case e.Reminded() if known:
            return Line(f"{name}'s {event.perk}, for the GM to apply: {event.text}", tone="style", rule="perks")
        case e.Bled() if known or reader.settings.enemy_hp != "none":
            left = f" Now at {event.stamina}." if known else ""
            return Line(f"{name} is bleeding out and loses 1 Stamina.{left}", tone="harm", rule="bleeding")
        case e.Collapsed():
            return Line(f"{name} collapses, out of Stamina.", tone="bad", rule="stamina")
        case e.Died():
            return Line(f"{name} dies.", tone="bad", rule="bleeding")
        case e.Asked():
            text = f"The GM asks {name} to roll {event.skill}{purpose_of(event)}{difficulty_of(event, reader)}."
            return Line(text, tone="style", rule="checks")
        case e.Withdrawn():
            which = f" ({event.skill})" if event.skill else ""
            return Line(f"The GM no longer needs a check{which} from {name}.", tone="quiet")
        case e.Granted():
            stamina = "" if event.stamina_bonus is None else f", and each point of Stamina buys +{event.stamina_bonus}"
            return Line(f"{name}'s next roll is at {event.bonus:+}{stamina}.", rule="stamina")
        case e.Rested():
            return Line(
                f"{name} rests.{f' Now at {event.stamina} Stamina.' if known else ''}", tone="heal", rule="rest"
            )
        case e.Prepared():
            spells = (spell_list(event.spells) or "no spells") if known else "other spells"
            return Line(f"{name} prepares {spells}.", rule="spells")
    return None


def purpose_of(event: e.Checked | e.Asked) -> str:
    return f" ({event.purpose})" if event.purpose else ""


def difficulty_of(event: e.Checked | e.Asked, reader: Reader) -> str:
    if event.difficulty is None:
        return ""
    if not event.secret_difficulty:
        return f" against difficulty {event.difficulty}"
    return f" against a secret difficulty{f' of {event.difficulty}' if reader.viewer.gm else ''}"


def total_and_sum(event: e.Checked | e.Attacked) -> tuple[int, str]:
    total = event.die + sum(term.value for term in event.terms)
    return total, spell_sum((Term(event.die), *event.terms), total)


def word_check(event: e.Checked, reader: Reader) -> Line:
    total, working = total_and_sum(event)
    known = reader.knows(event.subject)
    seen = [reader.name(id) for id in event.targets if reader.viewer.sees(reader.cast[id])]
    on = f" on {spell_list(seen)}" if seen else ""
    deed = f"casts {event.spell}{on} with {event.skill}" if event.spell else f"rolls {event.skill}"
    results = [str(total)] if known else []
    if event.success is not None:
        results.append("a success" if event.success else "a failure")
    result = f": {', '.join(results)}" if results else ""
    return Line(
        f"{reader.name(event.subject)} {deed}{purpose_of(event)}{difficulty_of(event, reader)}{result}."
        + NATURALS.get(event.die, ""),
        (Die(DIE, event.die), *event.healing_dice),
        working if known else "",
        "plain" if event.success is None else "good" if event.success else "bad",
        "checks",
    )


def word_attack(event: e.Attacked, reader: Reader) -> Line:
    total, working = total_and_sum(event)
    seen = reader.viewer.sees(reader.cast[event.other])
    known = seen and reader.knows(event.other)
    defence = f"{ATTRIBUTES[event.against]} defence{f' {event.defence}' if reader.knows(event.subject) else ''}"
    return Line(
        f"{reader.name(event.other)} attacks {reader.name(event.subject)}{f' with {event.means}' if seen else ''}: "
        f"{f'{total} ' if known else ''}against {defence}, {'a hit' if event.hit else 'a miss'}."
        + NATURALS.get(event.die, ""),
        (Die(DIE, event.die), *event.damage_dice),
        working if known else "",
        "plain" if event.hit else "quiet",
        "attacks",
    )
