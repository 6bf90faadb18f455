"""A crowd at one encounter of a real server."""

import json
from concurrent.futures import ThreadPoolExecutor
from itertools import groupby
from threading import Barrier
from urllib.parse import urljoin

from django.test import Client
from msgspec.structs import replace

from accounts.tokens import make_token
from combat.access import Seat
from combat.ledger import EVERYONE, stamp
from combat.log import open_log
from combat.models import Encounter
from combat.scenes import scene_of
from combat.timers import HOUR
from tests.characters.factories import BookFactory
from tests.combat.tables import foe, hero
from tests.factories import ModeratorFactory, UserFactory

PLAYERS = 16


def enrol():
    """Run in the site's own shell."""
    people = []
    for user in (ModeratorFactory(password=None), *UserFactory.create_batch(PLAYERS, password=None)):
        browser = Client()
        browser.force_login(user)
        book = BookFactory(owner=user, data=hero(user.username), approved=True)
        people.append({"token": make_token(user), "session": browser.cookies["sessionid"].value, "book": book.id})
    print(json.dumps(people))


def audit(encounter_id):
    """Run in the site's own shell. It fails unless the encounter's row, its ledger, posts and steps agree."""
    encounter = Encounter.objects.get(id=encounter_id)
    steps, ledger, state = list(encounter.steps.order_by("seq")), encounter.ledger, scene_of(encounter).state
    assert (encounter.seq, encounter.state) == (steps[-1].seq, steps[-1].state)
    assert ledger.seqs[EVERYONE] == max(step.seq for step in steps if step.audience is None)
    assert [wait.id for wait in ledger.waiting] == [one.id for one in encounter.game.fights.waiting_on(state)]
    assert dict(encounter.posts.values_list("id", "seq")) == {step.post_id: step.seq for step in steps}
    open_turns = {}
    for actor, own in groupby(sorted(steps, key=lambda step: step.actor), key=lambda step: step.actor):
        if (last := list(own)[-1]).do == "guard":
            open_turns[actor] = [last.post_id]
    assert {actor: list(posts.values()) for actor, posts in ledger.open_posts.items()} == open_turns
    assert {one.id for one in state.present() if one.acting} == set(open_turns)


def wind_back(encounter_id, hours):
    """Run in the site's own shell. The turn began that long ago, and its reminder went at once."""
    then = stamp() - hours * HOUR
    with open_log(Seat(Encounter.objects.get(id=encounter_id), None)) as log:
        log.ledger.waiting = [replace(wait, since=then) for wait in log.ledger.waiting]
        log.ledger.restarted, log.ledger.reminded = then, {wait.id: then for wait in log.ledger.waiting}


class Guest:
    def __init__(self, site, path, token, session, book):
        self.site, self.path, self.token, self.session, self.book = site, path, token, session, book
        self.id = None

    def send(self, method, path, body=None, key=""):
        """The status and the answer. A relative path starts at the encounter."""
        headers = {"Authorization": f"Token {self.token}", "Idempotency-Key": key}
        answer = self.site.request(method, urljoin(self.path, path), json=body, headers=headers)
        return answer.status_code, answer.json() if answer.content else None

    def ok(self, method, path, body=None, key=""):
        status, answer = self.send(method, path, body, key)
        assert status < 300, answer
        return answer

    def step(self, do, key="", **fields):
        return self.ok("POST", "steps/", {"do": do, "actor": self.id, **fields}, key)

    def log(self, after=0):
        steps, address = [], f"steps/?after={after}"
        while address:
            page = self.ok("GET", address)
            steps, address = steps + page["results"], page["next"]
        return steps


class Crowd:
    """A fight that the first `joined` players are in."""

    def __init__(self, site, joined=PLAYERS, order="free"):
        opening = {"title": "The Crush", "settings": {"order": order}}
        made = Guest(site, "", **site.people[0]).ok("POST", "/api/encounters/", opening)
        self.site, self.id, self.url, self.invite = site, made["id"], made["url"], made["invite"]
        self.gm, *self.players = (Guest(site, f"/api/encounters/{self.id}/", **person) for person in site.people)
        for player in self.players[:joined]:
            player.id = player.ok("POST", "combatants/", {"book": player.book, "invite": self.invite})["id"]
        self.orc = self.gm.ok("POST", "combatants/", {"sheet": foe("Orc")})["id"]
        self.gm.step("start_fight")

    def audit(self):
        self.site.python(f"from tests.config.crowd import audit; audit({self.id!r})")


def at_once(act, guests):
    """What `act` gives for each, started together."""
    start = Barrier(len(guests))
    with ThreadPoolExecutor(len(guests)) as pool:
        return list(pool.map(lambda guest: (start.wait(), act(guest))[1], guests))
