from django.apps import AppConfig


class GmConfig(AppConfig):
    name = "combat.gm"
