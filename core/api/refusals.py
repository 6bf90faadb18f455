"""Every refusal by the API has one shape: `{problems: [{severity, path, message}]}`."""

from collections.abc import Iterator, Sequence
from typing import Any

import msgspec
from django.http import Http404
from rest_framework.response import Response

from rules.problems import Forbidden, Problem, Refusal

# One wording, so that a thing which is hidden cannot be told from one that does not exist.
NOT_FOUND = "There is nothing at this address, or it is private and not shared with you."


class Problems(msgspec.Struct):
    """Why a request was refused. Nothing was changed."""

    problems: Sequence[Problem]


def one_problem(message: str) -> Problems:
    return Problems([Problem("error", "", message)])


def _flatten(detail: Any, path: str) -> Iterator[Problem]:
    if isinstance(detail, dict):
        for name, inner in detail.items():
            yield from _flatten(inner, path if name == "detail" else f"{path}.{name}".lstrip("."))
    elif isinstance(detail, list):
        for inner in detail:
            yield from _flatten(inner, path)
    else:
        yield Problem("error", path, str(detail))


def answer_exception(error: Exception, context: dict[str, Any]) -> Response | None:
    # DRF's views module loads the API settings, which name this package.
    from rest_framework.views import exception_handler

    if isinstance(error, Refusal):
        return Response(Problems(error.problems), status=400)
    if isinstance(error, Forbidden):
        return Response(one_problem(str(error)), status=403)
    if isinstance(error, Http404):
        return Response(one_problem(NOT_FOUND), status=404)
    response = exception_handler(error, context)
    if response is not None:
        response.data = Problems(list(_flatten(response.data, "")))
    return response
