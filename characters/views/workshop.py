"""The pages beside the builder: ideas for a style's features, and trying a draft on a dummy."""

import secrets
from itertools import groupby
from typing import Any

import msgspec
from django import forms
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache

from accounts.current_user import caller
from characters import drafts
from characters.builder import paths
from characters.builder.form import digest, page_showing
from characters.models import Book, EditableSheet
from characters.views.builder import builder_url, own_draft
from characters.views.shared import whole_number
from core.paging import page_of
from core.refusals import form_for, render_form, show_refusal
from rules.common.menu import Option, fill_in
from rules.problems import Problem, Refusal
from rules.storage import dump
from rules.try_out import Move, TryOut, replay
from rules.workshop import has_workshop, search_ideas, workshop_of

SEEDS = 10**9


def _draft(request: HttpRequest, model: type[EditableSheet], draft_id: str) -> EditableSheet:
    draft = own_draft(caller(request), model, draft_id)
    if not has_workshop(draft.game):
        raise Http404
    return draft


def _in_builder(request: HttpRequest, draft: EditableSheet, path: str = "style") -> str:
    page = page_showing(draft.sheets.pages(draft.parsed), Problem("hint", path, ""))
    return builder_url(request, draft, page.id if page else "", path, path)


def _add_idea(draft: EditableSheet, idea_id: str) -> str:
    """The path of the new feature."""
    with drafts.locked(draft):
        idea = next((each for each in workshop_of(draft.game).ideas(draft.parsed) if each.id == idea_id), None)
        if idea is None or idea.edit.reason:
            raise Refusal(idea.edit.reason if idea else "Choose one of the ideas below.")
        sheet, path = paths.append(draft.sheets, draft.parsed, idea.edit.path, idea.edit.value)
        drafts.write(draft, sheet)
    return path


@never_cache
@login_required
def idea_list(request: HttpRequest, model: type[EditableSheet], draft_id: str) -> HttpResponse:
    draft, form = _draft(request, model, draft_id), form_for(request, forms.Form)
    if form.is_valid():
        with show_refusal(request, form):
            return redirect(_in_builder(request, draft, _add_idea(draft, request.POST.get("idea", ""))))
    search = request.GET.get("q", "").strip()
    page = page_of(request, search_ideas(workshop_of(draft.game).ideas(draft.parsed), search))
    context = {"draft": draft, "page": page, "search": search, "back": _in_builder(request, draft)}
    return render_form(request, "characters/builder/ideas.html", form, context)


def _key(option: Option) -> str:
    return digest(option.label, dump(option.intent))


def _asks(option: Option) -> bool:
    return any(len(field.choices) != 1 or not field.value for field in option.fields)


def _pressed(try_out: TryOut, typed: QueryDict) -> Move:
    if "prompt" in typed:
        return str(typed["prompt"])
    key = typed.get("option", "")
    option = next((each for each in try_out.options() if _key(each) == key), None)
    if option is None:
        raise Refusal("That is not on the menu now. Choose again.")
    answers = (
        (field.name, value.strip())
        for place, field in enumerate(option.fields)
        for value in typed.getlist(f"{key}.{place}.{field.name}")
    )
    step: dict[str, Any] = msgspec.to_builtins(fill_in(option.intent, answers))
    return step


def _earlier_moves(draft: EditableSheet, typed: QueryDict) -> list[Move]:
    if typed.get("version") != str(draft.version):
        raise Refusal("The sheet has changed, so the try-out starts again.")
    try:
        return msgspec.json.decode(typed.get("moves") or "[]", type=list[Move])
    except (msgspec.DecodeError, RecursionError):
        raise Refusal("The earlier moves could not be read, so the try-out starts again.") from None


@never_cache
@login_required
def try_draft(request: HttpRequest, model: type[EditableSheet], draft_id: str) -> HttpResponse:
    """The form carries the seed and the moves so far, and each request plays them again."""
    draft, form = _draft(request, model, draft_id), form_for(request, forms.Form)
    seed = whole_number(request.POST.get("seed", "")) or secrets.randbelow(SEEDS - 1) + 1
    context: dict[str, Any] = {"draft": draft, "back": _in_builder(request, draft), "seed": seed}

    def played(moves: list[Move]) -> TryOut:
        return replay(draft.game, draft.parsed, model is not Book, seed, moves)

    moves: list[Move] = []
    try:
        try_out = played(moves)
    except Refusal as refusal:
        context["errors"] = [(each, _in_builder(request, draft, each.path)) for each in refusal.problems]
        return render_form(request, "characters/builder/try.html", form, context)
    if form.is_valid():
        with show_refusal(request, form):
            earlier = _earlier_moves(draft, request.POST)[: -1 if "undo" in request.POST else None]
            try_out, moves = played(earlier), earlier
            if "undo" not in request.POST:
                longer = [*earlier, _pressed(try_out, request.POST)]
                try_out, moves = played(longer), longer
    options = [(_key(option), option, _asks(option)) for option in try_out.options()]
    context |= {
        "try_out": try_out,
        "moves": dump(moves) if moves else "",
        "options": [each for each in options if each[1].weight != "rare"],
        "rare_options": [each for each in options if each[1].weight == "rare"],
        "prompts": [(group, list(run)) for group, run in groupby(try_out.prompts(), key=lambda each: each.group)],
    }
    return render_form(request, "characters/builder/try.html", form, context)
