from django.apps import AppConfig


class AutomationConfig(AppConfig):
    name = "combat.automation"
    # Tables, migrations and backups are stored under this label.
    label = "pace"
