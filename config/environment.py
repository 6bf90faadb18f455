"""The settings file that `--env-file` names. Its quoting is systemd's, and nothing in it is expanded or run."""

import os
import re
from pathlib import Path

from django.core.management import CommandError

_SETTING = re.compile(
    r"""(?P<name>[A-Za-z_]\w*) \s* = \s*
        (?: '(?P<single>[^']*)' | "(?P<double>(?:[^"\\]|\\.)*)" | (?P<bare>(?!['"])(?:[^\\]|\\.)*) )""",
    re.VERBOSE | re.ASCII,
)


def _value(setting: re.Match[str]) -> str:
    if setting["single"] is not None:
        return setting["single"]
    if setting["double"] is not None:
        return re.sub(r'\\(["\\$`])', r"\1", setting["double"])
    return re.sub(r"\\(.)", r"\1", setting["bare"])


def read_settings(path: Path) -> dict[str, str]:
    try:
        lines = path.read_text(encoding="utf-8-sig").split("\n")
    except (OSError, UnicodeDecodeError) as error:
        raise CommandError(f"Cannot read the settings in {path}: {error}") from error
    settings = {}
    for number, line in enumerate((line.strip() for line in lines), start=1):
        if setting := _SETTING.fullmatch(line):
            settings[setting["name"]] = _value(setting)
        elif line and not line.startswith(("#", ";")):
            # The line is not shown, since it may hold a password.
            raise CommandError(f"Line {number} of {path} must be NAME=value, with any quotes around the whole value.")
    return settings


def use_settings(path: Path) -> None:
    """The file is the whole of Turnpost's settings: a stray DATABASE_URL in a shell must not redirect a backup."""
    for name in list(os.environ):
        if name.startswith("TURNPOST_") or name == "DATABASE_URL":
            del os.environ[name]
    os.environ.update(read_settings(path))
