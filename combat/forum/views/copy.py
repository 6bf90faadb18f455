"""The text behind the Copy and Quote buttons."""

from urllib.parse import quote

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_safe

from accounts.models import profile_of
from combat.access import seat_at
from combat.forum import quotes
from combat.forum.copied_posts import post_block, status_block
from combat.forum.flavours import asked_flavour, flavour_for, wants_prose
from combat.forum.views.shared import as_text
from combat.forum.whole_posts import CopiedPost, last_post_of, whole_post
from combat.views.shared import private


def as_copy(copied: CopiedPost) -> HttpResponse:
    """static/core/prose.js shows what these headers say, once the text is on the clipboard."""
    response = as_text(copied.text)
    for header, value in (("Copy-Warning", copied.warning), ("Forum-Thread", copied.thread)):
        if value:
            response[header] = quote(value, safe=" ,:/")
    return response


@require_safe
@private
def copy_post(request: HttpRequest, encounter_id: str, post_id: str) -> HttpResponse:
    seat = seat_at(request.user, encounter_id)
    if wants_prose(request):
        return as_copy(whole_post(seat, post_id, asked_flavour(request)))
    return as_text(post_block(seat, post_id, flavour_for(request)))


@require_safe
@private
def copy_last_post(request: HttpRequest, encounter_id: str, combatant: str) -> HttpResponse:
    seat = seat_at(request.user, encounter_id)
    return as_copy(whole_post(seat, last_post_of(seat, combatant), asked_flavour(request)))


@require_safe
@private
def find_last_post(request: HttpRequest, encounter_id: str, combatant: str) -> HttpResponse:
    """With scripts off, the text is selected by hand on the post's own page."""
    post_id = last_post_of(seat_at(request.user, encounter_id), combatant)
    return redirect(f"{reverse('post', args=[encounter_id, post_id])}#copy")


@require_safe
@private
def copy_status(request: HttpRequest, encounter_id: str) -> HttpResponse:
    return as_text(status_block(seat_at(request.user, encounter_id), request.GET.get("post", ""), flavour_for(request)))


@require_safe
@private
def quote_post(request: HttpRequest, encounter_id: str, post_id: str) -> HttpResponse:
    return as_text(quotes.quote_post(seat_at(request.user, encounter_id), post_id, profile_of(request.user).markup))
