"""Each drawing of a private menu is stored, so that a press is read against what its person was really shown."""

from datetime import timedelta
from typing import Any

import msgspec
from allauth.socialaccount.models import SocialAccount
from django.db.models import Q
from django.utils import timezone
from msgspec import Struct

from combat.discord.models import StoredScreen
from core.transactions import queued_transaction
from rules.problems import Forbidden, Refusal
from rules.storage import dump

KEPT_FOR = timedelta(days=14)
MOST_KEPT = 200

Step = dict[str, Any]


class Form(Struct, frozen=True, omit_defaults=True):
    """An option that is being filled in. Its questions go by their place in the option."""

    option: str
    step: Step
    names: list[str]
    answers: list[tuple[str, ...]]
    answered: frozenset[int] = frozenset()
    # The question that is shown out of its order, because its person asked to change it.
    changing: int | None = None


class Squad(Struct, frozen=True):
    """Each move is a step, and whether its targets are spread."""

    actors: list[str]
    moves: list[tuple[Step, bool]]


class Screen(Struct, frozen=True, omit_defaults=True):
    """`view` names what draws it. `since` and `nonce` are those of the menu that it was reached from."""

    view: str
    encounter: str = ""
    actor: str = ""
    since: int = 0
    nonce: str = ""
    page: int = 0
    form: Form | None = None
    squads: list[Squad] = []
    # The version of the draft that its dialog began with.
    draft: str = ""
    # A command that waits to be told its encounter, and the text that came with it.
    command: str = ""
    text: str = ""


def store_screen(login: SocialAccount, screen: Screen) -> str:
    """Its id."""
    surplus = StoredScreen.objects.filter(login=login).order_by("-created").values("id")[MOST_KEPT:]
    with queued_transaction():
        StoredScreen.objects.filter(Q(id__in=surplus) | Q(created__lt=timezone.now() - KEPT_FOR)).delete()
        return StoredScreen.objects.create(login=login, state=dump(screen)).id


def find_screen(login: SocialAccount, id: str) -> Screen:
    stored = StoredScreen.objects.filter(id=id).first()
    if stored is None:
        raise Refusal("That menu is too old, so nothing was done. Type /turn for a new one.")
    if stored.login_id != login.pk:
        raise Forbidden("That menu is someone else's, so nothing was done. Type /turn for your own.")
    return msgspec.json.decode(stored.state, type=Screen)
