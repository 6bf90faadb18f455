"""The forms for signing up and inviting."""

from typing import Any

from allauth.core import context
from django import forms
from django.contrib import messages
from django.contrib.auth.models import User
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.db import IntegrityError
from django.http import HttpRequest

from accounts import forms as account_forms
from accounts.signup import gate
from accounts.signup.invitations import MOST_DAYS, MOST_USES
from accounts.usernames import user_named
from rules.limits import NAME_LENGTH, NOTE_LENGTH

TAKEN = "That name is taken. If you have just signed up with it, sign in."


class _AsksWho(forms.Form):
    """Someone who has to wait for approval may say who they are."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if context.request and gate.way_in(context.request) == "approved":
            self.fields["note"] = forms.CharField(
                label="Who are you? (optional)",
                help_text="A moderator approves each new account. Give your forum name, or say who sent you.",
                max_length=NOTE_LENGTH,
                required=False,
            )


class _MayComeTwice(forms.Form):
    """After a second tap or a lost answer, the account exists and its owner is not signed in."""

    def clean_username(self) -> str:
        try:
            return super().clean_username()  # type: ignore[misc, no-any-return]
        except forms.ValidationError as error:
            if getattr(error, "code", None) == "username_taken":
                raise forms.ValidationError(TAKEN) from error
            raise

    def try_save(self, request: HttpRequest) -> tuple[User | None, Any]:
        try:
            return super().try_save(request)  # type: ignore[misc, no-any-return]
        except (IntegrityError, PermissionDenied):
            # The first took the name, and perhaps the invitation, while this one's password was being hashed.
            if not user_named(self.cleaned_data["username"]):
                raise
        messages.info(request, TAKEN)
        return None, redirect_to_login(gate.invitation_of(request) or "/")


class SignupForm(_AsksWho, _MayComeTwice, account_forms.SignupForm):
    pass


class DiscordSignupForm(_AsksWho, _MayComeTwice, account_forms.DiscordSignupForm):
    pass


class InvitationForm(forms.Form):
    note = forms.CharField(
        label="Who is it for? (optional)", help_text="Only moderators see this.", max_length=NAME_LENGTH, required=False
    )
    uses = forms.IntegerField(label="How many people may use it", initial=1, min_value=1, max_value=MOST_USES)
    days = forms.IntegerField(label="How many days it works", initial=14, min_value=1, max_value=MOST_DAYS)
