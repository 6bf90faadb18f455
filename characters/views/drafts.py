"""Starting and deleting a draft, and its portrait, for books and enemies alike."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from accounts.current_user import caller
from characters import bestiary, drafts, library, portraits, stored_sheets
from characters.builder.form import FINISH
from characters.forms import StartForm
from characters.models import Book, EditableSheet, Enemy
from characters.views.builder import builder_url, own_draft
from characters.views.shared import way_back
from core.limits import takes_upload
from core.refusals import form_for, render_form, show_refusal
from core.site import current_site
from rules.common.state import Settings
from rules.parsing import parse
from rules.registry import find_game, game_of, offered_games
from rules.storage import dump


@login_required
def start_draft(request: HttpRequest, model: type[EditableSheet]) -> HttpResponse:
    game = find_game(request.GET.get("ruleset", "")) or game_of(current_site().default_ruleset)
    terms = parse({name: request.GET[name] for name in game.fights.settings if name in request.GET}, Settings)
    form = form_for(request, StartForm)
    if form.is_valid():
        with show_refusal(request, form):
            draft = drafts.start(
                model, caller(request), game, form.cleaned_data["name"], form.cleaned_data["example"], terms
            )
            return redirect(builder_url(request, draft))
    sheets = drafts.sheets_of(model, game)
    examples = (sheets.suited(sheet, terms) for sheet in sheets.examples())
    context = {
        "kind": model.kind,
        "noun": "character" if model is Book else "enemy",
        "game": game,
        "games": offered_games(),
        "examples": [(sheet.name, stored_sheets.summarise(sheets, dump(sheet))) for sheet in examples],
        "next": way_back(request),
    }
    return render_form(request, "characters/start.html", form, context)


@takes_upload(portraits.MEGABYTES)
@require_POST
@login_required
def change_portrait(request: HttpRequest, model: type[EditableSheet], draft_id: str) -> HttpResponse:
    user = caller(request)
    draft, upload = own_draft(user, model, draft_id), request.FILES.get("portrait")
    with show_refusal(request):
        if "remove" in request.POST:
            portraits.take_down(user, draft)
        elif upload:
            portraits.set_portrait(draft, upload)
        else:
            messages.error(request, "Choose a picture first.")
    return redirect(builder_url(request, draft, FINISH.id))


@require_POST
@login_required
def take_portrait_down(request: HttpRequest, model: type[EditableSheet], draft_id: str) -> HttpResponse:
    user = caller(request)
    draft = library.visible_book(user, draft_id) if model is Book else bestiary.stored_enemy(user, draft_id)
    portraits.take_down(user, draft)
    messages.success(request, "The portrait is erased, here and in every encounter.")
    return redirect(draft)


@require_POST
@login_required
def delete_draft(request: HttpRequest, model: type[EditableSheet], draft_id: str) -> HttpResponse:
    draft = own_draft(caller(request), model, draft_id)
    draft.delete()
    messages.success(request, f"{draft.title} is deleted.")
    return redirect("bestiary" if model is Enemy else "books")
