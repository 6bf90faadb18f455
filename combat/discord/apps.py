from django.apps import AppConfig


class DiscordConfig(AppConfig):
    name = "combat.discord"
    # django-allauth's provider has the label `discord`.
    label = "combat_discord"
