"""`turnpost adduser NAME`: make an account."""

import sys
from getpass import getpass
from typing import Any

from allauth.account.adapter import get_adapter
from django.contrib.auth.models import User
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import transaction

from accounts.roles import appoint
from accounts.tokens import make_token
from config.operations.upgrade import explained_failures, upgrade_database


def _ask_password(name: str) -> str:
    if sys.stdin.isatty():
        password = getpass("Password: ")
        if password != getpass("Password again: "):
            raise CommandError("The passwords differ.")
    elif not (password := sys.stdin.readline().rstrip("\r\n")):
        raise CommandError("Give a password on standard input, or use --token for an account without one.")
    validate_password(password, User(username=name))
    return password


class Command(BaseCommand):
    help = "Make an account."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name")
        parser.add_argument("--moderator", action="store_true")
        parser.add_argument("--token", action="store_true", help="ask for no password, and print an API token")

    @explained_failures()
    def handle(self, *args: Any, name: str, moderator: bool, token: bool, **options: Any) -> None:
        upgrade_database()
        try:
            name = get_adapter().clean_username(name.strip())
            password = None if token else _ask_password(name)
        except ValidationError as error:
            raise CommandError(" ".join(error.messages)) from error
        with transaction.atomic():
            user = User.objects.create_user(name, password=password)
            if moderator:
                appoint(user)
            secret = make_token(user) if token else None
        self.stdout.write(f"Made {'the moderator' if moderator else 'the account'} {name}.")
        if secret:
            self.stdout.write(secret)
