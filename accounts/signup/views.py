"""The pages for invitations and for sign-ups that wait."""

from typing import Any

from allauth.account.views import LoginView
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.current_user import caller
from accounts.signup import applications, gate, invitations
from accounts.signup.forms import InvitationForm
from accounts.usernames import user_named
from core.errors import refuse
from core.paging import page_of
from core.refusals import form_for, render_form, show_refusal
from rules.parsing import parse
from rules.problems import Refusal

DONE = {"approve": "{} can now sign in.", "decline": "{} was declined, and the account is deleted."}


class SignIn(LoginView):  # type: ignore[misc]
    """An invite link sends a visitor here first, so this is where the gate comes to know of it."""

    def get_context_data(self, **kwargs: Any) -> Any:
        return super().get_context_data(**kwargs) | {"invited": bool(gate.invitation_of(self.request))}


@require_safe
def open_invitation(request: HttpRequest, key: str) -> HttpResponse:
    if request.user.is_authenticated:
        return redirect("home")
    if gate.invitation_of(request) != request.path:
        message = "It may be used up or too old, or part of the link may be missing. Ask a moderator for a new one."
        return refuse(request, 404, message, title="This invitation does not work")
    return redirect("account_signup")


@require_safe
def show_waiting(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/signup/waiting.html")


@login_required
@never_cache
def invitation_list(request: HttpRequest) -> HttpResponse:
    rows, form = invitations.list_invitations(request.user), form_for(request, InvitationForm)
    if form.is_valid():
        with show_refusal(request, form):
            invitations.invite(caller(request), parse(form.cleaned_data, invitations.NewInvitation))
            messages.success(request, "The new invitation is first in the list. Copy its link and send it.")
            return redirect("site_invitations")
    page = page_of(request, rows)
    return render_form(request, "accounts/signup/invitations.html", form, {"page": page})


@login_required
@require_POST
def cancel_invitation(request: HttpRequest, site_invitation_id: str) -> HttpResponse:
    invitations.cancel(caller(request), site_invitation_id)
    messages.success(request, "That link no longer works.")
    return redirect("site_invitations")


@login_required
def application_list(request: HttpRequest) -> HttpResponse:
    rows = applications.list_applications(request.user)
    if request.method != "POST":
        page = page_of(request, rows)
        return render(request, "accounts/signup/applications.html", {"page": page})
    answer, _, name = request.POST.get("do", "").partition(" ")
    if answer not in applications.ANSWERS:
        raise Http404
    with show_refusal(request):
        if (person := user_named(name)) is None:
            raise Refusal("That sign-up is gone. Another moderator may have declined it.")
        applications.ANSWERS[answer](person)
        messages.success(request, DONE[answer].format(person.username))
    return redirect("applications")
