"""The filled site as the tours know it, and the times that they have taken."""

from collections import defaultdict
from typing import NamedTuple

from django.contrib.auth.models import User

from characters.models import Book
from combat.models import Encounter, Step
from tests.benchmarks.tour.people import Person


class Request(NamedTuple):
    method: str
    route: str
    about: str


class World:
    """`link_for` may swap a person's connection for another. `label` names the encounter that is being toured."""

    def __init__(self, port, made, link_for=lambda link: link):
        self.port, self.link_for, self.label = port, link_for, ""
        self.values, self.answers, self.scans = made["values"], defaultdict(list), defaultdict(set)
        self.gm = Person(self, "GM", User.objects.get(username=made["gm"]))
        self.player = Person(self, "player", User.objects.get(username=made["player"]))
        self.visitor = Person(self, "visitor")
        self.fights = {label: Fight(self, id) for label, id in made["encounters"].items()}

    def record(self, method, route, note, role, answer):
        about = ", ".join(filter(None, (note, role, self.label)))
        for scan in getattr(answer, "scans", ()):
            self.scans[scan].add((method, route))
        self.answers[Request(method, route, about)].append((answer.took, *getattr(answer, "costs", ())))


class Fight:
    """`hero` is the player's combatant and `foe` an enemy."""

    def __init__(self, world, id):
        self.id, self.page, self.api, self.gm = id, f"/e/{id}/", f"/api/encounters/{id}/", world.gm
        self.encounter = world.gm.user.memberships.get(encounter=id).encounter
        self.game = self.encounter.game
        (self.hero,) = self.encounter.ledger.controls(world.player.user.pk)
        self.cast = {one["id"]: one for one in self.gm.call("GET", self.api).data["combatants"]}
        self.foes = [id for id, one in self.cast.items() if one["side"] != self.cast[self.hero]["side"]]
        self.foe = self.foes[0]

    def step(self, person, do, **fields):
        return person.doing(do).api("POST", self.api + "steps/", do=do, **fields)

    def give_turn_to(self, combatant):
        """Their side is up, and nobody on it has acted."""
        self.step(self.gm, "round", number=2, first=self.cast[combatant]["side"], done=[])


def census():
    counts = (model.objects.count() for model in (User, Book, Encounter, Step))
    return "{:,} users, {:,} books, {:,} encounters, {:,} steps".format(*counts)
