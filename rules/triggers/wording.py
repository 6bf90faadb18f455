"""Triggers in the GM's words."""

from collections.abc import Iterable, Iterator
from typing import Any

from msgspec import Struct

from rules.common import intents as i
from rules.common.adjust import choice_named, new_values
from rules.common.lines import plural, spell_list
from rules.common.sheet_triggers import SheetTrigger
from rules.common.state import Scene, Trigger, When
from rules.fields import Choice
from rules.names import capitalised
from rules.outline import Entry, Outline, Section
from rules.storage import plain, read_step
from rules.system import Game
from rules.triggers.targets import FOES, HEROES, ME, SUMMONS, word_for
from rules.triggers.vocabulary import Vocabulary, vocabulary_for, vocabulary_of

SHARES = {25: "a quarter", 50: "half", 75: "three quarters"}
SETTLED = {"open": "set", "done": "meet", "failed": "fail", "removed": "drop"}


class Listed(Struct, frozen=True):
    """A trigger that waits, for the GM to read. `owner` is the name of the enemy that brought it."""

    id: str
    name: str
    when: str
    steps: tuple[str, ...]
    shown: bool
    owner: str

    @property
    def sentence(self) -> str:
        return sentence_of(self.when, self.steps)


def sentence_of(when: str, steps: Iterable[str]) -> str:
    return f"{capitalised(when)}: {'; '.join(steps) or 'nothing yet'}."


def spell_when(when: When, who: str) -> str:
    """`who` is the name of whoever it is about."""
    first, several = who == ME, word_for(when.who) in (HEROES, FOES, SUMMONS)
    match when.type:
        case "hp":
            share = f"{SHARES[when.percent]} HP" if when.percent in SHARES else f"{when.percent}% HP"
            return f"when {'I am' if first else f'one of {who} is' if several else f'{who} is'} at {share} or less"
        case "falls":
            return f"when {'I fall' if first else f'{who} have all fallen' if several else f'{who} falls'}"
        case "turn":
            whose = "my" if first else f"{who}'" if several else f"{who}'s"
            return f"at the end of each of {whose} turns" if when.repeats else f"at the end of {whose} next turn"
        case "round" if when.repeats:
            return "as each round begins" if when.every == 1 else f"every {when.every} rounds"
        case "round":
            return f"as round {when.number or '(not chosen)'} begins"
        case "clock":
            return f"when the clock “{when.name}” is full"
        case "start":
            return "as the fight starts"


def word_when(words: Vocabulary, when: When) -> str:
    if when.type == "start" and ME in words.cast:
        return "as I enter a fight" if words.name(ME) == ME else f"as {words.name(ME)} enters a fight"
    return spell_when(when, words.name(word_for(when.who)))


def word_steps(words: Vocabulary, steps: Iterable[dict[str, Any]]) -> tuple[str, ...]:
    return tuple(word_step(words, read_step(words.game, step)) for step in steps)


def word_step(words: Vocabulary, step: i.Intent) -> str:
    named = spell_list(words.name(word_for(word)) for word in step.targets)
    whom = named or words.name("")
    match step:
        case i.Announce():
            return f"say “{step.words}”{named and f' to {named}'}"
        case i.Improvise():
            return word_attack(words, step, whom)
        case i.Adjust():
            return spell_list(adjustments(words, step, whom)) or f"adjust {whom}"
        case i.Summon():
            name = words.sheet_name(step.sheet) or "an enemy (not chosen)"
            side = f", on the side of the {step.side}" if step.side else ""
            return f"bring in {name}{f' ×{step.count}' * (step.count != 1)}{side}{', hidden' * step.hidden}"
        case i.Transform():
            form = words.sheet_name(step.sheet) or "a form (not chosen)"
            return f"change {whom} to {form}{', at full HP' * step.healed}"
        case i.Reveal() | i.Hide():
            return f"{step.do} {whom}"
        case i.Dismiss():
            return f"send {whom} away"
        case i.MoveClock():
            return word_clock(step)
        case i.SetObjective():
            return f"{SETTLED[step.status]} the objective “{step.objective}”"
        case i.EndFight():
            return f"end the fight{step.result and f' as {step.result}'}"
        case i.StartFight():
            return "start the fight"
        case i.Call():
            return f"wait for a post from {whom}"
        case i.RemoveTrigger():
            return f"remove the trigger “{step.trigger}”"
        case SheetTrigger():
            return word_step(words, read_step(words.game, plain(step)))
        case i.SetTrigger():
            what = "let the players see that" if step.shown else "set the trigger"
            name = f" “{step.name}”{' is coming' * step.shown}" if step.name else ""
            return f"{what}{name} ({word_when(words, step.when)}: {'; '.join(word_steps(words, step.steps))})"
    assert isinstance(step, i.GmIntent)
    return step.spelled(named)


def choice_label(typed: str, known: tuple[Choice, ...]) -> str:
    return found.label if (found := choice_named(typed, known)) else typed


def word_attack(words: Vocabulary, step: i.Improvise, whom: str) -> str:
    damage = " ".join(filter(None, (str(step.amount), step.element and choice_label(step.element, words.elements))))
    parts = [f"{damage} damage"] if step.amount not in ("", 0, "0") else []
    parts += [choice_label(step.condition, words.conditions)] if step.condition else []
    parts += [] if step.dodge else ["no Dodge"]
    parts += [f"made by {words.name(word_for(step.source))}"] if step.source else []
    return f"attack {whom}{step.name and f' with {step.name}'} ({', '.join(parts) or 'no damage'})"


def adjustments(words: Vocabulary, step: i.Adjust, whom: str) -> Iterator[str]:
    pool, lasting = (
        choice_label(step.pool or "hp", words.pools),
        f" for {plural(step.turns, 'turn')}" if step.turns else "",
    )
    if step.maximum is not None:
        yield f"set the maximum {pool} of {whom} to {step.maximum}"
    for name, value in new_values(step).items():
        yield f"set the {choice_label(name or 'hp', words.pools)} of {whom} to {value}"
    if step.by is not None:
        yield f"take {-step.by} {pool} from {whom}" if step.by < 0 else f"give {whom} {step.by} {pool}"
    if change := step.change.strip():
        yield f"change the {pool} of {whom} {'to' if change[0].isdecimal() else 'by'} {change}"
    for name in filter(
        None, (step.condition and choice_label(step.condition, words.conditions), step.tag and f"the tag “{step.tag}”")
    ):
        yield f"take {name} off {whom}" if step.turns == 0 else f"give {whom} {name}{lasting}"
    if step.cooldown is not None:
        yield f"leave {spell_list(step.cooldown) or 'no command'} on cooldown for {whom}"


def word_clock(step: i.MoveClock) -> str:
    clock = f"the {'secret ' * bool(step.secret)}clock “{step.name}”"
    if step.remove:
        return f"remove {clock}"
    if step.size:
        return f"start {clock}, of {plural(step.size, 'part')}"
    if step.value is not None:
        return f"set {clock} to {step.value + (step.by or 0)}"
    if step.by:
        return f"move {clock} by {step.by:+}"
    return f"show {clock}" if step.secret is False else f"change {clock}"


def listing(words: Vocabulary, trigger: Trigger) -> Listed:
    when, steps = word_when(words, trigger.when), word_steps(words, trigger.steps)
    return Listed(trigger.id, trigger.name, when, steps, trigger.shown, words.cast.get(ME, ""))


def listed(game: Game, scene: Scene[Any]) -> list[Listed]:
    """For the GM alone."""
    triggers = scene.state.triggers
    vocabularies = {owner: vocabulary_of(game, scene, owner) for owner in {each.owner for each in triggers}}
    return [listing(vocabularies[each.owner], each) for each in triggers]


def with_triggers(game: Game, sheet: Any, outline: Outline) -> Outline:
    """An enemy's outline, with its triggers and the other sheets that they name."""
    triggers, forms = game.npcs.triggers(sheet), game.npcs.forms(sheet)
    if not (triggers or forms):
        return outline
    words = vocabulary_for(game, sheet)
    entries = tuple(
        Entry(
            f"triggers.{place}",
            each.name or f"Trigger {place + 1}",
            ("Players see it coming",) * each.shown,
            effect=sentence_of(word_when(words, each.when), (word_step(words, step) for step in each.steps)),
        )
        for place, each in enumerate(triggers)
    )
    sections = [Section("Triggers", entries, ordered=True)] if entries else []
    sections += (form_section(game.npcs.outline(form), f"forms.{place}") for place, form in enumerate(forms))
    return Outline(outline.name, outline.subtitle, outline.figures, (*outline.sections, *sections))


def form_section(form: Outline, path: str) -> Section:
    figures = tuple(f"{each.label} {each.value}" for each in form.figures)
    own = (Entry(f"{path}.{each.path}", each.name, each.tags, each.flavour, each.effect) for each in form.entries)
    return Section(f"Form or summons: {form.name}", (Entry(path, form.name, figures, effect=form.subtitle), *own))
