"""The `turnpost` command: Django's own, with this site's settings."""

import os
import sys
from argparse import ArgumentParser
from pathlib import Path

from django.core.management import CommandError, execute_from_command_line

from config.environment import use_settings


def main() -> None:
    parser = ArgumentParser(prog="turnpost", add_help=False, allow_abbrev=False)
    parser.add_argument("--env-file", type=Path)
    options, sys.argv[1:] = parser.parse_known_args()
    if options.env_file:
        try:
            use_settings(options.env_file)
        except CommandError as error:
            sys.exit(str(error))
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    # Settings load before a command reads its options, and child processes must agree, so these go by environment.
    if sys.argv[1:2] == ["serve"]:
        os.environ["TURNPOST_SERVING"] = "1"
        if "--demo" in sys.argv:
            os.environ["TURNPOST_DEMO"] = "1"
    execute_from_command_line()
