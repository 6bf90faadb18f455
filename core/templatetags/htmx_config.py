"""htmx's settings, which it reads from a meta tag."""

import json

from django.template import Library

register = Library()

_CONFIG = json.dumps(
    {
        # The content security policy forbids inline styles and eval.
        "includeIndicatorStyles": False,
        "attributesToSettle": [],
        "allowEval": False,
        # Or copies of private pages would lie in the browser's storage.
        "historyCacheSize": 0,
        "timeout": 30_000,
        # A refused form comes back with its errors, and is swapped in like any other answer.
        "responseHandling": [
            {"code": "204", "swap": False},
            {"code": "[23]..", "swap": True},
            {"code": "400|409|422", "swap": True},
            {"code": "...", "swap": False, "error": True},
        ],
    }
)


@register.simple_tag
def htmx_config() -> str:
    return _CONFIG
