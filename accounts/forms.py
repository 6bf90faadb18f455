"""The forms of the account pages."""

from functools import cache
from typing import Any
from zoneinfo import available_timezones

from allauth.account import forms as allauth_forms
from allauth.account.adapter import get_adapter
from allauth.socialaccount import forms as social_forms
from django import forms
from django.contrib.auth.models import User
from django.http import HttpRequest

from accounts.models import Profile
from accounts.password_resets import ask_for_reset
from accounts.tokens import revoke_tokens


@cache
def time_zones() -> dict[str, str]:
    """Each zone's name, by that name in lower case."""
    return {name.lower(): name for name in sorted(available_timezones() - {"localtime", "Factory"})}


class _Reworded(forms.Form):
    """django-allauth's forms in this site's words, without placeholders that repeat the labels."""

    labels = {"login": "Username or email", "oldpassword": "Current password", "password2": "Password again"}
    help_texts = {
        "username": "The name that your forum knows you by works best.",
        "email": "For password resets and notices. Nobody else sees it.",
        "password1": "At least 8 characters, and not a common password.",
    }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, field in self.fields.items():
            field.label = self.labels.get(name) or str(field.label).capitalize()
            field.help_text = self.help_texts.get(name, "")
            field.widget.attrs.pop("placeholder", None)


class SignupForm(_Reworded, allauth_forms.SignupForm):  # type: ignore[misc]
    pass


class DiscordSignupForm(_Reworded, social_forms.SignupForm):  # type: ignore[misc]
    def save(self, request: HttpRequest) -> Any:
        # django-allauth would keep Discord's address in place of another that was typed, or of none.
        offered = self.sociallogin.email_addresses
        self.sociallogin.email_addresses = [one for one in offered if one.email.lower() == self.cleaned_data["email"]]
        return super().save(request)


class LoginForm(_Reworded, allauth_forms.LoginForm):  # type: ignore[misc]
    pass


class ChangePasswordForm(_Reworded, allauth_forms.ChangePasswordForm):  # type: ignore[misc]
    pass


class SetPasswordForm(_Reworded, allauth_forms.SetPasswordForm):  # type: ignore[misc]
    pass


class ResetPasswordForm(_Reworded, allauth_forms.ResetPasswordForm):  # type: ignore[misc]
    help_texts = {"email": "The address that you confirmed for your account."}

    def clean_email(self) -> str:
        return str(self.cleaned_data["email"]).lower()

    def save(self, request: HttpRequest, **options: Any) -> None:
        ask_for_reset(self.cleaned_data["email"])


class ResetPasswordKeyForm(_Reworded, allauth_forms.ResetPasswordKeyForm):  # type: ignore[misc]
    def save(self) -> None:
        super().save()
        revoke_tokens(self.user)


class ProfileForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Profile
        fields = ["time_zone", "flavour", "markup", "email_notices", "away"]
        labels = {
            "flavour": "Copy posts for",
            "markup": "Write prose in",
            "email_notices": "Email me when an encounter or a book is waiting on me",
            "away": "I am away",
        }
        help_texts = {
            "time_zone": "Start typing a large city near you, such as Chicago or Berlin.",
            "flavour": "The markup that Copy for forum gives you.",
            "away": "Until you untick this, your characters follow their standing orders. With none, they pass.",
        }
        widgets = {"time_zone": forms.TextInput({"list": "time-zones", "autocomplete": "off"})}

    def clean_time_zone(self) -> str:
        typed = self.cleaned_data["time_zone"].lower().replace(" ", "_")
        by_city = (name for key, name in time_zones().items() if key.endswith(f"/{typed}"))
        if zone := time_zones().get(typed) or next(by_city, None):
            return zone
        raise forms.ValidationError("That is not a time zone. Choose one such as Europe/Berlin or UTC.")


class EmailForm(forms.Form):
    email = forms.EmailField(required=False, max_length=254, help_text="Leave it empty to remove your address.")
    password = forms.CharField(
        label="Your password", strip=False, widget=forms.PasswordInput({"autocomplete": "current-password"})
    )

    def __init__(self, data: Any = None, files: Any = None, *, user: User) -> None:
        super().__init__(data, files, initial={"email": user.email})
        self.user = user
        if not user.has_usable_password():
            del self.fields["password"]

    def clean_email(self) -> str:
        return str(self.cleaned_data["email"]).lower()

    def clean_password(self) -> None:
        # Whoever sets the address can reset the password, so a borrowed session must not be enough.
        if not get_adapter().reauthenticate(self.user, self.cleaned_data["password"]):
            raise forms.ValidationError("That is not your password.")


class TokenForm(forms.Form):
    name = forms.CharField(label="What is it for?", max_length=100)
