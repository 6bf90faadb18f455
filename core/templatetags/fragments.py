"""Fragments, for Django's templates."""

from django.template import Library

from core.fragments import render_fragment

register = Library()
register.simple_tag(render_fragment, name="fragment")
