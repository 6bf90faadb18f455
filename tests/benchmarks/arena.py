"""A Turnpost site with long fights in it, and the people who play them."""

import ast
import subprocess
from contextlib import contextmanager
from pathlib import Path

from rules import engine
from rules.common.state import GM
from tests.benchmarks.checkouts import python_of
from tests.benchmarks.visitor import Visitor, story
from tests.config.conftest import Site

PARTY = ("Tamsin Tallow", "Brother Anvil", "Vesper Quill", "Old Marrow")


def sign_in(user):
    """A session and a token. This and `stage_fight` run inside the site's own shell."""
    from django.test import Client

    from accounts.tokens import make_token

    client = Client()
    client.force_login(user)
    return client.cookies["sessionid"].value, make_token(user)


def stage_fight(posts):
    """Four characters against a boss and three others. Every post is a real turn, with 1,500 characters of prose."""
    from django.contrib.auth.models import User

    from accounts.roles import appoint
    from combat.models import Encounter
    from combat.scenes import scene_of
    from config.demo.scripts import Production

    gm, *players = (User.objects.create_user(f"{name}-{posts}") for name in ("gm", "one", "two", "three", "four"))
    appoint(gm)
    play = Production(gm, gm, f"A fight of {posts} posts", "command-1.4")
    for player, name in zip(players, PARTY, strict=True):
        play.cast(player, name)
    play.add("The Last Tuesday")
    play.add("Hollow Duellist")
    play.add("Bramble Hound", 2)
    play.step("", "start_fight")
    while play.encounter.posts.filter(story=True).count() < posts:
        encounter = Encounter.objects.get(id=play.encounter.id)
        for place in engine.show(play.game, scene_of(encounter), GM).places:
            hp = place.card.pools[0]
            if hp.value < hp.maximum / 4:
                play.step("", "adjust", place.name, hp=hp.maximum, reason="A second wind")
        for name in play.ids:
            play.turn(name, story())
    return play.encounter.id, sign_in(gm), {play.ids[name]: sign_in(player) for name, player in play.players.items()}


def in_shell(site, module, call):
    code = f"import django.db, {module} as module\nwith django.db.transaction.atomic(): print(repr(module.{call}))"
    command, checkout = [*site.manage, "shell", "-v0", "-c", code], Path(site.manage[1]).parent
    return ast.literal_eval(subprocess.check_output(command, cwd=checkout, env=site.environment, text=True))


class Fight:
    def __init__(self, site, id, gm, players):
        self.page, self.api = f"/e/{id}/", f"/api/encounters/{id}/"
        self.gm = Visitor(site.port, *gm)
        self.players = {actor: Visitor(site.port, *keys) for actor, keys in players.items()}

    def next_up(self):
        """Who is to act, and the person who runs them. The GM heals the wounded first, so that the fight goes on."""
        seen = self.gm.call("GET", self.api).data
        for one in seen["combatants"]:
            if one["pools"]["hp"] < one["maximums"]["hp"] / 4:
                self.step(self.gm, do="adjust", targets=[one["id"]], hp=one["maximums"]["hp"], reason="A second wind")
        actor = self.gm.call("GET", self.api).data["waiting_on"][0]
        return actor, self.players.get(actor, self.gm)

    def step(self, person, **step):
        return person.call("POST", self.api + "steps/", step)

    def take(self, person, actor, kinds):
        """The first open option of one of these kinds. False if the actor's turn is over."""
        offers = person.call("GET", f"{self.api}options/?actor={actor}").data["results"]
        steps = [offer["step"] for offer in offers if not offer["reason"]]
        if step := next((step for kind in kinds for step in steps if step["do"] == kind), None):
            self.step(person, **step)
        return actor in person.call("GET", self.api).data["waiting_on"]


def ending_form(page, text):
    """What the browser sends on End turn."""
    buttons = page.select("button[name=step]")
    button = next(button for button in buttons if '{"do":"end_turn"' in button["value"])
    hidden = {name: page.select_one(f"input[name={name}]")["value"] for name in ("since", "nonce")}
    return {**hidden, "step": button["value"], "text": text}


@contextmanager
def new_site(folder, checkout=None):
    site = Site(folder / "turnpost", TURNPOST_RATE_LIMITS="off")
    if checkout:
        site.manage = [python_of(checkout), str(checkout / "manage.py")]
    site.run("migrate")
    try:
        yield site
    finally:
        site.kill()
