"""The bar at the top of every page."""

from django.template import Context, Library
from django.utils.safestring import SafeString

from accounts.notice_counts import counts_of
from accounts.roles import is_moderator
from core.fragments import draw

register = Library()


@register.simple_tag(takes_context=True)
def masthead(context: Context) -> SafeString:
    """Error pages are drawn with no user, since the database may be what failed."""
    user, site = context.get("user"), context["site"]
    if user is None or not user.is_authenticated:
        return draw("accounts/masthead.html", site=site, name="", moderator=False)
    unread = min(counts_of(user).unread, 10)
    return draw("accounts/masthead.html", site=site, name=user.username, moderator=is_moderator(user), unread=unread)


@register.simple_tag(takes_context=True)
def fights_waiting(context: Context) -> str:
    """For the start of a tab's title."""
    waiting = counts_of(context.get("user")).waiting
    return f"({waiting}) " if waiting else ""
