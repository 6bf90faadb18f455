"""The OpenAPI schema, whose request and answer shapes come from msgspec types."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

import msgspec
from drf_spectacular.authentication import SessionScheme, TokenScheme
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse, extend_schema

from core.api.refusals import Problems

View = TypeVar("View", bound=Callable[..., Any])

_REFUSALS = {
    400: "The request is malformed, or the rules refuse it.",
    401: "No valid token was sent.",
    403: "The caller may see this, but not do it.",
    404: "There is nothing here that the caller may see.",
    413: "The request is too large.",
    415: "The body is not JSON.",
    429: "Too many writes; see Retry-After.",
    503: "The database is unavailable.",
}

# Types are converted together, at the end, because only then can msgspec tell apart structs that share a name.
_types: list[Any] = []


def _stand_in(kind: Any) -> dict[str, int]:
    _types.append(kind)
    return {"x-msgspec": len(_types) - 1}


def documented(
    method: str,
    summary: str,
    *,
    request: Any = None,
    response: Any = None,
    status: int = 200,
    query: Mapping[str, str] | None = None,
    headers: Mapping[str, str] | None = None,
    media: Sequence[str] = (),
    description: str | None = None,
) -> Callable[[View], View]:
    """Describe one method of an `@api_view`, from above it.

    `request` and `response` are any types that msgspec knows. `query` and `headers` map optional parameters to what
    they mean. `media` lists the media types other than JSON that the answer may have.
    """
    responses: dict[Any, Any] = {
        code: OpenApiResponse(_stand_in(Problems), meaning) for code, meaning in _REFUSALS.items()
    }
    if response is not None or not media:
        responses[status] = OpenApiResponse(None if response is None else _stand_in(response), "Done.")
    for media_type in media:
        responses[status, media_type] = OpenApiResponse({"type": "string"}, "Done.")
    parameters = [OpenApiParameter(name, str, "query", description=text) for name, text in (query or {}).items()]
    parameters += [OpenApiParameter(name, str, "header", description=text) for name, text in (headers or {}).items()]
    return extend_schema(
        methods=[method],
        summary=summary,
        description=description,
        request=None if request is None else {"application/json": _stand_in(request)},
        responses=responses,
        parameters=parameters,
    )


def fill_in_structs(result: dict[str, Any], **_: Any) -> dict[str, Any]:
    """A drf-spectacular hook: put each type's schema in place of its stand-in."""
    schemas, components = msgspec.json.schema_components(_types, ref_template="#/components/schemas/{name}")

    def fill(node: Any) -> Any:
        if isinstance(node, list):
            return [fill(item) for item in node]
        if not isinstance(node, dict):
            return node
        return schemas[node["x-msgspec"]] if "x-msgspec" in node else {key: fill(item) for key, item in node.items()}

    result["paths"] = fill(result["paths"])
    result.setdefault("components", {}).setdefault("schemas", {}).update(components)
    return result


class HashedTokenScheme(TokenScheme):  # type: ignore[no-untyped-call]
    """Defining this registers it with drf-spectacular."""

    target_class = "accounts.authentication.TokenAuthentication"
    priority = 1


class CookieScheme(SessionScheme):  # type: ignore[no-untyped-call]
    target_class = "accounts.authentication.SessionAuthentication"
