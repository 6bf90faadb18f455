"""Routes for accounts."""

from django.apps import apps
from django.urls import include, path

from config.accounts.views import api, entrance, moderation, preferences

urlpatterns = [
    path("settings/", preferences.edit_settings, name="settings"),
    path("settings/tokens/", preferences.keep_tokens, name="tokens"),
    path("settings/tokens/<int:token_id>/revoke/", preferences.revoke_token, name="revoke_token"),
    path("people/", moderation.show_people, name="people"),
    path("people/manage/", moderation.manage_person, name="manage_person"),
    path("people/reset-link/", moderation.show_reset_link, name="reset_link"),
    path("first-moderator/<slug:key>/", entrance.become_first_moderator, name="first_moderator"),
    path("demo/sign-in/", entrance.sign_in_to_demo, name="demo_sign_in"),
    path("api/me/", api.keep_account),
    path("api/people/", api.list_people),
    path("api/people/<str:name>/standing/", api.change_standing),
    path("api/people/<str:name>/reset-link/", api.make_reset_link),
    # In place of django-allauth's own.
    path("accounts/email/", preferences.change_email, name="account_email"),
    path("accounts/password/reset/", entrance.ResetPassword.as_view(), name="account_reset_password"),
]
if apps.is_installed("allauth.socialaccount.providers.discord"):
    urlpatterns.append(path("", include("config.accounts.discord")))
urlpatterns.append(path("accounts/", include("allauth.urls")))
