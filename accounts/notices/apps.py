from django.apps import AppConfig


class NoticesConfig(AppConfig):
    name = "accounts.notices"

    def ready(self) -> None:
        from accounts.notices.channels import Inbox, register
        from accounts.notices.mail import Email

        register(Inbox(), Email())
