"""The GM's notes, which stand on the encounter page and on the settings page."""

from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from accounts.drafts.forms import posting_drafts
from accounts.drafts.merge import digest, plain_lines
from accounts.drafts.store import drafts_of
from combat.access import Seat, gm_seat_at
from combat.services import encounters
from combat.views.forms import NotesForm
from combat.views.shared import is_live
from core.refusals import form_for, render_form, show_refusal
from rules.parsing import parse


class NotesBox(NamedTuple):
    """`base` is the digest of the notes that are being written over. The draft's key ends with it."""

    text: str
    base: str
    key: str


def notes_box(seat: Seat, request: HttpRequest, refused: bool) -> NotesBox:
    """A draft keeps the base that it was begun on, so that saving it cannot wipe what a co-GM has added since."""
    prefix = f"{reverse('encounter_settings', args=[seat.encounter.id])}#notes-"
    if refused and "notes" in request.POST:
        text, base = request.POST["notes"], request.POST.get("base", "")
    else:
        text = seat.encounter.notes
        begun = drafts_of(seat.person).filter(key__startswith=prefix).exclude(text="").first()
        base = begun.key.removeprefix(prefix) if begun else digest(text)
    return NotesBox(text, base, prefix + base)


def edit_notes(request: HttpRequest, encounter_id: str) -> HttpResponse:
    """The encounter page fetches the notes when they are unfolded."""
    seat = gm_seat_at(request.user, encounter_id)
    if not is_live(request):
        return redirect(f"{reverse('encounter_settings', args=[encounter_id])}#notes")
    form = form_for(request, NotesForm)
    if form.is_valid():
        with show_refusal(request, form), posting_drafts(request, stays=True):
            changes = parse({"notes": plain_lines(form.cleaned_data["notes"])}, encounters.Changes)
            encounters.change_encounter(seat, changes, notes_base=form.cleaned_data["base"])
        seat = gm_seat_at(request.user, encounter_id)
    return render_form(request, "combat/notes.html", form, {"notes": notes_box(seat, request, bool(form.errors))})
