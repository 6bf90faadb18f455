"""Notices about a book's way through the approval queue."""

from django.conf import settings
from django.urls import reverse

from accounts.notices.delivery import notify, withdraw
from accounts.notices.desk_webhook import tell_desk
from accounts.notices.kinds import Kind
from accounts.notices.models import Notice
from accounts.roles import moderators
from characters.models import Book, Revision, Status
from core.markup.escape import MARKDOWN, bold, link


def _queue_topic(book: Book) -> str:
    return f"submitted/{book.id}"


def _sent_back_topic(book: Book) -> str:
    return f"sent-back/{book.id}"


def tell_submitted(book: Book, revision: Revision) -> None:
    withdraw(_sent_back_topic(book), [book.owner_id])
    address, player = reverse("review_book", args=[book.id, revision.number]), book.owner.username
    text = f"{revision.name} has been submitted for approval."
    notify(moderators().exclude(pk=book.owner_id), text, address, topic=_queue_topic(book), kind=Kind.MODERATION)
    name = link(revision.name, settings.SITE_URL + address, MARKDOWN)
    tell_desk(f"{bold(player, MARKDOWN)} has submitted {name} ({revision.game.name}) for approval.")


def tell_out_of_queue(book: Book) -> None:
    withdraw(_queue_topic(book), moderators().values_list("pk", flat=True))


def tell_verdict(book: Book, revision: Revision) -> None:
    tell_out_of_queue(book)
    if revision.moderator_id == book.owner_id:
        return
    if revision.status == Status.APPROVED:
        text = f"{revision.name} is approved and ready to play."
        notify([book.owner_id], text, book.get_absolute_url(), kind=Kind.CHARACTER)
    else:
        address = f"{book.get_absolute_url()}?show={revision.number}"
        text = f"{revision.name} was sent back with comments."
        notify([book.owner_id], text, address, topic=_sent_back_topic(book), kind=Kind.CHARACTER)


def forget_book(instance: Book, **_: object) -> None:
    """A deleted book's notices would lead nowhere."""
    Notice.objects.filter(address__startswith=instance.get_absolute_url()).delete()
