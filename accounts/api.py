"""The API for one's own settings and for moderating people."""

from typing import Annotated, Any, Literal

import msgspec
from django.contrib.auth.models import User
from django.forms.models import model_to_dict
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from accounts import people
from accounts.current_user import caller
from accounts.forms import ProfileForm
from accounts.models import Markup, profile_of
from accounts.roles import is_moderator
from core.api import documented
from core.api.paging import PAGED, next_page
from core.markup.flavours import Flavour
from core.storage_budget import Storage, storage_of
from rules.parsing import parse
from rules.problems import Problem, Refusal


class Preferences(msgspec.Struct, forbid_unknown_fields=True):
    """Fields that are left out keep their value."""

    time_zone: str | msgspec.UnsetType = msgspec.UNSET
    flavour: Annotated[str, msgspec.Meta(extra_json_schema={"enum": Flavour.values})] | msgspec.UnsetType = (
        msgspec.UNSET
    )
    markup: Annotated[str, msgspec.Meta(extra_json_schema={"enum": Markup.values})] | msgspec.UnsetType = msgspec.UNSET
    email_notices: bool | msgspec.UnsetType = msgspec.UNSET
    away: bool | msgspec.UnsetType = msgspec.UNSET


class Account(msgspec.Struct):
    """`storage` is null on a site that sets no limit."""

    name: str
    moderator: bool
    preferences: Preferences
    storage: Storage | None


class Person(msgspec.Struct):
    name: str
    moderator: bool
    suspended: bool


class People(msgspec.Struct):
    results: list[Person]
    next: str | None


class Standing(msgspec.Struct, forbid_unknown_fields=True):
    do: Literal["appoint", "dismiss", "suspend", "reinstate"]


class Budget(msgspec.Struct, forbid_unknown_fields=True):
    """With null, the account has the site's budget."""

    megabytes: int | None


class ResetLink(msgspec.Struct):
    link: str


def _preferences(user: User) -> dict[str, Any]:
    return model_to_dict(profile_of(user), ProfileForm.Meta.fields)


@documented("GET", "Read your account", response=Account)
@documented("PATCH", "Change your preferences", request=Preferences, response=Account)
@api_view(["GET", "PATCH"])
def account_detail(request: Request) -> Response:
    user = caller(request)
    if request.method == "PATCH":
        changes = msgspec.to_builtins(parse(request.data, Preferences))
        form = ProfileForm(_preferences(user) | changes, instance=profile_of(user))
        if not form.is_valid():
            raise Refusal([Problem("error", name, str(errors[0])) for name, errors in form.errors.items()])
        form.save()
    return Response(Account(user.username, is_moderator(user), Preferences(**_preferences(user)), storage_of(user.pk)))


@documented("GET", "List people (moderators)", response=People, query={"q": "Part of a name."} | PAGED)
@api_view(["GET"])
def list_people(request: Request) -> Response:
    page = people.list_people(request.user, request.GET.get("q", ""), request.GET.get("page"))
    results = [Person(user.username, user.appointed, not user.is_active) for user in page]
    return Response(People(results, next_page(request, page)))


@documented("POST", "Appoint, dismiss, suspend or reinstate (moderators)", request=Standing, status=204)
@api_view(["POST"])
def change_standing(request: Request, name: str) -> Response:
    people.change_standing(people.find_person(request.user, name), parse(request.data, Standing).do)
    return Response(status=204)


@documented("GET", "Read what an account stores (moderators)", response=Storage)
@documented("PUT", "Set an account's storage budget (moderators)", request=Budget, response=Storage)
@api_view(["GET", "PUT"])
def storage_detail(request: Request, name: str) -> Response:
    person = people.find_person(request.user, name)
    if request.method == "PUT":
        people.set_storage_budget(person, parse(request.data, Budget).megabytes)
    if storage := storage_of(person.pk):
        return Response(storage)
    raise Refusal(people.NO_LIMIT)


@documented("POST", "Make a one-time password reset link (moderators)", response=ResetLink)
@api_view(["POST"])
def make_reset_link(request: Request, name: str) -> Response:
    return Response(ResetLink(people.make_reset_link(people.find_person(request.user, name))))
