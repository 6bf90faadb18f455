"""What the site does around every request for whoever is signed in."""

from zoneinfo import ZoneInfo

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from accounts.models import profile_of
from core.middleware import Middleware


class LocalTime(Middleware):
    """Show times in the reader's own zone."""

    def __call__(self, request: HttpRequest) -> HttpResponse:
        signed_in = settings.SESSION_COOKIE_NAME in request.COOKIES
        timezone.activate(ZoneInfo(profile_of(request.user).time_zone if signed_in else settings.TIME_ZONE))
        return self.get_response(request)
