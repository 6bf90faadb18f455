"""Playing in Discord by signed interactions, and connecting a site to it. Discord's side is a stand-in on loopback."""

import json
from urllib.parse import urlsplit

from allauth.socialaccount.models import SocialAccount

from combat.discord.models import Relay
from tests.accounts.notices.discord import ADDRESS, CHANNEL
from tests.benchmarks.prose import prose
from tests.benchmarks.tour.people import Person, newcomer
from tests.combat.discord.players import Player, signed
from tests.config.conftest import wait_until


class Chatter(Player):
    """A press is timed under the first word of its control's id, which names the action."""

    def __init__(self, world, person):
        SocialAccount.objects.filter(user=person.user).delete()
        super().__init__(person.user)
        self.line = Person(world, person.role)

    def deliver(self, interaction):
        data = interaction["data"]
        self.line.doing(f"/{data['name']}" if "name" in data else data["custom_id"].split(":")[1])
        body, headers = signed(interaction)
        headers["Content-Type"] = "application/json"
        return json.loads(self.line.send("POST", "/discord/interactions/", body, headers).body)


def time_connecting(world):
    gm = world.gm
    gm.api("POST", "/api/discord/")
    gm.post("/discord/setup/", expect=(200,))
    gm.api("PUT", "/api/desk/webhook/", address=ADDRESS)
    gm.post("/desk/discord/", address=ADDRESS)
    gm.api("DELETE", "/api/desk/webhook/")
    person, stranger = newcomer(world), Chatter(world, world.visitor)
    link = urlsplit(stranger.command("turn").link()).path
    person.get(link)
    person.post(link)
    person.post("/accounts/3rdparty/", expect=(200, 302), account=SocialAccount.objects.get(user=person.user).id)


def time_choosing(world):
    """Outside any encounter's channel, a command lists all of someone's encounters."""
    player = Chatter(world, world.player)
    player.channel = {"id": "1", "type": 0}
    player.command("turn").command("board").command("roll", dice="2d6")


def time_fight_in_discord(world, fight):
    gm, player = Chatter(world, world.gm), Chatter(world, world.player)
    gm.command("bind", encounter=fight.id)
    wait_until(lambda: Relay.objects.filter(encounter=fight.id, channel=CHANNEL).exists())
    gm.command("board").command("nudge")
    player.command("board").command("roll", dice="d20").command("post", text=prose(50)).command("check")
    gm.command("undo").press("Undo this step")
    if fight.game.fights.has_turns:
        fight.give_turn_to(fight.hero)
        player.command("turn").press("Whisper").command("turn").press("End turn").write(prose(50))
        fight.give_turn_to(fight.foe)
        gm.command("turn").press("Play someone else").command("batch").press("Accept")
        fight.step(world.gm, "undo", post=True)
    world.gm.api("PUT", fight.api + "webhook/", address=ADDRESS)
    world.gm.post(fight.page + "discord/", address=ADDRESS)
    world.gm.api("DELETE", fight.api + "webhook/")
