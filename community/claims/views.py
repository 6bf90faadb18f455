"""The moderators' page for moving in, and the page that a claim link opens."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from accounts.current_user import caller
from accounts.drafts.forms import posting_drafts
from characters import book_import
from characters.models import Book
from community.claims import imports, links
from community.claims.forms import BulkImportForm
from core.errors import refuse
from core.limits import takes_upload
from core.paging import page_of
from core.refusals import form_for, render_form, show_refusal
from rules.common.lines import plural
from rules.problems import Refusal


def import_from(request: HttpRequest, form: BulkImportForm) -> imports.ImportReport:
    typed, unread = form.cleaned_data, []
    sources = [imports.Source(typed["text"], "What was pasted")] if typed["text"].strip() else []
    for file in typed["uploads"]:
        try:
            sources.append(imports.Source(book_import.as_text(file.read()), file.name))
        except Refusal as refusal:
            unread.append(f"{file.name}: {refusal}")
    asked = imports.BulkImport(tuple(sources), typed["ruleset"], typed["approve"])
    with posting_drafts(request):
        return imports.import_for_players(caller(request), asked, unread)


@takes_upload(imports.MEGABYTES)
@login_required
def move_in(request: HttpRequest) -> HttpResponse:
    books, form, skipped = links.unclaimed(caller(request)), form_for(request, BulkImportForm), []
    if form.is_valid():
        with show_refusal(request, form):
            report = import_from(request, form)
            approved = sum(each.status == "approved" for each in report.imported)
            messages.success(request, f"Imported {plural(len(report.imported), 'book')}, of which {approved} approved.")
            # Too much for a cookie, so that page is drawn at once. Sending it again imports nothing twice.
            if not (skipped := report.skipped):
                return redirect(request.path)
    page = page_of(request, books)
    rows = [links.see_unclaimed(book) for book in page]
    context = {
        "page": page,
        "rows": rows,
        "skipped": skipped,
        "every_link": "\n".join(f"{each.name}: {each.link}" for each in rows),
    }
    return render_form(request, "community/claims/move_in.html", form, context)


@require_POST
@login_required
def change_unclaimed(request: HttpRequest, book_id: str) -> HttpResponse:
    if "delete" in request.POST:
        links.discard(caller(request), book_id)
        messages.success(request, "The book is deleted.")
    else:
        book = links.renew_link(caller(request), book_id)
        messages.success(request, f"{book.title} has a new link, and the old one no longer works.")
    return redirect("move_in")


@login_required
def claim_book(request: HttpRequest, book_id: str, key: str) -> HttpResponse:
    user, book = caller(request), links.book_to_claim(book_id, key)
    if book is None:
        if Book.objects.filter(id=book_id, owner=user, claim="").exists():
            return redirect("book", book_id)
        return refuse(request, 404, links.USED, title="This link does not work")
    if request.method == "POST":
        with show_refusal(request):
            book = links.claim_book(user, book_id, key)
            messages.success(request, f"{book.title} is now yours.")
            return redirect(book)
    return render(request, "community/claims/claim.html", {"book": book, "version": book.approved or book})
