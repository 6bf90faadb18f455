"""The People page."""

from urllib.parse import urlencode

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts import people
from accounts.roles import is_moderator
from core.refusals import show_refusal

RESET_LINK_FOR = "reset_link_for"
_DONE = {
    "appoint": "{} is now a moderator.",
    "dismiss": "{} is no longer a moderator.",
    "suspend": "{} is suspended, and cannot sign in or use the API.",
    "reinstate": "{} is reinstated.",
}


@login_required
def show_people(request: HttpRequest) -> HttpResponse:
    search = request.GET.get("q", "")
    page = people.list_people(request.user, search, request.GET.get("page"))
    return render(request, "accounts/people.html", {"page": page, "search": search})


@login_required
@require_POST
def manage_person(request: HttpRequest) -> HttpResponse:
    change, _, name = request.POST.get("do", "").partition(" ")
    person = people.find_person(request.user, name)
    if change == "reset":
        request.session[RESET_LINK_FOR] = person.username
        return redirect("reset_link")
    if change not in people.CHANGES:
        raise Http404
    with show_refusal(request):
        people.change_standing(person, change)
        messages.success(request, _DONE[change].format(person.username))
        if person == request.user and not is_moderator(person):
            return redirect("settings")
    return redirect(f"{reverse('people')}?{urlencode(request.GET)}")


@login_required
@never_cache
def show_reset_link(request: HttpRequest) -> HttpResponse:
    """Once for each press of the button, so that reloading makes no second link."""
    if name := request.session.pop(RESET_LINK_FOR, None):
        person = people.find_person(request.user, name)
        with show_refusal(request):
            link = people.make_reset_link(person)
            return render(request, "accounts/reset_link.html", {"person": person, "link": link})
    elif is_moderator(request.user):
        messages.info(request, "A reset link is shown only once. If you did not copy it, make another.")
    return redirect("people")
