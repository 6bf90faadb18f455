from django.apps import AppConfig


class NoticesConfig(AppConfig):
    name = "accounts.notices"

    def ready(self) -> None:
        from allauth.account.signals import password_changed, password_reset, password_set
        from django.contrib.auth.signals import user_logged_out

        from accounts.notices.channels import Inbox, register
        from accounts.notices.mail import Email
        from accounts.notices.push.channel import Push
        from accounts.notices.push.subscriptions import forget_browser, forget_other_browsers

        register(Inbox(), Push(), Email())
        user_logged_out.connect(forget_browser)
        for signal in (password_changed, password_reset, password_set):
            signal.connect(forget_other_browsers)
