"""A writer's own post templates and speech colours."""

from msgspec import Struct
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.current_user import caller
from accounts.models import profile_of
from accounts.speech_colours import SpeechColour, choose_colour, colours_in
from combat.forum.post_templates import TypedTemplate, save_template, see_template, templates_of
from core.api import documented
from rules.parsing import parse


class PostTemplates(Struct):
    results: list[TypedTemplate]


class SpeechColours(Struct):
    results: list[SpeechColour]


@documented("GET", "List your post templates", response=PostTemplates)
@documented("PUT", "Save or delete one post template", request=TypedTemplate, response=PostTemplates)
@api_view(["GET", "PUT"])
def template_list(request: Request) -> Response:
    user = caller(request)
    if request.method == "PUT":
        save_template(user, parse(request.data, TypedTemplate))
    return Response(PostTemplates([see_template(each) for each in templates_of(user)]))


@documented("GET", "List your characters' speech colours", response=SpeechColours)
@documented("PUT", "Choose or remove one speech colour", request=SpeechColour, response=SpeechColours)
@api_view(["GET", "PUT"])
def speech_colour_list(request: Request) -> Response:
    user = caller(request)
    if request.method == "PUT":
        choose_colour(user, parse(request.data, SpeechColour))
    return Response(SpeechColours([SpeechColour(*each) for each in sorted(colours_in(profile_of(user)).items())]))
