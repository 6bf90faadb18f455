"""The home page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from combat.visibility.encounter_list import listings_for
from core.paging import page_of


@require_safe
def show_home(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        return render(request, "combat/welcome.html")
    archived = "archived" in request.GET
    listings = listings_for(request.user, archived)
    page = page_of(request, listings, 30)
    context = {
        "archived": archived,
        "page": page,
        "due": sum(bool(each.yours) for each in listings),
        "waiting": [each for each in page if each.yours],
        "rest": [each for each in page if not each.yours],
    }
    return render(request, "combat/home.html", context)
