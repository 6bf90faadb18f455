"""The `turnpost` command: Django's own, with this site's settings."""

import os
import sys
from argparse import ArgumentParser
from pathlib import Path

from django.core.management import CommandError, execute_from_command_line

from config.environment import use_settings


def _pass_options_to_settings() -> None:
    """Settings load before a command reads its options, so those that they depend on go by environment."""
    parser = ArgumentParser(prog="turnpost serve", add_help=False, allow_abbrev=False)
    parser.add_argument("--port", type=int)
    parser.add_argument("--demo", action="store_true")
    options, _ = parser.parse_known_args()
    os.environ["TURNPOST_SERVING"] = "1"
    if options.port:
        os.environ["TURNPOST_LOCAL_URL"] = f"http://127.0.0.1:{options.port}"
    if options.demo:
        os.environ["TURNPOST_DEMO"] = "1"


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
    if sys.argv[1:2] == ["serve"]:
        _pass_options_to_settings()
    execute_from_command_line()
