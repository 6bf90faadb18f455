"""`turnpost sendtestemail ADDRESS`. Django's own says nothing, even on a site that has no mail server."""

from typing import Any

from django.conf import settings
from django.core.mail import send_mail
from django.core.management import BaseCommand, CommandError, CommandParser

from accounts.email_addresses import MAIL_ERRORS


class Command(BaseCommand):
    help = "Send a test email through the site's mail server."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("addresses", nargs="+", metavar="address")

    def handle(self, *args: Any, addresses: list[str], **options: Any) -> None:
        if not settings.EMAIL_ENABLED:
            raise CommandError("Nothing was sent, since this site has no mail server. Set TURNPOST_EMAIL_HOST.")
        server = f"{settings.EMAIL_HOST} port {settings.EMAIL_PORT}"
        try:
            send_mail("A test from Turnpost", f"{settings.SITE_URL} can send email.", None, addresses)
        except MAIL_ERRORS as error:
            raise CommandError(f"It could not be sent through {server}: {error}") from error
        self.stdout.write(f"The mail server, {server}, took a message for {', '.join(addresses)}.")
