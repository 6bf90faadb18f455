"""The pages for house rules. A draft is edited in the builder, and its last step is the review here."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.current_user import caller
from characters import drafts
from characters.book_import import as_text
from characters.builder.form import FINISH
from characters.builder.layout import lay_out
from characters.house_rules import files, versions
from characters.house_rules.forms import ImportForm, PublishForm, StartForm
from characters.house_rules.models import HouseDraft
from characters.house_rules.preview import illegal_books, preview
from characters.views.builder import address_of, builder_url, edit_draft
from core.paging import page_of
from core.refusals import form_for, render_form, show_refusal
from core.site import stored_site
from rules.house import sheets_for
from rules.problems import Refusal
from rules.registry import game_of

MOST_DRAFTS = 20


def draft_or_404(request: HttpRequest, id: str) -> HouseDraft:
    """Moderators share their drafts."""
    versions.require_rule_maker(request.user)
    return get_object_or_404(HouseDraft, id=id)


def start(request: HttpRequest, base: str, sheet: object) -> HttpResponse:
    if HouseDraft.objects.count() >= MOST_DRAFTS:
        raise Refusal(f"The site has {MOST_DRAFTS} drafts of house rules, which is the limit. Delete one first.")
    return redirect(builder_url(request, drafts.create(HouseDraft, caller(request), game_of(base), sheet)))


@login_required
def version_list(request: HttpRequest) -> HttpResponse:
    versions.require_rule_maker(request.user)
    form = form_for(request, StartForm)
    if form.is_valid():
        with show_refusal(request, form):
            base = form.cleaned_data["base"]
            return start(request, base, sheets_for(base).blank(form.cleaned_data["name"]))
    context = {
        "drafts": HouseDraft.objects.select_related("owner").defer("sheet", "earlier").order_by("-updated"),
        "page": page_of(request, versions.published()),
    }
    return render_form(request, "characters/house_rules/list.html", form, context)


@login_required
def import_rules(request: HttpRequest) -> HttpResponse:
    versions.require_rule_maker(request.user)
    form = form_for(request, ImportForm)
    if form.is_valid():
        with show_refusal(request, form):
            version = files.import_rules(caller(request), files.decode(as_text(form.cleaned_data["file"].read())))
            messages.success(request, f"{version.rules.title} is now on this site.")
            return redirect(version)
    return render_form(request, "characters/house_rules/import.html", form)


@login_required
def version_detail(request: HttpRequest, house_id: str) -> HttpResponse:
    versions.require_rule_maker(request.user)
    version = versions.version_or_404(house_id)
    rules = version.rules
    if request.method == "POST":
        with show_refusal(request):
            if "revise" in request.POST:
                return start(request, rules.base, rules.sheet())
            versions.set_offered(caller(request), version, offered="offer" in request.POST)
        return redirect(version)
    context = {"version": version, "base": game_of(rules.base), "differences": rules.differences()}
    # Only when asked for, since it checks every approved book.
    if request.GET.get("page"):
        context["page"] = page_of(request, illegal_books(game_of(version.id)))
    return render(request, "characters/house_rules/version.html", context)


@require_safe
@login_required
def export_rules(request: HttpRequest, house_id: str) -> HttpResponse:
    return files.as_download(versions.version_or_404(house_id))


@never_cache
@login_required
def build(request: HttpRequest, house_draft_id: str) -> HttpResponse:
    draft = draft_or_404(request, house_draft_id)
    return redirect(draft) if request.GET.get("page") == FINISH.id else edit_draft(request, draft)


@never_cache
@login_required
def review_draft(request: HttpRequest, house_draft_id: str) -> HttpResponse:
    draft = draft_or_404(request, house_draft_id)
    form = form_for(request, PublishForm, initial={"default": not stored_site().ruleset})
    if form.is_valid():
        with show_refusal(request, form), drafts.locked(draft):
            if form.cleaned_data["version"] != draft.version:
                raise Refusal("The draft has changed since you read this page. Read it again, and then publish.")
            default = form.cleaned_data["default"]
            version = versions.publish(caller(request), draft.ruleset, draft.parsed, default=default)
            draft.delete()
            messages.success(request, f"{version.rules.title} is published.")
            return redirect(version)
    seen, layout = preview(draft.ruleset, draft.parsed), lay_out(draft, FINISH.id, "")
    context = {
        "draft": draft,
        "preview": seen,
        "errors": [(one, address_of(request, draft, layout, one)) for one in seen.problems if one.severity == "error"],
        "page": page_of(request, seen.illegal_books),
    }
    return render_form(request, "characters/house_rules/review.html", form, context)


@require_POST
@login_required
def delete_draft(request: HttpRequest, house_draft_id: str) -> HttpResponse:
    draft = draft_or_404(request, house_draft_id)
    draft.delete()
    messages.success(request, f"The draft of {draft.title} is deleted.")
    return redirect("house_rules")
