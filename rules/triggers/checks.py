"""Whether a trigger can run as it is written. What changes in play is judged only as it fires."""

from collections.abc import Callable, Iterator
from typing import Any

from msgspec.structs import replace

from rules import limits
from rules.coercion import join
from rules.common import intents as i
from rules.common.adjust import choice_named, new_values, no_such_condition, read_adjustment
from rules.common.clocks import RESULTS, SIZES, no_such_clock
from rules.common.improvising import damage_of
from rules.common.lines import spell_list
from rules.common.state import When
from rules.names import key, name_key, named
from rules.problems import Problem, Refusal, name_problems
from rules.storage import plain, read_step
from rules.system import Game
from rules.triggers.targets import ONE_HERO, word_for
from rules.triggers.vocabulary import Vocabulary, vocabulary_for

# A field's path within the trigger or step, and what to say about it.
Fault = tuple[str, str]

TOO_MANY_STEPS = f"A trigger has at most {limits.TRIGGER_STEPS} steps. Put the rest in a second trigger."
TOO_DEEP = f"Triggers go at most {limits.TRIGGER_NESTING} deep: one may set another, but that one may not set a third."
NEED_TARGETS = (i.Improvise, i.Adjust, i.Transform, i.Reveal, i.Hide, i.Dismiss, i.ChangeSide, i.Rearrange)


def trigger_problems(words: Vocabulary, trigger: i.SetTrigger, path: str = "") -> list[Problem]:
    faults = trigger_faults(words.including(trigger.steps), trigger, 1)
    return [Problem("error", join(path, field), message) for field, message in faults]


def sheet_problems(game: Game, sheet: Any) -> Iterator[Problem]:
    """Those of an enemy's triggers, and of the other sheets that it holds."""
    triggers, forms = game.npcs.triggers(sheet), game.npcs.forms(sheet)
    if not (triggers or forms):
        return
    if count_forms(game, sheet) > limits.FORMS:
        yield Problem("error", "forms", f"An enemy holds at most {limits.FORMS} forms and summons, theirs included.")
        return
    words = vocabulary_for(game, sheet)
    for place, trigger in enumerate(triggers):
        read = read_step(game, plain(trigger))
        assert isinstance(read, i.SetTrigger)
        yield from trigger_problems(words, read, f"triggers.{place}")
    yield from name_problems([form.name for form in forms], "forms", "form or summons")
    for place, form in enumerate(forms):
        errors = (each for each in game.npcs.check(form).errors if each.path != "name" or key(form.name))
        yield from (replace(each, path=join(f"forms.{place}", each.path)) for each in errors)


def count_forms(game: Game, sheet: Any) -> int:
    return sum(1 + count_forms(game, form) for form in game.npcs.forms(sheet))


def trigger_faults(words: Vocabulary, trigger: i.SetTrigger, depth: int) -> Iterator[Fault]:
    yield from ((f"when.{field}", message) for field, message in when_faults(words, trigger.when))
    if trigger.shown and not trigger.name.strip():
        yield "name", "Name it, so that the players can see what is coming."
    if not trigger.steps:
        yield "steps", "Give the trigger at least one step."
    for place, data in enumerate(trigger.steps):
        step = read_step(words.game, data)
        if not isinstance(step, i.SetTrigger):
            faults = step_faults(words, step)
        elif depth >= limits.TRIGGER_NESTING:
            faults = iter([("", TOO_DEEP)])
        else:
            faults = trigger_faults(words, step, depth + 1)
        yield from ((join(f"steps.{place}", field), message) for field, message in faults)


def when_faults(words: Vocabulary, when: When) -> Iterator[Fault]:
    if when.type not in words.moments:
        yield "type", f"{words.game.name} has no such moment. Choose {spell_list(words.moments, 'or')}."
        return
    if when.is_about_someone:
        if word_for(when.who) == ONE_HERO:
            yield "who", "A trigger cannot wait for someone at random. Choose whom it waits for."
        yield from name_faults(words, when.who, "who")
    if when.type == "hp" and not 1 <= when.percent <= 100:
        yield "percent", "The share of HP is from 1 to 100 per cent."
    if when.type == "round" and bool(when.number) == bool(when.every):
        yield "number", "Give either the round's number or how often it comes, counting from 1."
    if when.type == "clock":
        yield from clock_faults(words, when.name, "name")


def name_faults(words: Vocabulary, typed: str, field: str) -> Iterator[Fault]:
    word = word_for(typed)
    if not word.strip():
        yield field, "Choose whom."
    elif word not in words.cast and not named(word, words.groups):
        if words.clocks is None:
            yield (
                field,
                f"Nothing brings in a “{word}”. Choose {spell_list((*words.cast, *words.groups.values()), 'or')}.",
            )
        else:
            yield field, "There is no such combatant in this encounter."


def clock_faults(words: Vocabulary, name: str, field: str) -> Iterator[Fault]:
    if not name.strip():
        yield field, "Name the clock."
    elif words.clocks is not None and name_key(name) not in map(name_key, words.clocks):
        yield field, f"{no_such_clock(name)} Add it first."


def refused(read: Callable[[], object]) -> Iterator[Fault]:
    try:
        read()
    except Refusal as refusal:
        yield from ((each.path, each.message) for each in refusal.problems)


def step_faults(words: Vocabulary, step: i.Intent) -> Iterator[Fault]:
    if step.do not in words.steps or step.actor:
        yield "do", f"A trigger holds only the GM's own steps: {spell_list(sorted(words.steps))}."
        return
    if not step.targets and (isinstance(step, NEED_TARGETS) or step.do == "ask"):
        yield "targets", "Choose at least one combatant."
    for word in step.targets:
        yield from name_faults(words, word, "targets")
    for result in RESULTS:
        if clock := getattr(step, result, ""):
            yield from clock_faults(words, clock, result)
    if (
        isinstance(step, i.Improvise | i.Adjust)
        and step.condition
        and not choice_named(step.condition, words.conditions)
    ):
        yield "condition", no_such_condition(step.condition)
    match step:
        case i.Announce() if not step.words.strip():
            yield "words", "Write what to announce."
        case i.SetObjective() if not step.objective.strip():
            yield "objective", "Say what the objective is."
        case i.RemoveTrigger() if not step.trigger.strip():
            yield "trigger", "Name the trigger to remove."
        case i.Improvise():
            yield from attack_faults(words, step)
        case i.Adjust():
            yield from adjustment_faults(words, step)
        case i.MoveClock():
            yield from clock_faults(words, step.name, "name")
            if step.size is not None and not 1 <= step.size <= limits.CLOCK_SIZE:
                yield "size", SIZES
        case i.Summon() | i.Transform():
            yield from sheet_faults(words, step)


def attack_faults(words: Vocabulary, step: i.Improvise) -> Iterator[Fault]:
    yield from refused(lambda: damage_of(step))
    if step.element and not choice_named(step.element, words.elements):
        yield "element", f"This game has no element “{step.element}”."
    if step.source:
        yield from name_faults(words, step.source, "source")


def adjustment_faults(words: Vocabulary, step: i.Adjust) -> Iterator[Fault]:
    if faults := list(refused(lambda: read_adjustment(step))):
        yield from faults
        return
    step = read_adjustment(step)
    for pool in filter(None, {step.pool, *new_values(step)}):
        if not choice_named(pool, words.pools):
            yield "pool", f"Nobody has “{pool}”. Choose {spell_list((each.label for each in words.pools), 'or')}."


def sheet_faults(words: Vocabulary, step: i.Summon | i.Transform) -> Iterator[Fault]:
    if isinstance(step, i.Summon) and not 1 <= step.count <= limits.COMBATANTS:
        yield "count", f"Bring in from 1 to {limits.COMBATANTS} at a time."
    if words.clocks is None and not (isinstance(step.sheet, str) and named(step.sheet, words.sheets)):
        yield "sheet", "Choose one of this enemy's forms and summons."
