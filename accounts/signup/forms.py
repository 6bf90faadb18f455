"""The forms for signing up and inviting."""

from typing import Any

from allauth.core import context
from django import forms

from accounts import forms as account_forms
from accounts.signup import gate
from accounts.signup.invitations import MOST_DAYS, MOST_USES
from rules.limits import NAME_LENGTH, NOTE_LENGTH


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


class SignupForm(_AsksWho, account_forms.SignupForm):
    pass


class DiscordSignupForm(_AsksWho, account_forms.DiscordSignupForm):
    pass


class InvitationForm(forms.Form):
    note = forms.CharField(
        label="Who is it for? (optional)", help_text="Only moderators see this.", max_length=NAME_LENGTH, required=False
    )
    uses = forms.IntegerField(label="How many people may use it", initial=1, min_value=1, max_value=MOST_USES)
    days = forms.IntegerField(label="How many days it works", initial=14, min_value=1, max_value=MOST_DAYS)
