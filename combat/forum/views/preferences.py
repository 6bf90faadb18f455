"""A writer's own post templates and speech colours."""

from contextlib import suppress
from urllib.parse import urlencode

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods
from msgspec import structs

from accounts import speech_colours
from accounts.current_user import caller
from accounts.drafts.forms import posting_drafts
from accounts.drafts.merge import digest, plain_lines
from accounts.models import profile_of
from combat.access import seat_at
from combat.forum import post_templates
from combat.forum.forms import SpeechColourForm, TemplateForm
from combat.forum.whole_posts import CopiedPost, whole_post
from combat.models import Step
from combat.views.shared import private
from core.markup.looks import colour_classes
from core.refusals import form_for, render_form, show_refusal
from rules.parsing import parse
from rules.problems import Refusal


def latest_copy(user: User) -> CopiedPost | None:
    """Their latest turn or story post, as Copy would give it now."""
    steps = Step.objects.filter(author=user, audience=None, undone_by=None, post__talk=False).exclude(actor="")
    if latest := steps.order_by("-id").values_list("encounter", "post").first():
        with suppress(Http404, Refusal):  # they have left that encounter
            return whole_post(seat_at(user, latest[0]), latest[1])
    return None


@require_http_methods(["GET", "HEAD", "POST"])
@private
@login_required
def edit_template(request: HttpRequest) -> HttpResponse:
    user, character = caller(request), request.GET.get("character", "")
    saved = post_templates.own_template(user, character)
    blank = {"character": character, "flavour": profile_of(user).flavour}
    form = form_for(
        request, TemplateForm, initial=structs.asdict(post_templates.see_template(saved)) if saved else blank
    )
    form.fields["text"].widget.attrs["data-draft"] = f"{request.path}#{digest(character)}"
    if form.is_valid():
        with show_refusal(request, form):
            typed = {**form.cleaned_data, "text": plain_lines(form.cleaned_data["text"])}
            if post_templates.own_template(user, typed["character"]) not in (None, saved):
                whose = typed["character"] or "all your characters"
                raise Refusal(f"You already have a template for {whose}. Open that one to change it.", "character")
            with posting_drafts(request, stays=True):
                post_templates.save_template(user, parse(typed, post_templates.TypedTemplate))
            messages.success(request, "Your template is saved." if typed["text"].strip() else "The template is gone.")
            query = urlencode({"character": typed["character"]}) if typed["character"] else ""
            return redirect(f"{request.path}?{query}".removesuffix("?"))
    names = post_templates.templates_of(user).values_list("character", flat=True)
    context = {"characters": names, "example": latest_copy(user) if names else None}
    return render_form(request, "combat/forum/post_template.html", form, context)


@require_http_methods(["GET", "HEAD", "POST"])
@private
@login_required
def speech_colour_list(request: HttpRequest) -> HttpResponse:
    user, name = caller(request), request.GET.get("name", "")
    form = form_for(request, SpeechColourForm, initial={"name": name, "colour": speech_colours.colour_for(user, name)})
    if form.is_valid():
        with show_refusal(request, form):
            speech_colours.choose_colour(user, parse(form.cleaned_data, speech_colours.SpeechColour))
            messages.success(request, "Saved. It is used from your next post on.")
            return redirect(request.path)
    chosen = sorted(speech_colours.colours_in(profile_of(user)).items())
    context = {"colours": [(name, colour_classes(colour)) for name, colour in chosen]}
    return render_form(request, "combat/forum/speech_colours.html", form, context)
