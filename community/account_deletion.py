"""Deleting an account. The fights that it was in still read."""

import re

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet
from msgspec import Struct

from accounts.notices.models import Message, Notice
from accounts.people import change_standing
from accounts.roles import is_moderator, successor_of
from characters.house_rules.models import HouseDraft
from characters.models import Book, Status
from characters.notices import tell_out_of_queue
from characters.portraits import remove_portraits
from combat.access import Seat
from combat.automation.notices.step_notices import forget_newcomer
from combat.forum.pictures import erase_pictures_of
from combat.log import open_log
from combat.models import Encounter, Member, Post, new_invite
from combat.services.members import encounters_involving, release
from community.claims.links import pass_on_unclaimed
from community.models import DirectoryEntry
from core.markup.escape import MARKDOWN, escape
from rules.limits import Note
from rules.problems import Refusal


class Farewell(Struct, forbid_unknown_fields=True):
    """`name` is the account's own, typed to confirm."""

    name: Note


def run_alone(user: User) -> QuerySet[Encounter]:
    others = Member.objects.filter(gm=True).exclude(user=user)
    return Encounter.objects.filter(members__user=user, members__gm=True).exclude(id__in=others.values("encounter"))


@transaction.atomic
def delete_account(user: User, farewell: Farewell) -> None:
    if User.normalize_username(farewell.name.strip()).casefold() != user.username.casefold():
        raise Refusal(f"To delete your account, type its name: {user.username}.", "name")
    if is_moderator(user):
        change_standing(user, "dismiss")
    pass_on_unclaimed(user)
    if heir := successor_of(user):
        # Moderators share these, so they may hold others' work.
        HouseDraft.objects.filter(owner=user).update(owner=heir)
    for encounter in encounters_involving(user):
        withdraw(user, encounter)
    for book in Book.objects.filter(owner=user, latest__status=Status.WAITING):
        tell_out_of_queue(book)
    forget_newcomer(user)
    forget_in_messages(user)
    remove_portraits(user)
    erase_pictures_of(user)
    user.delete()


def withdraw(user: User, encounter: Encounter) -> None:
    with open_log(Seat(encounter, None)) as log:
        ledger = log.ledger
        release(log, user.pk)
        ledger.plans = [plan for plan in ledger.plans if plan.user != user.pk]
        if ledger.undo_request and ledger.undo_request.by == user.username:
            ledger.undo_request = None
            Notice.objects.filter(topic=f"undo/{encounter.id}").delete()
        # A new version retires every cached drawing that has their name on it.
        Post.objects.filter(id__in=encounter.steps.filter(author=user).values("post")).update(version=log.touch())
        if run_alone(user).filter(id=encounter.id).exists():
            # Nobody is made GM in their place, since that would hand a player the secrets.
            Encounter.objects.filter(id=encounter.id).update(archived=True, notes="", invite=new_invite())
            # Its pitch is in their words, and nobody is left who could unlist it.
            DirectoryEntry.objects.filter(encounter=encounter).delete()


def forget_in_messages(user: User) -> None:
    """A message for Discord names an account in a post's heading, after any combatants, or as a book's submitter."""
    name = escape(user.username, MARKDOWN)
    heading = rf"(?m)^((?:\*\*.*\*\* · )?\*(?:[^*\n]*, )?){re.escape(name)}(?=\* · |, )"
    submitter = rf"^(\*\*){re.escape(name)}(?=\*\* has submitted)"
    for id, content in Message.objects.filter(content__contains=name).values_list("id", "content"):
        nameless = re.sub(submitter, r"\1Someone", re.sub(heading, r"\1Someone", content))
        Message.objects.filter(id=id).update(content=nameless)
