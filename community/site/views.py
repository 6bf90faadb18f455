"""The site's settings page, its logo and accent colour, and changing one's name."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.files.storage import default_storage
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from accounts.current_user import caller
from accounts.drafts.forms import posting_drafts
from characters.portraits import MEGABYTES
from community.site import renaming, settings
from community.site.forms import NameForm, SiteForm
from community.site.logo import set_logo
from core import accent
from core.limits import takes_upload
from core.refusals import form_for, render_form, show_refusal
from core.site import stored_site
from rules.parsing import parse

keep_for_good = cache_control(public=True, max_age=365 * 24 * 3600, immutable=True)


@takes_upload(MEGABYTES)
@login_required
def edit_site(request: HttpRequest) -> HttpResponse:
    settings.require_site_moderator(request.user)
    form = form_for(request, SiteForm, site=stored_site())
    if form.is_valid():
        with show_refusal(request, form):
            # First and apart, since opening a picture is slow and must not hold up the database.
            if (upload := form.cleaned_data["logo"]) or form.cleaned_data.get("remove_logo"):
                set_logo(request.user, upload)
            with posting_drafts(request, stays=True):
                settings.change_site(request.user, parse(form.changes(), settings.SiteChanges))
            messages.success(request, "The site's settings are saved.")
            return redirect("site_settings")
    return render_form(request, "community/site/settings.html", form)


@require_safe
@keep_for_good
def send_accent(request: HttpRequest, colour: str) -> HttpResponse:
    return HttpResponse(accent.style_sheet(f"#{colour}"), content_type="text/css")


@require_safe
@keep_for_good
def send_logo(request: HttpRequest, name: str, kind: str) -> FileResponse:
    try:
        return FileResponse(default_storage.open(f"{name}.{kind}"), content_type=f"image/{kind}")
    except FileNotFoundError:
        raise Http404 from None


@login_required
def change_name(request: HttpRequest) -> HttpResponse:
    user = caller(request)
    form = form_for(request, NameForm, initial={"name": user.username})
    if form.is_valid():
        with show_refusal(request, form):
            renaming.rename(user, form.cleaned_data["name"])
            messages.success(request, f"You are now {user.username}. Use that name to sign in.")
            return redirect("settings")
    return render_form(request, "community/site/name.html", form)
