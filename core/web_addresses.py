"""Addresses that people type, for the site to link to."""

from django.core.exceptions import ValidationError
from django.core.validators import URLValidator
from django.utils.encoding import iri_to_uri

from core.markup.tokens import web_address
from rules.problems import Refusal


def checked_address(typed: str, field: str, example: str) -> str:
    """It may be left empty, or typed without its `https://`."""
    if not typed.strip():
        return ""
    address = iri_to_uri(web_address(typed.strip()))
    try:
        URLValidator(schemes=["http", "https"])(address)
    except ValidationError:
        raise Refusal(f"The link must be a web address, such as {example}.", field) from None
    return address
