"""The API for invitations and for sign-ups that wait."""

from datetime import datetime
from typing import Literal

from django.core.paginator import Paginator
from msgspec import Struct
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.current_user import caller
from accounts.people import PAGE_SIZE, find_person
from accounts.signup import applications, invitations
from accounts.signup.models import Invitation
from core.api import documented
from core.api.paging import next_page
from rules.parsing import parse

PAGED = {"page": "From 1."}


class SiteInvitation(Struct):
    id: str
    link: str
    note: str
    maker: str
    uses_left: int
    expires: datetime


class SiteInvitations(Struct):
    results: list[SiteInvitation]
    next: str | None


class Applicant(Struct):
    name: str
    note: str
    since: datetime


class Applicants(Struct):
    results: list[Applicant]
    next: str | None


class SignupAnswer(Struct, forbid_unknown_fields=True):
    """Declining deletes the account."""

    do: Literal["approve", "decline"]


def _shape(one: Invitation) -> SiteInvitation:
    return SiteInvitation(one.id, one.link, one.note, one.maker.username, one.uses_left, one.expires)


@documented("GET", "List open invitations to the site (moderators)", response=SiteInvitations, query=PAGED)
@documented(
    "POST",
    "Invite people to the site (moderators)",
    request=invitations.NewInvitation,
    response=SiteInvitation,
    status=201,
)
@api_view(["GET", "POST"])
def invitation_list(request: Request) -> Response:
    rows = invitations.list_invitations(request.user)
    if request.method == "POST":
        made = invitations.invite(caller(request), parse(request.data, invitations.NewInvitation))
        return Response(_shape(made), status=201)
    page = Paginator(rows, PAGE_SIZE).get_page(request.GET.get("page"))
    return Response(SiteInvitations(list(map(_shape, page)), next_page(request, page)))


@documented("DELETE", "Cancel an invitation to the site (moderators)", status=204)
@api_view(["DELETE"])
def cancel_invitation(request: Request, site_invitation_id: str) -> Response:
    invitations.cancel(caller(request), site_invitation_id)
    return Response(status=204)


@documented("GET", "List the sign-ups that wait (moderators)", response=Applicants, query=PAGED)
@api_view(["GET"])
def application_list(request: Request) -> Response:
    page = Paginator(applications.list_applications(request.user), PAGE_SIZE).get_page(request.GET.get("page"))
    results = [Applicant(one.user.username, one.note, one.user.date_joined) for one in page]
    return Response(Applicants(results, next_page(request, page)))


@documented("POST", "Approve or decline a sign-up (moderators)", request=SignupAnswer, status=204)
@api_view(["POST"])
def answer_application(request: Request, name: str) -> Response:
    person = find_person(request.user, name)
    applications.ANSWERS[parse(request.data, SignupAnswer).do](person)
    return Response(status=204)
