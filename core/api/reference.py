"""The OpenAPI schema, and a page that lays it out for reading."""

from functools import cache
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.html import format_html, format_html_join
from django.views.decorators.http import require_safe
from drf_spectacular.generators import SchemaGenerator

from core.api.codec import encode

Schema = dict[str, Any]


@cache
def _schema() -> Schema:
    schema: Schema = SchemaGenerator().get_schema(public=True)  # type: ignore[no-untyped-call]
    return schema


def _link(reference: str) -> str:
    name = reference.rpartition("/")[2]
    return format_html('<a href="?shape={}">{}</a>', name, name)


def _in_words(schema: Schema) -> str:
    if "$ref" in schema:
        return _link(schema["$ref"])
    if choices := schema.get("anyOf") or schema.get("oneOf"):
        return format_html_join(" or ", "{}", ([_in_words(choice)] for choice in choices))
    if "enum" in schema:
        return format_html_join(", ", "<code>{}</code>", ([value] for value in schema["enum"]))
    if schema.get("items"):
        return format_html("list of {}", _in_words(schema["items"]))
    if schema.get("additionalProperties"):
        return format_html("names, each with {}", _in_words(schema["additionalProperties"]))
    return str(schema.get("type", "anything"))


def _body(part: Schema) -> str:
    bodies = part.get("content", {}).items()
    words = ([_in_words(body["schema"]) if media == "application/json" else media] for media, body in bodies)
    return format_html_join(", or ", "{}", words)


@cache
def _routes() -> str:
    routes = [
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
    return render_to_string("core/api_routes.html", {"routes": routes})


def _shape(name: str) -> Schema | None:
    shape = _schema()["components"]["schemas"].get(name)
    if shape is None:
        return None
    fields = [
        {
            "name": field,
            "type": _in_words(schema),
            "required": field in shape.get("required", ()),
            "default": encode(schema["default"]).decode() if "default" in schema else "",
            "description": schema.get("description", ""),
        }
        for field, schema in shape.get("properties", {}).items()
    ]
    return {"name": name, "description": shape.get("description", ""), "fields": fields, "type": _in_words(shape)}


@require_safe
def browse_api(request: HttpRequest) -> HttpResponse:
    return render(request, "core/api.html", {"shape": _shape(request.GET.get("shape", "")), "routes": _routes})


@require_safe
def send_schema(request: HttpRequest) -> HttpResponse:
    return HttpResponse(encode(_schema()), content_type="application/json")
