"""The rules reference, as pages and in the API. Anyone may read it."""

from typing import Any

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers
from rest_framework.decorators import api_view, permission_classes
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from core.api import documented
from core.refusals import render_form, show_refusal
from rules.limits import NAME_LENGTH
from rules.reference import library
from rules.reference.comparison import Comparison, compare
from rules.reference.search import Hit, search
from rules.reference.topics import Manual, Topic


def manual_or_404(ruleset: str) -> Manual:
    if manual := library.find_manual(ruleset):
        return manual
    raise Http404


def about(manual: Manual, *others: Manual) -> dict[str, Any]:
    return {"manual": manual, "editions": library.editions_of(manual, *others)}


def render_searchable(request: HttpRequest, template: str, context: dict[str, Any]) -> HttpResponse:
    """The page, or only its results as someone types."""
    query = request.GET.get("q", "").strip()[:NAME_LENGTH]
    typing = request.htmx.target == "hits"  # type: ignore[attr-defined]
    found = {"query": query, "hits": search(query, context.get("manual"), context.get("houses", ()))}
    return render(request, "rules/hits.html" if typing else template, context | found)


@require_safe
@vary_on_headers("HX-Target")
def show_games(request: HttpRequest) -> HttpResponse:
    context = {"shelves": library.shelves().values(), "houses": library.house_manuals()}
    return render_searchable(request, "rules/games.html", context)


@require_safe
@vary_on_headers("HX-Target")
def show_contents(request: HttpRequest, ruleset: str) -> HttpResponse:
    return render_searchable(request, "rules/contents.html", about(manual_or_404(ruleset)))


@require_safe
def show_rulings(request: HttpRequest, ruleset: str) -> HttpResponse:
    return render(request, "rules/rulings.html", about(manual_or_404(ruleset)))


@require_safe
def show_topic(request: HttpRequest, ruleset: str, topic: str) -> HttpResponse:
    manual, id = manual_or_404(ruleset), topic.lower()
    editions = library.editions_with(manual, id)
    if found := manual.topics.get(id):
        context = {"manual": manual, "topic": found, "editions": editions, "related": library.related(manual, found)}
        return render(request, "rules/topic.html", context)
    elsewhere = editions[0].topics[id] if editions else None
    hits = search(elsewhere.summary if elsewhere else topic, manual)
    missing = {"manual": manual, "topic": elsewhere, "editions": editions, "hits": hits}
    return render(request, "rules/missing.html", missing, status=200 if elsewhere else 404)


@require_safe
def show_comparison(request: HttpRequest) -> HttpResponse:
    second = manual_or_404(request.GET.get("second") or next(iter(library.manuals())))
    first = manual_or_404(request.GET.get("first") or library.neighbour(second).ruleset)
    context = about(second, first) | {"first": first, "second": second}
    form = forms.Form(request.GET)
    with show_refusal(request, form):
        context["comparison"] = compare(first, second)
    return render_form(request, "rules/compare.html", form, context)


@documented("GET", "List the rulesets and their topics", response=list[library.Listing])
@api_view(["GET"])
@permission_classes([AllowAny])
def list_rulesets(request: Request) -> Response:
    return Response(library.listings())


@documented(
    "GET",
    "Search the rules reference",
    response=list[Hit],
    query={"q": "The words to look for.", "ruleset": "Search only this ruleset."},
)
@api_view(["GET"])
@permission_classes([AllowAny])
def search_rules(request: Request) -> Response:
    ruleset = request.query_params.get("ruleset")
    within = manual_or_404(ruleset) if ruleset else None
    return Response(search(request.query_params.get("q", ""), within, library.house_manuals()))


@documented("GET", "Read a ruleset's whole reference", response=Manual)
@api_view(["GET"])
@permission_classes([AllowAny])
def read_manual(request: Request, ruleset: str) -> Response:
    return Response(manual_or_404(ruleset))


@documented("GET", "Read one topic of the rules reference", response=Topic)
@api_view(["GET"])
@permission_classes([AllowAny])
def read_topic(request: Request, ruleset: str, topic: str) -> Response:
    if found := manual_or_404(ruleset).topics.get(topic.lower()):
        return Response(found)
    raise Http404


@documented("GET", "Compare two editions of a game", response=Comparison)
@api_view(["GET"])
@permission_classes([AllowAny])
def read_comparison(request: Request, ruleset: str, other: str) -> Response:
    return Response(compare(manual_or_404(ruleset), manual_or_404(other)))
