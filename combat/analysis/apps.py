from django.apps import AppConfig


class AnalysisConfig(AppConfig):
    name = "combat.analysis"
    # Tables, migrations and backups are stored under this label.
    label = "insight"
