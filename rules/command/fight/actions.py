"""Taking an action or using a provision: every refusal, then the roll, then what it does."""

from msgspec.structs import replace

from rules.command.fight import turn as turns
from rules.command.fight.aim import Aim, check_aim, take_aim
from rules.command.fight.arena import Arena, Fight
from rules.command.fight.effects import PendingAction, empower, resolve
from rules.command.fight.events import Acted
from rules.command.fight.intents import Act, Use, UseCommand
from rules.command.fight.moves import Move, basic_moves
from rules.command.fight.preferences import check_preferences
from rules.command.fight.refusals import why_not
from rules.command.fight.rolls import Roll, sides_of, weakened_by
from rules.command.fight.state import Member, Taken
from rules.command.fight.style import effects
from rules.command.fight.style.evaluation import sources_at
from rules.command.fight.style.occasion import Occasion
from rules.command.fight.style.picks import read_picks
from rules.command.fight.style.preview import foresee, phases, trial_copy
from rules.command.styles.language import HpIs, Rule
from rules.common.lines import spell_list
from rules.common.state import GM, Viewer
from rules.names import named
from rules.problems import Refusal


def take_basic(fight: Fight, one: Member, intent: Act) -> None:
    move = basic_moves(fight.edition).get(intent.do)
    if move is None:
        raise Refusal(f"{fight.edition.name} has no {intent.do.title()}.", "do", "turns")
    take(fight, one, move, intent)


def take_named(fight: Fight, one: Member, intent: Use) -> None:
    kit = fight.kit(one)
    noun, shelf = ("command", kit.commands) if isinstance(intent, UseCommand) else ("provision", kit.provisions)
    name = intent.name if intent.name in shelf else named(intent.name, shelf)
    if name is None:
        known = spell_list(fight.deck(one) if noun == "command" else shelf, "or")
        raise Refusal(f"{one.name} has no {noun} “{intent.name}”." + (f" Choose {known}." if known else ""), "name")
    modes = shelf[name]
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
    cue = prepare_style(fight, one, move, aim, intent) if one.styled or intent.use else None
    if cue is None:
        check_aim(fight, one, move, aim)
    if fight.state.fighting:
        turns.begin(fight, one)
    perform(fight, PendingAction(one, move, aim, intent.prefer), cue)


def action_cue(arena: Arena, one: Member, move: Move, aim: Aim, viewer: Viewer = GM) -> Occasion:
    friends = aim.friends or ([one] if move.helps else [])
    others = [arena.state.combatants[aim.attack.by]] if aim.attack else [*aim.foes, *friends]
    return Occasion("roll", one, move, others, foes=aim.foes, friends=friends, rolls=move.rolls, viewer=viewer)


def prepare_style(fight: Fight, one: Member, move: Move, aim: Aim, intent: Act) -> Occasion:
    """A style can add a property, so the targets are judged against the move as it will be."""
    cue = action_cue(fight, one, move, aim)
    sources = sources_at(fight, cue)
    offered = [*sources, *sources_at(fight, replace(cue, when="acted"))] if intent.use else []
    cue.picks = read_picks(fight, one, offered, intent.use, intent.ally, intent.enemy)
    trial = replace(cue, me=trial_copy(one), viewer=fight.play.by)
    foresee(fight, trial, phases(sources)[0])
    if not aim.foes:
        aim.foes = list(trial.foes)
    check_aim(fight, one, trial.move or move, aim)
    if any(dice_hang_on_hp(each.rule) for each in sources) and not all(map(fight.play.by.knows, cue.others)):
        fight.dice.relax()
    return cue


def dice_hang_on_hp(rule: Rule) -> bool:
    """Whether the other party's HP, which may be a secret, can change the number or the size of the dice."""
    asks = any(isinstance(test, HpIs) and test.who == "other" for test in rule.ifs)
    return asks and rule.do in ("reroll", "add_property")


def perform(fight: Fight, deed: PendingAction, cue: Occasion | None) -> None:
    one, move, aim = deed.one, deed.move, deed.aim
    turn = one.turn
    targets = tuple([each.id for each in aim.everyone])
    told = Acted(subject=one.id, name=move.name, kind=move.kind, topic=move.topic, targets=targets, mode=move.mode)
    fight.tell(told)
    if move.kind == "provision":
        one.ip -= move.cost
        told.ip = move.cost
    elif move.kind == "command":
        one.cooling.append(move.name)
        if one.npc and not one.hidden and move.name not in one.known_commands:
            one.known_commands.append(move.name)
    if cue:
        effects.run(fight, cue, phases(sources_at(fight, cue))[0])
        move = deed.move = cue.move or move
        cue.friends, aim.foes = aim.friends, list(cue.foes)
    if turn:
        # Recorded now, so that nothing in the action can bring its own command back.
        turn.using = move.name if move.kind == "command" else ""
    empower(fight, deed)
    if cue is None and one.styled:
        cue = action_cue(fight, one, move, aim)

    if move.plan.rolls:
        deed.roll = Roll(fight.dice, sides_of(fight, one, move), weakened_by(fight, one, move))
    if cue:
        cue.roll = deed.roll
        cue.faces = (max(deed.roll.faces), min(deed.roll.faces)) if deed.roll else None
        _, rerolls, after = phases(sources_at(fight, cue))
        deed.firings = effects.run(fight, cue, rerolls + after)
    if not one.down:
        resolve(fight, deed)
    if deed.roll:
        told.dice = deed.roll.shown()
    if cue:
        cue.when = "acted"
        if aim.cleaved:
            cue.foes = [*cue.foes, aim.cleaved]
        effects.run(fight, cue)

    if move.plan.attacks:
        one.last_targets = tuple([each.id for each in (*aim.foes, aim.cleaved) if each])
    if turn:
        turn.using = ""
        turn.settled |= move.plan.action not in ("dodge", "cover")
        turn.deeds += [each for each in move.deeds if each not in turn.deeds]
        if move.kind == "provision":
            turn.provision = True
        else:
            turn.actions.append(Taken(move.stat, move.name if move.kind == "command" else "", targets))
