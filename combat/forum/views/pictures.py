"""A person's uploaded pictures, and sending one to a reader."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.current_user import caller
from accounts.models import profile_of
from characters.portraits import MEGABYTES
from characters.views.shared import way_back
from combat.forum import pictures
from combat.forum.forms import PictureForm
from combat.forum.picture_access import may_see
from combat.forum.views.shared import as_text
from combat.views.shared import is_live, private
from core.limits import takes_upload
from core.paging import page_of
from core.refusals import form_for, render_form, show_refusal


@takes_upload(MEGABYTES)
@require_http_methods(["GET", "HEAD", "POST"])
@private
@login_required
def picture_list(request: HttpRequest) -> HttpResponse:
    """An editor that uploads one gets only its tag, or only the reason why not."""
    user, form = caller(request), form_for(request, PictureForm)
    markup = request.POST.get("markup") or profile_of(user).markup
    if form.is_valid():
        with show_refusal(request, form):
            picture = pictures.upload_picture(user, form.cleaned_data["picture"])
            if is_live(request):
                return as_text(pictures.see_picture(picture, markup).tag, status=201)
            messages.success(request, "The picture is uploaded. Copy its tag into your post.")
            return redirect("pictures")
    if form.errors and is_live(request):
        return as_text(" ".join(str(error) for errors in form.errors.values() for error in errors), status=400)
    page = page_of(request, pictures.pictures_of(user))
    seen = [pictures.see_picture(picture, markup) for picture in page]
    return render_form(request, "combat/forum/pictures.html", form, {"page": page, "pictures": seen})


@require_POST
@login_required
def erase_picture(request: HttpRequest, name: str) -> HttpResponse:
    pictures.erase_picture(caller(request), name)
    messages.success(request, "The picture is erased, here and in every post.")
    return redirect(way_back(request) or "pictures")


@require_safe
def send_picture(request: HttpRequest, name: str) -> HttpResponse:
    webp = pictures.read_picture(name) if may_see(request.user, name, request.GET.get("key", "")) else None
    if webp is None:
        raise Http404
    # An hour, so that one which is erased or made secret soon leaves the browser too.
    return HttpResponse(webp, "image/webp", headers={"Cache-Control": "private, max-age=3600"})
