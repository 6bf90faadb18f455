"""Free rolls, which belong to no encounter."""

from datetime import datetime

import msgspec
from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from msgspec import Struct

from combat.forum.addresses import address_of
from combat.forum.models import FreeRoll
from combat.forum.wording import line_break, spell_line
from combat.idempotency import stored_key
from core.markup.escape import link
from core.storage_budget import charge, require_room, size_of_row
from rules.common.lines import Die, Line, Term, spell_sum
from rules.common.notation import read_roll, spell_purpose
from rules.dice import Dice
from rules.limits import Name, Note
from rules.storage import dump

PAGE = 20
NEIGHBOURS = 3

read_fallen = msgspec.json.Decoder(tuple[tuple[Die, ...], tuple[Term, ...]]).decode


class AskedRoll(Struct, forbid_unknown_fields=True):
    notation: Note
    label: Name = ""


class Throw(Struct):
    """`number` is its place among its roller's rolls."""

    number: int
    time: datetime
    label: str
    notation: str
    dice: tuple[Die, ...]
    sum: str
    total: int

    @property
    def purpose(self) -> str:
        return spell_purpose(self.label)


class SeenRoll(Struct):
    """`by` is empty once the account is gone. `block` is for the forum."""

    id: str
    url: str
    by: str
    roll: Throw
    block: str


class CheckedFreeRoll(SeenRoll):
    """The neighbours have no links, or one link would open all of a person's rolls."""

    before: list[Throw]
    after: list[Throw]


class SeenRolls(Struct):
    """`older` is the `before` of the next page."""

    results: list[SeenRoll]
    older: int | None


def rolls_by(roller: User) -> QuerySet[FreeRoll]:
    return FreeRoll.objects.filter(roller=roller).select_related("roller").order_by("-number")


@transaction.atomic
def roll_freely(roller: User, asked: AskedRoll, key: str) -> FreeRoll:
    """A repeat of `key` gives the roll that was made then."""
    notation = read_roll(asked.notation, asked.label)
    # One roll at a time for each person, so that their rolls are numbered without a gap.
    User.objects.select_for_update(no_key=True).get(pk=roller.pk)
    digest = stored_key(key)
    if digest and (earlier := rolls_by(roller).filter(key=digest).first()):
        return earlier
    require_room(roller.pk)
    roll = FreeRoll.objects.create(
        roller=roller,
        number=(rolls_by(roller).values_list("number", flat=True).first() or 0) + 1,
        label=notation.label,
        notation=str(notation),
        fallen=dump(notation.roll(Dice())),
        key=digest,
    )
    charge(roller.pk, size_of_row(roll))
    return roll


def throw_of(roll: FreeRoll) -> Throw:
    dice, terms = read_fallen(roll.fallen)
    total = sum(term.value for term in terms)
    return Throw(roll.number, roll.created, roll.label, roll.notation, dice, spell_sum(terms, total), total)


def see_roll(roll: FreeRoll, flavour: str) -> SeenRoll:
    throw, url = throw_of(roll), address_of("roll", roll.id)
    by = roll.roller.username if roll.roller else ""
    line = Line(f"{by or 'Someone'} rolls {roll.notation}{throw.purpose}: {throw.total}.", throw.dice, throw.sum)
    if len(line.dice) > PAGE:  # they are at the link, and would not fit Discord
        line = Line(line.text, sum=line.sum)
    block = f"▸ {spell_line(line, flavour)}{line_break(flavour)}{link('Check the roll', url, flavour)}"
    return SeenRoll(roll.id, url, by, throw, block)


def list_rolls(roller: User, before: int, flavour: str) -> SeenRolls:
    """Newest first."""
    rolls = list((rolls_by(roller).filter(number__lt=before) if before else rolls_by(roller))[:PAGE])
    older = rolls[-1].number if rolls and rolls[-1].number > 1 else None
    return SeenRolls([see_roll(roll, flavour) for roll in rolls], older)


def check_roll(roll_id: str, flavour: str) -> CheckedFreeRoll:
    """With the same person's rolls on each side of it, so that rolling until it comes out well shows."""
    roll = get_object_or_404(FreeRoll.objects.select_related("roller"), id=roll_id)
    span = (roll.number - NEIGHBOURS, roll.number + NEIGHBOURS)
    near = [*map(throw_of, rolls_by(roll.roller).filter(number__range=span).reverse())] if roll.roller else []
    return CheckedFreeRoll(
        **msgspec.structs.asdict(see_roll(roll, flavour)),
        before=[throw for throw in near if throw.number < roll.number],
        after=[throw for throw in near if throw.number > roll.number],
    )
