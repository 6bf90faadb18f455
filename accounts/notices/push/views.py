"""What a browser needs to install the site and show its alerts."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_POST, require_safe

from accounts.current_user import caller
from accounts.notices.push.subscriptions import unsubscribe
from core.site import current_site

NAVY = "#1d2b6b"


def _icons() -> dict[int, str]:
    """Addresses, by width."""
    if logo := current_site().logo_url:
        return {512: logo}
    return {width: static(f"accounts/notices/icon-{width}.png") for width in (192, 512)}


@require_safe
@cache_control(public=True, max_age=3600)
def send_manifest(request: HttpRequest) -> HttpResponse:
    site = current_site()
    manifest = {
        "id": "/",
        "name": site.name,
        "start_url": "/",
        "scope": "/",
        "display": "standalone",
        "theme_color": site.accent or NAVY,
        "background_color": NAVY,
        "icons": [{"src": src, "sizes": f"{width}x{width}", "type": "image/png"} for width, src in _icons().items()],
    }
    return JsonResponse(manifest, content_type="application/manifest+json")


@require_safe
def send_home_screen_icon(request: HttpRequest) -> HttpResponse:
    """Safari asks for this address by itself."""
    return redirect(next(iter(_icons().values())))


@require_safe
@cache_control(no_cache=True)
def send_service_worker(request: HttpRequest) -> HttpResponse:
    """It is no static file, because it looks after only the addresses below its own, and that must never change."""
    script = render_to_string("accounts/notices/service_worker.js", {"icon": next(iter(_icons().values()))})
    return HttpResponse(script, content_type="text/javascript")


@login_required
@require_POST
def stop_alerts(request: HttpRequest) -> HttpResponse:
    unsubscribe(caller(request))
    messages.success(request, "Alerts are off on all your devices.")
    return redirect("notice_settings")
