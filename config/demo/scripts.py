"""A handful of accounts that put on encounters."""

from typing import Any

from django.contrib.auth.models import User
from msgspec.structs import replace

from characters import approval, drafts
from characters.models import Book
from characters.portraits import set_portrait, store_portrait
from combat.access import seat_at
from combat.gm.set_ups import use_set_up
from combat.log import open_log
from combat.services.combatants import add_npcs, join_with_book
from combat.services.encounters import Opening, open_encounter
from combat.services.steps import Envelope, take_step
from community.directory.entries import EntryTerms, list_encounter
from config.demo.portraits import FACES, paint
from rules import engine
from rules.common.intents import EndTurn
from rules.common.state import Settings
from rules.registry import game_of
from rules.set_ups import SetUp
from rules.system import Sheets
from rules.tactics import MOST_STEPS, tactics_of


def example(sheets: Sheets[Any], name: str) -> Any:
    return next(sheet for sheet in sheets.examples() if sheet.name == name)


def submit_example(owner: User, ruleset: str, name: str) -> Book:
    game = game_of(ruleset)
    book = drafts.create(Book, owner, game, example(game.books, name))
    if name in FACES:
        set_portrait(book, paint(name))
    approval.submit(book)
    return book


class Production:
    """One encounter, with its cast known by name."""

    def __init__(self, gm: User, moderator: User, title: str, ruleset: str, settings: Settings | None = None) -> None:
        self.gm, self.moderator = gm, moderator
        self.encounter = open_encounter(gm, Opening(title, ruleset, settings or Settings()))
        self.game = self.encounter.game
        self.ids: dict[str, str] = {}
        self.players: dict[str, User] = {}

    def advertise(self, pitch: str, recruiting: bool = False) -> None:
        list_encounter(seat_at(self.gm, self.encounter.id), EntryTerms(recruiting, pitch))

    def cast(self, player: User, name: str) -> None:
        book = Book.objects.filter(owner=player, ruleset=self.game.id, name=name).first()
        if book is None:
            book = submit_example(player, self.game.id, name)
            approval.approve(self.moderator, book, 1, {})
        invite = self.encounter.invite
        self.ids[name] = join_with_book(seat_at(player, self.encounter.id, invite), book.id, invite)
        self.players[name] = player

    def add(self, name: str, copies: int = 1, hidden: bool = False, side: str = "foes") -> None:
        picture = store_portrait(paint(name)) if name in FACES else ""
        with open_log(seat_at(self.gm, self.encounter.id)) as log:
            for id in add_npcs(log, example(self.game.npcs, name), side, hidden, copies, picture):
                self.ids[log.find(id).name] = id

    def use(self, set_up: SetUp) -> None:
        enemies = (
            replace(each, portrait=store_portrait(paint(name))) if (name := each.sheet["name"]) in FACES else each
            for each in set_up.enemies
        )
        with open_log(seat_at(self.gm, self.encounter.id)) as log:
            ids = use_set_up(log, replace(set_up, enemies=tuple(enemies)))
            self.ids |= {log.find(id).name: id for id in ids.values()}

    def step(self, actor: str, do: str, *targets: str, text: str = "", **fields: Any) -> None:
        """With no actor it is the GM's."""
        data = {"do": do, "actor": self.ids.get(actor), "targets": [self.ids[name] for name in targets], **fields}
        seat = seat_at(self.players.get(actor, self.gm), self.encounter.id)
        take_step(seat, engine.read_intent(self.game, data), Envelope(text=text))

    def turn(self, actor: str, text: str = "") -> None:
        """A sensible turn, with real dice. Someone who has been knocked out has none."""
        tactics = tactics_of(self.game)
        assert tactics
        for _ in range(MOST_STEPS):
            seat = seat_at(self.players.get(actor, self.gm), self.encounter.id)
            if all(wait.id != self.ids[actor] for wait in seat.encounter.ledger.waiting):
                return
            orders = tactics.sensible_orders(seat.scene, self.ids[actor])
            intent = tactics.next_step(seat.scene, self.ids[actor], orders, seat.viewer)
            take_step(seat, intent, Envelope(text=text if isinstance(intent, EndTurn) else ""))
