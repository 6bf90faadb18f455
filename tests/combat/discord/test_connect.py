"""Connecting a person, a channel and the bot itself."""

from datetime import timedelta

import pytest
from allauth.socialaccount.models import SocialAccount
from django.contrib.auth.models import User

from combat.discord import logins
from core.site import save_site
from tests.accounts.discord_login import local_discord_login
from tests.accounts.notices.discord import BOT_TOKEN
from tests.combat.discord.players import Player
from tests.combat.tables import text_of
from tests.community.scenes import continued
from tests.factories import EncounterFactory, ModeratorFactory


@pytest.fixture
def stranger(bot, settings):
    person = Player().command("turn")
    person.path = person.link().removeprefix(settings.SITE_URL)
    return person


def test_someone_unknown_connects_their_account_by_a_private_link(table, stranger, client_for):
    assert stranger.message["flags"] & 64
    visitor = client_for(None)
    assert visitor.post(stranger.path).url.startswith("/accounts/login/?next=/discord/link/")
    table.ash.user.set_password("a long lantern")
    table.ash.user.save()
    browser = client_for(table.ash.user)
    assert "Connect dot on Discord to your account here, alder?" in text_of(browser.get(stranger.path).text)
    asks_for_password = browser.post(stranger.path).url
    assert not SocialAccount.objects.exists()
    browser.post(asks_for_password, {"password": "a long lantern"})
    assert "**Ash**" in stranger.command("turn").text
    assert "connected already" in table.bea.browser.post(stranger.path).text


def test_an_old_or_altered_link_connects_nobody(table, stranger, monkeypatch):
    altered = table.ash.browser.post(stranger.path.replace("link/W", "link/X"))
    monkeypatch.setattr(logins, "LINK_LASTS", timedelta(seconds=-1))
    assert all("too old" in answer.text for answer in (altered, table.ash.browser.post(stranger.path)))


@pytest.mark.parametrize(
    ("gate", "reply"), [("open", "no encounter"), ("approved", "waiting"), ("invited", "not know you")]
)
def test_the_link_makes_an_account_where_the_gate_allows(stranger, client_for, monkeypatch, settings, gate, reply):
    save_site(signup=gate)
    settings.DISCORD_APPLICATION = "1"
    with local_discord_login(monkeypatch):
        browser = client_for(None)
        assert ("No, make one" in browser.get(stranger.path).text) == (gate != "invited")
        browser.post(stranger.path, {"sign_up": ""})
        browser.post("/accounts/3rdparty/signup/", {"username": "Dot", "email": ""})
    assert User.objects.exists() == (gate != "invited") and reply in stranger.command("turn").text


def test_one_command_binds_a_thread_and_misses_no_post(table, gm, channel, catch_up):
    gm.channel = {"id": "601", "type": 11, "parent_id": "600"}
    gm.command("bind").send(gm.sent)
    table.ash.step("post", text="At once.")
    catch_up()
    assert channel.requests[1][0] == "/channels/600/webhooks" and channel.requests[-1][0].endswith("thread_id=601")
    assert channel.text.count("will follow") == 1 and "> At once." in channel.text
    EncounterFactory(gm=table.gm.user, title="The Old  Mill")
    gm.channel["id"] = "602"
    assert gm.command("bind").find("The Ford") and "no encounter called" in gm.command("bind", encounter="Moor").text
    gm.command("bind", encounter=" old mill")
    catch_up()
    assert len(channel.webhooks) == 1 and "The Old Mill" in gm.command("board").text


def test_a_channel_goes_on_with_its_campaign(table, gm, ash, channel, catch_up):
    gm.command("bind")
    catch_up()
    assert "goes on in" not in ash.command("board").text
    continued(table, title="The Mill")
    assert "The Ford goes on in a new thread" in ash.command("board").text
    gm.command("bind", encounter="The Mill")
    catch_up()
    assert ash.command("board").text.startswith("**The Mill**")


def test_someone_outside_the_channels_encounter_is_sent_to_the_site(table, gm, catch_up):
    gm.command("bind")
    catch_up()
    invited = Player(table.person("crow").user).command("turn")
    assert "If you have been invited" in invited.text and invited.link() == "http://127.0.0.1:8000/"


def test_binding_again_replaces_a_webhook_that_was_deleted(table, gm, channel, catch_up):
    gm.command("bind")
    catch_up()
    channel.webhooks[:] = [{"id": "5"}]
    gm.command("bind")
    catch_up()
    assert channel.requests[-1][0].startswith("/webhooks/71/")


def test_a_channel_that_the_bot_may_not_use_is_explained(table, gm, channel, catch_up, told):
    channel.bot_answers["POST /channels/N/webhooks"] = 403, {"code": 50013}
    gm.command("bind")
    catch_up()
    assert any("Manage Webhooks" in text for text in told(table.gm))
    assert table.gm.ok("get", "webhook/")["status"] == "none"


def test_a_bound_channel_shows_a_private_board_only_to_members(table, gm, catch_up):
    gm.command("bind")
    catch_up()
    assert "not a member" in Player(table.person("crow").user).command("board").text


def test_setting_up_is_for_moderators_and_says_what_is_missing(db, table, client_for, channel):
    assert table.gm.browser.get("/discord/setup/").status_code == table.gm.api.post("/api/discord/").status_code == 403
    page = client_for(ModeratorFactory()).post("/discord/setup/").text
    assert "TURNPOST_DISCORD_BOT_TOKEN is not set" in page and "/discord/interactions/" in page and not channel.requests


def test_setting_up_registers_the_commands_and_finds_each_fault(bot, api_for, channel, settings):
    settings.SITE_URL, settings.DISCORD_APPLICATION = "https://fights.example.org", "1"
    settings.SOCIALACCOUNT_PROVIDERS = {"discord": {"APP": {"secret": "s3cret"}}}
    api = api_for(ModeratorFactory())
    channel.application |= {"verify_key": "00", "redirect_uris": []}
    setup = api.post("/api/discord/").json()
    faults = ["PUBLIC_KEY is not that", "Endpoint URL is empty", "Redirect is missing", "no server"]
    assert all(fault in problem for fault, problem in zip(faults, setup["problems"], strict=True))
    assert {"turn", "board", "roll", "post", "check", "bind"} <= {command["name"] for command in channel.commands}
    channel.servers = [{"id": "9"}]
    channel.application = {
        "id": "1",
        "interactions_endpoint_url": setup["endpoint"],
        "redirect_uris": [setup["redirect"]],
    }
    assert api.post("/api/discord/").json()["problems"] == [] and "s3cret" not in str(setup)
    settings.DISCORD_BOT_TOKEN = BOT_TOKEN + "x"
    assert "does not accept" in api.post("/api/discord/").json()["problems"][0]


def test_binding_a_healthy_channel_again_sends_the_promised_message_and_no_post_twice(table, gm, channel, catch_up):
    gm.command("bind")
    table.ash.step("post", text="Once.")
    catch_up()
    gm.command("bind")
    catch_up()
    assert (channel.text.count("will follow"), channel.text.count("Once.")) == (2, 1)
