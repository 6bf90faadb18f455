"""Changing one's name. Old posts then show the new one."""

from allauth.account.adapter import get_adapter
from django.conf import settings
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from msgspec import Struct
from msgspec.structs import replace

from accounts.usernames import user_named
from combat.access import Seat
from combat.log import open_log
from combat.models import Post
from combat.services.members import encounters_involving
from rules.limits import Note
from rules.problems import Refusal

TAKEN = "That name is taken."


class NewName(Struct, forbid_unknown_fields=True):
    name: Note


def checked_name(user: User, typed: str) -> str:
    if not typed.strip():
        raise Refusal("Type your new name.", "name")
    try:
        name: str = get_adapter().clean_username(" ".join(typed.split()), shallow=True)
    except ValidationError as error:
        raise Refusal(error.messages[0], "name") from None
    if user_named(name) not in (None, user):
        raise Refusal(TAKEN, "name")
    return name


def rename(user: User, typed: str) -> None:
    if settings.DEMO and user.username.startswith("demo-"):
        raise Refusal("Everyone shares the demo's accounts, so they keep their names.", "name")
    name = checked_name(user, typed)
    with transaction.atomic():
        try:
            User.objects.filter(pk=user.pk).update(username=name)
        except IntegrityError:
            raise Refusal(TAKEN, "name") from None
        for encounter in encounters_involving(user):
            with open_log(Seat(encounter, None)) as log:
                if (asked := log.ledger.undo_request) and asked.by == user.username:
                    log.ledger.undo_request = replace(asked, by=name)
                # A new version retires every cached drawing that has the old name on it.
                theirs = Post.objects.filter(id__in=encounter.steps.filter(author=user).values("post"))
                theirs.update(version=log.touch())
    user.username = name
