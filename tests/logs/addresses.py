"""Routes, filled in with the ids of a stocked site."""

from itertools import product

from accounts.models import Token
from characters.house_rules.models import HouseDraft, HouseVersion
from characters.models import Book, Enemy, Precedent, Revision
from combat.forum.models import FreeRoll, StatusCard
from combat.gm.models import SavedSetUp
from combat.models import Encounter, Post, Report
from combat.scenes import scene_of
from rules.registry import games
from tests.routes import PARAMETER


def ids(rows, field="pk"):
    return list(rows.order_by(field).values_list(field, flat=True).distinct())


def ids_in(encounter):
    return {
        "encounter_id": [encounter.id],
        "invite": [encounter.invite],
        "combatant": list(scene_of(encounter).state.combatants),
        "post_id": ids(encounter.posts),
        "seq": ids(encounter.steps, "seq"),
        "rehearsal_id": ids(encounter.rehearsals),
        "card_id": ids(StatusCard.objects.filter(post__encounter=encounter)),
        "name": ids(encounter.members, "user__username"),
    }


def ids_for(route):
    """Sets of parameters' values. Any values of one set go together."""
    if "encounter_id" in route:
        return [ids_in(encounter) for encounter in Encounter.objects.order_by("id")]
    if "book_id" in route or route.startswith("/books/"):
        return [
            {"book_id": [id], "draft_id": [id], "number": ids(Revision.objects.filter(book=id), "number")}
            for id in ids(Book.objects)
        ]
    return [
        {
            "enemy_id": ids(Enemy.objects),
            "draft_id": ids(Enemy.objects),
            "post_id": ids(Post.objects.filter(rolls=True, audience=None)),
            "card_id": ids(StatusCard.objects),
            "roll_id": ids(FreeRoll.objects),
            "report_id": ids(Report.objects),
            "precedent_id": ids(Precedent.objects),
            "house_id": ids(HouseVersion.objects) or ["none"],
            "house_draft_id": ids(HouseDraft.objects) or ["none"],
            "set_up_id": ids(SavedSetUp.objects) or ["command~the-glass-seraph"],
            "token_id": ids(Token.objects),
            "name": ["demo-friend"],
            "ruleset": list(games()),
            "other": ["command-1.0"],
            "topic": ["dice"],
        }
    ]


def addresses(route):
    """A parameter that names nothing stored, such as a signed ticket, gets a made-up value."""
    names, template = PARAMETER.findall(route), PARAMETER.sub("{}", route)
    found = (product(*(known.get(name, ["1"]) for name in names)) for known in ids_for(route))
    return list(dict.fromkeys(template.format(*values) for each in found for values in each))
