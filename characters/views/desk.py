"""The moderators' desk."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from accounts.current_user import caller
from accounts.drafts.forms import posting_drafts
from accounts.roles import require_moderator
from characters import approval, library, precedents, review, unsent_comments
from characters.forms import PrecedentForm, VerdictForm
from characters.models import Book, Revision
from characters.views.shared import whole_number
from core.fragments import draw
from core.paging import page_of
from core.refusals import form_for, render_form, show_refusal
from rules.parsing import parse


@login_required
def show_queue(request: HttpRequest) -> HttpResponse:
    return render(request, "characters/desk.html", {"page": page_of(request, approval.queue(caller(request)))})


def _give_verdict(request: HttpRequest, book: Book, number: int, form: VerdictForm) -> HttpResponse:
    with posting_drafts(request):
        if form.cleaned_data["verdict"] == "approve":
            revision = approval.approve(caller(request), book, number, form.comments, waive=form.cleaned_data["waive"])
        else:
            revision = approval.send_back(caller(request), book, number, form.comments)
    messages.success(request, f"{revision.title}, revision {number}: {revision.get_status_display().lower()}.")
    return redirect("desk")


@login_required
def review_book(request: HttpRequest, book_id: str, number: str) -> HttpResponse:
    user = caller(request)
    book = library.visible_book(user, book_id)
    require_moderator(user)
    revision = library.version_of(user, book, number)
    if not isinstance(revision, Revision):
        raise Http404
    form = form_for(request, VerdictForm)
    if form.is_valid():
        with show_refusal(request, form):
            return _give_verdict(request, book, revision.number, form)
    if book.waiting == revision:
        unsent_comments.bring_forward(user, book, revision)
    outline, found = revision.sheets.outline(revision.parsed), review.review(book, revision)
    answered = review.last_sent_back(book, revision)
    context = {
        "book": book,
        "player": None if book.claim else book.owner,
        "revision": revision,
        "outline": outline,
        "review": found,
        "judgements": [(problem, review.entry_at(outline, problem.path)) for problem in found.judgements],
        "sections": draw(
            "characters/parts/sections.html",
            outline=outline,
            ruleset=revision.ruleset,
            typed=tuple((path, text) for path, text in form.comments.items() if text),
            reviewing=request.path,
        ),
        "is_waiting": book.waiting == revision,
        "not_yours_to_approve": approval.needs_another_moderator(user, book),
        "answered": answered,
        "comments": review.comments_on(answered),
        "since_sent_back": review.changes_between(answered, revision) if answered else [],
        "precedents": precedents.precedents_for(revision.game),
    }
    return render_form(request, "characters/review.html", form, context)


@login_required
def precedent_list(request: HttpRequest) -> HttpResponse:
    editing = whole_number(request.GET.get("edit", ""))
    saved = precedents.all_precedents().filter(id=editing).values("title", "text", "family") if editing else []
    form = form_for(
        request, PrecedentForm, initial=next(iter(saved), None), draft_key=f"{request.path}#{editing or 'new'}"
    )
    if form.is_valid():
        with show_refusal(request, form):
            with posting_drafts(request, stays=editing is not None):
                precedents.record(caller(request), parse(form.cleaned_data, precedents.Ruling), editing)
            return redirect("precedents")
    families = precedents.families()
    page = page_of(request, precedents.all_precedents())
    context = {
        "page": page,
        "rows": [(precedent, families.get(precedent.family, "Every game")) for precedent in page],
        "editing": editing,
    }
    return render_form(request, "characters/precedents.html", form, context)


@require_POST
@login_required
def strike_precedent(request: HttpRequest, precedent_id: int) -> HttpResponse:
    precedents.strike(caller(request), precedent_id)
    return redirect("precedents")
