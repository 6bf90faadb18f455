"""A player's books: the list, each book's page, and what can be done with one."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.files.storage import default_storage
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.views.decorators.http import require_POST, require_safe

from accounts.current_user import caller
from accounts.drafts.forms import posting_drafts
from accounts.models import profile_of
from characters import approval, book_export, book_import, drafts, library, review
from characters.builder.form import FINISH
from characters.forms import ImportForm, SubmitForm
from characters.models import Revision, Status
from characters.views.builder import builder_url, show_finish
from characters.views.shared import import_from, way_back
from core.fragments import draw
from core.paging import page_of
from core.refusals import form_for, render_form, show_refusal


@login_required
def list_books(request: HttpRequest) -> HttpResponse:
    return render(request, "characters/books.html", {"page": page_of(request, library.books_of(caller(request)))})


@require_safe
def show_book(request: HttpRequest, book_id: str) -> HttpResponse:
    book = library.visible_book(request.user, book_id)
    version = library.version_of(request.user, book, request.GET.get("show", ""))
    outline = version.sheets.outline(version.parsed)
    owns, insider = book.owner_id == request.user.pk, library.is_insider(request.user, book)
    # Until its player answers it, the verdict that matters is the one that sent the book back.
    sent_back = book.latest if insider and book.latest and book.latest.status == Status.SENT_BACK else None
    judged = version if isinstance(version, Revision) else book.latest
    if sent_back and not request.GET.get("show"):
        judged = sent_back
    context = {
        "book": book,
        "version": version,
        "show": version.number if isinstance(version, Revision) else "draft",
        "standing": book_export.standing(version),
        "outline": outline,
        "sections": draw("characters/parts/sections.html", outline=outline, ruleset=version.ruleset),
        "player": None if book.claim else book.owner,
        "owns": owns,
        "insider": insider,
        "address": settings.SITE_URL + book.get_absolute_url(),
        "history": library.history(request.user, book),
        "judged": judged,
        "sent_back": sent_back,
        "comments": review.comments_on(judged) if insider else [],
        "editions": drafts.other_editions(book) if owns else [],
    }
    return render(request, "characters/book.html", context)


@require_safe
def export_book(request: HttpRequest, book_id: str) -> HttpResponse:
    book = library.visible_book(request.user, book_id)
    version = library.version_of(request.user, book, request.GET.get("show", ""))
    return book_export.as_download(book, version, request.GET.get("as", "json"), profile_of(request.user).flavour)


@login_required
def import_books(request: HttpRequest) -> HttpResponse:
    form = form_for(request, ImportForm, ruleset=request.GET.get("ruleset"))
    if form.is_valid():
        with show_refusal(request, form):
            books = import_from(request, form, book_import.import_books)
            names = ", ".join(book.title for book in books)
            messages.success(request, f"Imported as {'a draft' if len(books) == 1 else 'drafts'}: {names}.")
            return redirect(builder_url(request, books[0]) if len(books) == 1 else "books")
    return render_form(request, "characters/import.html", form)


@require_POST
@login_required
def submit_book(request: HttpRequest, book_id: str) -> HttpResponse:
    book, form = library.own_book(caller(request), book_id), form_for(request, SubmitForm)
    if form.is_valid():
        with show_refusal(request, form):
            with posting_drafts(request):
                revision = approval.submit(book, form.cleaned_data["text"], form.cleaned_data["version"])
            messages.success(request, f"{book.title} is in the moderators' queue, as revision {revision.number}.")
            return redirect(way_back(request) or f"{book.get_absolute_url()}?show={revision.number}")
    return show_finish(request, book, form)


@require_POST
@login_required
def withdraw_book(request: HttpRequest, book_id: str) -> HttpResponse:
    book = library.own_book(caller(request), book_id)
    with show_refusal(request):
        approval.withdraw(book)
        messages.success(request, f"{book.title} is out of the queue.")
    return redirect(book)


@require_POST
@login_required
def revert_book(request: HttpRequest, book_id: str) -> HttpResponse:
    book = library.own_book(caller(request), book_id)
    with show_refusal(request):
        drafts.revert(book)
        messages.success(request, "The draft is the approved revision again.")
    return redirect(book)


@require_POST
@login_required
def move_book(request: HttpRequest, book_id: str) -> HttpResponse:
    book = library.own_book(caller(request), book_id)
    with show_refusal(request):
        changes = drafts.move(book, request.POST.get("ruleset", ""))
        messages.success(
            request, f"The draft is now in {book.game.name}.{'' if changes else ' Nothing in it changes.'}"
        )
    return redirect(builder_url(request, book, FINISH.id))


@require_POST
@login_required
def tie_loose_ends(request: HttpRequest, book_id: str) -> HttpResponse:
    book = library.own_book(caller(request), book_id)
    drafts.tie_loose_ends(book)
    return redirect(builder_url(request, book, request.GET.get("page", "")))


@require_safe
def send_portrait(request: HttpRequest, name: str) -> HttpResponse:
    try:
        with default_storage.open(name) as file:
            picture = file.read()
    except FileNotFoundError:
        # Old fights still name a picture that has been erased.
        return redirect(static("characters/portrait.svg"))
    # A day, so that an erased picture soon leaves every cache too.
    return HttpResponse(picture, "image/webp", headers={"Cache-Control": "public, max-age=86400, immutable"})
