"""What the encounter's forms need."""

import secrets

from django.template import Library

register = Library()


@register.simple_tag
def nonce() -> str:
    """Marks one drawing of a form, so that sending it twice does nothing twice."""
    return secrets.token_hex(8)
