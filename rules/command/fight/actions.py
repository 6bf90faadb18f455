"""Taking an action or using a provision: every refusal, then the roll, then what it does."""

from msgspec.structs import replace

from rules.command.fight import conditions
from rules.command.fight import turn as turns
from rules.command.fight.aim import Aim, check_aim, take_aim
from rules.command.fight.arena import Arena, Fight, Happening
from rules.command.fight.effects import PendingAction, empower, resolve
from rules.command.fight.events import Acted, Ended, Readied, Unscathed
from rules.command.fight.intents import BASIC, Act, Use, UseCommand
from rules.command.fight.moves import Move, basic_moves
from rules.command.fight.preferences import check_preferences
from rules.command.fight.refusals import why_not
from rules.command.fight.rolls import Roll, has_modifiers, sides_of, weakened_by
from rules.command.fight.state import Member, Taken, Turn
from rules.command.fight.style import effects, history
from rules.command.fight.style.evaluation import rules_at
from rules.command.fight.style.occasion import Occasion
from rules.command.fight.style.picks import read_picks
from rules.command.fight.style.preview import phases, preview, trial_copy
from rules.common.events import Event, Healed
from rules.common.lines import spell_list
from rules.common.state import GM, Viewer, ids_of
from rules.names import named
from rules.problems import Refusal

ACTION_OF = {kind: action for action, kind in BASIC.items()}


def take_basic(fight: Fight, one: Member, intent: Act) -> None:
    move = basic_moves(fight.edition).get(ACTION_OF[type(intent)])
    if move is None:
        raise Refusal(f"{fight.edition.name} has no {intent.do.title()}.", "do", "turns")
    take(fight, one, move, intent)


def take_named(fight: Fight, one: Member, intent: Use) -> None:
    kit = fight.kit(one)
    noun, by_name = ("command", kit.commands) if isinstance(intent, UseCommand) else ("provision", kit.provisions)
    name = intent.name if intent.name in by_name else named(intent.name, by_name)
    if name is None:
        known = spell_list(fight.deck(one) if noun == "command" else by_name, "or")
        raise Refusal(f"{one.name} has no {noun} “{intent.name}”." + (f" Choose {known}." if known else ""), "name")
    modes = by_name[name]
    if not 1 <= intent.mode <= len(modes):
        why = "is not Versatile, so it has one mode" if len(modes) == 1 else f"has modes 1 to {len(modes)}"
        raise Refusal(f"{name} {why}.", "mode", "versatile")
    take(fight, one, modes[intent.mode - 1], intent)


def take(fight: Fight, one: Member, move: Move, intent: Act) -> None:
    if why := why_not(fight, one, move):
        raise Refusal(why, rule=move.topic or "turns")
    aim = take_aim(fight, one, move, intent.targets, intent.attack)
    if intent.prefer:
        check_preferences(fight, [one, *aim.friends], intent.prefer)
    occasion = prepare_style(fight, one, move, aim, intent) if one.styled or intent.use else None
    if occasion is None:
        check_aim(fight, one, move, aim)
    if fight.state.fighting:
        turns.begin(fight, one)
    perform(fight, PendingAction(one, move, aim, intent.prefer, fight.edition.modifier_cap), occasion)


def action_occasion(arena: Arena, one: Member, move: Move, aim: Aim, viewer: Viewer = GM) -> Occasion:
    friends = aim.friends or ([one] if move.helps else [])
    others = arena.attackers(aim.attack) if aim.attack else (*aim.foes, *friends)
    return Occasion(
        "roll", one, move, others, foes=aim.foes, friends=friends, covered=aim.covered, rolls=move.rolls, viewer=viewer
    )


def prepare_style(fight: Fight, one: Member, move: Move, aim: Aim, intent: Act) -> Occasion:
    """A style can add a property, so the targets are judged against the move as it will be."""
    occasion = action_occasion(fight, one, move, aim)
    sources = rules_at(fight, one, "roll", move)
    if intent.use or intent.ally or intent.enemy:
        offered = [*sources, *rules_at(fight, one, "acted", move)]
        occasion.picks = read_picks(fight, one, offered, intent.use, intent.ally, intent.enemy)
    if sources and (before := phases(sources).before):
        trial = replace(occasion, me=trial_copy(one), viewer=fight.play.by)
        preview(fight, trial, before)
        move, aim.foes = trial.move or move, aim.foes or list(trial.foes)
    check_aim(fight, one, move, aim)
    if sources and phases(sources).dice_hang_on_hp and not all(map(fight.play.by.knows, occasion.others)):
        fight.dice.relax()
    return occasion


def counts_of(arena: Arena, pending: PendingAction, events: list[Event]) -> dict[str, int]:
    """What an action came to, from the events that it told."""
    dodged = ended = readied = 0
    gained, spare = {}, {}
    for event in events:
        if isinstance(event, Unscathed):
            dodged += 1
        elif getattr(event, "cause", "") != pending.move.name:
            continue
        elif isinstance(event, Healed):
            # All of it counts for an NPC, or a rule's answer would show how much HP it was missing.
            id = event.subject
            gained[id] = event.amount if arena.state.combatants[id].npc else event.gained or 0
            spare[f"spare_healing {id}"] = event.amount - gained[id]
        elif isinstance(event, Ended):
            ended += 1
        elif isinstance(event, Readied) and event.name:
            readied += 1
    targets, healing = len(pending.aim.everyone()), sum(gained.values())
    return {**spare, "dodged": dodged, "targets": targets, "ended": ended, "readied": readied, "healing": healing}


def perform(fight: Fight, pending: PendingAction, occasion: Occasion | None) -> None:
    one, move, aim = pending.one, pending.move, pending.aim
    turn, targets, told = one.turn, ids_of(aim.everyone()), None
    if fight.play.is_logged:
        told = Acted(subject=one.id, name=move.name, kind=move.kind, topic=move.topic, targets=targets, mode=move.mode)
        fight.tell(told)
    if move.kind == "command":
        one.cooling.append(move.name)
        if one.npc and not one.hidden and move.name not in one.known_commands:
            one.known_commands.append(move.name)
    if occasion:
        if (sources := rules_at(fight, one, "roll", move)) and (before := phases(sources).before):
            effects.run(fight, occasion, before)
        move = pending.move = occasion.move or move
        occasion.friends, aim.foes = aim.friends, list(occasion.foes)
    if paid := min(move.cost, one.ip) if move.kind == "provision" else 0:
        one.ip -= paid
    if turn and move.kind == "command":
        # Recorded now, so that nothing in the action can bring its own command back.
        turn.using = move.name
    if move.kind != "basic":
        empower(fight, pending)
    if occasion is None and one.styled:
        occasion = action_occasion(fight, one, move, aim)

    roll_for(fight, pending, occasion)
    told_before = len(fight.play.events)
    if not one.down:
        resolve(fight, pending)
    if told:
        told.ip, told.dice = paid, pending.roll.shown() if pending.roll else ()
    if occasion and (sources := rules_at(fight, one, "acted", move)):
        occasion.when = "acted"
        if aim.cleaved:
            occasion.foes = [*occasion.foes, aim.cleaved]
        occasion.counts = counts_of(fight, pending, fight.play.events[told_before:])
        effects.run(fight, occasion, sources)
    record(fight, pending, turn, targets)


def roll_for(fight: Fight, pending: PendingAction, occasion: Occasion | None) -> None:
    """The dice, and the modifiers and rules that go with them."""
    one, move, roll = pending.one, pending.move, None
    if move.behaviour.rolls and move.behaviour.fixed is None:
        roll = pending.roll = Roll(fight.dice, sides_of(fight, one, move), weakened_by(fight, one, move))
    if one.conditions and has_modifiers(one):
        for kind in (*move.rolls, "dice") if roll else move.rolls:
            pending.used_up[kind] = conditions.use_up(fight, one, kind, move)
    if occasion:
        if roll:
            occasion.roll, occasion.sides, occasion.faces = roll, roll.sides, roll.high_and_low()
        if sources := rules_at(fight, one, "roll", move):
            phased = phases(sources)
            pending.firings = effects.run(fight, occasion, phased.rerolls + phased.after)


def record(fight: Fight, pending: PendingAction, turn: Turn | None, targets: tuple[str, ...]) -> None:
    """What the rest of the turn, and any rule that asks later, must know of an action."""
    one, move, aim = pending.one, pending.move, pending.aim
    attacked = [*aim.foes, aim.cleaved] if aim.cleaved else aim.foes
    if fight.needs.happenings:
        fight.note(Happening("acts", one, move=move, targets=aim.everyone()))
    if history.is_kept(fight):
        history.record_action(fight, one, move, attacked, aim.friends, aim.covered)
    if move.behaviour.attacks:
        one.last_targets = ids_of(attacked)
        if turn and one.styled:
            turn.attacked += one.last_targets
    if turn:
        turn.using = ""
        if move.behaviour.action not in ("dodge", "cover"):
            turn.settled = True
        for kind in move.action_kinds:
            if kind not in turn.action_kinds:
                turn.action_kinds.append(kind)
        if move.kind == "provision":
            turn.provision = True
        else:
            turn.actions.append(Taken(move.stat, move.name if move.kind == "command" else "", targets))
