"""`turnpost restore FILE`: a site from its backup."""

from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandParser

from config.operations.database import database_name
from config.operations.restore import restore
from config.operations.upgrade import explained_failures


class Command(BaseCommand):
    help = "Restore a backup into an empty data folder, and into DATABASE_URL if that is set."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    @explained_failures()
    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        restore(file)
        self.stdout.write(f"Restored {file} into {database_name()} and the folder {settings.DATA_DIR}")
