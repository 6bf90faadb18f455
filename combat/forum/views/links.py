"""What anyone with a link can open: a post's rolls, a free roll and a status card."""

import hashlib

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import get_conditional_response
from django.views.decorators.http import require_safe

from accounts.models import profile_of
from combat.forum import status_cards
from combat.forum.free_rolls import check_roll
from combat.forum.roll_links import rolls_of


@require_safe
def check_rolls(request: HttpRequest, post_id: str) -> HttpResponse:
    return render(request, "combat/forum/check.html", {"rolls": rolls_of(post_id).results})


@require_safe
def show_roll(request: HttpRequest, roll_id: str) -> HttpResponse:
    return render(request, "combat/forum/roll.html", {"seen": check_roll(roll_id, profile_of(request.user).flavour)})


@require_safe
def send_card(request: HttpRequest, card_id: str) -> HttpResponse:
    subject = status_cards.subject_of(card_id)
    tag = f'"{hashlib.blake2b(repr(subject).encode(), digest_size=8).hexdigest()}"'
    response = get_conditional_response(request, etag=tag) or HttpResponse(
        status_cards.picture_of(*subject), content_type="image/png"
    )
    response["ETag"] = tag
    # Short, so that revoking a card takes effect; after that, asking again costs one query and no picture.
    response["Cache-Control"] = "public, max-age=60"
    response["X-Robots-Tag"] = "noindex"
    return response
