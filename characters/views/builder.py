"""The builder's pages, for books and enemies alike."""

import secrets
from collections.abc import Callable
from typing import Any

from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django_htmx.http import HttpResponseClientRedirect

from accounts.current_user import caller
from characters import bestiary, drafts, library, precedents, review, trail
from characters.builder.form import FINISH, page_showing
from characters.builder.layout import Layout, lay_out
from characters.builder.save import Saved, Stale, save
from characters.builder.tools import tool_url, tools_on
from characters.models import Book, EditableSheet, Status
from characters.views.shared import way_back
from core.errors import refuse
from core.fragments import draw, render_fragment
from rules.problems import Problem, Refusal


def own_draft(user: User, model: type[EditableSheet], draft_id: str) -> EditableSheet:
    return library.own_book(user, draft_id) if model is Book else bestiary.own_enemy(user, draft_id)


def builder_url(request: HttpRequest, draft: EditableSheet, page: str = "", opened: str = "", at: str = "") -> str:
    query = {"page": page, "open": opened, "at": at, "next": way_back(request)}
    query = {name: value for name, value in query.items() if value}
    return reverse(f"build_{draft.kind}", args=[draft.id], query=query, fragment="here" if at else None)


def _by_script(request: HttpRequest) -> bool:
    return bool(request.htmx)  # type: ignore[attr-defined]


def _preview_url(draft: EditableSheet) -> str:
    return draft.get_absolute_url() + ("?show=draft" if isinstance(draft, Book) else "")


def _sheet_context(request: HttpRequest, draft: EditableSheet, layout: Layout, at: str, **more: Any) -> dict[str, Any]:
    place = layout.pages.index(layout.page)
    return {
        "draft": draft,
        "layout": layout,
        "body": layout.body(at),
        "slots": {name.replace("-", "_"): layout.slots[name] for name in ("sheet-name", "totals", "page-problems")},
        "tabs": [(page, layout.slots[f"tab-{number}"]) for number, page in enumerate(layout.pages)],
        "previous": layout.pages[place - 1] if place else None,
        "following": None if layout.page is FINISH else layout.pages[place + 1],
        # A live check may redraw the form, but it shifts no entry, so the form's run goes on.
        "editor": request.POST["_editor"] if _is_live(request) else secrets.token_hex(8),
        "flagged": " ".join(layout.typos),
        "tools": tools_on(draft, layout.page),
        **more,
    }


def _show(
    request: HttpRequest, draft: EditableSheet, layout: Layout, at: str = "", status: int = 200, **more: Any
) -> HttpResponse:
    context = _sheet_context(request, draft, layout, at, **more)
    if request.method == "POST" and _by_script(request):
        return HttpResponse(render_to_string("characters/builder/sheet.html", context | {"swap": True}), status=status)
    context |= {"action": builder_url(request, draft, layout.page.id), "next": way_back(request)}
    context["preview"] = _preview_url(draft)
    if loose_ends := drafts.loose_ends(draft):
        context |= {
            "loose_ends": [(end, address_of(request, draft, layout, end)) for end in loose_ends],
            "echoes": [
                (group.title, echo, address_of(request, draft, layout, Problem("hint", group.path, "")))
                for group, echo in layout.echoes(draft.sheets, draft.parsed)
            ],
        }
    if isinstance(draft, Book):
        context |= {
            "comments": _linked_comments(request, draft, layout),
            "precedents": precedents.precedents_for(draft.game),
        }
    if layout.page is FINISH:
        context |= _finish_context(request, draft, layout)
    return render(request, "characters/builder/page.html", context, status=status)


def address_of(request: HttpRequest, draft: EditableSheet, layout: Layout, problem: Problem) -> str:
    page = page_showing(layout.pages, problem)
    return builder_url(request, draft, page.id, problem.path, problem.path) if page else ""


def _linked_comments(request: HttpRequest, book: Book, layout: Layout) -> list[dict[str, str]]:
    """Each leads to its entry, unless that has been removed."""
    comments = review.comments_on(book.latest) if book.latest and book.latest.status == Status.SENT_BACK else []
    places = {origin: place.path for origin, place in trail.trail_of(book).items() if place.path} if comments else {}
    addresses = {
        each.path: address_of(request, book, layout, Problem("hint", places[each.path], ""))
        for each in comments
        if each.path in places
    }
    return [{"about": each.about, "text": each.text, "address": addresses.get(each.path, "")} for each in comments]


def _finish_context(request: HttpRequest, draft: EditableSheet, layout: Layout) -> dict[str, Any]:
    found: dict[str, list[Any]] = {"error": [], "judgement": [], "hint": []}
    for problem, _ in layout.problems:
        found[problem.severity].append((problem, address_of(request, draft, layout, problem)))
    context: dict[str, Any] = {"finishing": True, "found": found}
    if isinstance(draft, Book):
        context |= {"rebuilt": review.rebuilt(draft.approved, draft), "rebuilds_used": review.rebuilds_used(draft)}
    return context


def show_finish(request: HttpRequest, draft: EditableSheet, refused: BaseForm) -> HttpResponse:
    """The last step again, with the first reason why its form was refused. The step lists a sheet's errors itself."""
    reason = next(iter(refused.errors.values()))[0]
    return _show(request, draft, lay_out(draft, FINISH.id, ""), status=400, refusal=reason, form=refused)


def _is_live(request: HttpRequest) -> bool:
    return _by_script(request) and "_editor" in request.POST and "_do" not in request.POST


def _answer_live(
    request: HttpRequest, draft: EditableSheet, before: Layout, after: Layout, saved: Saved
) -> HttpResponse:
    slots = after.changes_since(before, saved.filled.touched, request.POST.get("_flagged", "").split())
    slots["saved"] = draw("characters/builder/saved.html", typos=len(after.typos))
    slots["stamp"] = draw("characters/builder/stamp.html", version=draft.version, flagged=" ".join(after.typos))
    if saved.filled.touched:
        slots["undo"] = ""
    return HttpResponse(render_fragment("characters/builder/live.jinja", slots=slots))


def _leave(request: HttpRequest, address: str) -> HttpResponse:
    return HttpResponseClientRedirect(address) if _by_script(request) else redirect(address)


def _take_form(
    request: HttpRequest, draft: EditableSheet, page_id: str, finish: Callable[[], str] | None
) -> HttpResponse:
    opened, (verb, _, target) = request.POST.get("_opened", ""), request.POST.get("_do", "").partition(" ")
    before = lay_out(draft, page_id, opened)
    onward = builder_url(request, draft, target) if verb == "go" else _preview_url(draft) if verb == "preview" else ""
    if verb == "go" and target in tools_on(draft, before.page):
        onward = tool_url(draft, target, way_back(request))
    in_step = request.POST.get("_version") == str(draft.version)
    try:
        saved = save(draft, before.page, request.POST)
    except Stale as stale:
        if _is_live(request):
            return HttpResponse(draw("characters/builder/stale.html"), status=409)
        if onward and not stale.unsaved:
            return _leave(request, onward)
        return _show(request, draft, lay_out(draft, page_id, opened), status=409, stale=True, unsaved=stale.unsaved)
    except Refusal as refusal:  # `save` lets through only a sheet that is too large to store, and that is a 413
        return refuse(request, 413, str(refusal))
    pressed, typos = saved.pressed, saved.filled.typos
    after = lay_out(draft, page_id, pressed.opened, typos)
    if verb in ("", "save") and (hidden := saved.filled.touched & before.fields.keys() - after.fields.keys()):
        # An answer may finish a group, which must not fold away under someone's hands.
        after = lay_out(draft, page_id, min(hidden), typos)
    if _is_live(request):
        if in_step and before.shape == after.shape:
            return _answer_live(request, draft, before, after, saved)
        return _show(request, draft, after)
    if typos or saved.refusal:
        return _show(request, draft, after, typos[0].name if typos else "", 400, refusal=saved.refusal)
    if onward:
        return _leave(request, onward)
    if verb == "done":
        if any(problem.severity == "error" for problem, _ in after.problems):
            return _leave(request, builder_url(request, draft, FINISH.id))
        try:
            return _leave(request, finish() if finish else way_back(request) or draft.get_absolute_url())
        except Refusal as refusal:
            return _show(request, draft, after, status=400, refusal=str(refusal))
    if _by_script(request) or pressed.undoable:
        return _show(request, draft, after, pressed.at, pressed=pressed)
    return redirect(builder_url(request, draft, after.page.id, after.opened, pressed.at))


@never_cache
@login_required
def build(request: HttpRequest, model: type[EditableSheet], draft_id: str) -> HttpResponse:
    return edit_draft(request, own_draft(caller(request), model, draft_id))


def edit_draft(request: HttpRequest, draft: EditableSheet, finish: Callable[[], str] | None = None) -> HttpResponse:
    """`finish` is called on Done if the sheet has no errors, and gives the address to go on to."""
    page_id = request.GET.get("page", "")
    if request.method == "POST":
        return _take_form(request, draft, page_id, finish)
    return _show(request, draft, lay_out(draft, page_id, request.GET.get("open", "")), request.GET.get("at", ""))
