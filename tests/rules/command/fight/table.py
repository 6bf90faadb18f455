"""A Command System fight to test against, played through the engine with scripted dice."""

from rules import engine
from rules.command.fighter import Npc, Stats
from rules.common.state import GM, Viewer
from rules.registry import game_of
from tests.rules.common.playing import Seat, Table

CAST = {"ash": "heroes", "bea": "heroes", "orc": "foes", "imp": "foes"}
PLAYER = Viewer(controls=frozenset({"ash"}))


class CommandTable(Table):
    """The heroes are players' characters and the foes are NPCs. The GM takes every step unless `by` says otherwise."""

    def __init__(self, edition="1.4", start=True, **changes):
        sheets = {id: changes.pop(id, {}) for id in CAST}
        super().__init__(game_of(f"command-{edition}"), **{"order": "free", **changes})
        for id, side in CAST.items():
            self.add(id, side, sheets[id])
        if start:
            self.step("start_fight")

    def add(self, id, side, sheet):
        """`sheet` is a book, or changes to a plain NPC sheet."""
        hidden, npc = False, side != "heroes"
        if isinstance(sheet, dict):
            sheet = {"name": id.title(), "stats": Stats(10, 10, 10, 10), **sheet}
            hidden, npc = sheet.pop("hidden", hidden), sheet.pop("npc", npc)
            sheet = Npc(**sheet)
        self.seat(sheet, id, side, npc=npc, hidden=hidden)
        setattr(self, id, Actor(self, id))

    def step(self, do, *targets, dice=(), by=GM, **fields):
        if isinstance(by, int):
            # The step's own field, as in an adjustment.
            by, fields = GM, {**fields, "by": by}
        self.play(engine.read_intent(self.game, {"do": do, "targets": [one.id for one in targets], **fields}), by, dice)

    def lines(self, viewer=GM):
        return Seat(self, None, viewer).lines()

    def log(self, viewer=GM):
        return "\n".join(f"{line.text} {line.sum}".strip() for line in self.lines(viewer))

    def attacks(self):
        return [attack.id for one in self.state.present() for attack in one.incoming]


class Actor:
    """Reads as its combatant does. Any other name takes that step, and returns the first attack that it makes."""

    def __init__(self, table, id):
        self.table, self.id = table, id

    @property
    def member(self):
        return self.table.scene.state.combatants[self.id]

    def __getattr__(self, name):
        if name not in ("guard", "breach") and hasattr(self.member, name):
            return getattr(self.member, name)
        return lambda *targets, **fields: self.do(name, *targets, **fields)

    def do(self, step, *targets, **fields):
        before = self.table.attacks()
        self.table.step(step, *targets, actor=self.id, **fields)
        return next((id for id in self.table.attacks() if id not in before), None)

    def cast(self, command, *targets, **fields):
        return self.do("command", *targets, name=getattr(command, "name", command), **fields)

    def use(self, provision, *targets, **fields):
        return self.do("provision", *targets, name=provision, **fields)

    def press(self, button, **fields):
        self.do("style", name=button, **fields)

    def dodge(self, attack, **fields):
        self.do("dodge", attack=attack, **fields)

    def cover(self, attack, **fields):
        self.do("cover", attack=attack, **fields)

    def counterattack(self, attack, **fields):
        return self.do("counterattack", attack=attack, **fields)

    def set(self, **pools):
        for pool, value in pools.items():
            self.table.step("adjust", self, reason="Setting the scene", pool=pool, value=value)

    def give(self, *conditions, turns=3):
        for condition in conditions:
            self.table.step("adjust", self, reason="Setting the scene", condition=condition, turns=turns)

    def cool(self, *commands):
        for command in commands:
            self.table.step("cool_command", self, name=command.name)

    def raise_guard(self, high, low=1):
        self.guard(dice=(high, low))
        self.end_turn()

    @property
    def has(self):
        return {chip.id for chip in self.card().conditions}

    def card(self, viewer=GM):
        return self.table.game.fights.card(self.table.scene, self.member, viewer)

    def options(self, viewer=GM):
        return self.table.game.fights.options(self.table.scene, self.member, viewer)

    def option(self, label, viewer=GM):
        return next(option for option in self.options(viewer) if option.label == label)
