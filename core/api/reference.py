"""The OpenAPI schema, and a page that lays it out for reading."""

from collections.abc import Iterable
from functools import cache
from typing import Any, Literal, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from drf_spectacular.generators import SchemaGenerator

from core.api.codec import encode

Schema = dict[str, Any]


@cache
def _schema() -> Schema:
    schema: Schema = SchemaGenerator().get_schema(public=True)  # type: ignore[no-untyped-call]
    return schema


class Term(NamedTuple):
    """Part of a type in words: a link to a shape, a literal value, or plain words."""

    text: str
    kind: Literal["shape", "value", "words"] = "words"
    punctuation: str = ""


def _punctuated(terms: list[Term], mark: str) -> list[Term]:
    return [*terms[:-1], terms[-1]._replace(punctuation=mark)]


def _joined(choices: Iterable[list[Term]], mark: str = "", word: str = "") -> list[Term]:
    terms: list[Term] = []
    for choice in choices:
        if terms:
            terms = _punctuated(terms, mark) + ([Term(word)] if word else [])
        terms += choice
    return terms


def _in_words(schema: Schema) -> list[Term]:
    if "$ref" in schema:
        return [Term(schema["$ref"].rpartition("/")[2], "shape")]
    if choices := schema.get("anyOf") or schema.get("oneOf"):
        return _joined(map(_in_words, choices), word="or")
    if "enum" in schema:
        return _joined(([Term(str(value), "value")] for value in schema["enum"]), mark=",")
    if schema.get("items"):
        return [Term("list of"), *_in_words(schema["items"])]
    if schema.get("additionalProperties"):
        return [Term("names, each with"), *_in_words(schema["additionalProperties"])]
    return [Term(str(schema.get("type", "anything")))]


def _with_default(schema: Schema) -> list[Term]:
    terms = _in_words(schema)
    if "default" in schema:
        terms = [*_punctuated(terms, ";"), Term("by default"), Term(encode(schema["default"]).decode(), "value")]
    return _punctuated(terms, ".")


def _body(part: Schema) -> list[Term]:
    bodies = part.get("content", {}).items()
    choices = (_in_words(body["schema"]) if media == "application/json" else [Term(media)] for media, body in bodies)
    return _joined(choices, mark=",", word="or")


def _routes() -> list[Schema]:
    return [
        {
            **operation,
            "method": method.upper(),
            "path": path,
            "group": operation["tags"][0],
            "sends": _body(operation.get("requestBody", {})),
            "answers": [(code, _body(answer)) for code, answer in operation["responses"].items() if code < "400"],
        }
        for path, operations in _schema()["paths"].items()
        for method, operation in operations.items()
    ]


def _shape(name: str) -> Schema | None:
    shape = _schema()["components"]["schemas"].get(name)
    if shape is None:
        return None
    fields = [
        {
            "name": field,
            "type": _with_default(schema),
            "required": field in shape.get("required", ()),
            "description": schema.get("description", ""),
        }
        for field, schema in shape.get("properties", {}).items()
    ]
    return {"name": name, "description": shape.get("description", ""), "fields": fields, "type": _in_words(shape)}


@require_safe
def browse_api(request: HttpRequest) -> HttpResponse:
    if shape := _shape(request.GET.get("shape", "")):
        return render(request, "core/api_shape.html", {"shape": shape})
    # The template calls `_routes` only when its cache is empty.
    return render(request, "core/api.html", {"routes": _routes})


@require_safe
def send_schema(request: HttpRequest) -> HttpResponse:
    return HttpResponse(encode(_schema()), content_type="application/json")
