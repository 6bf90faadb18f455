"""The toolbar above the box for a post's prose."""

from django.contrib.auth.models import User
from django.template import Library
from django.utils.safestring import SafeString

from accounts.models import profile_of
from accounts.speech_colours import colour_for
from core.fragments import render_fragment
from core.markup.toolbar import COLOURS, toolbar
from rules.cache import SizedCache

register = Library()


@register.simple_tag
def editor_tools(user: User, name: str = "", markup: str = "", suffix: object = "") -> SafeString:
    """`name` is the character who speaks. On a page with several boxes, `suffix` keeps their ids apart."""
    return draw_tools(markup or profile_of(user).markup, name, colour_for(user, name), str(suffix))


@SizedCache(megabytes=1)
def draw_tools(markup: str, name: str, speech: str, suffix: str) -> SafeString:
    tools = toolbar(markup, speech)
    return render_fragment("combat/live/tools.jinja", tools=tools, colours=COLOURS, name=name, suffix=suffix)
