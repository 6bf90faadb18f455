"""The roster, a GM's page for inviting from it, and a player's invitations."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from accounts.current_user import caller
from characters.library import own_book
from characters.precedents import families
from combat.access import Seat, gm_seat_at
from community.appearances import books_present
from community.roster import characters, invitations
from core.paging import page_of
from core.refusals import show_refusal
from rules.parsing import parse


@require_safe
@login_required
def character_list(request: HttpRequest) -> HttpResponse:
    search, family = request.GET.get("q", ""), request.GET.get("game", "")
    page = page_of(request, characters.roster(search, family))
    context = {"page": page, "search": search, "family": family, "families": families()}
    return render(request, "community/roster/list.html", context)


@require_POST
@login_required
def choose_listing(request: HttpRequest, book_id: str) -> HttpResponse:
    book, listed = own_book(caller(request), book_id), "list" in request.POST
    characters.choose(book, characters.RosterChoice(listed))
    messages.success(request, f"{book.title} is {'shown on' if listed else 'kept off'} the roster.")
    return redirect(book)


def change_invitations(request: HttpRequest, seat: Seat) -> None:
    if "take_back" in request.POST:
        invitations.take_back(seat, request.POST["take_back"])
        messages.success(request, "The invitation is taken back.")
    elif invitations.invite(seat, parse({"book": request.POST.get("book", "")}, invitations.Inviting)).combatant:
        messages.success(request, "The character is seated. You play it until its player claims it.")
    else:
        messages.success(request, "Its player has been invited.")


def invite_characters(request: HttpRequest, encounter_id: str) -> HttpResponse:
    seat = gm_seat_at(request.user, encounter_id)
    if request.method == "POST":
        with show_refusal(request):
            change_invitations(request, seat)
        return redirect(request.get_full_path())
    search, present = request.GET.get("q", ""), books_present(seat)
    waiting = [
        each for each in map(invitations.see_invitation, invitations.sent_from(seat)) if each.book not in present
    ]
    page = page_of(request, characters.roster(search, seat.encounter.game.family))
    standing = {each.book: "Invited" for each in waiting} | dict.fromkeys(present, "In this encounter")
    context = {
        "encounter": seat.encounter,
        "search": search,
        "waiting": waiting,
        "page": page,
        "rows": [(book, standing.get(book.id), invitations.why_not_invite(seat, book)) for book in page],
    }
    return render(request, "community/roster/invite.html", context)


@login_required
def invitation_list(request: HttpRequest) -> HttpResponse:
    user, typed = caller(request), request.POST
    if request.method == "POST":
        with show_refusal(request):
            verdict = invitations.InvitationAnswer("accept" in typed)
            encounter = invitations.answer(user, typed.get("encounter", ""), typed.get("book", ""), verdict)
            if verdict.accept:
                return redirect(encounter)
            messages.success(request, "The GM has been told.")
        return redirect(request.path)
    page = page_of(request, invitations.sent_to(user))
    context = {"page": page, "invitations": [invitations.see_invitation(each) for each in page]}
    return render(request, "community/roster/invitations.html", context)
