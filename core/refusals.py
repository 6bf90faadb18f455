"""What pages do when a service refuses. There is one convention:

    form = form_for(request, TitleForm)
    if form.is_valid():
        with show_refusal(request, form):
            rename(seat, form.cleaned_data["title"])
            return redirect(seat.encounter)
    return render_form(request, "combat/rename.html", form)

The template includes `core/fields.html` for the whole form, `core/form_field.html` for one field, or
`core/form_errors.html` above fields that it draws by hand. Whatever a view lets through, `RefusalPages` turns into an
error page.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, TypeVar

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import ValidationError
from django.forms import BaseForm
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from core.errors import refuse
from core.middleware import Middleware
from rules.problems import Forbidden, Problem, Refusal

F = TypeVar("F", bound=BaseForm)


class Private(Http404):
    """It does not exist, or is not shared with the caller. A visitor is asked to sign in, which tells them neither."""


class RefusalError(ValidationError):
    """A form's error that can link to the rule that was broken."""

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem.message, code="refused")
        self.rule = problem.rule


def form_for(request: HttpRequest, kind: type[F], **options: Any) -> F:
    """Bound on any POST, even one with no fields. A page whose fields come from a game uses a bare `forms.Form`."""
    return kind(request.POST, request.FILES, **options) if request.method == "POST" else kind(**options)


@contextmanager
def show_refusal(request: HttpRequest, form: BaseForm | None = None) -> Iterator[None]:
    """Catch a refusal, and add it to the form's errors or, for a lone button, to the next page's messages."""
    try:
        yield
    except Refusal as refusal:
        for problem in refusal.problems:
            if form is None:
                messages.error(request, problem.message)
            else:
                form.add_error(problem.path if problem.path in form.fields else None, RefusalError(problem))


def render_form(
    request: HttpRequest, template: str, form: BaseForm, context: Mapping[str, Any] | None = None
) -> HttpResponse:
    return render(request, template, {"form": form, **(context or {})}, status=400 if form.errors else 200)


class RefusalPages(Middleware):
    """The API has its own answers, in `core.api.refusals`."""

    def process_view(self, request: HttpRequest, view: Callable[..., Any], *_: Any) -> HttpResponse | None:
        # Or the open page of a public fight would turn into a spectator's, or someone else's.
        drawn_for = request.META.get("HTTP_DRAWN_FOR")
        if drawn_for is not None and drawn_for != str(request.user.pk):
            return refuse(request, 401, "Sign in again, and then carry on.")
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, Private | Forbidden) and not request.user.is_authenticated:
            return redirect_to_login(request.get_full_path())
        if isinstance(error, Forbidden):
            return refuse(request, 403, str(error))
        return refuse(request, 400, str(error)) if isinstance(error, Refusal) else None
