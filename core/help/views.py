"""The help pages. Anyone may read them."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from core.help.pages import CONTENTS, help_files, help_page


@require_safe
def show_contents(request: HttpRequest) -> HttpResponse:
    return render(request, "core/help/contents.html", {"page": help_page(CONTENTS)})


@require_safe
def show_page(request: HttpRequest, topic: str) -> HttpResponse:
    if topic not in help_files():
        raise Http404
    return render(request, "core/help/page.html", {"page": help_page(topic)})
