from django.apps import AppConfig
from django.db.backends.signals import connection_created
from django.utils.autoreload import file_changed

from config.operations.database import turn_jit_off


class SiteConfig(AppConfig):
    name = "config"

    def ready(self) -> None:
        connection_created.connect(turn_jit_off)
        # So that `runserver` restarts when a template changes. Django would only reset its own loaders, which leaves
        # Jinja2's templates and our cached fragments as they were.
        file_changed.disconnect(dispatch_uid="template_loaders_file_changed")
