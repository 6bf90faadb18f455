"""The moderators' desk."""

from django.contrib import messages
from django.contrib.auth.models import User
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from accounts.drafts.forms import posting_drafts
from characters import approval, library, precedents, review
from characters.models import Book, Revision
from characters.views.shared import member_page, page_of, whole_number
from core.fragments import draw
from rules.parsing import parse
from rules.problems import Refusal

COMMENT = "comment:"


@member_page
def show_queue(request: HttpRequest, user: User) -> HttpResponse:
    return render(request, "characters/desk.html", {"page": page_of(request, approval.queue(user))})


def _give_verdict(request: HttpRequest, user: User, book: Book, number: int, comments: dict[str, str]) -> HttpResponse:
    with posting_drafts(request):
        if request.POST.get("verdict") == "approve":
            revision = approval.approve(user, book, number, comments, waive="waive" in request.POST)
        else:
            revision = approval.send_back(user, book, number, comments)
    messages.success(request, f"{revision.title}, revision {number}: {revision.get_status_display().lower()}.")
    return redirect("desk")


@member_page
def review_book(request: HttpRequest, user: User, book_id: str, number: str) -> HttpResponse:
    book = library.visible_book(user, book_id)
    approval.require_moderator(user)
    revision = library.version_of(user, book, number)
    if not isinstance(revision, Revision):
        raise Http404
    comments = {
        name.removeprefix(COMMENT): str(text) for name, text in request.POST.items() if name.startswith(COMMENT)
    }
    comments[""], refusal = request.POST.get("text", ""), None
    if request.method == "POST":
        try:
            return _give_verdict(request, user, book, revision.number, comments)
        except Refusal as error:
            refusal = error
    outline, found = revision.sheets.outline(revision.parsed), review.review(book, revision)
    answered = review.last_sent_back(book, revision)
    context = {
        "book": book,
        "revision": revision,
        "outline": outline,
        "review": found,
        "judgements": [(problem, review.entry_at(outline, problem.path)) for problem in found.judgements],
        "sections": draw(
            "characters/parts/sections.html",
            outline=outline,
            ruleset=revision.ruleset,
            remarks=tuple((path, text) for path, text in comments.items() if text),
            reviewing=request.path,
        ),
        "is_waiting": book.waiting == revision,
        "not_yours_to_approve": approval.needs_another_moderator(user, book),
        "answered": answered,
        "comments": review.comments_on(answered),
        "since_sent_back": review.changes_between(answered, revision) if answered else [],
        "precedents": precedents.precedents_for(revision.game),
        "text": comments[""],
        "refusal": refusal,
    }
    return render(request, "characters/review.html", context, status=400 if refusal else 200)


@member_page
def precedent_list(request: HttpRequest, user: User) -> HttpResponse:
    typed, refusal = {name: request.POST.get(name, "") for name in ("title", "text", "family")}, None
    editing = whole_number(request.GET.get("edit", ""))
    if request.method == "POST":
        try:
            with posting_drafts(request, stays=editing is not None):
                precedents.record(user, parse(typed, precedents.Ruling), editing)
        except Refusal as error:
            refusal = error
        else:
            return redirect("precedents")
    families = precedents.families()
    page = page_of(request, precedents.all_precedents())
    context = {
        "page": page,
        "rows": [(precedent, families.get(precedent.family, "Every game")) for precedent in page],
        "families": families.items(),
        "editing": editing,
        "typed": typed if refusal or not editing else precedents.all_precedents().filter(id=editing).first(),
        "refusal": refusal,
    }
    return render(request, "characters/precedents.html", context, status=400 if refusal else 200)


@require_POST
@member_page
def strike_precedent(request: HttpRequest, user: User, precedent_id: int) -> HttpResponse:
    precedents.strike(user, precedent_id)
    return redirect("precedents")
