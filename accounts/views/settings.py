"""A person's own settings."""

from allauth.decorators import rate_limit
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.current_user import caller
from accounts.email_addresses import ask_to_confirm, is_confirmed, set_address
from accounts.forms import EmailForm, ProfileForm, TokenForm, time_zones
from accounts.models import Token, profile_of
from accounts.tokens import issue_token, reserve_token
from core.refusals import form_for
from core.storage_budget import storage_of

NEW_TOKEN = "new_token"


@login_required
def edit_settings(request: HttpRequest) -> HttpResponse:
    user = caller(request)
    form = form_for(request, ProfileForm, instance=profile_of(user))
    if form.is_valid():
        form.save()
        messages.success(request, "Your settings are saved.")
        return redirect("settings")
    context = {
        "form": form,
        "time_zones": time_zones().values(),
        "confirmed": is_confirmed(user),
        "storage": storage_of(user.pk),
    }
    return render(request, "accounts/settings.html", context)


@login_required
@rate_limit(action="manage_email")  # type: ignore[untyped-decorator]
def change_email(request: HttpRequest) -> HttpResponse:
    user = caller(request)
    form = form_for(request, EmailForm, user=user)
    if form.is_valid():
        set_address(user, form.cleaned_data["email"])
        messages.success(request, "Your email address is saved." if user.email else "Your email address is removed.")
        ask_to_confirm(request, user)
        return redirect("account_email")
    return render(request, "accounts/email.html", {"form": form, "confirmed": is_confirmed(user)})


@login_required
@never_cache
def token_list(request: HttpRequest) -> HttpResponse:
    user = caller(request)
    form, secret = form_for(request, TokenForm), ""
    if form.is_valid():
        request.session[NEW_TOKEN] = reserve_token(user, form.cleaned_data["name"]).pk
        return redirect("tokens")
    # The page that shows the secret also makes it, so that it never lies in the session or a cookie.
    if token := user.tokens.filter(pk=request.session.pop(NEW_TOKEN, None)).first():
        secret = issue_token(token)
    return render(
        request, "accounts/tokens.html", {"form": form, "secret": secret, "tokens": user.tokens.order_by("-pk")}
    )


@login_required
@require_POST
def revoke_token(request: HttpRequest, token_id: int) -> HttpResponse:
    get_object_or_404(Token, pk=token_id, user=request.user).delete()
    messages.success(request, "The token is revoked.")
    return redirect("tokens")
