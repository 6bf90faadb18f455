"""Routes for accounts."""

from django.apps import apps
from django.urls import include, path

from accounts import api
from accounts.views import people, settings, sign_in

urlpatterns = [
    path("settings/", settings.edit_settings, name="settings"),
    path("settings/tokens/", settings.token_list, name="tokens"),
    path("settings/tokens/<int:token_id>/revoke/", settings.revoke_token, name="revoke_token"),
    path("people/", people.show_people, name="people"),
    path("people/manage/", people.manage_person, name="manage_person"),
    path("people/reset-link/", people.show_reset_link, name="reset_link"),
    path("people/storage/", people.edit_storage_budget, name="storage_budget"),
    path("first-moderator/<slug:key>/", sign_in.become_first_moderator, name="first_moderator"),
    path("demo/sign-in/", sign_in.sign_in_to_demo, name="demo_sign_in"),
    path("api/me/", api.account_detail),
    path("api/people/", api.list_people),
    path("api/people/<str:name>/standing/", api.change_standing),
    path("api/people/<str:name>/storage/", api.storage_detail),
    path("api/people/<str:name>/reset-link/", api.make_reset_link),
    # In place of django-allauth's own.
    path("accounts/email/", settings.change_email, name="account_email"),
    path("accounts/confirm-email/<str:key>/", sign_in.ConfirmEmail.as_view(), name="account_confirm_email"),
    path("accounts/password/reset/", sign_in.ResetPassword.as_view(), name="account_reset_password"),
]
if apps.is_installed("allauth.socialaccount.providers.discord"):
    urlpatterns.append(path("", include("accounts.discord")))
urlpatterns.append(path("accounts/", include("allauth.urls")))
