"""A post's own page, its blocks for the forum, and the preview of prose."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.drafts.forms import posting_drafts
from accounts.models import profile_of
from accounts.roles import is_moderator
from combat.access import Seat, seat_at
from combat.forum import status_cards
from combat.forum.addresses import address_of
from combat.forum.copied_posts import post_block, status_block
from combat.forum.flavours import flavour_for
from combat.forum.forms import PostForm, PreviewForm
from combat.forum.views.card_buttons import act_on_cards, way_back
from combat.forum.wording import line_break
from combat.ledger import Seq
from combat.prose import prose_lines, render_prose
from combat.services import prose_edits, reports
from combat.views.posts import draw_post
from combat.views.reports import account_of
from combat.views.shared import private
from combat.visibility.log import SeenPost
from combat.visibility.posts import find_open_post, find_post
from core.markup.flavours import Flavour
from core.refusals import form_for, render_form, show_refusal
from rules.parsing import parse


def as_text(text: str) -> HttpResponse:
    return HttpResponse(text, content_type="text/plain; charset=utf-8")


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


def for_the_forum(seat: Seat, post: SeenPost, flavour: str) -> dict[str, object]:
    written = [step for step in post.steps if step.text and not step.undone]
    lines = [line for step in written for line in prose_lines(step.text, step.markup, flavour)]
    made = status_cards.list_cards(seat, flavour, post.id) if seat.member else []
    return {
        "flavour": flavour,
        "flavours": Flavour.choices,
        "forum_block": post_block(seat, post.id, flavour),
        "prose": line_break(flavour).join(lines),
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
            messages.success(request, act_on_post(request, seat, post, form))
            return redirect(way_back(request))
    context = {
        "encounter": seat.encounter,
        "seat": seat,
        "post": post,
        "drawn": draw_post(seat.encounter, post),
        "editable": prose_edits.editable(seat, post),
        "history": prose_edits.history_of(post),
        "written": [(step, account_of(step.by)) for step in post.steps if step.text or step.amended == "edited"],
        "moderator": is_moderator(request.user),
        **({} if post.secret else for_the_forum(seat, find_open_post(seat, post.id), flavour_for(request))),
    }
    return render_form(request, "combat/forum/post.html", form, context)


@require_safe
@private
def copy_post(request: HttpRequest, encounter_id: str, post_id: str) -> HttpResponse:
    return as_text(post_block(seat_at(request.user, encounter_id), post_id, flavour_for(request)))


@require_safe
@private
def copy_status(request: HttpRequest, encounter_id: str) -> HttpResponse:
    return as_text(status_block(seat_at(request.user, encounter_id), request.GET.get("post", ""), flavour_for(request)))


@require_POST
@login_required
def preview_prose(request: HttpRequest) -> HttpResponse:
    form = form_for(request, PreviewForm)
    if form.is_valid():
        with show_refusal(request, form):
            markup = form.cleaned_data["markup"] or profile_of(request.user).markup
            html = render_prose(form.cleaned_data["text"], markup).html
            return HttpResponse(html) if html else render(request, "combat/forum/empty_preview.html")
    return render_form(request, "core/form_errors.html", form)
