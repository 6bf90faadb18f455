"""The approval queue's Discord channel."""

from django.contrib.auth.models import AnonymousUser, User
from django.core.exceptions import PermissionDenied
from django.urls import reverse

from accounts.notices.models import Webhook
from accounts.notices.outbox import disown, queue_message
from accounts.notices.webhooks import Feed
from accounts.roles import is_moderator, moderators
from core.markup.escape import MARKDOWN, escape
from core.site import current_site


def desk_feed(user: User | AnonymousUser) -> Feed:
    if not (user.is_authenticated and is_moderator(user)):
        raise PermissionDenied("Only moderators can connect the desk to Discord.")
    webhook = Webhook(feed="desk", owner=user, page=reverse("desk_webhook"))
    return Feed(
        webhook, f"{escape(current_site().name, MARKDOWN)} will say here when a book is waiting for a moderator."
    )


def tell_desk(markdown: str) -> None:
    webhook = Webhook.objects.filter(feed="desk", stopped=False).select_related("owner").first()
    if webhook is None:
        return
    if webhook.owner and is_moderator(webhook.owner):
        queue_message(webhook.pk, markdown)
    else:
        reason = "The person who connected it is no longer a moderator."
        disown(webhook, "the desk", reason, moderators().values_list("pk", flat=True))
