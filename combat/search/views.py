from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from accounts.current_user import caller
from combat.search.candidates import Query
from combat.search.forms import SearchForm
from combat.search.results import search_posts
from combat.views.shared import private
from core.refusals import render_form


@require_safe
@login_required
@private
def search(request: HttpRequest) -> HttpResponse:
    form = SearchForm(request.GET)
    found = search_posts(caller(request), Query(**form.cleaned_data)) if form.is_valid() else None
    narrowed = any(request.GET.get(name) for name in ("character", "since", "until"))
    return render_form(request, "combat/search/search.html", form, {"found": found, "narrowed": narrowed})
