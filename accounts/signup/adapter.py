"""The gate, in django-allauth's sign-up. Its Discord login comes through here too."""

from typing import Any

from django.contrib.auth.models import User
from django.http import HttpRequest
from django.shortcuts import redirect

from accounts.adapter import AccountAdapter
from accounts.email_addresses import ask_to_confirm
from accounts.signup import applications, gate


class GatedAdapter(AccountAdapter):
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return gate.way_in(request) != "closed"

    def save_user(self, request: HttpRequest, user: User, form: Any, commit: bool = True) -> User:
        super().save_user(request, user, form, commit=False)
        gate.admit(request, user, form.cleaned_data.get("note", ""))
        return user

    def get_signup_redirect_url(self, request: HttpRequest) -> str:
        return gate.invitation_of(request) or str(super().get_signup_redirect_url(request))

    def pre_login(self, request: HttpRequest, user: User, **details: Any) -> Any:
        if applications.is_waiting(user):
            # Their name is taken, so they could not sign up again with an invitation that came later.
            if not gate.use_invitation(request):
                return redirect("signup_waiting")
            applications.approve(user)
        if user.is_active and user.last_login is None and not details["signup"]:
            # Someone who had to wait was sent no link, since it works only for someone who is signed in.
            ask_to_confirm(request, user)
        return super().pre_login(request, user, **details)

    def post_login(self, request: HttpRequest, user: User, **details: Any) -> Any:
        response = super().post_login(request, user, **details)
        request.session.pop(gate.REMEMBERED, None)
        return response
