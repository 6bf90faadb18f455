"""The GM's menu for the steps that only this game has."""

from collections.abc import Callable, Iterable

from rules.command.fight.affinities import affinity
from rules.command.fight.arena import Arena
from rules.command.fight.card import attack_name
from rules.command.fight.checks import asking_options
from rules.command.fight.gm import Listing, ready, unknown_affinities, unready
from rules.command.fight.improvised import improvising_option
from rules.command.fight.intents import AnswerMark, CoolCommand, DropAttack, ReadyCommand, RevealAffinity
from rules.command.fight.state import Member
from rules.command.names import mark_name
from rules.common.intents import Intent
from rules.common.menu import Option
from rules.common.options import ADJUST, REASON
from rules.common.state import GM
from rules.fields import Choice, Field


def gm_options(arena: Arena) -> list[Option]:
    present = arena.state.present()

    def each(listing: Listing, label: Callable[[Member, str], str] = lambda _, name: name) -> Iterable[Choice]:
        return (
            Choice(f"{one.id}/{name}", f"{one.name}: {label(one, name)}")
            for one in present
            for name in listing(arena, one)
        )

    attacks = (
        Choice(attack.id, f"{attack_name(arena, attack, GM)} at {one.name}")
        for one in present
        for attack in one.incoming
    )
    affinities = each(
        unknown_affinities, lambda one, term: f"{arena.edition.term_name(term)} ({affinity(arena, one, term)})"
    )
    answer = (Field("answer", "Your answer", "text", help="Leave it blank if you answered in a post."),)
    return [
        *(
            Option(f"Answer {one.name}", AnswerMark(targets=(one.id,)), "Marks", answer, mark_name(one.invoked))
            for one in present
            if one.invoked
        ),
        *asking_options(arena),
        improvising_option(arena),
        *pick_one("Ready a command", ReadyCommand(), "name", each(unready), "cooldown"),
        *pick_one("Put a command on cooldown", CoolCommand(), "name", each(ready), "cooldown"),
        *pick_one("Drop an incoming attack", DropAttack(), "attack", attacks, "attacks"),
        *pick_one("Reveal an affinity", RevealAffinity(), "name", affinities, "affinities"),
    ]


def pick_one(label: str, intent: Intent, name: str, among: Iterable[Choice], rule: str) -> list[Option]:
    choices = tuple(among)
    if not choices:
        return []
    fields = (Field(name, "Which", "one", choices[0].value, choices), REASON)
    return [Option(label, intent, ADJUST, fields, rule=rule, weight="rare")]
