"""Status cards: making and revoking their addresses, and the picture at each."""

from datetime import datetime
from functools import lru_cache

from django.db.models import OuterRef, QuerySet, Subquery
from django.http import Http404
from django.shortcuts import get_object_or_404
from msgspec import Struct

from combat.access import Seat
from combat.forum.addresses import address_of
from combat.forum.card_image import paint_card
from combat.forum.models import StatusCard
from combat.ledger import read_ledger
from combat.models import Encounter, Step
from combat.scenes import scene_at
from combat.visibility.board import portraits_on, see_board
from combat.visibility.posts import find_open_post, latest_open_post
from core.markup.escape import MARKDOWN
from rules.common.state import SPECTATOR
from rules.limits import Name
from rules.problems import Forbidden, Refusal

PAGE = 50
# What the clock read at the step that a card shows.
READING = Subquery(Step.objects.filter(encounter=OuterRef("post__encounter"), seq=OuterRef("seq")).values("time"))
SHOWN = ("post__encounter", "post__encounter__title", "post__encounter__ledger_text", "seq", READING)


class AskedCard(Struct, forbid_unknown_fields=True):
    """With no `post`, the latest that all players see."""

    post: Name = ""


class SeenCard(Struct):
    """`embed` is what to paste, in the reader's flavour."""

    id: str
    post: str
    time: datetime
    maker: str
    url: str
    embed: str
    revocable: bool


class SeenCards(Struct):
    results: list[SeenCard]


def cards_at(seat: Seat) -> QuerySet[StatusCard]:
    seat.require_member()
    return StatusCard.objects.filter(post__encounter=seat.encounter).select_related("maker").order_by("-seq", "id")


def may_revoke(seat: Seat, card: StatusCard) -> bool:
    return seat.gm or card.maker_id == seat.person.pk


def see_card(seat: Seat, card: StatusCard, flavour: str) -> SeenCard:
    url = address_of("card", card.id)
    embed = url if flavour == MARKDOWN else f"[img]{url}[/img]"
    maker = card.maker.username if card.maker else ""
    time = seat.encounter.steps.only("encounter", "seq", "time").get(seq=card.seq).moment
    return SeenCard(card.id, card.post_id, time, maker, url, embed, may_revoke(seat, card))


def list_cards(seat: Seat, flavour: str, post_id: str = "") -> list[SeenCard]:
    """The newest. Older ones are found by their posts."""
    cards = cards_at(seat).filter(post=post_id) if post_id else cards_at(seat)
    return [see_card(seat, card, flavour) for card in cards[:PAGE]]


def make_card(seat: Seat, asked: AskedCard) -> StatusCard:
    """Asking twice gives the same card."""
    seat.require_member()
    if not (post_id := asked.post or latest_open_post(seat.encounter)):
        raise Refusal("Nothing has happened yet, so there is no board to show.")
    post = find_open_post(seat, post_id)
    return StatusCard.objects.get_or_create(post_id=post.id, seq=post.last.seq, maker=seat.person)[0]


def revoke_card(seat: Seat, card_id: str) -> None:
    card = get_object_or_404(cards_at(seat), id=card_id)
    if not may_revoke(seat, card):
        raise Forbidden("Only its maker or a GM can take a card down.")
    card.delete()


def revoke_all_cards(seat: Seat) -> None:
    seat.require_gm()
    cards_at(seat).delete()


def subject_of(card_id: str) -> tuple[str, str, int, datetime]:
    """All that the picture depends on. It is read for every request, so that a revoked card stops at once."""
    for encounter_id, title, ledger, seq, reading in StatusCard.objects.filter(id=card_id).values_list(*SHOWN):
        return encounter_id, title, seq, read_ledger(ledger).moment_of(seq, reading)
    raise Http404


@lru_cache(maxsize=100)
def picture_of(encounter_id: str, title: str, seq: int, time: datetime) -> bytes:
    """A step's state never changes, so this is never stale."""
    encounter = Encounter.objects.get(id=encounter_id)
    game, scene = encounter.game, scene_at(encounter, seq)
    board = see_board(encounter, scene, SPECTATOR).board
    return paint_card(title, game.name, board, portraits_on(board, game, scene), time)
