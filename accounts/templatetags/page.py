"""How `base.html` hands its blocks to the page that stands around them."""

from django.contrib.auth.models import AnonymousUser
from django.template import Context, Library
from django.utils.safestring import SafeString

from accounts.notice_counts import counts_of
from accounts.page import draw_page

register = Library()


@register.simple_block_tag
def capture(content: SafeString) -> SafeString:
    return content


@register.simple_tag(takes_context=True)
def page(context: Context, **parts: SafeString) -> SafeString:
    """Error pages are drawn with no user, since the database may be what failed."""
    user = context.get("user") or AnonymousUser()
    return draw_page("accounts/page.jinja", context["site"], user, context.get("messages") or (), **parts)


@register.simple_tag(takes_context=True)
def fights_waiting(context: Context) -> str:
    """For the start of a tab's title."""
    waiting = counts_of(context.get("user")).waiting
    return f"({waiting}) " if waiting else ""
