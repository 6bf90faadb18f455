"""`turnpost changepassword NAME`: the operator's password reset, which revokes API tokens as any reset does."""

from typing import Any

from django.contrib.auth.management.commands import changepassword
from django.contrib.auth.models import User
from django.core.management import CommandParser

from accounts.tokens import revoke_tokens


class Command(changepassword.Command):
    help = "Set an account's password, and revoke its API tokens."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username")

    def handle(self, *args: Any, **options: Any) -> str:
        super().handle(database="default", **options)
        user = User.objects.get(username=options["username"])
        revoke_tokens(user)
        return f"{user.username} has a new password, and any API tokens of theirs are revoked."
