from django.apps import AppConfig


class DiscordConfig(AppConfig):
    name = "combat.discord"
    # django-allauth's provider has the label `discord`.
    label = "combat_discord"

    def ready(self) -> None:
        from accounts.notices.channels import register
        from combat.automation.notices.signals import finding_news
        from combat.discord.channels import DirectMessage, Ping
        from combat.discord.relay import find_dispatch, retract_prose
        from combat.signals import prose_removed

        register(Ping(), DirectMessage())
        finding_news.connect(find_dispatch)
        prose_removed.connect(retract_prose)
