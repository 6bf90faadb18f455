"""The whole menu, group by group."""

from msgspec.structs import replace

from rules.command.fight import cooldown, downtime
from rules.command.fight import turn as turns
from rules.command.fight.aim import Aim
from rules.command.fight.arena import Arena
from rules.command.fight.attacks import is_due
from rules.command.fight.card import attack_text, compulsions
from rules.command.fight.checks import answer_options
from rules.command.fight.cover_requests import could_cover, why_not_ask
from rules.command.fight.intents import AskCover, ChangeDeck, FinishTurn, Invoke, Settle
from rules.command.fight.marks import why_not_invoke
from rules.command.fight.menu import style
from rules.command.fight.menu.moves import OptionBuilder, prefer_field
from rules.command.fight.moves import TENT, Move, basic_moves
from rules.command.fight.odds import cooldown_chance
from rules.command.fight.refusals import actions_left, hp_at_stake, why_not, why_not_dodge, why_not_turn, why_unsettled
from rules.command.fight.state import Attack, Member
from rules.command.fight.style.occasion import Occasion
from rules.command.fight.style.preview import known_to, trial_copy
from rules.command.names import mark_name
from rules.common.lines import percent, plural
from rules.common.menu import END, Option, Weight
from rules.common.options import ASIDES
from rules.common.state import Viewer
from rules.fields import Choice, Field

INCOMING, OPENING, COVER = "Incoming", "First", "Take a hit for an ally"
ACTIONS, COMMANDS, PROVISIONS, DOWNTIME = "Actions", "Commands", "Provisions", "Downtime"
NO_ODDS = "Too many style rules to work out the odds"


def options(arena: Arena, one: Member, viewer: Viewer) -> list[Option]:
    found = [*answer_options(arena, one, viewer), *all_options(arena, one, viewer)]
    return [without_odds(option) for option in found] if arena.allowance.is_spent else found


def without_odds(option: Option) -> Option:
    fields = tuple(
        replace(field, choices=tuple(replace(choice, hint="") for choice in field.choices))
        if field.name in ("targets", "attack")
        else field
        for field in option.fields
    )
    return replace(option, fields=fields, odds=option.odds and NO_ODDS)


def all_options(arena: Arena, one: Member, viewer: Viewer) -> list[Option]:
    if one.left:
        return []
    marks = invoke_options(arena, one)
    if not arena.state.fighting:
        return [*downtime_options(arena, one, viewer), *marks]
    if why := why_not_turn(arena, one):
        return [*ask_options(arena, one), *marks, Option("End turn", FinishTurn(actor=one.id), END, reason=why)]

    builder = OptionBuilder(arena, one, viewer)
    # What a turn with opening rules allows is known only once they have run.
    held_up = turns.has_opening_rules(arena, one) or bool(why_unsettled(one))
    if held_up and not one.incoming:
        found = [begin_option(one)]
    elif held_up:
        early = (move for move in named_moves(builder) if move.behaviour.action in ("dodge", "cover"))
        found = [*dodges(builder), settle_option(builder, "main"), *(builder.option(move, INCOMING) for move in early)]
        found += covers(builder)
    else:
        covered = [settle_option(builder, "plain")] if any(attack.due for attack in one.incoming) else []
        # Cover is the rarer choice, so it comes after the actions unless an ally has asked for it.
        asked = any(attack.asked for _, attack in builder.coverable())
        first, second = (covers, main_options) if asked else (main_options, covers)
        found = [*dodges(builder), *covered, *first(builder), *second(builder)]
    done = not held_up and actions_left(arena, one) <= 0
    return [*found, *marks, end_option(builder, "main" if done else "plain")]


def named_moves(builder: OptionBuilder) -> list[Move]:
    kit = builder.kit
    commands = [move for name in builder.arena.deck(builder.one) for move in kit.commands[name]]
    return commands + [move for moves in kit.provisions.values() for move in moves if move.generic != TENT]


def dodges(builder: OptionBuilder) -> list[Option]:
    """The answers that stand beside each of its own incoming attacks."""
    arena, one = builder.arena, builder.one
    if not one.incoming:
        return []
    dodge, found = basic_moves(arena.edition)["dodge"], []
    why = why_not(arena, one, dodge)
    for attack in one.incoming:
        reason, detail = why_not_dodge(arena, one, attack) or why, attack_text(arena, one, attack, builder.viewer)
        found.append(builder.answer(dodge, INCOMING, "Dodge", Aim([], [], attack=attack), reason, detail))
    return found + ask_options(arena, one)


def covers(builder: OptionBuilder) -> list[Option]:
    arena, coverable = builder.arena, builder.coverable()
    if not coverable:
        return []
    cover, found = basic_moves(arena.edition)["cover"], []
    why = why_not(arena, builder.one, cover)
    weight: Weight = "plain" if is_cover_needed(builder, coverable) else "rare"
    # One greyed Cover says it for all of them.
    for ally, attack in coverable[: 1 if why else None]:
        aim, detail = Aim([], [], attack=attack, covered=ally), attack_text(arena, ally, attack, builder.viewer)
        found.append(builder.answer(cover, COVER, f"Cover {ally.name}", aim, why, detail, weight))
    return found


def is_cover_needed(builder: OptionBuilder, coverable: list[tuple[Member, Attack]]) -> bool:
    """Whether an ally has asked for it, or can be seen to face a knock-out."""
    arena, viewer = builder.arena, builder.viewer
    return any(attack.asked for _, attack in coverable) or any(
        viewer.knows(ally) and hp_at_stake(arena, ally, ally.incoming, viewer) >= ally.hp
        for ally in {ally.id: ally for ally, _ in coverable}.values()
    )


def ask_options(arena: Arena, one: Member) -> list[Option]:
    askable = [attack for attack in one.incoming if not why_not_ask(arena, attack)]
    # On a side of NPCs alone there is no player to ask.
    if not (askable and could_cover(arena, one)) or all(each.npc for each in (one, *arena.allies(one))):
        return []
    return [
        Option("Ask for Cover", AskCover(actor=one.id, attack=attack.id), INCOMING, tag="no action", answers=attack.id)
        for attack in askable
    ]


def begin_option(one: Member) -> Option:
    detail = "Style rules run as this turn starts."
    return Option("Begin turn", Settle(actor=one.id), OPENING, detail=detail, rule="styles", weight="main")


def settle_option(builder: OptionBuilder, weight: Weight) -> Option:
    arena, one, viewer = builder.arena, builder.one, builder.viewer
    due = [attack for attack in one.incoming if is_due(one, attack)]
    named = tuple(Choice(attack.id, attack_text(arena, one, attack, viewer)) for attack in due)
    fields = []
    if len(due) > 1:
        ordered = (Choice("", "In the order made"), *named)
        places = ("first", "second", "third", "fourth", "fifth")[: len(due) - 1]
        fields += [Field("order", f"Which lands {place}", "one", "", ordered, extra=True) for place in places]
    if one.guard:
        why = "Guard is held back by itself only when that leaves you with more HP."
        fields.append(Field("hold", "Hold Guard back from", "many", (), named, why, extra=True))
        fields.append(Field("spend", "Spend Guard even so on", "many", (), named, extra=True))
    lost = hp_at_stake(arena, one, due, viewer)
    detail = f"Take the {'hit' if len(due) == 1 else 'hits'}, then choose your actions."
    odds = f"Costs {lost} HP" + (": a knock-out" if lost >= one.hp else "")
    return Option(
        "Settle", Settle(actor=one.id), INCOMING, tuple(fields), "", detail, odds, rule="attacks", weight=weight
    )


def main_options(builder: OptionBuilder) -> list[Option]:
    arena, one = builder.arena, builder.one
    basic = (move for action, move in basic_moves(arena.edition).items() if action not in ("dodge", "cover"))
    found = [builder.option(move, ACTIONS) for move in basic]
    found += [
        builder.option(move, COMMANDS) if move.kind == "command" else builder.option(move, PROVISIONS, weight="rare")
        for move in named_moves(builder)
    ]
    return found + style.style_options(arena, one, builder.viewer) if one.styled else found


def end_option(builder: OptionBuilder, weight: Weight) -> Option:
    arena, one, viewer = builder.arena, builder.one, builder.viewer
    dice = cooldown.dice_count(arena, one)
    waiting = cooldown.waiting(arena, one) if dice else []
    fields, odds = prefer_field("Bring back first", waiting), ""
    if waiting:
        bonus = turns.cooldown_bonus(arena, one, known_to(arena, viewer, one, turns.cooldown_rules(arena, one)))
        chance = cooldown_chance(dice, builder.kit.edition.cooldown_die, builder.kit.cp(waiting[-1]), bonus)
        odds = f"{percent(chance)} to bring a command back"
    if one.styled:
        copy = trial_copy(one)
        occasions = {"turn_end": Occasion("turn_end", copy), "roll": turns.cooldown_occasion(copy)}
        sources = [
            each for each in turns.closing_rules(arena, one) if style.could_fire(arena, occasions[each.rule.when], each)
        ]
        fields += [
            replace(field, extra=True) for field in style.fields_for(arena, occasions["turn_end"], sources, viewer)
        ]
    left = actions_left(arena, one)
    notes = ["What is incoming settles first."] if why_unsettled(one) else []
    detail = " ".join(notes + (compulsions(arena, one, viewer) if one.conditions else []))
    tag = f"{plural(left, 'action')} left" if left > 0 else ""
    return Option(
        "End turn", FinishTurn(actor=one.id), END, tuple(fields), tag, detail, odds, rule="turns", weight=weight
    )


def needs_provisions(arena: Arena, one: Member, viewer: Viewer) -> bool:
    """Whether anyone on its side can be seen to have something to recover from."""
    return any(
        ally.hp < arena.kit(ally).fighter.hp or ally.cooling or ally.conditions
        for ally in arena.allies(one)
        if viewer.sees(ally) and viewer.knows(ally)
    )


def downtime_options(arena: Arena, one: Member, viewer: Viewer) -> list[Option]:
    kit, found = arena.kit(one), []
    if not one.down:
        builder = OptionBuilder(arena, one, viewer)
        moves = (move for modes in kit.provisions.values() for move in modes)
        weight: Weight = "plain" if needs_provisions(arena, one, viewer) else "rare"
        found = [builder.option(move, PROVISIONS, weight=weight) for move in moves]
    fighter = kit.fighter
    if fighter.commands and not downtime.why_deck_is_fixed(arena, one):
        commands = tuple(
            Choice(name, name, plural(fighter.slots[name], "Extra Deck slot" if command.mirage else "slot"))
            for name, command in fighter.commands.items()
        )
        deck = tuple(name for name in arena.deck(one) if name in fighter.commands)
        field = Field("commands", "Commands in the deck", "many", deck, commands)
        tag = plural(fighter.deck_slots, "slot")
        found.append(Option("Change deck", ChangeDeck(actor=one.id), DOWNTIME, (field,), tag, rule="deck"))
    return found


def invoke_options(arena: Arena, one: Member) -> list[Option]:
    marks = arena.kit(one).fighter.marks
    if not (marks and arena.edition.invokes_marks):
        return []
    named = tuple(Choice(mark, mark_name(mark), f"rank {rank}") for mark, rank in marks.items())
    fields = (Field("name", "Mark", "one", named[0].value, named), Field("request", "What you hope for", "text"))
    reason = why_not_invoke(arena, one)
    return [Option("Invoke a Mark", Invoke(actor=one.id), ASIDES, fields, "no action", reason=reason, rule="marks")]
