"""What stands around every page's content: its head, the masthead and the site's messages."""

from collections.abc import Iterable

from django.contrib.auth.models import AnonymousUser, User
from django.utils.safestring import SafeString

from accounts.models import profile_of
from accounts.notice_counts import counts_of
from accounts.roles import is_moderator
from core.fragments import draw, render_fragment
from core.site import Site


def draw_page(
    template: str, site: Site, user: User | AnonymousUser, messages: Iterable[object], **values: object
) -> SafeString:
    """`template` is `accounts/page.jinja`, or one that extends it."""
    return render_fragment(
        template,
        site=site,
        site_head=draw("core/head.html", logo=site.small_logo, accent=site.accent),
        masthead=draw_masthead(site, user),
        user_id=user.pk or "",
        is_away=user.is_authenticated and profile_of(user).away,
        # Looping over none would count as reading them, and clear the cookie of one that another tab is about to show.
        messages=messages or (),
        **values,
    )


def draw_masthead(site: Site, user: User | AnonymousUser) -> SafeString:
    if not user.is_authenticated:
        return draw("accounts/masthead.html", site=site, name="", moderator=False)
    unread = min(counts_of(user).unread, 10)
    return draw("accounts/masthead.html", site=site, name=user.username, moderator=is_moderator(user), unread=unread)
