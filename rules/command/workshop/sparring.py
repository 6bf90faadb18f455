"""The friend and the dummy that a style is tried with, and what they can be asked to do."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from rules.command.books.book import Book
from rules.command.books.starters import HEAL, HURT, LONG, made
from rules.command.books.totals import fighter_of, with_style_spellings
from rules.command.books.traversal import properties_in, rules_in
from rules.command.commands import Empowering, Hindering
from rules.command.editions import Edition
from rules.command.fight.intents import FinishTurn, ReadyCommand, Strike, UseCommand
from rules.command.fight.state import Aura, Member
from rules.command.fighter import Npc, Stats
from rules.command.style_language import ElementIs, Rule, Style
from rules.command.styles.wording import word_rule
from rules.common.intents import Adjust, Intent, Join
from rules.common.state import Scene
from rules.parsing import parse
from rules.problems import Problem, Refusal
from rules.system import Game
from rules.workshop import DUMMY, FRIEND, SELF, Prompt, Sparring

MOST_ELEMENTS = 3
DUMMY_HP = 100
SECOND = "second-dummy"
# Errors anywhere else, as in the advancements or the Marks, do not stop a fight.
NEEDED = ("style", "stats", "hp", "name")
REASON = "to try it out"
DUMMY_DOES, FRIEND_DOES, SET_UP = "The dummy…", "Your friend…", "Change the scene"


def sparring_for(sheet: Book | Npc, errors: Sequence[Problem], edition: Edition) -> Sparring:
    if stopping := [each for each in errors if each.path.partition(".")[0] in NEEDED]:
        raise Refusal(stopping)
    broken = {".".join(each.path.split(".")[:2]) for each in errors}
    notes = []
    for field in ("commands", "provisions"):
        kept = []
        for place, each in enumerate(getattr(sheet, field)):
            if f"{field}.{place}" in broken:
                notes.append(f"{each.name or 'One with no name'} is left out, because it has an error.")
            else:
                kept.append(each)
        sheet = replace(sheet, **{field: tuple(kept)})
    if isinstance(sheet, Book):
        sheet = replace(sheet, deck=tuple(each.name for each in sheet.commands))
    elif sheet.triggers or sheet.forms:
        notes.append("Its triggers are left out.")
        sheet = replace(sheet, triggers=(), forms=())
    bolts = tuple(
        made(f"{edition.term_name(element)} Bolt", "mag", HURT, element=element)
        for element in elements_for(sheet, edition)
    )
    helps = (made("Bandage", "mag", HEAL), made("Blessing", None, Empowering("regen")))
    hex = made("Hex", "def", Hindering("slow"), LONG)
    friend = Npc(name="Friend", commands=(*bolts, *helps))
    dummy = Npc(name="Dummy", hp=DUMMY_HP, reacts=False, stats=Stats(6, 6, 12, 6), commands=(*bolts, hex))
    return Sparring(with_style_spellings(sheet), friend, dummy, notes)


def elements_for(sheet: Book | Npc, edition: Edition) -> list[str]:
    """Those that matter to this sheet, and one in any case."""
    tests = (test for rule, _ in rules_in(sheet) for test in rule.ifs if isinstance(test, ElementIs))
    fighter = fighter_of(sheet, edition)
    named = (*(element for test in tests for element in test.elements), *(each.element for each in sheet.commands))
    wanted = dict.fromkeys((*named, *sorted(fighter.weak), *sorted(fighter.resist)))
    return [each for each in wanted if each and each in edition.elements][:MOST_ELEMENTS] or [edition.elements[0]]


def rules_of(sheet: Book | Npc, edition: Edition) -> dict[Rule, str]:
    style = sheet.style or Style()
    rules = {rule: word_rule(rule, style, edition, home) for rule, home in rules_in(sheet)}
    homebrew = (edition.homebrew[each.kind] for each in properties_in(sheet) if each.kind in edition.homebrew)
    return rules | {rule: word_rule(rule, style, edition, "stylish") for each in homebrew for rule in each.rules}


def auras_in_force(scene: Scene[Member], edition: Edition) -> list[Rule]:
    """Only the tried sheet has rules, so any aura on the board is one of its own."""
    auras = [aura for one in scene.state.present() for aura in one.auras]

    def gives(rule: Rule, aura: Aura) -> bool:
        if rule.do == "affinity":
            return aura.term == edition.term_id(rule.condition)
        is_as_large = rule.scale != "fixed" or abs(aura.amount) == rule.amount
        return aura.roll == rule.roll and (aura.amount > 0) == (rule.do == "bonus") and is_as_large

    rules = (rule for rule, _ in rules_in(scene.sheets[SELF]) if rule.when == "aura")
    return [rule for rule in rules if any(gives(rule, aura) for aura in auras)]


def prompts(scene: Scene[Member], game: Game) -> Iterator[Prompt]:
    cast = scene.state.combatants
    me, friend, dummy = cast[SELF], cast[FRIEND], cast[DUMMY]
    bolts = [each.name for each in scene.sheets[DUMMY].commands if each.element]

    def turn(group: str, actor: Member, label: str, target: Member, command: str = "") -> Iterator[Prompt]:
        # The friend takes a hit before doing anything else.
        if actor.down or actor.incoming or (target.down and command != "Bandage"):
            return
        act: Intent = Strike(actor=actor.id, targets=(target.id,))
        if command:
            act = UseCommand(actor=actor.id, targets=(target.id,), name=command)
        ready = [ReadyCommand(targets=(actor.id,), name=command, reason=REASON)] * (command in actor.cooling)
        id = f"{actor.id}-{command.split(' ')[0].lower() or 'strike'}-{target.id}"
        yield Prompt(id, label, group, (act, FinishTurn(actor=actor.id)), tuple(ready))

    yield from turn(DUMMY_DOES, dummy, "Strikes you", me)
    for bolt in bolts:
        yield from turn(DUMMY_DOES, dummy, f"Uses {bolt} on you", me, bolt)
    yield from turn(DUMMY_DOES, dummy, "Tries to Slow you", me, "Hex")
    yield from turn(DUMMY_DOES, dummy, "Strikes your friend", friend)
    yield from turn(FRIEND_DOES, friend, "Heals you", me, "Bandage")
    yield from turn(FRIEND_DOES, friend, "Gives you Regen", me, "Blessing")
    yield from turn(FRIEND_DOES, friend, "Strikes the dummy", dummy)
    for bolt in bolts:
        yield from turn(FRIEND_DOES, friend, f"Uses {bolt} on the dummy", dummy, bolt)
    if friend.incoming:
        yield Prompt("friend-settle", "Takes the hit", FRIEND_DOES, (FinishTurn(actor=FRIEND),))
    yield from changes(scene, game)


def changes(scene: Scene[Member], game: Game) -> Iterator[Prompt]:
    def change(id: str, label: str, whom: str, **how: object) -> Prompt:
        step = parse({"targets": [whom], "reason": REASON, **how}, Adjust)
        return Prompt(f"{whom}-{id}", label, SET_UP, (step,))

    for whom, name in ((SELF, "You"), (FRIEND, "Friend"), (DUMMY, "Dummy")):
        for pool in game.fights.pools(scene, scene.state.combatants[whom]):
            top = pool.maximum or 0
            levels = {"hp": (0, 1, top // 2, top), "resource": (0, top)}.get(pool.id, ())
            for value in dict.fromkeys(level for level in levels if level != pool.value):
                yield change(f"{pool.id}-{value}", f"{name}: {value} {pool.label}", whom, pool=pool.id, value=value)
    if SECOND not in scene.state.combatants:
        joins = Join(id=SECOND, name="Second dummy", side=scene.state.combatants[DUMMY].side, sheet=DUMMY, npc=True)
        yield Prompt(SECOND, "A second dummy joins", SET_UP, (joins,))
    style = scene.sheets[SELF].style or Style()
    own = {name: feature.kind for name, feature in style.conditions.items()}
    for choice in game.fights.conditions(scene):
        kind = next((kind for name, kind in own.items() if choice.label.startswith(name)), None)
        if kind or choice.value == "dot":
            whom, name = (SELF, "You") if kind == "positive" else (DUMMY, "Dummy")
            if not scene.state.combatants[whom].down:
                yield change(f"has-{choice.value}", f"{name}: {choice.label}", whom, condition=choice.value, turns=2)
