from django.apps import AppConfig


class FightNoticesConfig(AppConfig):
    name = "combat.automation.notices"
    # Tables, migrations and backups are stored under this label.
    label = "notifying"
