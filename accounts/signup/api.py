"""The API for invitations and for sign-ups that wait."""

from datetime import datetime
from typing import Literal

from msgspec import Struct
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.current_user import caller
from accounts.people import find_person
from accounts.signup import applications, invitations
from accounts.signup.models import Invitation
from core.api import documented
from core.api.paging import PAGED, Listing, listing
from rules.parsing import parse


class SiteInvitation(Struct):
    id: str
    link: str
    note: str
    maker: str
    uses_left: int
    expires: datetime


class Applicant(Struct):
    name: str
    note: str
    since: datetime


class SignupAnswer(Struct, forbid_unknown_fields=True):
    """Declining deletes the account."""

    do: Literal["approve", "decline"]


def _shape(one: Invitation) -> SiteInvitation:
    return SiteInvitation(one.id, one.link, one.note, one.maker.username, one.uses_left, one.expires)


@documented("GET", "List open invitations to the site (moderators)", response=Listing[SiteInvitation], query=PAGED)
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
    return Response(listing(request, rows, _shape))


@documented("DELETE", "Cancel an invitation to the site (moderators)", status=204)
@api_view(["DELETE"])
def cancel_invitation(request: Request, site_invitation_id: str) -> Response:
    invitations.cancel(caller(request), site_invitation_id)
    return Response(status=204)


@documented("GET", "List the sign-ups that wait (moderators)", response=Listing[Applicant], query=PAGED)
@api_view(["GET"])
def application_list(request: Request) -> Response:
    rows = applications.list_applications(request.user)
    return Response(listing(request, rows, lambda one: Applicant(one.user.username, one.note, one.user.date_joined)))


@documented("POST", "Approve or decline a sign-up (moderators)", request=SignupAnswer, status=204)
@api_view(["POST"])
def answer_application(request: Request, name: str) -> Response:
    person = find_person(request.user, name)
    applications.ANSWERS[parse(request.data, SignupAnswer).do](person)
    return Response(status=204)
