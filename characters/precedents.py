"""House precedents: what this site's moderators have ruled before."""

from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from msgspec import Struct

from accounts.roles import require_moderator
from characters.models import Precedent
from rules.limits import Description, Name
from rules.problems import Refusal
from rules.registry import games
from rules.system import Game

# Beside a builder or a review. Their own page lists them all.
MOST_SHOWN = 20


class Ruling(Struct, forbid_unknown_fields=True):
    """`family` is a game's family of editions, or "" for every game."""

    title: Name
    text: Description = ""
    family: Name = ""


def families() -> dict[str, str]:
    """Each family of editions, named by the words that its editions' names share."""
    names: dict[str, list[str]] = {}
    for game in games().values():
        words = game.name.split()
        names[game.family] = [word for word in names.get(game.family, words) if word in words]
    return {family: " ".join(words) or family for family, words in names.items()}


def all_precedents() -> QuerySet[Precedent]:
    return Precedent.objects.order_by("-id")


def precedents_for(game: Game) -> QuerySet[Precedent]:
    return all_precedents().filter(family__in=["", game.family])[:MOST_SHOWN]


def record(moderator: User, ruling: Ruling, precedent_id: int | None = None) -> Precedent:
    require_moderator(moderator)
    precedent = Precedent() if precedent_id is None else get_object_or_404(Precedent, id=precedent_id)
    if not ruling.title.strip():
        raise Refusal("Give the precedent a title.", "title")
    if ruling.family and ruling.family not in families():
        raise Refusal(f"The game must be one of {', '.join(families())}, or empty for all of them.", "family")
    precedent.title, precedent.text, precedent.family = ruling.title.strip(), ruling.text.strip(), ruling.family
    precedent.author = moderator
    precedent.save()
    return precedent


def strike(moderator: User, precedent_id: int) -> None:
    require_moderator(moderator)
    get_object_or_404(Precedent, id=precedent_id).delete()
