"""What the site does around every request for whoever is signed in."""

from zoneinfo import ZoneInfo

from django.conf import settings
from django.contrib.auth.middleware import get_user
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from accounts.models import profile_of
from core.middleware import Middleware


class LocalTime(Middleware):
    """Show times in the reader's own zone."""

    def __call__(self, request: HttpRequest) -> HttpResponse:
        zone = settings.TIME_ZONE
        if settings.SESSION_COOKIE_NAME in request.COOKIES:
            # They are loaded now anyway, and Django's lazy stand-in would slow each later use.
            request.user = get_user(request)
            zone = profile_of(request.user).time_zone
        timezone.activate(ZoneInfo(zone))
        return self.get_response(request)
