"""Routes for invitations and for sign-ups that wait."""

from django.urls import path

from accounts.signup import api, views

urlpatterns = [
    path("welcome/<slug:key>/", views.open_invitation, name="site_invitation"),
    path("accounts/waiting/", views.show_waiting, name="signup_waiting"),
    path("site/invitations/", views.invitation_list, name="site_invitations"),
    path("site/invitations/<slug:site_invitation_id>/cancel/", views.cancel_invitation, name="cancel_site_invitation"),
    path("site/sign-ups/", views.application_list, name="applications"),
    path("api/site/invitations/", api.invitation_list),
    path("api/site/invitations/<slug:site_invitation_id>/", api.cancel_invitation),
    path("api/site/sign-ups/", api.application_list),
    path("api/site/sign-ups/<str:name>/", api.answer_application),
    # In place of django-allauth's own.
    path("accounts/login/", views.SignIn.as_view(), name="account_login"),
]
