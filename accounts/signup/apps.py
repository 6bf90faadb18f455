from django.apps import AppConfig


class SignupConfig(AppConfig):
    name = "accounts.signup"
