"""The `turnpost` command: Django's own, with this site's settings."""

import os
import sys

from django.core.management import execute_from_command_line


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    # Settings load before a command reads its options, and child processes must agree, so these go by environment.
    if sys.argv[1:2] == ["serve"]:
        os.environ["TURNPOST_SERVING"] = "1"
        if "--demo" in sys.argv:
            os.environ["TURNPOST_DEMO"] = "1"
    execute_from_command_line()
