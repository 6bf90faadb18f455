"""Setting the bot up: the values to paste, registering its commands, and what is still wrong."""

import re
from collections.abc import Iterator
from urllib.parse import urlencode

from django.conf import settings
from django.contrib.auth.models import AnonymousUser, User
from django.urls import reverse
from msgspec import Struct

from accounts.notices.discord import Snowflake, call_as_bot
from accounts.roles import require_moderator
from combat.discord.bot.commands import definitions
from combat.discord.post_messages import at_site

# The route exists only once Discord login is set up.
CALLBACK = "/accounts/discord/login/callback/"
VIEW_CHANNEL, MANAGE_WEBHOOKS = 1 << 10, 1 << 29


class Variable(Struct):
    """A setting of the site's, whose value is found at `source` in Discord's developer portal."""

    name: str
    source: str
    is_set: bool


class Setup(Struct):
    """`invite` adds the bot to a server. Only once it is `checked` do `problems` include what Discord knows."""

    variables: list[Variable]
    endpoint: str
    redirect: str
    invite: str
    problems: list[str]
    checked: bool = False
    registered: bool = False


class Application(Struct):
    id: Snowflake
    verify_key: str = ""
    interactions_endpoint_url: str | None = None
    redirect_uris: list[str] | None = None


def see_setup(user: User | AnonymousUser) -> Setup:
    """It asks Discord nothing, and shows no secret."""
    require_moderator(user, "set up Discord")
    login = getattr(settings, "SOCIALACCOUNT_PROVIDERS", {}).get("discord", {}).get("APP", {})
    variables = [
        Variable(
            "TURNPOST_DISCORD_CLIENT_ID", "General Information, Application ID", bool(settings.DISCORD_APPLICATION)
        ),
        Variable("TURNPOST_DISCORD_PUBLIC_KEY", "General Information, Public Key", bool(settings.DISCORD_PUBLIC_KEY)),
        Variable("TURNPOST_DISCORD_SECRET", "OAuth2, Client Secret", bool(login.get("secret"))),
        Variable("TURNPOST_DISCORD_BOT_TOKEN", "Bot, Reset Token", bool(settings.DISCORD_BOT_TOKEN)),
    ]
    problems = [f"{each.name} is not set." for each in variables if not each.is_set]
    if not re.fullmatch(r"([0-9a-fA-F]{64})?", settings.DISCORD_PUBLIC_KEY):
        problems.append("TURNPOST_DISCORD_PUBLIC_KEY must be 64 letters and digits. Copy the Public Key again.")
    if not settings.SITE_URL.startswith("https://"):
        problems.append(
            f"Discord needs a public https address, and this site's is {settings.SITE_URL}. Set TURNPOST_URL."
        )
    asked = {
        "client_id": settings.DISCORD_APPLICATION,
        "scope": "bot applications.commands",
        "permissions": VIEW_CHANNEL | MANAGE_WEBHOOKS,
    }
    invite = f"https://discord.com/oauth2/authorize?{urlencode(asked)}" if settings.DISCORD_APPLICATION else ""
    return Setup(variables, at_site(reverse("discord_interactions")), at_site(CALLBACK), invite, problems)


def register_and_check(user: User | AnonymousUser) -> Setup:
    """It may be done any number of times."""
    setup = see_setup(user)
    if not settings.DISCORD_BOT_TOKEN:
        return setup
    setup.checked = True
    answer = call_as_bot("GET", "/applications/@me")
    if (application := answer.read(Application)) is None:
        wrong_token = "Discord does not accept TURNPOST_DISCORD_BOT_TOKEN. Reset the token, and set the new one."
        setup.problems.append(wrong_token if answer.status == 401 else answer.trouble)
        return setup
    setup.problems += compare(application, setup)
    answer = call_as_bot(
        "PUT", f"/applications/{settings.DISCORD_APPLICATION or application.id}/commands", definitions()
    )
    setup.registered = answer.ok
    if not answer.ok:
        setup.problems.append(f"The commands were not registered. {answer.trouble}")
    if call_as_bot("GET", "/users/@me/guilds").read(list[object]) == []:
        setup.problems.append("The bot is in no server yet. Use the link in step 4.")
    return setup


def compare(application: Application, setup: Setup) -> Iterator[str]:
    ours = {"CLIENT_ID": settings.DISCORD_APPLICATION, "PUBLIC_KEY": settings.DISCORD_PUBLIC_KEY.lower()}
    for (name, value), theirs in zip(ours.items(), (application.id, application.verify_key), strict=True):
        if value and theirs and value != theirs:
            yield f"TURNPOST_DISCORD_{name} is not that of the application that the bot token belongs to."
    if (endpoint := application.interactions_endpoint_url) != setup.endpoint:
        yield f"The Interactions Endpoint URL is {endpoint or 'empty'} in Discord. Paste the one in step 3."
    if application.redirect_uris is not None and setup.redirect not in application.redirect_uris:
        yield "The Redirect is missing in Discord, so nobody can sign in with it. Paste the one in step 3."
