"""Ways in that django-allauth lacks or does otherwise: resets, the first moderator's link and the demo's buttons."""

import logging
from typing import Any

from allauth.account.models import EmailConfirmationHMAC
from allauth.account.views import ConfirmEmailView, PasswordResetView, SignupView
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.models import User
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST

from accounts import first_moderator
from accounts.email_addresses import MAIL_ERRORS, claim_proved_by
from accounts.forms import ResetPasswordForm
from core.errors import refuse

logger = logging.getLogger(__name__)


class ConfirmEmail(ConfirmEmailView):  # type: ignore[misc]
    """Any link to an address serves whoever is signed in with it, so strangers' claims cannot keep its owner out."""

    def get_object(self, queryset: Any = None) -> Any:
        user = self.request.user
        claim = user.is_authenticated and claim_proved_by(self.request.GET.get("mailbox", ""), user)
        return EmailConfirmationHMAC(claim) if claim else super().get_object(queryset)


class ResetPassword(PasswordResetView):  # type: ignore[misc]
    form_class = ResetPasswordForm

    def form_valid(self, form: ResetPasswordForm) -> Any:
        try:
            return super().form_valid(form)
        except MAIL_ERRORS as error:
            logger.error("The mail server could not be reached for a reset link: %s", error)
            form.add_error(None, "The site could not send email just now. Try later, or ask a moderator for a link.")
            return self.form_invalid(form)


def _claim(request: HttpRequest, key: str, user: User) -> None:
    if first_moderator.claim(key, user):
        messages.success(request, "You are this site's first moderator. You can appoint others under People.")


class _ModeratorSignup(SignupView):  # type: ignore[misc]
    template_name = "accounts/first_moderator.html"

    def form_valid(self, form: Any) -> Any:
        response = super().form_valid(form)
        if not self.request.user.is_authenticated:
            return response
        _claim(self.request, self.kwargs["key"], self.request.user)
        return redirect("site_settings")


def become_first_moderator(request: HttpRequest, key: str) -> HttpResponse:
    if not first_moderator.is_open(key):
        message = (
            "This link has been used, or a newer one was printed when the site last started. "
            "If you have just signed up with it, sign in."
        )
        return refuse(request, 404, message, title="That link no longer works")
    if not request.user.is_authenticated:
        response: HttpResponse = _ModeratorSignup.as_view()(request, key=key)
        return response
    if request.method == "POST":
        _claim(request, key, request.user)
        return redirect("site_settings")
    return render(request, "accounts/first_moderator.html")


@require_POST
def sign_in_to_demo(request: HttpRequest) -> HttpResponse:
    role = request.POST.get("role")
    if not settings.DEMO or role not in ("player", "gm", "moderator"):
        raise Http404
    login(request, get_object_or_404(User, username=f"demo-{role}"))
    target = request.POST.get("next", "")
    is_local = target.startswith("/") and url_has_allowed_host_and_scheme(target, allowed_hosts=None)
    return redirect(target if is_local else settings.LOGIN_REDIRECT_URL)
