"""The address that Discord calls, and the pages that connect a person, a channel and the bot."""

import msgspec
from allauth.account.decorators import reauthentication_required
from allauth.socialaccount.adapter import get_adapter
from allauth.socialaccount.helpers import complete_social_login
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_POST

from accounts.current_user import caller
from accounts.notices.views import webhook_detail
from accounts.signup import gate
from combat.access import seat_at
from combat.discord import logins
from combat.discord.bot.router import answer
from combat.discord.interactions import COMMAND, DIALOG, PING, PRESS, DiscordUser, Interaction, is_from_discord
from combat.discord.relay import encounter_feed
from combat.discord.setup import register_and_check, see_setup
from core.errors import refuse


@csrf_exempt  # its signature is its proof
@require_POST
def answer_interaction(request: HttpRequest) -> HttpResponse:
    if not is_from_discord(request):
        return refuse(request, 401, "This request was not signed by Discord in the last few minutes.")
    try:
        interaction = msgspec.json.decode(request.body, type=Interaction)
    except (ValueError, RecursionError) as error:
        return refuse(request, 400, f"This is not an interaction: {error}")
    if interaction.type == PING:
        return JsonResponse({"type": PING})
    if interaction.sender is None or interaction.type not in (COMMAND, PRESS, DIALOG):
        return refuse(request, 400, "This is not a person's command, press or dialog.")
    return JsonResponse(answer(interaction, interaction.sender))


answer_interaction.counts_its_own_writes = True  # type: ignore[attr-defined]


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def link_discord(request: HttpRequest, ticket: str) -> HttpResponse:
    person = logins.holder_of(ticket)
    if request.method != "POST":
        context = {"name": person.username, "way_in": "" if request.user.is_authenticated else gate.way_in(request)}
        return render(request, "combat/discord/link.html", context)
    if not request.user.is_authenticated:
        return sign_up_as(request, person) if "sign_up" in request.POST else redirect_to_login(request.path)
    response: HttpResponse = connect_as(request, person)
    return response


@reauthentication_required  # type: ignore[untyped-decorator]
def connect_as(request: HttpRequest, person: DiscordUser) -> HttpResponse:
    """Whoever has that Discord account can sign in from now on, so a borrowed session must not be enough."""
    logins.connect_login(caller(request), person)
    messages.success(request, "Your Discord is connected. Go back to Discord, and type /turn.")
    return redirect("home")


def sign_up_as(request: HttpRequest, person: DiscordUser) -> HttpResponse:
    """As if they had come from Discord login, and so through the site's gate. Without that they need a password."""
    if not settings.DISCORD_APPLICATION:
        return redirect_to_login(request.path, "account_signup")
    provider = get_adapter().get_provider(request, logins.PROVIDER)
    response: HttpResponse = complete_social_login(
        request, provider.sociallogin_from_response(request, logins.profile_from(person))
    )
    return response


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def set_up_discord(request: HttpRequest) -> HttpResponse:
    setup = (register_and_check if request.method == "POST" else see_setup)(request.user)
    return render(request, "combat/discord/setup.html", {"setup": setup})


def encounter_webhook_detail(request: HttpRequest, encounter_id: str) -> HttpResponse:
    seat = seat_at(request.user, encounter_id)
    context = {"encounter": seat.encounter, "has_bot": bool(settings.DISCORD_BOT_TOKEN)}
    return webhook_detail(request, encounter_feed(seat), "combat/discord/webhook.html", context)
