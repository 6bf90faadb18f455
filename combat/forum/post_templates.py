"""Keeping a person's post templates. They are only ever text to copy, and are never drawn as HTML here."""

from typing import Annotated

from django.contrib.auth.models import User
from django.db.models import QuerySet
from msgspec import Meta, Struct

from accounts.models import profile_of
from combat.forum.flavours import checked_flavour
from combat.forum.models import PostTemplate
from combat.forum.placeholders import check_placeholders
from core.storage_budget import spend
from core.transactions import queued_transaction
from rules.limits import NUMBER, POST_LENGTH, Name
from rules.names import key
from rules.problems import Refusal

MOST = 30


class TypedTemplate(Struct, forbid_unknown_fields=True):
    """With no `character` it is for all who have none of their own. With no `text` and no `longest` it is deleted.

    `flavour` is its forum's, by default the caller's own. `longest` is the longest post that the forum takes.
    """

    text: Annotated[str, Meta(max_length=POST_LENGTH)] = ""
    character: Name = ""
    flavour: Name = ""
    longest: Annotated[int, Meta(ge=1, le=NUMBER)] | None = None


def templates_of(user: User) -> QuerySet[PostTemplate]:
    return PostTemplate.objects.filter(user=user).order_by("character")


def see_template(template: PostTemplate) -> TypedTemplate:
    return TypedTemplate(template.text, template.character, template.flavour, template.longest)


def own_template(user: User, character: str) -> PostTemplate | None:
    return next((each for each in templates_of(user) if key(each.character) == key(character)), None)


def template_for(user: User, character: str) -> PostTemplate | None:
    """The character's own, or else the one for all. An own one that only sets a length takes the other's text."""
    templates = {key(each.character): each for each in templates_of(user)}
    own, general = templates.get(key(character)), templates.get("")
    if own and general and not own.text:
        general.longest = own.longest
        return general
    return own or general


def save_template(user: User, typed: TypedTemplate) -> None:
    text, character = typed.text.replace("\r\n", "\n").strip(), " ".join(typed.character.split())
    flavour = checked_flavour(typed.flavour or profile_of(user).flavour)
    check_placeholders(text)
    with queued_transaction():
        # Two tabs that save at once would each find no template, and both add one.
        User.objects.select_for_update(no_key=True).get(pk=user.pk)
        template = own_template(user, character)
        if not (text or typed.longest):
            if template:
                template.delete()
            return
        if template is None and templates_of(user).count() >= MOST:
            raise Refusal(f"You can have {MOST} templates. Empty one that you no longer need.", "character")
        spend(user.pk, len(text))
        template = template or PostTemplate(user=user)
        template.character, template.text, template.flavour, template.longest = character, text, flavour, typed.longest
        template.save()
