"""The People page."""

from urllib.parse import urlencode

from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts import people
from accounts.models import own_budget_of
from accounts.roles import is_moderator
from core.refusals import form_for, render_form, show_refusal
from core.storage_budget import megabytes_for, storage_of

RESET_LINK_FOR = "reset_link_for"
_DONE = {
    "appoint": "{} is now a moderator.",
    "dismiss": "{} is no longer a moderator.",
    "suspend": "{} is suspended, and cannot sign in or use the API.",
    "reinstate": "{} is reinstated.",
}


class BudgetForm(forms.Form):
    megabytes = forms.IntegerField(
        label="Storage budget, in MB", required=False, help_text="Leave it empty for the site's usual budget."
    )


@login_required
def show_people(request: HttpRequest) -> HttpResponse:
    search = request.GET.get("q", "")
    page = people.list_people(request.user, search, request.GET.get("page"))
    context = {"page": page, "search": search, "has_budgets": bool(settings.ACCOUNT_MEGABYTES)}
    return render(request, "accounts/people.html", context)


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
def edit_storage_budget(request: HttpRequest) -> HttpResponse:
    person = people.find_person(request.user, request.GET.get("name", ""))
    form = form_for(request, BudgetForm, initial={"megabytes": own_budget_of(person.pk)})
    if form.is_valid():
        with show_refusal(request, form):
            people.set_storage_budget(person, form.cleaned_data["megabytes"])
            messages.success(request, f"{person.username} may now store {megabytes_for(person.pk):,} MB.")
            return redirect("people")
    context = {"person": person, "storage": storage_of(person.pk), "usual": settings.ACCOUNT_MEGABYTES}
    return render_form(request, "accounts/storage_budget.html", form, context)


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
