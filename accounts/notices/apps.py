from django.apps import AppConfig


class NoticesConfig(AppConfig):
    name = "accounts.notices"

    def ready(self) -> None:
        from django.contrib.auth.signals import user_logged_out

        from accounts.notices.channels import Inbox, register
        from accounts.notices.mail import Email
        from accounts.notices.push.channel import Push
        from accounts.notices.push.subscriptions import forget_browser

        register(Inbox(), Push(), Email())
        user_logged_out.connect(forget_browser)
