"""What a site says that no later version may change: numbers, dice and prose, but not the wording around them."""

import re

from characters.models import Book
from combat.models import Encounter
from tests.logs.stock import Caller

STEP = ("seq", "post", "by", "actor", "name", "do", "source", "link", "text", "amended", "undone", "secret")
COMBATANT = ("id", "name", "side", "hidden", "down", "portrait", "pools", "conditions", "cooldown")


def facts_of_step(step):
    dice = [die[:3] for line in step["lines"] for die in line.get("dice", [])]
    words = " ".join(f"{line['text']} {line.get('sum', '')}" for line in step["lines"])
    return [*(step[name] for name in STEP), dice, sorted(set(map(int, re.findall(r"\d+", words))))]


def facts_of_encounter(reader, path):
    seen, log = reader("get", path), reader("get", path + "steps/")
    assert log["next"] is None
    return [
        [seen[name] for name in ("title", "ruleset", "seq", "round", "waiting_on")],
        *([one.get(name) for name in COMBATANT] for one in seen["combatants"]),
        *map(facts_of_step, log["results"]),
    ]


def facts_of_book(owner, path):
    book = owner("get", path)
    return [
        [book[name] for name in ("name", "ruleset", "portrait", "approved", "waiting")],
        *([one["revision"], one["status"]] for one in book["revisions"]),
        *([one["author"], one["text"]] for one in book["comments"]),
    ]


def facts_of_site():
    """Each encounter as its GM and as a player read it, and each book as its owner does."""
    callers = {f"demo-{role}": Caller(role) for role in ("gm", "player", "friend", "moderator")}
    facts = {}
    for name in ("demo-gm", "demo-player"):
        for encounter in Encounter.objects.filter(members__user__username=name).order_by("id"):
            facts[f"{encounter.id} for {name}"] = facts_of_encounter(callers[name], f"encounters/{encounter.id}/")
    for book in Book.objects.order_by("id"):
        facts[book.id] = facts_of_book(callers[book.owner.username], f"books/{book.id}/")
    return facts
