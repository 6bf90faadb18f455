"""A post's own page, and the preview of prose."""

from contextlib import suppress

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from accounts.drafts.forms import posting_drafts
from accounts.drafts.store import give_back
from accounts.models import profile_of
from accounts.roles import is_moderator
from accounts.speech_colours import chosen_colour
from combat.access import Seat, seat_at
from combat.forum import status_cards
from combat.forum.addresses import address_of
from combat.forum.copied_posts import post_block
from combat.forum.flavours import asked_flavour, flavour_for
from combat.forum.forms import PostForm, PreviewForm
from combat.forum.quotes import quote_post
from combat.forum.views.card_buttons import act_on_cards, way_back
from combat.forum.whole_posts import PostWriter, whole_post
from combat.ledger import Seq
from combat.prose import checked_prose
from combat.services import prose_edits, reports
from combat.views.posts import draw_post
from combat.views.reports import account_of
from combat.views.shared import private
from combat.visibility.log import SeenPost
from combat.visibility.posts import find_open_post, find_post
from core.markup.flavours import Flavour
from core.refusals import form_for, render_form, show_refusal
from rules.parsing import parse
from rules.problems import Refusal


def act_on_post(request: HttpRequest, seat: Seat, post: SeenPost, form: PostForm) -> str:
    """What was done, in words."""
    typed = form.cleaned_data
    seq = parse(typed["seq"], Seq, "seq")
    match typed["do"]:
        case "edit":
            with posting_drafts(request, stays=True):
                prose_edits.edit_prose(seat, seq, prose_edits.Typed(typed["text"]))
            return "The prose is saved."
        case "report":
            complaint = parse({"reason": typed["reason"]}, reports.Complaint)
            with posting_drafts(request):
                reports.report_prose(seat, seq, complaint)
            return "The moderators have your report."
        case "remove":
            reports.remove_prose(seat, seq)
            return "The prose is removed, with its history."
    return act_on_cards(request, seat, post.id)


def add_quote(seat: Seat, post: SeenPost) -> HttpResponse:
    seat.require_member()
    box = seat.encounter.get_absolute_url()
    give_back(seat.person, box, quote_post(seat, post.id, profile_of(seat.person).markup))
    return redirect(f"{box}#turn")


def for_the_forum(request: HttpRequest, seat: Seat, post: SeenPost) -> dict[str, object]:
    flavour, whole = flavour_for(request), None
    with suppress(Refusal):  # it was all undone
        whole = whole_post(seat, post.id, asked_flavour(request))
    made = status_cards.list_cards(seat, flavour, post.id) if seat.member else []
    return {
        "flavour": flavour,
        "flavours": Flavour.choices,
        "forum_block": post_block(seat, post.id, flavour),
        "whole": whole,
        "prose": PostWriter(seat, post).prose(flavour),
        "check": address_of("check_rolls", post.id) if post.has_dice else "",
        "cards": made,
        "pictured_now": any(card.time == post.last.time for card in made),
    }


@require_http_methods(["GET", "HEAD", "POST"])
@private
def show_post(request: HttpRequest, encounter_id: str, post_id: str) -> HttpResponse:
    seat = seat_at(request.user, encounter_id)
    post = find_post(seat.encounter, seat.viewer, post_id)
    form = form_for(request, PostForm)
    if form.is_valid():
        with show_refusal(request, form):
            if form.cleaned_data["do"] == "quote":
                return add_quote(seat, post)
            messages.success(request, act_on_post(request, seat, post, form))
            return redirect(way_back(request))
    context = {
        "encounter": seat.encounter,
        "seat": seat,
        "post": post,
        "drawn": draw_post(seat.encounter, post),
        "editable": prose_edits.editable(seat, post),
        "history": prose_edits.history_of(seat, post),
        "written": [(step, account_of(step.by)) for step in post.steps if step.text or step.amended == "edited"],
        "moderator": is_moderator(request.user),
        **({} if post.secret else for_the_forum(request, seat, find_open_post(seat, post.id))),
    }
    return render_form(request, "combat/forum/post.html", form, context)


@require_POST
@login_required
def preview_prose(request: HttpRequest) -> HttpResponse:
    form = form_for(request, PreviewForm)
    if form.is_valid():
        with show_refusal(request, form):
            markup = form.cleaned_data["markup"] or profile_of(request.user).markup
            colour = chosen_colour(request.user, form.cleaned_data["name"])
            html = checked_prose(form.cleaned_data["text"], markup, colour).html
            return HttpResponse(html) if html else render(request, "combat/forum/empty_preview.html")
    return render_form(request, "core/form_errors.html", form)
