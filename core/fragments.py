"""Pieces of pages that are drawn often, cached by what they show.

A `.jinja` template is rendered by Jinja2, which is several times faster than Django's own engine; it gets only the
values that it is given, `url` and the filters `in_order` and `json`.
"""

import re
from collections.abc import Hashable
from functools import cache, lru_cache
from typing import Any, cast

import jinja2
from django.template import engines
from django.template.backends.jinja2 import Jinja2
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.safestring import SafeString

from core.jinja import Environment, Unindent
from rules.cache import SizedCache
from rules.storage import dump

_AFTER_RIGHT_TO_LEFT = re.compile(r"(?<=[\u0590-\u08ff])(?=[:,.] | \(?\d)")


def in_order(sentence: str) -> str:
    """Mark where an Arabic or Hebrew name ends, or a browser draws the number that follows it on its other side."""
    return sentence if sentence.isascii() else _AFTER_RIGHT_TO_LEFT.sub("\N{LEFT-TO-RIGHT MARK}", sentence)


@lru_cache(maxsize=4_000)
def url(name: str, *arguments: str) -> str:
    return reverse(name, args=arguments)


def environment(**options: Any) -> jinja2.Environment:
    """For Django's Jinja2 backend."""
    # With no limit on its size, the cache of templates needs no lock.
    made = Environment(**options, trim_blocks=True, lstrip_blocks=True, extensions=[Unindent], cache_size=-1)
    made.globals = {"url": url}
    made.filters |= {"in_order": in_order, "json": dump}
    return made


@cache
def jinja_template(name: str) -> jinja2.Template:
    made: Environment = cast(Jinja2, engines["jinja2"]).env
    return made.get_template(name)


def render_fragment(template: str, **values: object) -> SafeString:
    if template.endswith(".jinja"):
        return SafeString(jinja_template(template).render(values))
    return SafeString(render_to_string(template, values, using="django"))


@SizedCache(megabytes=3)
def draw(template: str, **values: Hashable) -> SafeString:
    """The key is everything that the template is given, so a hit is never stale and never someone else's."""
    return render_fragment(template, **values)
