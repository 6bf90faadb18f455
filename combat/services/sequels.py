"""Continuing in a new thread: another encounter, with the same party, members and settings."""

import re
from collections.abc import Collection
from typing import Any, Literal, get_args

from django.contrib.auth.models import User
from msgspec import structs

from characters import stored_sheets
from characters.library import why_not_seated
from combat.access import Seat, gm_seat_at
from combat.log import Ask, Log, open_log
from combat.models import Encounter, JoinedSheet, Member
from combat.services.combatants import copy_in, require_room
from combat.services.encounters import Opening, open_encounter
from combat.signals import encounter_continued
from core.site import over, with_default_settings
from core.storage_budget import spend
from core.transactions import queued_transaction
from rules.common.intents import Adjust, Join
from rules.common.state import Combatant
from rules.limits import NAME_LENGTH, Name
from rules.names import fold
from rules.parsing import parse
from rules.problems import Refusal

Carried = Literal["hp", "ip", "cooldown"]
PARTY_SIDE = "heroes"


class Sequel(Opening):
    """With `continues`, the id of an encounter that the caller runs, whatever is left out is as it is there.

    The party starts afresh, apart from what `carry` names.
    """

    title: Name = ""
    continues: Name = ""
    carry: tuple[Carried, ...] = ()


def open_or_continue(gm: User, asked: Any) -> Encounter:
    sequel = parse(with_default_settings(asked), Sequel)
    if sequel.continues:
        return continue_encounter(gm_seat_at(gm, sequel.continues), asked)
    if sequel.carry:
        raise Refusal("Name the encounter to carry these from, as “continues”.", "carry")
    return open_encounter(gm, sequel)


def next_title(title: str) -> str:
    """“The Ford” is followed by “The Ford, part 2”, and that by “The Ford, part 3”."""
    numbered = re.fullmatch(r"(.*\bpart )([0-9]{1,4})", title, re.IGNORECASE)
    stem, end = (numbered[1], str(int(numbered[2]) + 1)) if numbered else (title, ", part 2")
    return stem[: NAME_LENGTH - len(end)] + end


def party_of(seat: Seat) -> list[Combatant]:
    """The players' characters, and the GM's allies who stand with them."""
    return [one for one in seat.scene.state.present() if not one.npc or one.side == PARTY_SIDE]


def what_can_be_carried(seat: Seat) -> list[Carried]:
    """As much as this party has."""
    fights = seat.encounter.game.fights
    found: set[str] = set()
    for one in party_of(seat):
        found.update(pool.id for pool in fights.pools(seat.scene, one))
        if fights.card(seat.scene, one, seat.viewer).commands is not None:
            found.add("cooldown")
    return [name for name in get_args(Carried) if name in found]


def continue_encounter(earlier: Seat, asked: dict[str, Any]) -> Encounter:
    """`asked` has any of a `Sequel`'s fields."""
    earlier.require_gm()
    before = earlier.encounter
    kept = {"title": next_title(before.title), "ruleset": before.ruleset, "public": before.public}
    given = {fold(name): value for name, value in asked.items() if value not in ("", None)}
    chosen = over(earlier.scene.state.settings, given.get("settings", {}))
    sequel = parse(kept | given | {"settings": chosen}, Sequel)
    with queued_transaction():
        encounter = open_encounter(earlier.person, sequel)
        if encounter.game.family != before.game.family:
            raise Refusal(f"This party plays {before.game.name}, and cannot go on in another game.", "ruleset")
        with open_log(Seat(encounter, earlier.user, member=True, gm=True)) as log:
            keep_members_and_notes(log, before)
            seat_party(log, earlier, sequel.carry)
            log.ledger.deadline = before.ledger.deadline
            encounter_continued.send(Encounter, log=log, earlier=before)
        with open_log(Seat(before, None)) as log:
            log.ledger.continued = True
            log.touch()
    return encounter


def keep_members_and_notes(log: Log, before: Encounter) -> None:
    others = before.members.exclude(user=log.seat.person).order_by("id")
    Member.objects.bulk_create(Member(encounter=log.encounter, user_id=each.user_id, gm=each.gm) for each in others)
    texts = Encounter.objects.values("notes", "premise").get(id=before.id)
    spend(log.seat.person.pk, len(texts["notes"]) + len(texts["premise"]))
    Encounter.objects.filter(id=log.encounter.id).update(**texts)


def seat_party(log: Log, earlier: Seat, carry: Collection[Carried]) -> None:
    """Each keeps its id, so that whatever names a combatant, such as a standing order, still does."""
    party, ledger = party_of(earlier), earlier.encounter.ledger
    used = dict.fromkeys(one.sheet for one in party)
    rows = JoinedSheet.objects.select_related("book__approved").in_bulk(used)
    sheets = {id: sheet_to_go_on_with(log, rows[id], earlier.encounter) for id in used}
    with log.one_post():
        for one in party:
            place = {name: getattr(one, name) for name in ("id", "name", "side", "npc", "hidden")}
            join = Join(**place, sheet=sheets[one.sheet])
            log.append(Ask(join if one.npc else structs.replace(join, name=log.scene.sheets[join.sheet].name)))
        for one in party:
            carry_over(log, earlier, one, carry)
    ids = {one.id for one in party}
    log.ledger.players = {id: user for id, user in ledger.players.items() if id in ids}
    log.ledger.stand_ins = {id: user for id, user in ledger.stand_ins.items() if id in ids}


def sheet_to_go_on_with(log: Log, row: JoinedSheet, before: Encounter) -> str:
    """A character's approved revision where that can play here, and otherwise a copy of the sheet that it had."""
    game, revision, why_not = log.game, row.book.approved if row.book else None, ""
    if revision:
        why_not = why_not_seated(revision, game, log.scene.state.settings)
        if not why_not:
            require_room(log, 0, revision.sheet)
            return copy_in(log.seat, revision)
    if game.id != before.ruleset:
        sheets = game.npcs if row.npc else game.books
        sheet = stored_sheets.load(sheets, row.sheet, row.format)
        if why_not := why_not or " ".join(error.message for error in sheets.check(sheet).errors[:1]):
            raise Refusal(f"{sheet.name} cannot go on under {game.name}. {why_not}", "ruleset")
    require_room(log, 0, row.sheet)
    columns = {name: getattr(row, name) for name in ("npc", "sheet", "format", "portrait", "book_id", "revision")}
    return JoinedSheet.objects.create(encounter=log.encounter, **columns).id


def carry_over(log: Log, earlier: Seat, was: Combatant, carry: Collection[Carried]) -> None:
    fights = log.game.fights
    for intent in fights.carry_over(log.scene, log.find(was.id), was, "cooldown" in carry):
        log.append(Ask(intent))
    had = {pool.id: pool for pool in earlier.encounter.game.fights.pools(earlier.scene, was) if pool.id in carry}
    for pool in fights.pools(log.scene, log.find(was.id)):
        old = had.get(pool.id)
        if old and old.value is not None and old.maximum is not None and pool.maximum is not None:
            # What a newer sheet adds comes at once, as when one is brought in, but it does not lift the fallen.
            gained = 0 if was.npc or (was.down and not old.value) else max(pool.maximum - old.maximum, 0)
            if (value := min(old.value + gained, pool.maximum)) != pool.value:
                log.append(Ask(Adjust(targets=(was.id,), pool=pool.id, value=value, reason="Carried over")))
