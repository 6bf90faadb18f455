"""Bringing combatants into an encounter."""

from contextlib import nullcontext
from typing import Any

from django.db.models import Sum
from django.db.models.functions import Length

from characters import stored_sheets
from characters.bestiary import find_enemy
from characters.library import why_not_playable
from characters.models import Book, Revision
from combat.access import Seat, is_invited
from combat.log import Ask, Log, open_log
from combat.models import JoinedSheet, Member
from core.ids import new_id
from core.limits import MEGABYTE
from core.storage_budget import spend
from rules import limits
from rules.common.intents import Join, Refit
from rules.common.names import names_for
from rules.common.steps import require_places
from rules.problems import Forbidden, Refusal
from rules.registry import game_of
from rules.storage import dump

SHEET_MEGABYTES = 4


def require_room(log: Log, newcomers: int, sheet: str) -> None:
    require_places(log.scene.state, newcomers)
    spend(log.seat.person.pk, len(sheet))
    stored = log.encounter.sheets.aggregate(size=Sum(Length("sheet"), default=0))["size"]
    if stored + len(sheet) > SHEET_MEGABYTES * MEGABYTE:
        raise Refusal(
            f"An encounter holds at most {SHEET_MEGABYTES} MB of sheets. Shorten this one, or open a new encounter."
        )


def store_npc(log: Log, sheet: Any, portrait: str, newcomers: int = 0) -> str:
    """Its key among the encounter's sheets."""
    if errors := log.game.npcs.check(sheet).errors:
        raise Refusal(errors)
    text = dump(sheet)
    require_room(log, newcomers, text)
    return JoinedSheet.objects.create(encounter=log.encounter, npc=True, sheet=text, portrait=portrait).id


def add_npcs(
    log: Log,
    sheet: Any,
    side: str,
    hidden: bool = False,
    copies: int = 1,
    portrait: str = "",
    extra_hp: int = 0,
    summoner: str = "",
) -> list[str]:
    """The new combatants' ids. `extra_hp` is the part of the sheet's HP that the GM added."""
    log.seat.require_gm()
    if not 1 <= copies <= limits.COMBATANTS:
        raise Refusal(f"Add from 1 to {limits.COMBATANTS} at a time.", "count")
    key = store_npc(log, sheet, portrait, copies)
    names = names_for(log.scene.state.present(), sheet.name, copies, hidden)
    ids = [new_id() for _ in range(copies)]
    with log.one_post() if log.shared_post is None else nullcontext():
        for id, name in zip(ids, names, strict=True):
            join = Join(
                id=id, name=name, side=side, sheet=key, npc=True, hidden=hidden, extra_hp=extra_hp, summoner=summoner
            )
            log.append(Ask(join))
    return ids


def add_from_bestiary(log: Log, enemy_id: str, side: str, hidden: bool, copies: int) -> list[str]:
    log.seat.require_gm()
    beast = find_enemy(log.seat.person, log.encounter.ruleset, enemy_id)
    if beast is None:
        raise Refusal("Choose an enemy from your bestiary.", "enemy")
    return add_npcs(log, beast.suited(log.scene.state.settings).sheet, side, hidden, copies, beast.portrait)


def accept_invite(seat: Seat, invite: str) -> None:
    """Become a member, with no character yet."""
    if not seat.member:
        if not is_invited(seat.encounter, invite):
            raise Forbidden("Ask the GM for this encounter's invite link.")
        Member.objects.get_or_create(encounter=seat.encounter, user=seat.person)
        seat.member = True


def join_with_book(seat: Seat, book_id: str, invite: str = "") -> str:
    """The new combatant's id."""
    with open_log(seat) as log:
        accept_invite(seat, invite)
        id = add_character(log, playable(seat, book_id))
        log.ledger.players[id] = seat.person.pk
        return id


def add_character(log: Log, revision: Revision) -> str:
    """The new combatant's id. The GMs run it until it has a player."""
    present = [one.sheet for one in log.scene.state.present()]
    if log.encounter.sheets.filter(book=revision.book_id, id__in=present).exists():
        raise Refusal(f"{revision.name} is already in this encounter.", "book")
    require_room(log, 1, revision.sheet)
    join = Join(id=new_id(), name=revision.name, side="heroes", sheet=copy_in(log.seat, revision))
    log.append(Ask(join))
    return join.id


def playable(seat: Seat, book_id: str) -> Revision:
    book = Book.objects.filter(id=book_id, owner=seat.person).select_related("approved").first()
    if book is None:
        raise Refusal("Choose one of your own characters.", "book")
    if book.approved is None:
        raise Refusal(f"A moderator has not approved {book.name} yet.", "book")
    if why := why_not_playable(book.approved, seat.encounter.game):
        raise Refusal(why, "book")
    return book.approved


def copy_in(seat: Seat, revision: Revision) -> str:
    return JoinedSheet.objects.create(
        encounter=seat.encounter,
        npc=False,
        sheet=stored_sheets.text_of(revision),
        format=revision.format,
        portrait=revision.book.portrait,
        book=revision.book,
        revision=revision.number,
    ).id


def newer_revision(sheet_id: str, ruleset: str) -> Revision | None:
    """The approved revision of the book that a sheet came from, if it has changed and fits the encounter."""
    joined = JoinedSheet.objects.select_related("book__approved").get(id=sheet_id)
    revision = joined.book.approved if joined.book else None
    if revision is None or revision.number == joined.revision:
        return None
    return None if why_not_playable(revision, game_of(ruleset)) else revision


def bring_in_revision(log: Log, actor: str) -> None:
    log.authorise(Refit(actor=actor, sheet=""))
    one = log.find(actor)
    revision = newer_revision(one.sheet, log.encounter.ruleset)
    if revision is None:
        raise Refusal(f"{one.name} has no newer revision that is approved for {log.game.name}.")
    require_room(log, 0, revision.sheet)
    log.append(Ask(Refit(actor=actor, sheet=copy_in(log.seat, revision))))
