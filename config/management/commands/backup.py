"""`turnpost backup FILE`: the whole site in one file, taken while it runs."""

from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandParser

from config.operations.backup import back_up
from config.operations.database import database_name
from config.operations.upgrade import explained_failures


class Command(BaseCommand):
    help = "Write the database, stored files and secret key to one file. The site may be running."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    @explained_failures()
    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        back_up(file)
        self.stdout.write(f"Backed up {database_name()} and the files of {settings.DATA_DIR} to {file}")
