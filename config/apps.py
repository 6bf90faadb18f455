from django.apps import AppConfig
from django.db.backends.signals import connection_created

from config.operations.database import turn_jit_off


class SiteConfig(AppConfig):
    name = "config"

    def ready(self) -> None:
        connection_created.connect(turn_jit_off)
