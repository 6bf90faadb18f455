"""JSON in and out, by msgspec."""

import re
from collections.abc import Iterable, Mapping
from typing import IO, Any

import msgspec
from django.utils.functional import Promise
from rest_framework.exceptions import ParseError
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.parsers import BaseParser
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request

from rules.parsing import refusal_for

_ESCAPED_NUL = re.compile(rb"(?<!\\)(?:\\\\)*+\\u0000")


class JSONParser(BaseParser):
    media_type = "application/json"

    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Mapping[str, Any] | None = None
    ) -> Any:
        body = stream.read()
        if rb"\u0000" in body and _ESCAPED_NUL.search(body):
            raise ParseError("The request holds a NUL character (U+0000), which cannot be stored.")
        try:
            return msgspec.json.decode(body)
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            raise ParseError(f"The request is not valid JSON. {refusal_for(error)}") from error
        except RecursionError as error:
            raise ParseError("The request's JSON is nested too deeply.") from error


def _as_text(value: object) -> str:
    """Django's safe and lazy strings and DRF's error details are text."""
    if isinstance(value, str | Promise):
        return "".join(("", str(value)))  # str() alone hands a SafeString back
    raise NotImplementedError(f"{type(value).__name__} has no JSON form")


encode = msgspec.json.Encoder(enc_hook=_as_text).encode


class JSONRenderer(BaseRenderer):
    media_type = "application/json"
    format = "json"
    charset = None

    def render(
        self, data: Any, accepted_media_type: str | None = None, renderer_context: Mapping[str, Any] | None = None
    ) -> bytes:
        return b"" if data is None else encode(data)


class AlwaysJSON(DefaultContentNegotiation):
    """Each route has one kind of answer, whatever the Accept header asks for."""

    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        renderer = next(iter(renderers))
        return renderer, renderer.media_type
