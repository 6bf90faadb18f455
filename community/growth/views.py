"""A character's ledger of posts, a GM's awards, and the moderators' queue of them."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from accounts.current_user import caller
from accounts.drafts.forms import posting_drafts
from characters.library import own_book
from combat.access import gm_seat_at
from community.growth import awards, ledger
from community.growth.counts import count_posts
from community.growth.forms import AwardForm, ForumCountForm
from core.paging import page_of
from core.refusals import form_for, render_form, show_refusal
from rules.parsing import parse


@login_required
def ledger_detail(request: HttpRequest, book_id: str) -> HttpResponse:
    user = caller(request)
    book = ledger.book_with_ledger(user, book_id)
    count = count_posts(book)
    seen = ledger.see_ledger(user, count) if count else None
    form = form_for(
        request, ForumCountForm, initial={"posts": seen.forum, "copies": seen.likely_copies} if seen else {}
    )
    if form.is_valid():
        with show_refusal(request, form):
            ledger.set_forum_count(user, book, parse(form.cleaned_data, ledger.ForumCount))
            messages.success(request, "The forum's count is saved.")
            return redirect(request.path)
    page = page_of(request, ledger.all_entries().filter(book=book))
    context = {
        "book": book,
        "owns": book.owner_id == user.pk,
        "ledger": seen,
        "page": page,
        "entries": [ledger.see_entry(each) for each in page],
    }
    return render_form(request, "community/growth/ledger.html", form, context)


@require_POST
@login_required
def use_total(request: HttpRequest, book_id: str) -> HttpResponse:
    book = own_book(caller(request), book_id)
    with show_refusal(request):
        total = ledger.copy_total_to_draft(book)
        messages.success(request, f"The draft now has {total:,} posts. Choose what you have earned, then submit it.")
        return redirect(reverse("build_book", args=[book.id], query={"page": "advancements"}))
    return redirect(book)


def award_list(request: HttpRequest, encounter_id: str) -> HttpResponse:
    seat = gm_seat_at(request.user, encounter_id)
    party = [(one.id, one.name) for one, _ in awards.candidates(seat)]
    form = form_for(request, AwardForm, party=party)
    if form.is_valid():
        with show_refusal(request, form):
            with posting_drafts(request):
                awards.propose(seat, parse(form.cleaned_data, awards.Proposal))
            messages.success(request, "The moderators have been asked.")
            return redirect(request.path)
    page = page_of(request, awards.awards_in(seat))
    context = {
        "encounter": seat.encounter,
        "party": party,
        "page": page,
        "entries": [ledger.see_entry(each) for each in page],
    }
    return render_form(request, "community/growth/awards.html", form, context)


@require_safe
@login_required
def award_queue(request: HttpRequest) -> HttpResponse:
    page = page_of(request, awards.queue(caller(request)))
    context = {"page": page, "entries": [ledger.see_entry(each) for each in page]}
    return render(request, "community/growth/queue.html", context)


@require_POST
@login_required
def decide_award(request: HttpRequest, number: int) -> HttpResponse:
    approve = "approve" in request.POST
    with show_refusal(request):
        awards.decide(caller(request), number, awards.AwardVerdict(approve))
        messages.success(request, f"The award is {'approved' if approve else 'declined'}.")
    return redirect("award_queue")
