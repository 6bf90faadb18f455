"""Starting and deleting a draft, and its portrait, for books and enemies alike."""

import secrets

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.crypto import salted_hmac
from django.views.decorators.http import require_POST

from characters import bestiary, drafts, library, portraits, stored_sheets
from characters.builder.form import FINISH
from characters.models import Book, Draft, Enemy
from characters.views.builder import builder_url, own_draft
from characters.views.shared import member_page, reporting, way_back
from core.errors import refuse
from core.limits import takes_upload
from rules.common.state import Settings
from rules.parsing import parse
from rules.problems import Refusal
from rules.registry import game_of, games
from rules.storage import dump


@member_page
def start_draft(request: HttpRequest, user: User, model: type[Draft]) -> HttpResponse:
    game = games().get(request.GET.get("ruleset", "")) or game_of(settings.DEFAULT_RULESET)
    try:
        terms = parse({name: request.GET[name] for name in game.fights.settings if name in request.GET}, Settings)
    except Refusal as error:
        return refuse(request, 400, str(error))
    name, example, refusal = request.POST.get("name", "").strip(), request.POST.get("example", ""), ""
    if request.method == "POST":
        # The same form sent twice makes one draft.
        form = f"{user.pk} {game.id} {request.POST.get('key') or secrets.token_hex(8)} {name} {example} {terms}"
        draft_id = salted_hmac("draft", form).hexdigest()[:16]
        try:
            draft = drafts.start(model, user, game, name, example, draft_id, terms)
        except Refusal as error:
            refusal = str(error)
        else:
            return redirect(builder_url(request, draft))
    sheets = drafts.sheets_of(model, game)
    examples = (sheets.suited(sheet, terms) for sheet in sheets.examples())
    context = {
        "kind": model.kind,
        "game": game,
        "games": games().values(),
        "examples": [(sheet.name, stored_sheets.summarise(sheets, dump(sheet))) for sheet in examples],
        "key": secrets.token_hex(8),
        "name": name,
        "example": example,
        "refusal": refusal,
        "next": way_back(request),
    }
    return render(request, "characters/start.html", context, status=400 if refusal else 200)


@takes_upload(portraits.MEGABYTES)
@require_POST
@member_page
def change_portrait(request: HttpRequest, user: User, model: type[Draft], draft_id: str) -> HttpResponse:
    draft, upload = own_draft(user, model, draft_id), request.FILES.get("portrait")
    with reporting(request):
        if "remove" in request.POST:
            portraits.take_down(user, draft)
        elif upload:
            portraits.set_portrait(draft, upload)
        else:
            messages.error(request, "Choose a picture first.")
    return redirect(builder_url(request, draft, FINISH.id))


@require_POST
@member_page
def take_portrait_down(request: HttpRequest, user: User, model: type[Draft], draft_id: str) -> HttpResponse:
    draft = library.visible_book(user, draft_id) if model is Book else bestiary.stored_enemy(user, draft_id)
    portraits.take_down(user, draft)
    messages.success(request, "The portrait is erased, here and in every fight.")
    return redirect(draft)


@require_POST
@member_page
def delete_draft(request: HttpRequest, user: User, model: type[Draft], draft_id: str) -> HttpResponse:
    draft = own_draft(user, model, draft_id)
    draft.delete()
    messages.success(request, f"{draft.title} is deleted.")
    return redirect("bestiary" if model is Enemy else "books")
