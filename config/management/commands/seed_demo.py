"""`turnpost seed_demo`, which `serve --demo` runs."""

from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.core.management import BaseCommand, CommandError

from config.demo.stories import fill_site


class Command(BaseCommand):
    help = "Fill the demo site, unless that has been done."

    def handle(self, *args: Any, **options: Any) -> None:
        if not settings.DEMO:
            raise CommandError("This is for the demo's own data. Run `serve --demo`.")
        if not User.objects.filter(username="demo-gm").exists():
            fill_site()
