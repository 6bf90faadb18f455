"""Fragments, for Django's templates. `cached_fragment` draws a template once for each set of values."""

from django.template import Library

from core.fragments import draw, render_fragment

register = Library()
register.simple_tag(render_fragment, name="fragment")
register.simple_tag(draw, name="cached_fragment")
