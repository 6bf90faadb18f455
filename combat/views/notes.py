"""The GM's notes, which stand on the encounter page and on the table's."""

from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from accounts.drafts.forms import posting_drafts
from accounts.drafts.merge import digest, plain_lines
from accounts.drafts.store import drafts_of
from combat.access import Seat, gm_seat_at
from combat.services import encounters
from combat.views.guards import is_live
from rules.parsing import parse
from rules.problems import Refusal


class NotesBox(NamedTuple):
    """`base` is the digest of the notes that are being written over. The draft's key ends with it."""

    text: str
    base: str
    key: str


def notes_box(seat: Seat, request: HttpRequest, refused: bool) -> NotesBox:
    """A draft keeps the base that it was begun on, so that saving it cannot wipe what a co-GM has added since."""
    prefix = f"{reverse('table', args=[seat.encounter.id])}#notes-"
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
        return redirect(f"{reverse('table', args=[encounter_id])}#notes")
    saving, problems = request.method == "POST", []
    if saving:
        try:
            with posting_drafts(request, stays=True):
                changes = parse({"notes": plain_lines(request.POST.get("notes", ""))}, encounters.Changes)
                encounters.change_encounter(seat, changes, notes_base=request.POST.get("base", ""))
        except Refusal as refusal:
            problems = refusal.problems
        seat = gm_seat_at(request.user, encounter_id)
    context = {"notes": notes_box(seat, request, bool(problems)), "saved": saving, "problems": problems}
    return render(request, "combat/notes.html", context, status=400 if problems else 200)
