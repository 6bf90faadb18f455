from django.apps import AppConfig


class ForumConfig(AppConfig):
    name = "combat.forum"
    # Tables, migrations and backups are stored under this label.
    label = "bridge"
