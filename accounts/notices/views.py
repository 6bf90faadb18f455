"""The pages for notices, unsubscribing and webhooks."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_safe

from accounts.current_user import caller
from accounts.models import profile_of
from accounts.notices import inbox, unsubscribe, webhooks
from accounts.notices.channels import offered_channels
from accounts.notices.choices import change_settings
from accounts.notices.desk_webhook import desk_feed
from accounts.notices.forms import NoticeSettingsForm, WebhookForm
from core.refusals import form_for, render_form, show_refusal


@login_required
@require_safe
@never_cache
def read_notices(request: HttpRequest) -> HttpResponse:
    page = inbox.read_page(caller(request), request.GET.get("page"))
    return render(request, "accounts/notices/list.html", {"page": page})


@login_required
def edit_notice_settings(request: HttpRequest) -> HttpResponse:
    user = caller(request)
    form = form_for(request, NoticeSettingsForm, user=user)
    if form.is_valid():
        with show_refusal(request, form):
            change_settings(user, form.changes())
            messages.success(request, "Your choices are saved.")
            return redirect("notice_settings")
    unreached = [channel for channel in offered_channels() if channel.route and not channel.reachable([user.pk])]
    context = {
        "unreached": unreached,
        "time_zone": profile_of(user).time_zone,
        "devices": user.push_subscriptions.count(),
    }
    return render_form(request, "accounts/notices/settings.html", form, context)


@csrf_exempt  # a mail program posts here by itself, and the ticket is its proof
@require_http_methods(["GET", "HEAD", "POST"])
def stop_email(request: HttpRequest, ticket: str) -> HttpResponse:
    """A GET only asks, since mail scanners follow links."""
    user = unsubscribe.subscriber(ticket)
    if request.method == "POST":
        unsubscribe.unsubscribe(user)
    context = {"name": user.username, "subscribed": profile_of(user).email_notices}
    return render(request, "accounts/notices/unsubscribe.html", context)


@login_required
def desk_webhook_detail(request: HttpRequest) -> HttpResponse:
    return webhook_detail(request, desk_feed(request.user), "accounts/notices/desk_webhook.html", {})


def webhook_detail(request: HttpRequest, feed: webhooks.Feed, template: str, context: dict[str, Any]) -> HttpResponse:
    """The page for any feed."""
    if "disconnect" in request.POST:
        webhooks.disconnect(feed)
        messages.success(request, "Nothing more will be sent to that channel.")
        return redirect(request.path)
    form = form_for(request, WebhookForm)
    if form.is_valid():
        with show_refusal(request, form):
            webhooks.connect(feed, webhooks.Connection(**form.cleaned_data))
            messages.success(request, "Connected. A first message is on its way to the channel.")
            return redirect(request.path)
    return render_form(request, template, form, {**context, "webhook": webhooks.see_webhook(feed)})
