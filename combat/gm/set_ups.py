"""Saving an encounter's set-up, and using one again."""

from typing import Any

from django.contrib.auth.models import User
from django.core.files.storage import default_storage
from django.db import transaction
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils.text import slugify
from msgspec import Struct
from msgspec.json import Decoder

from combat.access import Seat
from combat.gm.models import SavedSetUp
from combat.log import Ask, Log
from combat.models import Encounter
from combat.scenes import scene_at
from combat.services.combatants import add_npcs, require_room
from core.limits import MEGABYTE
from core.storage_budget import spend
from rules import engine
from rules.common.state import Scene
from rules.limits import DESCRIPTION_LENGTH, Name
from rules.parsing import parse
from rules.problems import Forbidden, Refusal
from rules.registry import game_of, games
from rules.set_ups import SetUp, counted_from, emptied, set_up_of, shipped_set_ups
from rules.storage import dump
from rules.triggers.sheets import renamed

MOST_SET_UPS = 100
SET_UP_MEGABYTES = 1

read_set_up = Decoder(SetUp).decode


class Saving(Struct, forbid_unknown_fields=True):
    """With `before_fight`, the encounter is taken as it stood just before its latest fight began."""

    name: Name
    before_fight: bool = False


class ListedSetUp(Struct):
    """A set-up that serves in any ruleset of its game."""

    id: str
    name: str
    family: str
    own: bool


def shipped(family: str) -> dict[str, SetUp]:
    return {f"{family}~{slugify(each.name)}": each for each in shipped_set_ups(family)}


def set_ups_for(user: User, family: str = "") -> list[ListedSetUp]:
    """Their own, the newest first, and then the ready-made. With no family, those of every game."""
    rows = SavedSetUp.objects.filter(owner=user).order_by("-saved").values_list("id", "name", "ruleset")
    listed = [ListedSetUp(id, name, game_of(ruleset).family, True) for id, name, ruleset in rows]
    for each in dict.fromkeys(game.family for game in games().values()):
        listed += [ListedSetUp(id, set_up.name, each, False) for id, set_up in shipped(each).items()]
    return [each for each in listed if family in ("", each.family)]


def find_set_up(user: User, id: str, family: str = "") -> SetUp:
    listed = next((each for each in set_ups_for(user, family) if each.id == id), None)
    if listed is None:
        raise Http404
    return read_listed(listed)


def read_listed(listed: ListedSetUp) -> SetUp:
    if listed.own:
        return read_set_up(get_object_or_404(SavedSetUp, id=listed.id).contents)
    return shipped(listed.family)[listed.id]


def delete_set_up(user: User, id: str) -> None:
    find_set_up(user, id)
    if not SavedSetUp.objects.filter(owner=user, id=id).delete()[0]:
        raise Forbidden("A ready-made set-up cannot be deleted.")


def scene_before_fight(encounter: Encounter) -> Scene[Any] | None:
    starts = encounter.steps.filter(do="start_fight", undone_by=None).order_by("-seq")
    seq = starts.values_list("seq", flat=True).first()
    return scene_at(encounter, seq - 1) if seq else None


@transaction.atomic
def save_set_up(seat: Seat, saving: Saving) -> SavedSetUp:
    seat.require_gm()
    encounter, name = seat.encounter, " ".join(saving.name.split())
    if not name:
        raise Refusal("Give the set-up a name.", "name")
    scene = scene_before_fight(encounter) if saving.before_fight else seat.scene
    if scene is None:
        raise Refusal("This encounter has had no fight yet.", "before_fight")
    set_up = set_up_of(scene, name, encounter.premise, dict(encounter.sheets.values_list("id", "portrait")))
    if not (set_up.enemies or set_up.steps):
        raise Refusal("There is nothing to save yet. Add enemies, clocks or triggers first.")
    if len(contents := dump(set_up)) > SET_UP_MEGABYTES * MEGABYTE:
        raise Refusal(f"A set-up holds at most {SET_UP_MEGABYTES} MB. Shorten its enemies' sheets.")
    if SavedSetUp.objects.filter(owner=seat.person).count() >= MOST_SET_UPS:
        raise Refusal(f"You can keep {MOST_SET_UPS} set-ups. Delete one first.")
    spend(seat.person.pk, len(contents))
    return SavedSetUp.objects.create(owner=seat.person, ruleset=encounter.ruleset, name=name, contents=contents)


def use_set_up(log: Log, set_up: SetUp) -> dict[str, str]:
    """It is added to what the encounter has, in one post. Returns its enemies' new ids, by their ids in it."""
    log.seat.require_gm()
    game = log.game
    ids: dict[str, str] = {}
    with log.one_post():
        for each in set_up.enemies:
            sheet = game.npcs.suited(parse(each.sheet, game.npcs.type), log.scene.state.settings)
            # Its uploader or a moderator may have erased it since.
            portrait = each.portrait if each.portrait and default_storage.exists(each.portrait) else ""
            joined = add_npcs(log, sheet, each.side, each.hidden, len(each.ids), portrait, each.extra_hp, each.summoner)
            ids |= dict(zip(each.ids, joined, strict=True))
        require_room(log, 0, dump(set_up.steps))
        for step in renamed(set_up.steps, ids):
            log.append(Ask(engine.read_intent(game, counted_from(emptied(step), log.scene.state.round))))
    add_premise(log, set_up.premise)
    return ids


def add_premise(log: Log, premise: str) -> None:
    """Below what the GM has written there already."""
    row = Encounter.objects.filter(id=log.encounter.id)
    written = row.values_list("premise", flat=True).get()
    if premise not in written:
        if len(both := f"{written}\n\n{premise}".strip()) > DESCRIPTION_LENGTH:
            raise Refusal(f"With this set-up's premise, the story so far would pass {DESCRIPTION_LENGTH:,} characters.")
        row.update(premise=both)
        log.touch()
