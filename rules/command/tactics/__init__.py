"""The Command System played from standing orders."""

from collections.abc import Callable

from rules import engine
from rules.command.fight.attacks import is_due, must_settle
from rules.command.fight.fights import CommandFights
from rules.command.fight.intents import Act, Check, Cover, Dodge, Press, Settle, Use, UseCommand
from rules.command.fight.state import Member, Turn
from rules.command.fight.style.evaluation import is_offered
from rules.command.fight.turn import has_opening_rules
from rules.command.tactics import orders as o
from rules.command.tactics.decisions import Decider
from rules.command.tactics.repertoire import repertoire_of
from rules.command.tactics.style_choices import is_simple
from rules.common.intents import Intent
from rules.common.lines import spell_list
from rules.common.menu import Option
from rules.common.play import Play
from rules.common.state import Scene, Viewer
from rules.limits import NUMBER
from rules.names import named
from rules.system import Game
from rules.tactics import FixedDice, Order, Orders, Tactics

# A basic attack that deals less than this on average comes after Cleansing, Guarding and Charging.
WORTHWHILE = 4


class CommandTactics(Tactics[Member]):
    orders = o.ORDERS

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        assert isinstance(game.fights, CommandFights)
        self.edition, self.arena, self.fight = game.fights.edition, game.fights.arena, game.fights.fight

    def order_menu(self, scene: Scene[Member], actor: str, viewer: Viewer) -> list[Option]:
        return o.order_menu(scene, self.arena(scene), scene.state.combatants[actor], viewer)

    def word_order(self, scene: Scene[Member], order: Order, viewer: Viewer) -> str:
        return o.word_order(scene, order, viewer)

    def sensible_orders(self, scene: Scene[Member], actor: str) -> Orders:
        """Enemies spread their attacks, and use no generic provisions, as most GMs play them."""
        one = scene.state.combatants[actor]
        kit = self.arena(scene).kit(one)
        moves, whom = repertoire_of(kit), "spread" if one.npc else "weakest"
        reacts, has_commands = kit.reacts, bool(kit.commands)
        healers = {move.kind for _, move in moves.heals if not (one.npc and move.generic)}
        damage, basic = max((moves.attacks[name][0][0], name) for name in ("strike", "raid"))
        wanted = (
            (o.DodgeOrder(over=0, when="knock_out"), reacts),
            (o.DodgeOrder(), reacts and kit.fighter.actions > 1),
            (o.HealOrder(using="command"), "command" in healers),
            (o.HealOrder(using="provision"), "provision" in healers),
            (o.CoverOrder(), not one.npc),
            (o.StyleOrder(), kit.styled),
            (o.GuardOrder(when="wind_up"), not one.npc),
            (o.AttackOrder(whom=whom, using="command"), bool(moves.attacks["command"])),
            (o.EmpowerOrder(), bool(moves.empowering)),
            (o.AttackOrder(whom=whom, using=basic), damage >= WORTHWHILE),
            (o.CleanseOrder(when="lasting"), reacts),
            (o.GuardOrder(when="hurt"), not one.npc),
            (o.ChargeOrder(when="spent"), has_commands),
            (o.AttackOrder(whom=whom), True),
            (o.GuardOrder(), True),
        )
        return tuple(order for order, suits in wanted if suits)

    def next_step(self, scene: Scene[Member], actor: str, orders: Orders, viewer: Viewer) -> Intent:
        return Decider(self.arena(scene), scene.state.combatants[actor], orders, viewer).next_step()

    def decider(self, play: Play[Member], actor: str, orders: Orders, viewer: Viewer) -> Callable[[], Intent]:
        # It only reads the fight, but the checks that it shares with steps run faster on one class of arena.
        return Decider(self.fight(play), play.state.combatants[actor], orders, viewer).next_step

    def unmodelled(self, scene: Scene[Member], actor: str) -> list[str]:
        arena, one = self.arena(scene), scene.state.combatants[actor]
        kit = arena.kit(one)
        known_moves = [
            *(kit.commands[name] for name in arena.deck(one)),
            *(kit.provisions[name] for name in kit.fighter.provisions),
        ]
        idle = [modes[0].name for modes in known_moves if repertoire_of(kit).used.isdisjoint(modes)]
        homes = [kit.rules, *(move.rules for modes in known_moves for move in modes)]
        rules = [(source.name, source.rule) for home in homes for sources in home.values() for source in sources]
        borne = [(rule.name or each.name, rule) for each in kit.customs.values() for rule in each.rules]
        reminders = dict.fromkeys(name for name, rule in (*rules, *borne) if rule.do == "remind")
        choices = dict.fromkeys(
            [name for name, rule in rules if (rule.when == "button" or is_offered(rule)) and not is_simple(rule)]
            + [name for name, rule in borne if rule.when == "button" or (is_offered(rule) and not is_simple(rule))]
        )
        notes = (
            (idle, "It never uses {}."),
            (list(reminders), "What its style leaves to the GM and players is left out: {}."),
            ([name for name in choices if name not in reminders], "It never chooses its style's {}."),
        )
        marks = ["It never invokes a Mark of Mastery."] if kit.fighter.marks and self.edition.invokes_marks else []
        return [sentence.format(spell_list(names, "or")) for names, sentence in notes if names] + marks

    def pencil(self, scene: Scene[Member], intent: Intent, viewer: Viewer) -> None:
        """Only the actor's own bookkeeping is kept from a trial, since the rest could betray a secret."""
        assert intent.actor
        one = scene.state.combatants[intent.actor]
        if isinstance(intent, Check):
            one.take_request(lambda _: True)
            return
        if isinstance(intent, Settle):
            one.incoming = [attack for attack in one.incoming if not is_due(one, attack)]
        trial = Play(self.trial_copy(scene), FixedDice(), viewer)
        after = trial.state.combatants[one.id]
        if not isinstance(intent, Cover | Press):
            # Whether the step would fell the actor is a result like any other.
            after.hp = NUMBER
        engine.authorise(self.game, trial, intent)
        engine.carry_out(self.game, trial, intent)
        for attack in () if one.acting else one.incoming:
            attack.due = True
        turn = after.turn or Turn()
        one.acting, one.turn = True, Turn(turn.settled, turn.actions, turn.provision, action_kinds=turn.action_kinds)
        one.cooling, one.ip = after.cooling, after.ip
        one.conditions |= {
            key: held for key, held in after.conditions.items() if held.status.good and held.by == one.id
        }
        one.fired = after.fired
        one.resource = after.resource if isinstance(intent, Press | Settle) else min(one.resource, after.resource)

    def is_move(self, intent: Intent) -> bool:
        return isinstance(intent, Act | Press)

    def opening(self, scene: Scene[Member], actor: str) -> Intent | None:
        one = scene.state.combatants[actor]
        return Settle(actor=actor) if must_settle(one) or has_opening_rules(self.arena(scene), one) else None

    def is_reaction(self, scene: Scene[Member], intent: Intent) -> bool:
        if not isinstance(intent, Use):
            return isinstance(intent, Dodge | Cover)
        kit = self.arena(scene).kit(scene.state.combatants[intent.actor or ""])
        known_moves = kit.commands if isinstance(intent, UseCommand) else kit.provisions
        modes = known_moves.get(named(intent.name, known_moves) or "", ())
        return any(move.mode == intent.mode and move.behaviour.action in ("dodge", "cover") for move in modes)


TACTICS = CommandTactics
